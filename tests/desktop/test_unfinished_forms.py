"""What is typed in a form is in the workspace before the form is closed, and comes back at the next start."""

import pytest
from PySide6.QtCore import Qt

from readroom.api import Document
from readroom_desktop import dialogs
from readroom_desktop.audit.case_review import CaseReviewForm
from readroom_desktop.audit.details_form import DetailsForm
from readroom_desktop.audit.guidelines_form import GuidelinesForm
from readroom_desktop.audit.references import PasteForm
from readroom_desktop.forms.addendum import ReasonForm
from readroom_desktop.forms.unfinished import CASE_REVIEW
from readroom_desktop.study.personal_texts import PersonalTexts, PersonalTextsDialog

WORDS = "Spoke to Zebedee"


@pytest.fixture
def models(readroom):
    return readroom


@pytest.fixture
def report(window, workspace, settle):
    workspace.importer.add([Document("Lark", "Normal LV systolic function. LVEF 25%.", details={"patient_id": "P7"})])
    window.session.refresh(), window.session.select(1), settle()
    return window.session.current.item


def fill_review(form):
    form.fields["technical_quality"].setCurrentIndex(1), form.fields["notes"].setPlainText(WORDS)


def fill_limits(form):
    form.bands.item(0, 3).setText(WORDS), form.checklists.item(0, 1).setCheckState(Qt.CheckState.Unchecked)
    form.hours["outpatient_hours"].setValue(7), next(iter(form._critical.values())).setCurrentIndex(0)


def fill_snippet(form):
    form.add.click(), form.words.setPlainText(WORDS), form.normal["findings"].setPlainText("Clear.")


FORMS = {
    "review": (lambda window, item: CaseReviewForm(window, item), fill_review),
    "details": (lambda window, item: DetailsForm(window, item, {}), lambda form: form.fields["reader"].setText(WORDS)),
    "reference": (lambda window, _: PasteForm(window), lambda form: form.text.setPlainText(WORDS)),
    "addendum": (lambda window, _: ReasonForm(window, ""), lambda form: form.reason.setText(WORDS)),
    "guidelines": (lambda window, _: GuidelinesForm(window, window.session), fill_limits),
    "snippets": (lambda window, _: PersonalTextsDialog(window, PersonalTexts({".a": "b"}), False), fill_snippet),
}


@pytest.mark.parametrize("name", FORMS)
def test_an_open_form_comes_back_until_it_is_discarded(window, workspace, report, launch, qtbot, name):
    (make, fill), key = FORMS[name], None if name == "guidelines" else report.key

    def opened(window):
        form = make(window, report)
        return form.keeping(window.session, name, key) if key else form

    fill(form := opened(window))
    qtbot.waitUntil(lambda: WORDS in str(workspace.unfinished(key)))
    again = opened(launch())
    assert again.values() == form.values() and WORDS in str(again.values())
    again.reject()
    qtbot.waitUntil(lambda: not workspace.unfinished(key))


def test_signing_asks_about_an_unfinished_form(window, workspace, report, settle, monkeypatch):
    asked = []
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.append(question) or True)
    window.session.keep_unfinished(1, CASE_REVIEW, {"notes": WORDS}), window.commands.review.trigger(), settle()
    assert "Case review is not saved" in str(asked)
    assert workspace.items.get(1).is_locked and not workspace.unfinished(1)


def test_erasing_an_item_erases_what_was_typed_for_it(window, workspace, report, settle):
    window.session.keep_unfinished(1, CASE_REVIEW, {"notes": WORDS}), settle()
    window.session.remove([1]), settle()
    window.session.keep_unfinished(1, CASE_REVIEW, {"notes": WORDS}), settle()
    assert not any(WORDS.encode() in file.read_bytes() for file in workspace.path.parent.glob("*.readroom*"))


def test_a_report_with_a_decision_counts_as_edited(workspace, report):
    flag = report.audit.flags[0].key
    statuses = [workspace.items.decide(1, flag, accepted).row.status for accepted in (True, None)]
    assert statuses == ["edited", "machine_draft"]
    assert workspace.items.assess(1, {"notes": WORDS}).row.status == "edited"


def test_a_pasted_reference_that_is_refused_stays_in_its_form(window):
    (form := PasteForm(window)).text.setPlainText("右肺に結節を認める。")
    form.show(), form.accept()
    assert form.isVisible()
