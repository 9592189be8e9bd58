"""Random work on a report, by real keys, against a plain record of what the radiologist meant.

Set READROOM_SHIFTS to run more of them.
"""

import os
import re
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from readroom.chest.checklist import Observation, positives
from readroom.chest.mentions import find_mentions, sentence_spans, sentences
from readroom.chest.observations import NO_FINDING, State
from readroom.chest.qualifiers import Choice, Side
from readroom.chest.read_back import claims
from readroom.chest.scheme import chest_scheme
from readroom.chest.signing_check import conflicts
from readroom.chest.working_report import WorkingReport
from readroom.workspace.codec import decode, encode

from .study_shell import CLEARED, Shell, shown_page

Key, STEPS = Qt.Key, 9
SHORTHAND = {"pleural_effusion": "eff", "pneumothorax": "ptx", "nodule": "nod", "atelectasis": "atel"}
SENTENCES = (
    "Small left pleural effusion.",
    "There is a right pneumothorax.",
    "Possible atelectasis.",
    "Right upper lobe cavity.",
    "There is a left nodule.",
    "No pneumothorax.",
    "No pleural effusion.",
    "Heart size is normal.",
    "Pneumothorax is not seen.",
    "The film is well inspired.",
)
DOUBTFUL = {
    "atelectasis": Observation(0.3, State.UNCERTAIN, True),
    "support_devices": Observation(0.3, State.UNCERTAIN, True),
    "pleural_effusion": Observation(0.7, State.PRESENT, True, side=Side.LEFT),
    "cardiomegaly": Observation(0.1, State.ABSENT, True),
}


class Radiologist:
    """Works at random. `pauses` alone decides when they stop in mid-sentence, and how late the machine answers."""

    def __init__(self, page, shell, seed, pauses):
        self.page, self.shell, self.pane, self.random, self.pauses = page, shell, page.report_pane, Random(seed), pauses
        proposed = CLEARED | dict(self.random.sample(sorted(DOUBTFUL.items()), self.random.randrange(4)))
        if {"atelectasis", "pleural_effusion"} & set(positives(proposed)):
            proposed[NO_FINDING] = Observation(0.1, State.ABSENT, False)
        shell.is_slow = True
        shell.open(proposed)
        self.typed, self.entered, self.vouched, self.deleted, self.log = [], {}, set(), set(), []

    def text(self, section):
        return self.page.editors[section].toPlainText()

    def work(self):
        """Return what the report claimed after each step."""
        acts = (self.type, self.type, self.type_over, self.delete, self.regret, self.enter, self.remove, self.confirm)
        rarer = (
            self.retype_all,
            self.accept,
            self.accept,
            self.reopen,
            self.click_side,
            self.leave_unfinished,
            self.regret_choice,
        )
        seen = []
        for _ in range(STEPS):
            self.random.choice(rarer if self.random.random() < 0.3 else acts)()
            self.settle()
            self.log.append(f"  -> {self.text('findings')}")
            self.check()
            seen.append(claims([self.text("findings")]))
        return seen

    def settle(self):
        self.pane.pause()
        self.shell.answer()

    def keys(self, section, words):
        editor = self.page.editors[section]
        for word in words.replace(" ", " \0").split("\0"):
            QTest.keyClicks(editor, word)
            if self.pauses and self.pauses.random() < 0.4:
                self.pane.pause()
            if self.pauses and self.pauses.random() < 0.6:
                self.shell.answer()

    def say(self, section, before="", after=""):
        sentence = self.random.choice(SENTENCES)
        self.log.append(f"type {sentence!r} in {section} at {self.page.editors[section].selection}")
        self.keys(section, before + sentence + after)
        self.typed.append((section, sentence))
        self.vouch(name for name, _ in claims([sentence]))

    def vouch(self, names):
        names = set(names)
        self.vouched |= names
        self.deleted -= names

    def pick(self, section):
        """Select a sentence, and return it."""
        editor, text = self.page.editors[section], self.text(section)
        editor.setFocus()
        spans = sorted(sentence_spans(text), key=lambda span: text[slice(*span)]) or [(0, 0)]
        editor.select(*(span := spans[int(self.random.random() * len(spans))]))
        return text[slice(*span)]

    def forget(self, section, gone):
        self.log.append(f"delete {gone} from {section}")
        rest = sentences(self.text(section))
        for sentence in filter(None, gone):
            rest.remove(sentence)
            is_own = (section, sentence) in self.typed
            if is_own:
                self.typed.remove((section, sentence))
            for name, _ in claims([sentence]):
                self.entered.pop(name, None)
                spoken_of = {name for name, _ in claims([*rest, *(one for _, one in self.typed)])}
                if section == "findings" and not is_own and name not in spoken_of:
                    self.deleted.add(name)

    def type(self):
        section = self.random.choice(["findings", "findings", "impression"])
        self.pick(section)
        editor, is_before = self.page.editors[section], self.random.random() < 0.3
        editor.select(*[editor.selection[not is_before]] * 2)
        self.say(section, " " * (not is_before), " " * is_before)

    def type_over(self):
        self.forget("findings", [self.pick("findings")])
        self.say("findings")

    def retype_all(self):
        self.forget("findings", sentences(self.text("findings")))
        self.deleted |= {*self.denied_by_model()} - {name for name, _ in claims(one for _, one in self.typed)}
        self.page.editors["findings"].setFocus(), self.page.editors["findings"].selectAll()
        self.say("findings")

    def delete(self):
        if sentence := self.pick("findings"):
            self.forget("findings", [sentence])
            QTest.keyClick(self.page.editors["findings"], Key.Key_Delete)

    def regret(self):
        """Delete a sentence by accident, and undo until it is back."""
        editor, before = self.page.editors["findings"], self.text("findings")
        checklist, fields = self.shell.report.draft.observations, self.shell.report.open_fields()
        if sentence := self.pick("findings"):
            self.log.append(f"delete {sentence!r} and undo")
            QTest.keyClick(editor, Key.Key_Delete)
            if self.pauses:
                self.settle()
            QTest.keyClick(editor, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
            self.settle()
            assert self.text("findings") == before, self.story()
            changed = {*positives(self.shell.report.draft.observations)} ^ {*positives(checklist)}
            assert changed <= {name for name, _ in claims([sentence]) if ("findings", sentence) in self.typed}, (
                self.story()
            )
            assert {one.observation for one in fields} - {NO_FINDING} <= {
                one.observation for one in self.shell.report.open_fields()
            }, self.story()

    def regret_choice(self):
        """Enter a finding, and undo that."""
        editor, before, fields = self.page.editors["findings"], self.text("findings"), self.shell.report.open_fields()
        self.log.append("enter and undo")
        self.pane.choose({"rib_fracture": Choice(State.PRESENT)}), self.shell.answer()
        editor.setFocus(), QTest.keyClick(editor, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        self.settle()
        assert claims([self.text("findings")]) == claims([before]), self.story()
        assert {one.observation for one in fields if one.section == "findings"} <= {
            one.observation for one in self.shell.report.open_fields()
        }, self.story()

    def enter(self):
        name, side = self.random.choice(sorted(SHORTHAND)), self.random.choice([Side.LEFT, Side.RIGHT])
        self.log.append(f"enter {side} {name}")
        self.page.quick_entry.setFocus()
        QTest.keyClicks(self.page.quick_entry, f"also {side} {SHORTHAND[name]}")
        QTest.keyClick(self.page.quick_entry, Key.Key_Return)
        self.entered[name] = side
        self.vouch([name])

    def remove(self):
        names, place = sorted(positives(self.shell.report.draft.observations)), self.random.random()
        if names:
            self.log.append(f"remove {(name := names[int(place * len(names))])}")
            self.page.checklist.rows[name].deny.click()
            self.entered.pop(name, None)
            self.vouch([name])

    def confirm(self):
        if fields := sorted(self.pane.walk.fields, key=lambda one: one.observation):
            self.page.editors[fields[0].section].setFocus()
            self.pane.walk.select(fields[0])
            if (names := [one.observation for one in self.pane.walk.selected()]) != ["unnamed_abnormality"]:
                self.log.append(f"confirm {names}")
                QTest.keyClick(QApplication.focusWidget(), Key.Key_Return)
                self.vouch(self.denied_by_model() if NO_FINDING in names else names)

    def accept(self):
        self.log.append("accept")
        amber, checklist = {one.observation for one in self.pane.walk.fields}, self.pane.checklist
        self.vouch(self.shell.report.the_rest(checklist))
        self.vouched |= amber
        self.pane.accept_the_rest()

    def reopen(self):
        self.log.append("reopen")
        self.pane.finish_typing(), self.shell.answer()
        self.shell.report, self.shell.key = decode(encode(self.shell.report), WorkingReport), object()
        self.shell.show()

    def click_side(self):
        names = sorted(
            SHORTHAND.keys() & self.page.checklist.rows.keys() & {*positives(self.shell.report.draft.observations)}
        )
        place, side = self.random.random(), self.random.choice([Side.LEFT, Side.RIGHT])
        row = names and self.page.checklist.rows[name := names[int(place * len(names))]]
        if row and not row.side.isHidden() and not row.side.buttons[side].isChecked():
            self.log.append(f"click {side} {name}")
            row.side.buttons[side].click()
            self.entered[name] = side
            self.vouch([name])

    def leave_unfinished(self):
        editor = self.page.editors["findings"]
        self.pick("findings")
        editor.select(*[editor.selection[1]] * 2)
        self.log.append(f"leave unfinished at {editor.selection}")
        self.keys("findings", " Mild scoliosis")
        self.pane.go_to_field(1)
        if unended := re.search(r"scoliosis(?!\.)", self.text("findings")):
            editor.select(unended.end(), unended.end())
            self.keys("findings", ".")
        self.typed.append(("findings", "Mild scoliosis."))
        self.vouch(["scoliosis"])

    def denied_by_model(self):
        return [name for name, one in self.shell.report.draft.reading.proposed.items() if one.state == State.ABSENT]

    def story(self):
        report = self.shell.report
        return "\n".join(map(str, [report.machine_texts[0], *self.log, report.sections, self.shell.chosen]))

    def check(self):
        report, story, scheme = self.shell.report, self.story(), chest_scheme()
        findings, shown = self.text("findings"), {name: self.text(name) for name in self.page.editors}
        assert report.sections == shown, story
        self.settle()
        assert report.sections == shown, f"A second pause changed the report.\n{story}"
        for section, sentence in self.typed:
            assert sentence in shown[section], f"Lost: {sentence}\n{story}"
        said, problems = claims([findings]), conflicts(report)
        flagged, amber = ({one.observation for one in some} for some in (problems, report.open_fields()))
        assert not self.deleted & {name for name, _ in said}, f"Back again: {self.deleted}\n{story}"
        for name, side in self.entered.items():
            sides = {one.side for text in shown.values() for one in find_mentions(text) if one.observation == name}
            assert (name, True) in said or name in flagged, f"Lost: {name}\n{story}"
            assert sides & {side, Side.BILATERAL} or name in flagged, f"Lost: {side} {name}\n{story}"
        for name, is_affirmed in said:
            proposed = report.draft.reading.proposed.get(name)
            is_safe = proposed and proposed.state == State.ABSENT and not (proposed.needs_confirming or is_affirmed)
            assert is_safe or name in self.vouched | amber, f"Nobody vouched for {name}.\n{story}"
        for name in positives(report.draft.observations):
            assert (name, True) in claims(shown.values()) or name in flagged, f"Only in the checklist: {name}\n{story}"
        for name in (name for name, is_affirmed in said if is_affirmed and scheme.finding(name).urgency.is_serious):
            assert (name, True) in claims([shown["impression"]]) or problems, f"Not concluded: {name}\n{story}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("READROOM_SHIFTS", 12))))
def test_a_report_says_what_was_meant_however_the_radiologist_pauses(qtbot, themed, seed):
    shell = Shell(page := shown_page(qtbot))
    steady = Radiologist(page, shell, seed, None)
    expected, story = steady.work(), steady.story()
    halting = Radiologist(page, shell, seed, Random(seed))
    assert halting.work() == expected, f"{story}\n\n{halting.story()}"
