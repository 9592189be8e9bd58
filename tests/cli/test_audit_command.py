import csv

TABLE = """Accession,Reader,Study date,MRN,Words
a1,=Reader,2024-02-20,998877,"Normal LV systolic function. EF 25%."
a2,B,2024-05-21,998878,The quick brown fox jumps over the lazy dog.
a3,B,2024-05-22,998879,Mild MR. RVSP 30 mmHg.
"""


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_a_table_becomes_a_summary_and_files(cli, write, tmp_path):
    command = "audit", write("in.csv", TABLE), "--column", "text=Words", "--out", tmp_path / "out"
    done = cli(*command)
    assert done.returncode == 1 and "nothing about the heart" in done.stderr
    assert "Conflict (-15): LVEF 25% is severely reduced" in done.stdout and "== 2 reports ==" in done.stdout
    reports = rows(tmp_path / "out/reports.csv")
    assert [(row["reader"], bool(row["error"])) for row in reports] == [("'=Reader", False), ("", True), ("B", False)]
    assert [row["quantity"] for row in rows(tmp_path / "out/measurements.csv")] == ["lvef", "rvsp"]
    points = sum(int(row["points"]) for row in rows(tmp_path / "out/flags.csv") if row["id"] == reports[0]["id"])
    assert points == 100 - int(reports[0]["quality"])
    files = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert {"summary.pdf", "summary-2024-Q1.pdf", "summary-2024-Q2.pdf"} < files.keys()
    assert not any(b"99887" in files[name] for name in files if name.endswith(".csv"))
    again = cli(*command)
    assert (again.returncode, again.stdout) == (2, "") and "--overwrite" in again.stderr


def test_edited_guidelines_apply(cli, write, tmp_path):
    path = tmp_path / "lab.toml"
    assert cli("guidelines", path).returncode == 0
    path.write_text(path.read_text(encoding="utf-8").replace("[4, 95]", "[4, 70]"), encoding="utf-8")
    (record,) = cli("audit", write("a.txt", "LVEF 75%."), "--guidelines", path, "--json").records
    assert record["flags"][0]["rule"] == "implausible.lvef"
    assert record["measurements"][0].items() >= {"quantity": "lvef", "low": 75, "high": 75, "unit": "%"}.items()


def test_compare_names_the_difference(cli, write):
    text = "Left ventricular ejection fraction 60%. No pericardial effusion."
    paths = write("a.txt", text), write("b.txt", text.replace("60", "35"))
    (record,) = cli("compare", *paths, "--weights", "code", "--json").records
    assert (record["echograph_f1"], record["differences"][0]["significant"]) == (0.1, True)
    assert record["clinical_score"] < 0.5


def test_a_repeated_report_counts_once_and_a_mistyped_input_replaces_nothing(cli, write, tmp_path):
    table, out = write("lab.csv", "Accession,MRN,Report\nE70001,4471,LVEF 60%."), tmp_path / "qa"
    assert "count it once" in cli("audit", table, write("copy.csv", table.read_text()), "--out", out).stderr
    assert cli("audit", tmp_path / "lba.csv", "--out", out, "--overwrite").returncode == 1
    assert len((out / "reports.csv").read_text("utf-8").splitlines()) == 2
