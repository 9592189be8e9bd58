"""Words go in by every route and come out again, at random. No serious one is lost, unasked, to a normal impression.

Set READROOM_SHIFTS to run more of them.
"""

import os
import re
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from readroom.chest.mentions import sentence_spans
from readroom.chest.qualifiers import parse_choice
from readroom.chest.read_back import removal
from readroom.chest.scheme import bundled_templates
from readroom.chest.signing_check import questions
from readroom_desktop import dialogs
from readroom_desktop.forms.addendum import ReasonForm
from readroom_desktop.study.prior_view import Prior

from .study_shell import written

Key, STEPS = Qt.Key, 8
# Each has a pattern that nothing else here fits, and the reader understands only some.
PROSE = {
    "Right upper lobe cavity.": "cav",
    "There is a spiculated left hilar mass": "mass",
    "Large zorbilation in the mediastinum.": "zorbilation",
    "Prior pneumothorax is bigger today.": "pneumothorax",
    "No effusion on the left, moderate on the right.": "effusion",
    "The aorta measures 7 cm.": "aort",
    "Cardiothoracic ratio 0.68.": "ratio|cardiomegaly",
    "The endotracheal tube ends in the right main bronchus.": "tube",
    "Large left pnuemothorax.": "pn..mothorax",
}
SHORTHAND = {
    "RUL cav": "cav",
    "3cm L hilar mass": "mass",
    "mod R eff tracking up": "eff",
    "?ptx": "ptx|pneumothorax",
    "no eff lg R ptx": "ptx|pneumothorax",
    "ett RMB": "ett|tube",
    "RUL consol new": "consol",
}
HARMLESS = ("The film is well inspired.", "No pneumothorax.", "Mild scoliosis.")
REMOVALS = ("RLL consol res", "no cav", "L ptx res", "no mass")


class Radiologist:
    def __init__(self, window, settle, seed, asked):
        self.window, self.settle, self.random, self.asked, self.log = window, settle, Random(seed), asked, []
        self.page, self.key = window.pages.study, window.session.current.key
        self.pane, self.signatures, self.meant = self.page.report_pane, 0, set()

    @property
    def opened(self):
        return self.window.session.current

    def work(self):
        routes = (self.write, self.shorthand, self.astray, self.astray, self.prior, self.checklist)
        losses = (self.undo, self.undo, self.clear, self.deny, self.remove, self.normal_impression, self.escape)
        others = (self.template, self.accept, self.redo, self.sign, self.look_away, self.reread, self.restore)
        for step in range(STEPS):
            act = self.random.choice(self.random.choice((routes, losses, losses, others)) if step else routes)
            self.log.append(act.__name__)
            act()
            if self.random.random() < 0.6:
                self.pane.pause(), self.settle()
        self.accept(), self.settle(), self.sign()
        for _ in range(3):
            if not self.signatures:
                self.page.quick_entry.clear(), self.accept(), self.settle(), self.sign(self.window.commands.review)

    def put(self, box, choices, space=" "):
        """Put words in by the keys, the clipboard or an input method."""
        words, way = self.random.choice([*choices]), self.random.choice(["keys", "paste", "dictate"])
        self.log.append((way, box.accessibleName(), words))
        self.meant |= {(PROSE | SHORTHAND).get(words)} - {None}
        words = f"{space}{words}{space}"
        if way == "keys":
            QTest.keyClicks(box, words)
        elif way == "paste":
            QApplication.clipboard().setText(words), box.paste()
        else:
            (spoken := QInputMethodEvent()).setCommitString(words)
            QApplication.sendEvent(box, spoken)

    def write(self):
        editor = self.page.editors[self.random.choice(["findings", "findings", "impression"])]
        ends = [0, *(end for _, end in sentence_spans(editor.toPlainText()))]
        editor.setFocus(), editor.select(*[self.random.choice(ends)] * 2)
        self.put(editor, [*PROSE, *HARMLESS])

    def shorthand(self, choices=(*SHORTHAND, *SHORTHAND, *PROSE)):
        (line := self.page.quick_entry).setFocus(), line.end(False), line.insert(", " * bool(line.text()))
        self.put(line, choices, "")
        if self.random.random() < 0.7:
            QTest.keyClick(line, Key.Key_Return)

    def astray(self):
        """The cursor is anywhere at all, even inside a word."""
        lines = (self.page.indication, self.window.worklist.search, *self.pane.lines.values())
        (box := self.random.choice([*lines, *self.page.editors.values()])).setFocus()
        if isinstance(box, QLineEdit):
            box.setCursorPosition(self.random.randint(0, len(box.text())))
        else:
            box.select(*[self.random.randint(0, len(box.toPlainText()))] * 2)
        # A bare name in the search may be a search.
        choices = [one for one in PROSE | SHORTHAND if one != "?ptx" or box is not self.window.worklist.search]
        self.put(box, choices, self.random.choice(["", " "]))

    def prior(self):
        self.page.show_prior(Prior("2024-03-01", "FINDINGS: Right upper lobe cavity."))
        self.page.name_comparison()
        self.page.tabs.prior.buttons[self.random.choice(["unchanged", "improved", "worse"])].click()
        if self.page.tabs.prior.list.item(0).text().startswith("✓"):
            self.meant.add("cav")

    def checklist(self):
        self.page.checklist.chosen.emit("pneumothorax", parse_choice("pneumothorax", "left,small"))
        self.meant.add("pneumothorax")

    def clear(self):
        lines = (self.page.quick_entry, self.page.indication, self.window.worklist.search, *self.pane.lines.values())
        for box in self.random.sample([*lines, self.page.editors["findings"]], 4):
            box.setFocus(), box.selectAll(), QTest.keyClick(box, Key.Key_Backspace)

    def deny(self):
        self.shorthand(REMOVALS)

    def remove(self):
        for name in self.opened.report.affirmed():
            self.page.checklist.chosen.emit(name, removal(name))

    def escape(self):
        QTest.keyClick(QApplication.focusWidget() or self.page, Key.Key_Escape)

    def template(self):
        self.pane.apply_template(bundled_templates()[0].sections)

    def normal_impression(self):
        editor = self.page.editors["impression"]
        editor.setFocus(), editor.selectAll()
        editor.insertPlainText(self.random.choice(["Normal chest.", "No acute cardiopulmonary abnormality."]))

    def accept(self):
        self.pane.accept_the_rest()

    def undo(self):
        self.settle(), self.pane.undo(self.random.randint(1, 9))

    def redo(self):
        self.pane.undo(-self.random.randint(1, 3))

    def look_away(self):
        """The study is closed, and read from the workspace again."""
        for key in (None, self.key):
            self.window.session.select(key), self.settle()

    def reread(self):
        self.window.session.models.run_again([self.key]), self.settle()

    def restore(self):
        self.look_away()
        items = self.window.session.workspace.items
        self.window.session.change(items.revert, 1, replaces_work=True), self.settle()

    def sign(self, command=None):
        """Every question is answered yes, and then an addendum is opened for what follows."""
        self.asked.clear()
        self.random.choice([self.window.worklist.table, self.page.quick_entry]).setFocus()
        (command or self.random.choice([self.window.commands.review, self.window.commands.sign_as_normal])).trigger()
        self.settle(), QApplication.processEvents(), self.settle()
        if self.opened.item.is_locked:
            self.check(self.opened.item.signed.work)
            self.window.commands.amend.trigger(), self.settle()

    def check(self, signed):
        self.signatures += 1
        impression = signed.sections["impression"].lower()
        story = "\n".join(map(str, [*self.log, signed.sections, signed.intentions, self.asked]))
        assert not signed.unentered.strip(), story
        if re.fullmatch(r"(?:\d\. )?(?:no acute cardiopulmonary abnormality|normal chest)\.", impression.strip()):
            about = " ".join(one for one in self.asked if "model proposed" not in one).lower()
            assert not [pattern for pattern in self.meant if not re.search(pattern, about)], story
        elif self.meant and re.search("no acute|normal chest", impression):
            assert self.asked or all(re.search(pattern, impression) for pattern in self.meant), story
        self.meant.clear()


@pytest.fixture
def models(scripted):
    class Writing(scripted):
        def redraft(self, draft, choices):
            return written(draft.reading, choices)

    return Writing()


@pytest.fixture
def asked(window, drop, picture, answer, monkeypatch):
    """The questions so far, on an open study. Each is answered yes."""
    asked = []
    monkeypatch.setattr("readroom_desktop.study.presenter.SECONDS_TO_NOTICE", 0)
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.extend(question[-1]) or True)
    answer(lambda form: isinstance(form, ReasonForm) and form.reason.setText("Second thoughts"))
    drop(picture("a.png"))
    return asked


@pytest.mark.parametrize("seed", range(*map(int, os.environ.get("READROOM_SHIFTS", "12").split("-"))))
def test_no_route_signs_a_serious_finding_unasked(window, settle, asked, seed):
    (radiologist := Radiologist(window, settle, seed, asked)).work()
    assert radiologist.signatures, radiologist.log


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        (["sm R ptx", "no ptx"], "small right pneumothorax"),
        (["RUL consol" + "\b" * 10 + "mild scoliosis"], "right upper lobe consolidation"),
        (["RUL nod", "no nod", "LLL granuloma"], "right upper lobe nodule"),
        (["mild cm", "mod L eff" + "\b" * 9], "moderate left pleural effusion"),
        (["R ptx rs\b\bres"], ""),
        (["no ptx" + "\b" * 6, "mild djd"], ""),
        (["sm R eff", "no eff", "sm L eff"], ""),
        (["RLL consol" + "\b" * 6 + "pna"], ""),
        (["RLL opac" + "\b" * 4 + "atel"], ""),
        (["mild cm, sm R ptx", "no ptx"], ""),
    ],
)
def test_a_change_of_mind_is_asked_about_only_if_it_could_be_an_accident(
    window, settle, asked, monkeypatch, lines, lost
):
    page = window.pages.study
    monkeypatch.setattr(page.tabs.prior, "prior", Prior("2024-03-01", "Right pneumothorax." * ("rs" in lines[0])))
    monkeypatch.setattr(page, "show_prior", lambda _: None)
    for line in lines:
        page.take_keys(), QTest.keyClicks(page.quick_entry, line), page.report_pane.enter_line(), settle()
    page.report_pane.accept_the_rest(), settle(), window.commands.review.trigger(), settle()
    assert window.session.current.item.is_locked
    assert [one for one in asked if "model proposed" not in one] == [
        f"You entered “{lost}”, and it is no longer in the report."
    ] * bool(lost)
    window.commands.amend.trigger(), settle()
    assert not any("You entered" in one for one in questions(window.session.current.report))


@pytest.mark.parametrize("section", ["comparison", "findings"])
def test_a_finding_inside_what_was_typed_earlier_is_asked_about(window, asked, section):
    page = window.pages.study
    (box := (page.report_pane.lines | page.editors)[section]).setFocus()
    QTest.keyClicks(box, "Compared with 2026-09-12. ")
    for key in (*[Key.Key_Left] * 10, *"ptx"):
        QTest.keyClick(box, key)
    page.note_insertions()
    assert [one.words for one in window.session.current.report.intentions] == ["pneumothorax"]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("small left apical ", "small left apical pneumothorax"),
        ("Large right ", "large right pneumothorax"),
        ("2 cm ", "2 cm pneumothorax"),
        ("definite ", ""),
        ("new ", ""),
    ],
)
def test_a_description_that_is_typed_into_a_denial_is_asked_about(window, settle, asked, words, named):
    page, editor = window.pages.study, window.pages.study.editors["findings"]
    page.report_pane.accept_the_rest(), settle()
    editor.setFocus(), editor.select(*[editor.toPlainText().index("pneumothorax")] * 2)
    QTest.keyClicks(editor, words), page.report_pane.pause(), settle()
    page.report_pane.accept_the_rest(), settle(), window.commands.review.trigger(), settle()
    assert window.session.current.item.is_locked and f"{words}pneumothorax" in editor.toPlainText()
    assert [one for one in asked if "model proposed" not in one] == [
        f"You typed “{named}”, but it did not reach the findings."
    ] * bool(named)


def test_a_sentence_that_is_finished_after_a_look_at_the_film_is_not_taken_for_a_lost_finding(window, settle, asked):
    page, editor = window.pages.study, window.pages.study.editors["findings"]
    window.pages.presenter.focus_editor(), QTest.keyClicks(editor, " The right pneumothorax ")
    page.viewer.wall.setFocus(), page.report_pane.pause(), settle()
    editor.setFocus(), editor.select(*[editor.toPlainText().index("right pneumothorax") + 19] * 2)
    QTest.keyClicks(editor, "has resolved."), page.report_pane.accept_the_rest(), settle()
    window.commands.review.trigger(), settle()
    assert window.session.current.item.is_locked
    assert asked == ["“The right pneumothorax has resolved.” No prior report here has this finding."]


@pytest.mark.parametrize(("patient", "is_asked"), [("ZX-4471", True), ("ZX-9", False)])
def test_a_finding_that_is_left_on_another_study_of_the_patient_is_asked_about(
    window, drop, radiograph, settle, asked, patient, is_asked
):
    page, earlier = window.pages.study, drop(radiograph("earlier.dcm", patient=patient))
    page.take_keys(), QTest.keyClicks(page.quick_entry, "sm L eff\r"), settle()
    today = drop(radiograph("today.dcm", "1.2.4", StudyDate="20250301"))
    page.report_pane.accept_the_rest(), settle(), window.commands.review.trigger(), settle()
    assert today is not earlier and today.item.is_locked
    assert ["“small left pleural effusion” on this patient's study of 2025-01-02" in one for one in asked] == [
        True
    ] * is_asked
