"""Follows all that is typed, pasted or dictated in the window, since a finding can land anywhere."""

import re
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from readroom.chest.intentions import Box, Insertion
from readroom_desktop.dialogs import INTERRUPTS, Form
from readroom_desktop.letter_keys import typed_text
from readroom_desktop.offsets import Offsets

FEWEST_LETTERS = 3
"""Fewer are commands, or a slip."""
SECONDS_APART = 1.5
"""Keys with a longer gap between them are not of one word."""


@dataclass(eq=False)
class _Run:
    """An insertion that is still being edited."""

    now: Insertion
    deleted: Insertion | None = None
    """As it stood before the deleting that is still going on."""

    def place(self, text: str, start: int, end: int) -> int | None:
        """Return where it starts, if it touches this span. The machine may have moved it, so its words are sought."""
        found = (one.start() for one in re.finditer(f"(?={re.escape(self.now.words)})", text))
        touched = [at for at in found if at <= end and start <= at + len(self.now.words)]
        return min(touched, key=lambda at: abs(at - len(self.now.before)), default=None)


class Insertions(QObject):
    """Joins the edits that are made in one place into one insertion. Forms ask for other things, and are left out."""

    ended = Signal()
    """The keyboard has moved on, so there may be some to `take`."""

    def __init__(self, page: QWidget, boxes: Mapping[QWidget, Box]) -> None:
        super().__init__(page)
        self._page, self._boxes = page, boxes
        self._texts: dict[QLineEdit, str] = {}
        self._open: dict[QWidget, list[_Run]] = {}
        """A passage of the report that is being worked on comes first, and then the latest insertion within it."""
        self._cursor: tuple[QWidget, str] | None = None
        """The box that was last edited, if it has had the keys since, and its text from the cursor on."""
        self._closed: list[Insertion] = []
        self.keys = ""
        """What was typed where there is no text to take it."""
        self._keyed_at = 0.0
        for box in boxes:
            self._watch(box)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow)

    def take(self, is_all: bool = False, is_leaving: bool = False) -> list[Insertion]:
        """Return the insertions that have ended, or end them all. `is_leaving` says that another study is coming."""
        for box in [*self._open] if is_all else ():
            if is_leaving and box in self._texts and not self._page.isAncestorOf(box) and self._texts[box]:
                for run in self._open[box]:
                    run.now = replace(run.now, box=Box.SEARCH)
            self._close(box)
        if is_all:
            self._closed, self.keys = [*self._closed, Insertion(Box.OTHER, self.keys)], ""
        taken, self._closed = self._closed, []
        return [one for one in taken if len(one.words.strip()) >= FEWEST_LETTERS]

    def note_edit(self, box: QWidget, was: str, text: str, cursor: int) -> None:
        """Take a box's text before and after an edit. What was put in ends at the `cursor`."""
        if not self._page.isVisible():
            return
        kept = min(_shared_start(was[::-1], text[::-1]), len(text) - cursor)
        start = _shared_start(was[: len(was) - kept], text[: len(text) - kept])
        end, kind, runs = len(was) - kept, self._boxes.get(box, Box.OTHER), self._open.get(box, [])
        has_jumped, self._cursor = self._cursor != (box, was[end:]), (box, was[end:])
        going_on = [run for run in runs if run.place(was, start, end) is not None]
        if has_jumped:
            going_on = going_on[: kind == Box.REPORT]
        self._close(box, going_on)
        if has_jumped or not going_on:
            going_on.append(_Run(Insertion(kind, "", was[:start])))
        self._open[box] = going_on
        for run in going_on:
            first = run.place(was, start, end) or 0
            last = first + len(run.now.words)
            if end > start:
                run.deleted = replace(run.deleted or run.now, left=was[first:start] + was[end:last])
            first, last = min(first, start), max(last, end) + len(text) - len(was)
            run.now = Insertion(kind, text[first:last], text[:first], text[last:])
            if run.deleted and len(text) - kept > start:
                self._closed, run.deleted = [*self._closed, run.deleted], None

    def note_keys(self, text: str) -> None:
        """Take what was typed where there is no text to take it."""
        dialog = QApplication.activeModalWidget()
        if text and (not isinstance(dialog, QFileDialog | Form) or dialog.property(INTERRUPTS)):
            is_apart = time.monotonic() - self._keyed_at > SECONDS_APART and self.keys[-1:].strip()
            self.keys, self._keyed_at = self.keys + "\n" * bool(is_apart) + text, time.monotonic()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._page.isVisible():
            key = cast(QKeyEvent, event)
            is_paste = key.matches(QKeySequence.StandardKey.Paste) and not QApplication.clipboard().mimeData().hasUrls()
            self.note_keys(QApplication.clipboard().text() if is_paste else typed_text(key))
        return False

    def _close(self, box: QWidget, but: Collection[_Run] = ()) -> None:
        runs = (run for run in self._open.pop(box, ()) if run not in but)
        self._closed += [one for run in runs for one in (run.deleted, run.now) if one]

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        self.keys += "\n" * bool(self.keys[-1:].strip())
        self._cursor = None
        if old:
            old.removeEventFilter(self)
        if new and not (isinstance(new, QLineEdit | QPlainTextEdit) and not new.isReadOnly()):
            new.installEventFilter(self)
        elif new and new.window() is self._page.window():
            self._watch(new)
        self.ended.emit()

    def _watch(self, box: QWidget) -> None:
        if isinstance(box, QLineEdit) and box not in self._texts:
            self._texts[box] = box.text()
            box.textEdited.connect(partial(self._note_line, box))
            box.textChanged.connect(lambda text: self._texts.update({box: text}))
            box.destroyed.connect(lambda: self._texts.pop(box, None))

    def _note_line(self, box: QLineEdit, text: str) -> None:
        self.note_edit(box, self._texts[box], text, Offsets(text).from_qt(box.cursorPosition()))


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (first, second) in enumerate(zip(one, other, strict=False)) if first != second)
    return next(differing, min(len(one), len(other)))
