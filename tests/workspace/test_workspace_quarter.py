"""An echo lab's quarterly review, from the sample to the signed record."""

import csv
from collections import Counter
from types import SimpleNamespace

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.document import Document
from readroom.echo.audit import RIGHT_AS_WRITTEN
from readroom.echo.case_review import answers_in, draw_sample
from readroom.echo.summary import summarise
from readroom.errors import InputError
from readroom.workspace.exports import Destination
from readroom.workspace.quarter import SUMMARY, export_quarter, sample_of, values_over_time
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace

REPORTS = (
    ("71", "2025-07-04T10:00", "2025-07-09T10:00", "outpatient", "LVEF 30-35%. Severe aortic stenosis. Mild MR."),
    (
        "71",
        "2025-09-05T10:00",
        "2025-09-10T10:00",
        "inpatient",
        "LVEF 45%. EF 47%. No aortic stenosis. LA diameter 4.8 cm.",
    ),
    ("72", "2025-08-01", "", "", "LVEF 160%. Moderate aortic stenosis. Possible LV thrombus."),
)


@pytest.fixture
def lab(workspace, readroom):
    names = ("patient_id", "date", "signed", "patient_class")
    details = (dict(zip(names, row, strict=False)) | {"reader": "Dr. Lund"} for row in REPORTS)
    workspace.importer.add([Document(f"ACC-{at}", REPORTS[at][-1], details=one) for at, one in enumerate(details)])
    list(workspace.batch.run(readroom))
    return workspace


def test_reports_are_found_by_what_they_mean(lab):
    expected = {
        "EF < 35": [1],
        "EF under 35": [1],
        "lvef ≥ 45 %": [2],
        "severe aortic stenosis": [1],
        "moderate AS": [1, 3],
        "no aortic stenosis": [2],
        "aortic stenosis and EF > 100": [],
        "LA diameter > 4.5 cm": [2],
        "thrombus": [],
    }
    assert {where: lab.worklist.find(Query(where=where)).tolist() for where in expected} == expected
    for unknown in ("stenosis", "size > 3", "EF < 35 cm", "EF < 35; DROP TABLE items"):
        with pytest.raises(InputError):
            lab.worklist.find(Query(where=unknown))
    (flag,) = (flag for flag in lab.items.get(3).audit.flags if flag.kind == "implausible")
    lab.items.decide(3, flag.key, False, RIGHT_AS_WRITTEN)
    assert lab.worklist.find(Query(where="aortic stenosis and EF > 100")).tolist() == [3]
    assert values_over_time(lab, lab.items.get(2).row)["lvef"] == [("2025-07-04", 32.5), ("2025-09-05", 45)]


def test_two_values_that_are_far_apart_are_not_averaged(workspace, readroom):
    details = {"patient_id": "71", "date": "2025-07-04"}
    workspace.importer.add([Document("ACC-1", "LVEF 35%.\nConclusion: LVEF 65%.", details=details)])
    (item,) = workspace.batch.run(readroom)
    assert [value for _, value in values_over_time(workspace, item.row)["lvef"]] == [35, 65]


def test_a_case_review_is_checked_signed_and_printed(lab, tmp_path):
    with pytest.raises(InputError, match="one of good"):
        lab.items.assess(1, {"technical_quality": "superb"})
    lab.items.assess(
        1, {"technical_quality": "poor", "notes": "A draft", "own_flags": "Bicuspid valve missed\nNo RVSP"}
    )
    lab.items.assess(1, {"notes": "", "action": "Raised at the meeting"})
    lab.items.review(1, "QA lead")
    with pytest.raises(InputError, match="locked"):
        lab.items.assess(1, {"notes": "Later"})
    assert list(answers_in(lab.items.get(1).decisions)) == ["technical_quality", "own_flags", "action"]
    summary, *tables = export_quarter(lab, Query(quarter="2025-Q3"), Destination(SUMMARY, tmp_path), "QA lead", True)
    text = " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(summary)).split())
    said = "Dr. Lund 3 1 1 2 0", "Action taken Raised at the meeting", "Inpatient 0 of 1", "Outpatient 1 of 1"
    assert [words for words in said if words not in text] == [] and "ACC-" not in text
    rows = {path.stem: list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) for path in tables}
    first, second, _ = rows["studies"]
    assert (first["lvef (%)"], first["aortic_stenosis"], second["aortic_stenosis"]) == ("32.5", "severe", "none")
    assert first["patient"] == second["patient"] != "71" and first["id"] in text
    assert [rows["reports"][0][name] for name in ("technical_quality", "hours_to_sign")] == ["poor", "120"]


def test_a_reader_is_one_person_however_the_name_is_written(lab):
    for key, name in enumerate(("REYES ANNA", "Anna Reyes, M.D.", "Anna Reyes-Do, DO"), 1):
        lab.items.correct(key, {"reader": name})
    readers = ["Anna Reyes, M.D.", "Anna Reyes-Do, DO"]
    assert list(summarise(lab.worklist.scores()).readers) == lab.worklist.filter_values()["reader"] == readers
    assert lab.worklist.find(Query(reader="Reyes, Anna")).tolist() == [1, 2]
    assert len(sample_of(lab, Query(), 1, "reader")) == 2


def test_the_summary_names_the_limits_that_a_reviewed_report_keeps(lab, readroom, tmp_path):
    lab.items.review(1, "QA lead")
    (tmp_path / "north.toml").write_text("points.arithmetic = 5")
    lab.rules.choose(tmp_path / "north.toml"), list(lab.batch.run(readroom))
    (page, *_) = pypdfium2.PdfDocument(lab.worklist.summary_pdf(Query(), None, lab.rules.guidelines))
    assert "north, version 1; 1 reviewed under Readroom defaults" in page.get_textpage().get_text_bounded()


def test_a_difference_from_an_over_read_counts_once_it_is_settled(lab):
    def agreement():
        return [case.agrees for case in lab.worklist.cases(Query(keys=(1,)))]

    lab.items.set_reference(1, 2)
    assert agreement() == [None]
    lab.items.assess(1, {"over_read": "over-read"})
    assert agreement() == [False]
    (page, *_) = pypdfium2.PdfDocument(lab.worklist.summary_pdf(Query(keys=(1,)), None, lab.rules.guidelines))
    assert "chosen reports: 1" in page.get_textpage().get_text_bounded()
    lab.items.set_reference(1, 3)
    assert agreement() == [None]


@given(st.lists(st.tuples(*map(st.sampled_from, (["TTE", "TEE"], "ABCD", "XY")))), st.integers(1, 4), st.randoms())
def test_a_sample_has_its_size_for_each_exam_and_does_not_depend_on_the_order(rows, size, random):
    reports = [SimpleNamespace(key=key, exam_type=a, reader=b, sonographer=c) for key, (a, b, c) in enumerate(rows)]
    drawn = draw_sample(reports, size, b"seed")
    assert drawn == draw_sample(random.sample(reports, len(reports)), size, b"seed")
    for exam in ("TTE", "TEE"):
        own = [one for one in reports if one.exam_type == exam]
        assert len({one.key for one in drawn if one.exam_type == exam}) == min(size, len(own))
        assert len({one.reader for one in drawn}) >= min(size, len({one.reader for one in own}))
    for_each_reader = Counter(one.reader for one in draw_sample(reports, size, b"seed", "reader"))
    assert for_each_reader == {name: min(size, count) for name, count in Counter(row[1] for row in rows).items()}


def test_a_reviewers_notes_leave_without_the_patients_name(workspace, readroom, tmp_path):
    patient = {"patient_name": "Lark, Una", "patient_id": "H004217", "date": "2025-07-02"}
    workspace.importer.add([Document("E1", "Normal LV systolic function. LVEF 25%.", details=patient)])
    (item,) = workspace.batch.run(readroom)
    workspace.items.decide(1, item.audit.flags[0].key, False, "As in H004217's last study")
    workspace.items.assess(1, {"notes": "Rang Una Lark", "technical_quality": "good"})
    paths = export_quarter(workspace, Query(), Destination("summary-pdf", tmp_path / "qa"), tables=True)
    written = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(paths[0]))
    written += "".join(path.read_text("utf-8") for path in paths[1:])
    assert written.count("Rang ") == 2 and "Lark" not in written and "H004217" not in written


def test_a_backup_holds_the_labs_limits(lab, readroom, tmp_path):
    (limits := tmp_path / "north.toml").write_text("points.arithmetic = 5")
    lab.rules.choose(limits), lab.back_up(tmp_path / "backup.readroom")
    limits.unlink()
    (tmp_path / "new").mkdir()
    with Workspace(tmp_path / "new" / "work.readroom") as moved:
        moved.restore(tmp_path / "backup.readroom")
        assert (moved.rules.path, moved.rules.guidelines.points["arithmetic"]) == (tmp_path / "new" / "north.toml", 5)
        assert not any(item.row.error for item in moved.batch.run(readroom))


def test_the_summary_counts_files_that_could_not_be_read(lab, bring, write):
    cancelled = "MSH|^~\\&|LAB||||2025||ORM^O01|1|P|2.5\rPID|1||7\rORC|CA|E9|E9\r"
    bring(write("scan.pdf", "%PDF-1.4 cut short"), write("cancelled.hl7", cancelled))
    (page, *_) = pypdfium2.PdfDocument(lab.worklist.summary_pdf(Query(quarter="2025-Q3"), None, lab.rules.guidelines))
    assert "1 of unknown date" in page.get_textpage().get_text_bounded()


def test_a_corrected_patient_stays_masked_under_the_imported_name(workspace, readroom, tmp_path):
    patient = {"patient_name": "Stork, Nina", "patient_id": "5512346"}
    workspace.importer.add([Document("E1", "Stork was well (5512346). LVEF 60%. Ann too.", details=patient)])
    list(workspace.batch.run(readroom))
    item = workspace.items.correct(1, {"patient_name": "Jones, Ann", "patient_id": "123987"})
    (path,) = workspace.export([item], Destination("json", tmp_path / "out")).paths
    assert not [word for word in ("Stork", "5512346", "Ann ") if word in path.read_text("utf-8")]
