"""An echo order's texts that come in separate imports, and details that a person corrects."""

import csv
from datetime import datetime
from itertools import permutations

import pypdfium2
import pytest

from readroom.api import Document, InputError, Query
from readroom.echo.summary import late_reports, summarise
from readroom.intake.files import read_inputs
from readroom.workspace.exports import Destination
from readroom.workspace.importer import Request
from readroom.workspace.quarter import SUMMARY, export_quarter, values_over_time

REPORT = "Normal LV size. LVEF {}%. Mild mitral regurgitation. No pericardial effusion. The aorta is normal in size."


@pytest.fixture
def arrive(workspace, readroom, tmp_path):
    def import_result(text, status, issued, patient="77^^^NORTH"):
        order = f"OBR|1|P1|ACC1|^ECHO|||202607010900{'|' * 15}202607{issued}1000|||{status}{'|' * 7}1&Lund&Ada"
        path = tmp_path / f"{status}{issued}.hl7"
        path.write_text(f"MSH|^~\\&|||||2026||ORU^R01|1|P|2.5\nPID|1||{patient}\n{order}\nOBX|1|TX|||{text}||||||F")
        (key,) = workspace.importer.add(read_inputs([path])).keys
        list(workspace.batch.run(readroom))
        return key

    return import_result


@pytest.mark.parametrize("versions", [*permutations([(50, "P", "09"), (55, "F", "02"), (60, "C", "08")])])
def test_the_latest_correction_stands_in_any_order_and_is_timed_by_the_first_signature(workspace, arrive, versions):
    for ejection, status, day in versions * 2:
        arrive(REPORT.format(ejection), status, day)
    (row,) = workspace.worklist.scores()
    assert ("60%" in workspace.items.get(row.key).source.text, row.signed) == (True, "2026-07-02T10:00:00")
    assert (workspace.worklist.count(), workspace.worklist.review_progress(Query()).set_aside) == (3, 2)
    assert values_over_time(workspace, workspace.items.get(row.key).row)["lvef"] == [("2026-07-01", 60)]


def test_an_addendum_joins_its_report_and_another_hospitals_order_stays_apart(workspace, arrive):
    arrive(REPORT.format(55), "F", "02")
    added = arrive("Addendum: trace TR.", "C", "08")
    assert arrive("Addendum: trace TR.", "C", "08") == added
    assert workspace.items.get(added).source.text == f"{REPORT.format(55)}\nAddendum: trace TR."
    other = arrive(REPORT.format(60), "F", "09", "77^^^SOUTH")
    assert [row.key for row in workspace.worklist.scores()] == [added, other]


@pytest.mark.parametrize("cart_comes_first", [True, False])
def test_a_cart_checks_its_report_whenever_it_comes_and_is_not_counted(workspace, readroom, arrive, cart_comes_first):
    cart = Document("SR", "LVEF: 25 %", details={"patient_id": "77", "accession": "ACC1", "result_status": "cart"})
    workspace.importer.add([cart] * cart_comes_first)
    key = arrive(REPORT.format(60), "F", "02")
    workspace.importer.add([cart]), list(workspace.batch.run(readroom))
    (row,) = workspace.worklist.scores()
    assert row.key == key and "cart.lvef" in row.rules


def test_corrected_details_are_checked_logged_and_outlive_another_import(workspace, arrive):
    key = arrive(REPORT.format(55), "F", "02")
    for wrong in ({"date": "03/04/2026"}, {"sex": "x"}, {"file": "a"}):
        with pytest.raises(InputError):
            workspace.items.correct(key, wrong)
    workspace.items.correct(key, {"patient_id": "78", "date": "2026-06-30 08:00", "reader": ""})
    assert arrive(REPORT.format(55), "F", "02") == key
    row = workspace.items.get(key).row
    assert (row.patient_id, row.date, row.reader) == ("78", "2026-06-30T08:00:00", "")
    assert "reader: Lund Ada -> " in [step.detail for step in workspace.history.steps(key)]
    workspace.items.review(key, "QA lead")
    with pytest.raises(InputError, match="locked"):
        workspace.items.correct(key, {"reader": "Another"})


@pytest.mark.parametrize("versions", [*permutations([(50, "P", "09"), (55, "F", "02"), (55, "X", "02")])])
def test_a_cancellation_withdraws_its_report_in_any_order_until_it_is_issued_again(workspace, arrive, versions):
    other = arrive(REPORT.format(60), "F", "01", "77^^^SOUTH")
    for ejection, status, day in versions * 2:
        arrive(REPORT.format(ejection), status, day)
    assert [row.key for row in workspace.worklist.scores()] == [other]
    assert (workspace.worklist.count(), workspace.worklist.review_progress(Query()).set_aside) == (4, 2)
    again = arrive(REPORT.format(55), "F", "10")
    arrive(REPORT.format(55), "X", "02")
    assert {row.key for row in workspace.worklist.scores()} == {other, again}


def test_a_cancelled_order_withdraws_a_reviewed_report_and_says_so_once(workspace, arrive, tmp_path):
    workspace.items.review(arrive(REPORT.format(55), "F", "02"), "QA lead")
    path = tmp_path / "F02.hl7"
    path.write_text(path.read_text().replace("OBR|", "ORC|OC\nOBR|"))
    first, second = (workspace.importer.add(read_inputs([path])).notices for _ in range(2))
    assert (first, second) == (["ACC1: The order was cancelled, so its report no longer counts."], [])
    assert not workspace.worklist.scores()


@pytest.mark.parametrize("imports", [*permutations("FCA"), ("FC", "A", "C"), ("F", "C", "FC", "A"), ("CA", "F")])
def test_short_corrections_give_the_same_report_apart_as_together(workspace, readroom, tmp_path, imports):
    said = {"F": ["EF||LVEF 55%.", "GDT||Normal LV size. Mild mitral regurgitation. No pericardial effusion."]}
    said |= {"C": ["EF||LVEF 35%."], "A": ["GDT||Addendum: trace TR."]}
    for day, (name, lines) in enumerate(said.items(), start=2):
        order = f"OBR|1||ACC1|^ECHO|||202607010900{'|' * 15}2026070{day}1000|||{'F' if name == 'F' else 'C'}"
        observations = "".join(f"\nOBX|1|TX|{line}" for line in lines)
        (tmp_path / f"{name}.hl7").write_text(f"MSH|^~\\&|||||2026||ORU^R01|1|P|2.5\nPID|1||77\n{order}{observations}")
    (together,) = read_inputs([tmp_path / f"{name}.hl7" for name in said])
    assert "55%" not in together.text and all(words in together.text for words in ("35%", "Mild mitral", "trace TR"))
    for names in imports * 2:
        workspace.importer.add(read_inputs([tmp_path / f"{name}.hl7" for name in names]))
    list(workspace.batch.run(readroom))
    (row,) = workspace.worklist.scores()
    assert workspace.items.get(row.key).source.text == together.text
    assert workspace.worklist.count() <= 3


@pytest.mark.parametrize("comes_first", [False, True])
@pytest.mark.parametrize(("numbers", "left"), [("|ACC1", 0), ("P1", 0), ("P1|ACC2", 1), ("P2", 1)])
def test_an_order_message_withdraws_its_own_report(workspace, arrive, write, numbers, left, comes_first):
    cancellation = f"MSH|^~\\&|||||20260703||ORM^O01|2|P|2.5\nPID|1||77^^^NORTH\nORC|OC|{numbers}"
    comes_first or arrive(REPORT.format(55), "F", "02")
    workspace.importer.add(read_inputs([write("cancel.hl7", cancellation)]))
    comes_first and arrive(REPORT.format(55), "F", "02")
    assert len(workspace.worklist.scores()) == left


def test_a_review_stays_in_the_quarters_record_when_its_report_is_corrected(workspace, arrive, tmp_path):
    first = arrive(f"Normal LV function. {REPORT.format(25)}", "F", "02")
    workspace.items.decide(first, workspace.items.get(first).audit.flags[0].key, True)
    workspace.items.assess(first, {"action": "Reader counselled"}), workspace.items.review(first, "QA lead")
    arrive(REPORT.format(55), "C", "08")
    summary, *tables = export_quarter(workspace, Query(), Destination(SUMMARY, tmp_path / "qa"), "QA lead", True)
    text = " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(summary)).split())
    assert all(words in text for words in ("Lund Ada 1 0 1 1 15", "Since corrected", "Reader counselled", "1 accepted"))
    rows = {path.stem: list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) for path in tables}
    assert [(row["since"], row["action"]) for row in rows["reports"]] == [("", ""), ("corrected", "Reader counselled")]
    assert [row["lvef (%)"] for row in rows["studies"]] == ["55"]


def test_a_flag_accepted_on_two_versions_is_one_fault(workspace, arrive):
    for more, status, day in (("", "F", "02"), (" Trace TR.", "C", "08")):
        key = arrive(f"Normal LV function. {REPORT.format(25)}{more}", status, day)
        workspace.items.decide(key, workspace.items.get(key).audit.flags[0].key, True)
    assert [(case.since, case.faults) for case in workspace.worklist.cases(Query())] == [("", 1), ("corrected", 0)]


def test_a_report_that_was_never_signed_is_late(workspace, arrive):
    key = arrive(REPORT.format(55), "P", "02")
    rows, deadlines = workspace.worklist.scores(), workspace.rules.guidelines.timeliness
    assert [row.key for _, row in late_reports(rows, deadlines)] == [key] and summarise(rows).timeliness[:2] == (1, 0)
    assert summarise([rows[0]._replace(date=datetime.now().isoformat())]).timeliness is None
    arrive(REPORT.format(56), "F", "02")
    assert not late_reports(workspace.worklist.scores(), deadlines)


@pytest.mark.parametrize("withdrawal", ["XX", "CW", "CD"])
def test_a_corrected_or_cancelled_chest_report_is_no_prior(workspace, bring, radiograph, write, withdrawal):
    def result(status, day, words, of_the_words=""):
        order = ["OBR", "1", "", "PA1", "^XR Chest", "", "", "20240101", *[""] * 14, day, "", "", status]
        lines = (f"MSH|^~\\&|||||{day}||ORU^R01|{status}|P|2.5", "PID|1||ZX-4471||Test^Patient", "|".join(order))
        return write(f"{status}.hl7", "\r".join([*lines, f"OBX|1|TX|R||{words}||||||{of_the_words or status}"]))

    def priors():
        return [item.source.text for item in workspace.latest_prior(workspace.items.get(1).row)]

    bring(radiograph("today")), bring(result("C", "20240103", "Right upper lobe mass."))
    bring(result("F", "20240102", "No active disease."))
    assert len(priors()) == 1 and "mass" in priors()[0]
    bring(result(withdrawal[0], "20240104", "Right upper lobe mass.", withdrawal[1]))
    assert priors() == []


def test_films_that_come_again_under_another_patient_mark_both_studies(workspace, bring, radiograph):
    bring(radiograph("a")), bring(radiograph("b", patient="ZX-9999")), bring(radiograph("c", "1.2.7"))
    assert [workspace.worklist.successors(row).is_disputed for row in workspace.worklist.rows([1, 2, 3])] == [1, 1, 0]


def test_a_correction_back_to_the_first_words_is_not_called_another_patient(workspace, write):
    for day, (status, words) in enumerate((("F", "LVEF 60%."), ("C", "LVEF 35%."), ("C", "LVEF 60%.")), 20240101):
        order = ["OBR", "1", "", "ACC70001", "^TTE", "", "", "20240101", *[""] * 14, str(day), "", "", status]
        lines = (f"MSH|^~\\&|||||{day}||ORU^R01|{day}|P|2.5", "PID|1||ZX-4471||Test^Patient", "|".join(order))
        path = write(f"{day}.hl7", "\r".join([*lines, f"OBX|1|TX|R||{words}||||||{status}"]))
        imported = workspace.importer.finish(workspace.importer.begin(Request((path,))))
    assert imported.new and "another patient" not in str(imported.notices)
