"""Two inputs are one item only on positive evidence, and a corrected detail is taken."""

import json
from unittest.mock import Mock

import numpy as np
import pydicom
import pytest

from readroom import study
from readroom.errors import InputError
from readroom.intake.details import CHEST
from readroom.intake.inputs import Failure
from readroom.workspace.exports import Destination, report_of
from readroom.workspace.importer import Request
from readroom.workspace.records import Due, Status
from readroom.workspace.repository import Repository
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace

NORMAL = "Normal left ventricular size and function."
OTHER_PIXELS = np.arange(256, dtype=np.uint8)[::-1].tobytes()


@pytest.fixture
def imported(workspace):
    return lambda *paths: workspace.importer.finish(workspace.importer.begin(Request(paths)))


def corrections(workspace, key):
    return [step.detail for step in workspace.history.steps(key) if step.action == "corrected"]


def table(header, *rows):
    return "\n".join([f"{header},report", *(row if row.endswith(".") else f"{row},{NORMAL}" for row in rows)])


def test_the_same_words_under_one_name_in_two_folders_are_two_reports(bring, write):
    first, second = write("ward 1/echo.txt", NORMAL), write("ward 2/echo.txt", NORMAL)
    assert [bring(first), bring(second), bring(first)] == [[1], [2], [1]]


@pytest.mark.parametrize("header", ["reader", "id"])
@pytest.mark.parametrize("later_name", ["may/export.csv", "export.csv"])
def test_one_row_of_two_monthly_exports_is_two_reports(bring, write, header, later_name):
    april = bring(write("export.csv", table(header, "1", "2,Mild aortic stenosis.")))
    may = bring(write(later_name, table(header, "1", "2,Severe mitral regurgitation.")))
    assert len({*april, *may}) == 4


def test_a_table_that_has_grown_or_been_mended_keeps_its_items(bring, write):
    rows = ["A", "B,Mild aortic stenosis.", "C,Dilated left atrium."]
    before = bring(write("export.csv", table("reader", *rows)))
    assert bring(write("export.csv", table("reader", *rows[:2], "C,Dilated right atrium.", "D")))[:2] == before[:2]


@pytest.mark.parametrize("mrn", ["UNKNOWN", "000000", "n/a", "Not recorded", "1.23457E+11"])
def test_a_filler_is_no_evidence_of_one_patient(workspace, bring, write, mrn):
    content = table("patient id,date", *[f"{mrn},2025-03-04"] * 2)
    keys = bring(write("a.csv", content)) + bring(write("b.csv", content))
    assert len(set(keys)) == 4 and bring(write("a.csv", content)) == keys[:2]
    assert [row.key for row in workspace.worklist.same_patient(workspace.items.get(1).row)] == [1]


def test_a_row_that_is_listed_twice_is_one_report_and_two_orders_are_two(bring, write):
    path = write("a.csv", table("id,patient id,date", *(f"{id},P7,2025-03-04" for id in ("E10", "E10", "E11"))))
    assert bring(path) == bring(path) == [1, 1, 2]


@pytest.mark.parametrize("name", ["lab.csv", "lab corrected.csv"])
def test_a_corrected_reader_is_taken_and_logged(workspace, bring, imported, write, name):
    (key,) = bring(write("lab.csv", table("id,reader", "E10,Dr Wrong")))
    again = imported(write(name, table("id,reader", "E10,Dr Right")))
    assert (again.keys, workspace.items.get(key).row.reader) == ([key], "Dr Right")
    assert corrections(workspace, key) == ["reader: Dr Wrong -> Dr Right"] and "Corrected" in again.notices[0]
    assert [workspace.worklist.find(Query(word)).size for word in ("wrong", "right")] == [0, 1]


def test_rows_that_share_an_id_and_a_text_cost_no_more_for_being_many(bring, write, monkeypatch):
    loads, load = [], Repository.load
    monkeypatch.setattr(Repository, "load", lambda self, key: loads.append(key) or load(self, key))
    path = write("a.csv", table("id,patient id", *(f"E1000,P{number}" for number in range(300))))
    assert bring(path) == bring(path) == list(range(1, 301))
    assert len(loads) <= 600


def test_anonymous_studies_under_one_uid_cost_no_more_for_being_many(bring, radiograph, tmp_path, monkeypatch):
    compared = Mock(wraps=study._patient_differences)
    monkeypatch.setattr(study, "_patient_differences", compared)
    for number in range(200):
        radiograph(f"cd/{number:03}", film=str(number), patient="", AccessionNumber=f"A{number}")
    assert bring(tmp_path / "cd") == bring(tmp_path / "cd") == list(range(1, 201))
    assert compared.call_count < 200 * 100


def test_a_corrected_accession_number_replaces_the_wrong_one(workspace, bring, radiograph):
    (key,) = bring(radiograph("IM1", AccessionNumber="A1"))
    assert bring(radiograph("fixed/IM1", AccessionNumber="A2")) == bring(radiograph("bare/IM1")) == [key]
    assert workspace.items.get(key).source.identity.accessions == ("A2",)
    assert corrections(workspace, key) == ["accession: A1 -> A2"]


def test_a_second_order_is_added_and_is_no_correction(workspace, bring, radiograph):
    first, second = radiograph("a/IM1", AccessionNumber="A1"), radiograph("b/IM2", film="2", AccessionNumber="A2")
    assert bring(first) == bring(second) == bring(second) == bring(first)
    assert workspace.items.get(1).source.identity.accessions == ("A1", "A2")


def test_a_signed_report_keeps_its_details_until_an_addendum_issues_the_correction(
    workspace, bring, imported, radiograph, sign
):
    (key,) = bring(radiograph("IM1", AccessionNumber="A1"))
    sign(key)
    assert "addendum" in imported(radiograph("IM1", AccessionNumber="A2")).notices[-1]
    item = workspace.items.get(key)
    assert (item.is_locked, item.row.accession, report_of(item).identity.accession) == (True, "A2", "A1")
    workspace.items.amend(key, "Wrong order")
    amended = report_of(workspace.items.review(key, "Reader A"))
    assert (amended.identity.accession, [one.subject for one in amended.review.changes]) == ("A2", ["accession"])


@pytest.mark.parametrize("other", [{"PixelData": OTHER_PIXELS}, {"film": "2"}])
def test_other_pictures_never_go_under_a_signed_report(workspace, bring, imported, radiograph, sign, other):
    original = radiograph("a/IM1")
    (key,) = bring(original)
    signed, later = sign(key), imported(radiograph("b/IM1", **other))
    assert later.keys != [key] and "Both are kept" in later.notices[0]
    assert workspace.items.get(key).source == signed.source and workspace.items.get(key).review == signed.review
    assert [bring(original), bring(radiograph("c/IM1", **other))] == [[key], later.keys]


def test_two_pictures_with_one_uid_are_both_read(workspace, bring, imported, radiograph):
    (key,) = bring(radiograph("a/IM1"))
    later = imported(radiograph("b/IM1", PixelData=OTHER_PIXELS))
    assert (later.keys, len(workspace.items.get(key).source.films)) == ([key], 2)
    assert "same image UID" in later.notices[-1]


@pytest.mark.parametrize(
    ("tag", "one", "other"),
    [
        ("PatientSex", "F", "M"),
        ("PatientAge", "030Y", "071Y"),
        ("AccessionNumber", "A1", "A2"),
        ("StudyDate", "20250102", "20250607"),
        ("IssuerOfPatientID", "North", "South"),
    ],
)
def test_two_anonymous_people_with_one_study_uid_stay_two(bring, imported, radiograph, tag, one, other):
    first = bring(radiograph("a", patient="", PatientName="", **{tag: one}))
    second = imported(radiograph("b", film="2", patient="", PatientName="", **{tag: other}))
    assert second.keys != first and "kept as two" in second.notices[0]


@pytest.mark.parametrize("good_name", ["second/IM0001", "cd/IM0001"])
def test_another_patients_film_of_the_same_name_leaves_a_failure_standing(
    workspace, bring, radiograph, write, good_name
):
    (failed,) = bring(write("cd/IM0001", bytes(128) + b"DICM" + b"\x07" * 400))
    bring(radiograph(good_name))
    assert workspace.items.get(failed).row.status == Status.FAILED


def test_a_failure_goes_when_its_own_file_has_been_copied_whole(workspace, bring, radiograph, write):
    whole = radiograph("IM1").read_bytes()
    failure = Failure("IM1", "It is cut short.", "damaged_file", path=write("IM1", whole[:300]))
    workspace.importer.add([failure])
    assert bring(write("IM1", whole)) == workspace.worklist.find().tolist()


@pytest.mark.parametrize("is_signed", [False, True])
def test_a_second_annotators_file_is_kept_beside_the_first(workspace, bring, imported, write, is_signed):
    first, second = write("A/case.xml", '左肺に<d tid="T1">結節</d>'), write("B/case.xml", '<a tid="T1">左肺</a>に結節')
    (key,) = bring(first)
    before = workspace.items.review(key, "Reader A") if is_signed else workspace.items.get(key)
    later = imported(second)
    assert later.keys != [key] and "kept beside" in later.notices[0]
    assert (workspace.items.get(key).work, workspace.items.get(key).review) == (before.work, before.review)
    assert [bring(first), bring(second)] == [[key], later.keys]


def test_an_earlier_chest_report_is_a_prior_and_no_audit(workspace, add, bring, radiograph):
    who = {"patient_id": "ZX-4471", "patient_name": "Test Patient"}
    report = add("old", "The lungs are clear.", subject=CHEST, date="2025-01-02T07:55:00", **who)
    add("echo", NORMAL, date="2024-05-06", **who)
    earlier, now = bring(radiograph("a", "1.2.4", StudyTime="0800"), radiograph("b", StudyTime="1400"))
    row = workspace.items.get(report).row
    assert (row.status, row.due) == (Status.IMPORTED, Due.NOTHING)
    assert [one.key for one in workspace.worklist.priors(workspace.items.get(now).row)] == [earlier, report]
    assert [one.key for one in workspace.latest_prior(workspace.items.get(now).row)] == [earlier, report]


def test_default_exports_hold_pseudonyms_that_last_and_can_be_traced(workspace, bring, run, write, picture, tmp_path):
    columns, values = "id,patient id,patient name,date", "ACC771,MRN552,Quill Feather,2025-03-04 09:41"
    bring(write("Quill/a.csv", table(columns, values))), picture("in/Feather/a.png"), bring(tmp_path / "in"), run()

    def exported(format, folder, **options):
        to = Destination(format, tmp_path / folder / format, **options)
        paths, _ = workspace.export(map(workspace.items.get, (1, 2)), to)
        return "".join(f"{path.name} {path.read_text('utf-8')}" for path in paths)

    for format in ("reports-csv", "flags-csv", "brat", "json", "research"):
        content = exported(format, "first")
        assert not any(word in content for word in ("ACC771", "MRN552", "Quill", "Feather", "09:41")), format
        assert content == exported(format, "second")
    assert "ACC771" in exported("brat", "named", identifiers=True)
    pseudonym = json.loads((tmp_path / "first/research/reports.jsonl").read_text())["id"]
    assert workspace.worklist.find(Query(pseudonym)).tolist() == [2]


def test_a_file_that_is_overwritten_with_another_picture_is_another_item(bring, imported, radiograph):
    first = bring(radiograph("IM1"))
    later = imported(radiograph("IM1", PixelData=OTHER_PIXELS))
    assert later.keys != first and "taken the place" in later.notices[0]


@pytest.fixture
def rejection(radiograph, tmp_path):
    note, title, film = pydicom.dcmread(radiograph("KO")), pydicom.Dataset(), pydicom.Dataset()
    del note.PixelData, note.Rows, note.Columns
    title.update({"CodeValue": "113037", "CodingSchemeDesignator": "DCM"})
    film.ReferencedSOPInstanceUID = "1.2.3.2"
    content = pydicom.Dataset()
    content.ReferencedSOPSequence = [film]
    note.SOPClassUID = note.file_meta.MediaStorageSOPClassUID = pydicom.uid.KeyObjectSelectionDocumentStorage
    note.update({"Modality": "KO", "ConceptNameCodeSequence": [title], "ContentSequence": [content]})
    note.save_as(tmp_path / "KO")
    return tmp_path / "KO"


@pytest.mark.parametrize("order", ["films first", "note first", "signed first"])
def test_a_rejection_note_that_comes_alone_still_withdraws_its_film(
    workspace, bring, imported, radiograph, rejection, sign, order
):
    if order == "note first":
        bring(rejection)
    (key,) = bring(radiograph("IM1"), radiograph("IM2", film="2"))
    if order == "signed first":
        sign(key)
    if order != "note first":
        assert f"withdraws a film of item {key}" in imported(rejection).notices[-1]
    assert len(workspace.items.get(key).source.films) == (2 if order == "signed first" else 1)


def test_exporting_a_text_under_its_name_does_not_claim_that_name(workspace, bring, run, write, tmp_path):
    (key,) = bring(write("ward 1/note.txt", "肺に結節あり"))
    workspace.export(run(), Destination("brat", tmp_path / "out", identifiers=True))
    assert bring(tmp_path / "out") == [key] != bring(write("ward 2/note.txt", "肺に結節あり"))


def test_a_signed_text_comes_back_signed_in_another_workspace(workspace, add, run, tmp_path):
    key = add("note", "肺に結節あり")
    run()
    paths, _ = workspace.export([workspace.items.review(key, "Reader A")], Destination("json", tmp_path))
    with Workspace(tmp_path / "other.readroom") as other:
        (key,) = other.importer.finish(other.importer.begin(Request(tuple(paths)))).keys
        assert (other.items.get(key).is_locked, other.items.get(key).review.reviewer) == (True, "Reader A")


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        ("id,patient id,date", "E10,P7,2025-03-04 08:00", "E11,P7,2025-03-04 17:30"),
        ("patient id,date", "see notes,2025-03-04", "see notes,2025-03-04"),
        ("id", "report", "report"),
        ("id", "4E+11", "4E+11"),
    ],
)
def test_weak_evidence_leaves_two_reports(bring, write, header, first, second):
    assert bring(write("a.csv", table(header, first))) != bring(write("b.csv", table(header, second)))


def test_a_note_between_two_films_keeps_the_rejected_one_out_and_is_no_failure(workspace, bring, radiograph, rejection):
    assert bring(radiograph("IM1")) == bring(rejection) == bring(radiograph("IM2", film="2"))
    assert [film.path.name for film in workspace.items.get(1).source.films] == ["IM1"]
    assert workspace.worklist.count() == 1


def test_a_study_whose_only_film_is_withdrawn_cannot_be_signed(workspace, bring, radiograph, rejection, run, sign):
    (key,) = bring(radiograph("IM2", film="2"))
    run(), bring(rejection)
    with pytest.raises(InputError, match="withdraws every film"):
        sign(key)
    with pytest.raises(InputError, match="withdraws every film"):
        workspace.export([workspace.items.get(key)], Destination("text", workspace.path.parent / "out"))
    assert (
        workspace.latest_prior(workspace.items.get(bring(radiograph("new", "1.2.9", StudyDate="20260101"))[0]).row)
        == []
    )
    assert "withdraws every film" in workspace.items.get(key).row.error and bring(radiograph("IM2", film="2")) == [key]


def test_the_user_is_told_of_an_overwritten_picture_and_of_a_second_text_for_one_order(imported, picture, write):
    imported(picture("a.png")), imported(write("a.csv", table("id,patient id", "E10,P7")))
    assert "taken the place" in imported(picture("a.png", seed=1)).notices[0]
    assert (
        "accession number of item 2" in imported(write("b.csv", table("id,patient id", "E10,P7,LVEF 30%."))).notices[0]
    )


def test_an_id_that_a_spreadsheet_stripped_of_zeros_makes_no_second_item(workspace, imported, write):
    ids = ("0045001", "45001", "45002")
    results = [imported(write(f"{id}.csv", table("id,patient id,date", f"E70001,{id},2025-03-04"))) for id in ids]
    assert [one.keys for one in results] == [[1], [1], [2]] and workspace.items.get(1).row.patient_id == "0045001"
    assert "another patient or date" in results[2].notices[0]


def test_an_old_copy_does_not_undo_a_correction(workspace, bring, radiograph, write):
    def sent(folder, accession, reader):
        table = write(f"{folder}/a.csv", f"Accession,Reader,Report\nE70001,{reader},肺に結節あり")
        return radiograph(f"{folder}/a.dcm", AccessionNumber=accession), table

    old, new = sent("old", "A5005", "Dr A"), sent("new", "FIXED5", "Dr B")
    for files in (old, new, old):
        assert bring(*files) == [1, 2]
    study, text = (workspace.items.get(key).source for key in (1, 2))
    assert (study.identity.accessions, text.details["reader"]) == (("FIXED5",), "Dr B")


def test_a_correction_that_comes_with_a_new_film_reaches_the_signed_study(workspace, bring, sign, radiograph):
    (key,) = bring(radiograph("old/a", AccessionNumber="WRONG1"))
    sign(key)
    bring(radiograph("new/a", AccessionNumber="RIGHT1"), radiograph("new/b", film="2", AccessionNumber="RIGHT1"))
    item = workspace.items.get(key)
    assert [(one.before, one.after) for one in item.changes] == [("WRONG1", "RIGHT1")]
    assert item.is_locked and len(item.source.films) == 1 and item.signed.source.identity.accession == "WRONG1"
