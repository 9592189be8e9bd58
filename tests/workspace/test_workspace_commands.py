import csv
import json

import pytest
from pypdfium2 import PdfDocument

from readroom.api import Status, Workspace
from readroom.cli.grammar.workspace import STATUSES
from readroom.cli.main import main


@pytest.fixture
def command(capsys, monkeypatch, scripted):
    """Returns the exit status, the JSON records and standard error."""
    monkeypatch.setattr(Workspace, "readroom", lambda *_: scripted())

    def run(*arguments):
        status = main(["workspace", *map(str, arguments), "--json"], None)
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_the_grammar_knows_every_status():
    assert list(STATUSES) == list(Status)


def test_a_script_can_take_a_study_from_import_to_export(command, radiograph, write, tmp_path):
    status, rows, _ = command("import", radiograph("IM1"), write("bad.txt", b""), write("j.txt", "肺に結節"))
    assert (status, [row["status"] for row in rows]) == (1, ["machine_draft", "failed", "machine_draft"])
    assert [row["id"] for row in command("search", "結")[1]] == ["j"]
    assert "to confirm" in command("review", 1, "--by", "Reader A")[2]
    command("edit", 1, "--set", "pneumothorax=present", "--impression", "Call the ward.")
    assert command("review", 1, "--by", "Reader A", "--despite-conflicts")[1][0]["status"] == "reviewed"
    (shown,) = command("show", 1)[1]
    assert (shown["findings"], shown["impression"], shown["to_confirm"]) == (
        "There is a pneumothorax.",
        "Call the ward.",
        [],
    )
    (written,) = command("export", "--status", "reviewed", "--format", "hl7", "--out", tmp_path / "out")[1]
    assert "Call the ward." in (tmp_path / written["path"]).read_text()
    first = command("history", 1)[1][0]["key"]
    assert "workspace amend 1 --reason" in command("revert", 1, first)[2]
    command("amend", 1, "--reason", "Wrong side")
    assert command("revert", 1, first)[1][0]["status"] == "edited"
    assert [change["subject"] for change in command("show", 1)[1][0]["changes"]] == ["findings", "impression"]
    assert command("discard-addendum", 1)[1][0]["status"] == "reviewed"
    assert "exported" in [step["action"] for step in command("log", 1)[1]]
    assert command("show", 99)[::2] == (2, "readroom: The workspace has no item 99.\n")


def test_work_left_for_later_is_run_once(command, write):
    assert command("import", write("j.txt", "肺に結節"), "--no-run")[1][0]["status"] == "waiting"
    assert [len(command("run", *more)[1]) for more in ([], [], ["--again", 1])] == [1, 0, 1]


def test_studies_join_and_texts_change_their_job(command, picture, write):
    command("import", picture("a.png"), picture("b.png", 1), write("j.txt", "肺"))
    assert "not a study" in command("join", 1, 3)[2]
    command("join", 1, 2), command("job", 3, "echo")
    assert [(row["key"], row["job"]) for row in command("run")[1]] == [(1, "chest"), (3, "echo")]
    assert "not valid TOML" in command("guidelines", write("lab.toml", "="))[2]


def test_erasing_needs_yes_and_one_patient(command, radiograph, tmp_path):
    command("import", radiograph("a"), radiograph("b", "1.2.4", PatientName="Someone^Else"))
    command("backup", tmp_path / "backup")
    assert "More than one patient" in command("delete-patient", "ZX-4471", "--yes")[2]
    assert command("delete-patient", "", "--yes")[0] == command("remove", 1)[0] == 2
    assert command("delete-patient", "ZX-4471", "--name", "Someone Else", "--yes")[0] == 0
    assert [row["patient_name"] for row in command("list")[1]] == ["Test Patient"]
    command("restore", tmp_path / "backup")
    assert command("check")[1][0]["items"] == 2


def test_the_option_beats_the_variable(command, write, tmp_path, workspace_file):
    assert "no workspace at" in command("list", "--workspace", tmp_path / "other")[2]
    command("import", write("j.txt", "肺"), "--workspace", tmp_path / "other")
    assert (tmp_path / "other").exists() and not workspace_file.exists()


def test_a_script_can_export_the_qa_summary_and_the_decisions(command, write, tmp_path):
    command("import", write("a.txt", "Transthoracic echo. Normal left ventricle. Mild mitral regurgitation."))
    (shown,) = command("show", 1)[1]
    command("decide", 1, shown["flags"][0]["key"], "accept")
    command("decide", 1, shown["flags"][1]["key"], "dismiss", "--reason", "Limited study")
    assert [len(command("list", "--score", scores)[1]) for scores in ("0-99", "100")] == [1, 0]
    export = ("export", "--out", tmp_path, "--format")
    command(*export, "flags-csv")
    rows = list(csv.DictReader((tmp_path / "flags.csv").read_text("utf-8-sig").splitlines()))
    assert [row["decision"] for row in rows[:3]] == ["accepted", "dismissed", "undecided"]
    assert "nothing to export" in command(*export, "summary-pdf", "--score", "100")[2]
    assert "no keys" in command(*export, "summary-pdf", 1)[2]
    (written,) = command(*export, "summary-pdf", "--reviewer", "Reader A")[1]
    assert "Reader A" in "".join(page.get_textpage().get_text_range() for page in PdfDocument(written["path"]))
    assert "already exists" in command(*export, "summary-pdf")[2]


def test_a_table_tells_two_patients_of_one_id_and_name_apart_by_birth_date(command, write):
    rows = "E601,66001,Zedd,Al,14/01/40,LVEF 61%.\nE602,66001,Zedd,Al,14/01/75,LVEF 31%."
    _, items, _ = command(
        "import", write("t.csv", f"Accession,MRN,Last name,First name,DOB,Report\n{rows}"), "--no-run"
    )
    assert [(one["patient_name"], one["birth_date"]) for one in items] == [
        ("Zedd Al", "1940-01-14"),
        ("Zedd Al", "1975-01-14"),
    ]
    status, _, said = command("delete-patient", "66001", "--name", "Zedd Al", "--yes")
    assert status == 2 and "More than one patient" in said


def test_a_mistyped_path_is_an_error_and_leaves_no_item_or_workspace(command, write, tmp_path):
    (tmp_path / "empty").mkdir()
    slips, other = [tmp_path / name for name in ("lba.csv", "corpsu.xml", "cd")], tmp_path / "other"
    status, records, _ = command("import", *slips, "--workspace", other)
    assert (status, {one["code"] for one in records}, other.exists()) == (1, {"not_found"}, False)
    status, records, _ = command("import", *slips, tmp_path / "empty", write("j.txt", "肺"))
    assert (status, len(records), [row["id"] for row in command("list")[1]]) == (1, 5, ["j"])


def test_a_restore_that_would_lose_a_signature_needs_yes(command, write, tmp_path):
    (
        command("import", write("Lark.txt", "肺")),
        command("backup", tmp_path / "backup"),
        command("review", 1, "--by", "A"),
    )
    status, _, said = command("restore", tmp_path / "backup")
    assert (status, "Lark" in said, command("list")[1][0]["status"]) == (2, True, "reviewed")
    assert command("restore", tmp_path / "backup", "--yes")[0] == 0
    assert command("list")[1][0]["status"] == "machine_draft"


def test_a_research_record_masks_the_patient_in_its_free_text(command, radiograph, tmp_path):
    command("import", radiograph("a")), command("edit", 1, "--indication", "Test Patient, MRN ZX-4471, has a cough")
    command("export", "--format", "research", "--out", tmp_path / "out")
    record = json.loads((tmp_path / "out/reports.jsonl").read_text())
    assert record["indication"] == "■■■■ ■■■■■■■, MRN ■■■■■■■, has a cough"


def test_deleting_a_patient_names_what_has_no_id_and_may_be_theirs(command, radiograph, picture, write, tmp_path):
    radiograph("cd/IM1"), write("cd/IM2", b""), picture("pictures/ZX-4471 old.png"), picture("pictures/zz.png", 1)
    command("import", tmp_path / "cd", tmp_path / "pictures", write("note.txt", "Patient, Test の肺"), "--no-run")
    assert "(3): IM2 (2), ZX-4471 old (3), note (5)." in command("delete-patient", "ZX-4471")[2]


def test_anonymous_films_of_sex_other_and_male_are_two_studies(command, radiograph):
    films = (radiograph(sex, film=str(ord(sex)), patient="", PatientName="", PatientSex=sex) for sex in "MO")
    assert [row["key"] for row in command("import", *films, "--no-run")[1]] == [1, 2]


def test_a_research_record_masks_every_group_of_a_japanese_name(command, radiograph, tmp_path):
    name = {"SpecificCharacterSet": "ISO_IR 192", "PatientName": "YAMADA^TARO=山田^太郎=やまだ^たろう"}
    command("import", radiograph("a", **name)), command("edit", 1, "--indication", "山田太郎 やまだたろう Taro Yamada")
    command("export", "--format", "research", "--out", tmp_path / "out")
    assert set(json.loads((tmp_path / "out/reports.jsonl").read_text())["indication"]) == set("■ ")


def test_a_join_that_would_set_an_edited_report_aside_needs_yes(command, picture):
    command("import", picture("a.png"), picture("b.png", 1)), command("edit", 2, "--impression", "Pneumothorax.")
    assert (command("join", 1, 2)[0], len(command("list")[1]), command("join", 1, 2, "--yes")[0]) == (2, 2, 0)


def test_a_folder_is_imported_without_the_windows_inbox(command, write, tmp_path):
    write("own/w.readroom-inbox/1.lock", "7"), write("own/j.txt", "肺")
    assert len(command("import", tmp_path / "own", "--workspace", tmp_path / "own/w.readroom")[1]) == 1


def test_signing_films_that_came_under_two_patients_needs_overruling(command, radiograph):
    command("import", radiograph("a")), command("import", radiograph("b", patient="ZX-9999"))
    command("edit", 1, "--set", "pneumothorax=absent")
    assert "another patient" in command("review", 1, "--by", "A")[2]
    assert command("review", 1, "--by", "A", "--despite-conflicts")[0] == 0


def test_deleting_a_patient_never_takes_another_name_unasked(command, radiograph):
    born = {"PatientBirthDate": "20000101"}
    films = (radiograph(name, f"1.2.{at}", PatientName=name, **born) for at, name in enumerate(("Ann Lee", "Beth Lee")))
    command("import", *films, "--no-run")
    assert "More than one patient" in command("delete-patient", "ZX-4471", "--yes")[2]
    command("delete-patient", "ZX-4471", "--name", "Ann Lee", "--yes")
    assert [row["patient_name"] for row in command("list")[1]] == ["Beth Lee"]


@pytest.mark.parametrize("option", ["--patient-id", "--reader", "--search", "--where", "--quarter"])
def test_an_empty_filter_is_refused_and_exports_nobody(command, radiograph, tmp_path, capsys, option):
    command("import", radiograph("a"))
    with pytest.raises(SystemExit, match="2"):
        command("export", option, "", "--format", "research", "--out", tmp_path / "out")
    assert "it is empty" in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize(("patient", "is_noted"), [("P2", False), ("P1", True)])
def test_an_export_counts_versions_only_within_one_patient(command, write, tmp_path, patient, is_noted):
    rows = f"R200001,P1,Ann,右に胸水を認める。\nR200002,{patient},Bob,右に胸水を認める。"
    command("import", write("k.csv", f"Accession,MRN,Reader,Report\n{rows}"))
    status, records, said = command("export", 1, 2, "--format", "brat", "--out", tmp_path / "out")
    assert status == 0, (records, said)
    assert ("more than one version" in f"{records}{said}") == is_noted
