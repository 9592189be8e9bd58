"""Words enter a report by every route, at random. No serious one is signed, unasked, under an impression that lacks it.

Set READROOM_SHIFTS to run more of them.
"""

import os
import re
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from readroom.chest.mentions import sentence_spans
from readroom.chest.scheme import bundled_templates
from readroom_desktop import dialogs
from readroom_desktop.forms.addendum import ReasonForm
from readroom_desktop.study.prior_view import Prior

Key, STEPS = Qt.Key, 10
# Each has a word that nothing else here has, and the reader understands only some.
SERIOUS = {
    "cavity": "Right upper lobe cavity.",
    "mass": "There is a spiculated left hilar mass",
    "zorbilation": "Large zorbilation in the mediastinum.",
    "bigger": "Prior pneumothorax is bigger today.",
    "smaller": "The left lung is smaller than the right.",
    "moderate": "No effusion on the left, moderate on the right.",
}
SHORTHAND = ("RUL cav", "3cm L hilar mass", "mod R eff tracking up")
HARMLESS = ("The film is well inspired.", "No pneumothorax.", "Mild scoliosis.")


class Radiologist:
    def __init__(self, window, settle, seed, asked):
        self.window, self.settle, self.random, self.asked, self.log = window, settle, Random(seed), asked, []
        self.page, self.opened = window.pages.study, window.session.current
        self.pane, self.signatures = self.page.report_pane, 0

    def work(self):
        routes = (self.type, self.paste, self.dictate, self.shorthand, self.template, self.prior, self.wrong_line)
        others = (self.normal_impression, self.normal_impression, self.accept, self.undo, self.redo, self.sign)
        for _ in range(STEPS):
            act = self.random.choice((*routes, self.indication, *others))
            self.log.append(act.__name__)
            act()
            if self.random.random() < 0.6:
                self.pane.pause(), self.settle()
        self.accept(), self.settle(), self.sign()
        self.page.quick_entry.clear(), self.accept(), self.settle(), self.sign(self.window.commands.review)

    def words(self):
        self.log.append(words := self.random.choice([*SERIOUS.values(), *HARMLESS]))
        return f" {words} "

    def editor(self):
        editor = self.page.editors["findings"]
        ends = [0, *(end for _, end in sentence_spans(editor.toPlainText()))]
        editor.setFocus(), editor.select(*[self.random.choice(ends)] * 2)
        return editor

    def type(self):
        QTest.keyClicks(self.editor(), self.words())

    def paste(self):
        QApplication.clipboard().setText(self.words()), self.editor().paste()

    def dictate(self):
        (spoken := QInputMethodEvent()).setCommitString(self.words())
        QApplication.sendEvent(self.random.choice([self.editor(), self.page.quick_entry]), spoken)

    def shorthand(self):
        self.page.quick_entry.insert(self.random.choice(SHORTHAND))
        if self.random.random() < 0.8:
            QTest.keyClick(self.page.quick_entry, Key.Key_Return)

    def template(self):
        self.pane.apply_template(bundled_templates()[0].sections)

    def prior(self):
        self.page.show_prior(Prior("2024-03-01", "FINDINGS: Right upper lobe cavity."))
        self.page.tabs.prior.buttons[self.random.choice(["unchanged", "improved", "worse"])].click()

    def wrong_line(self):
        if self.random.random() < 0.4:
            self.pane.lines[self.random.choice(["technique", "comparison"])].insert(self.words())

    def indication(self):
        self.page.indication.clear()
        QTest.keyClicks(self.page.indication, f"Cough {self.random.choice(SHORTHAND[:2])}\r")

    def normal_impression(self):
        editor = self.page.editors["impression"]
        editor.setFocus(), editor.selectAll()
        editor.insertPlainText(self.random.choice(["Normal chest.", "No acute cardiopulmonary abnormality."]))

    def accept(self):
        self.pane.accept_the_rest()

    def undo(self):
        self.pane.undo(self.random.randint(1, 3))

    def redo(self):
        self.pane.undo(-self.random.randint(1, 3))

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
        impression, asked = signed.sections["impression"].lower(), " ".join(self.asked).lower()
        story = "\n".join(
            map(str, [*self.log, signed.sections, signed.indication_added, self.page.indication.text(), self.asked])
        )
        is_normal = re.search("no acute|normal chest", impression)
        assert not signed.unentered.strip(), story
        if is_normal and self.page.indication.text():
            assert "cav" in f"{impression} {asked}" or "mass" in f"{impression} {asked}", story
        for word in SERIOUS:
            if is_normal and any(word in text for text in signed.sections.values()) and word not in impression:
                assert any(word in quoted for quoted in re.findall("“(.*?)”", asked)), f"{word}\n{story}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("READROOM_SHIFTS", 10))))
def test_no_route_signs_a_serious_finding_unasked(window, drop, picture, settle, answer, monkeypatch, seed):
    asked = []
    monkeypatch.setattr("readroom_desktop.study.presenter.SECONDS_TO_NOTICE", 0)
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.extend(question[-1]) or True)
    answer(lambda form: isinstance(form, ReasonForm) and form.reason.setText("Second thoughts"))
    drop(picture("a.png"))
    (radiologist := Radiologist(window, settle, seed, asked)).work()
    assert radiologist.signatures, radiologist.log
