"""Working through the flags: accept, dismiss with a reason, or reopen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from readroom.echo.audit import RIGHT_AS_WRITTEN, Flag
from readroom.errors import Message
from readroom.workspace.records import Decision
from readroom_desktop import clipboard
from readroom_desktop.audit.flag_list import FlagDetails, FlagList
from readroom_desktop.letter_keys import LetterKeys, Undo
from readroom_desktop.text.keys import Bindings, Keys, chord
from readroom_desktop.translation import tr
from readroom_desktop.widgets import ElidedLabel, column, label, panel, quiet_button, row

LONGEST_REASON = 500
_REASONS = (
    RIGHT_AS_WRITTEN,
    Message("Readroom misread the text"),
    Message("Not needed for this study"),
    Message("Our lab uses other limits"),
    Message("Recorded elsewhere"),
)
Ruling = tuple[str, bool | None, str]
"""A flag's key, whether it is accepted or None to reopen it, and the reason."""


class FlagsPane(QWidget):
    decided = Signal(str, object, str)
    words_wanted = Signal(int)
    """A place in the current flag's `spans`, or -1 for all of them."""
    step_wanted = Signal(int)
    text_wanted = Signal()
    half_typed_changed = Signal(dict)

    def __init__(self, knows_reviewer: Callable[[], bool]) -> None:
        """`knows_reviewer` is asked before a decision is made, and may ask the user for their name."""
        super().__init__()
        self._knows_reviewer = knows_reviewer
        self.list, self.details, self.count = FlagList(), FlagDetails(), ElidedLabel("section")
        self._undo: list[list[Ruling]] = []
        self._standing: dict[str, Ruling] = {}
        """This report's decisions from here, which run ahead of those that the workspace has confirmed."""
        self._dismissing: list[Flag] = []
        self.half_typed: dict[str, str] = {}
        """By flag, this report's reasons that were typed and not entered."""
        self._quotation = -1
        self.is_editable = True
        """False for a report that has been signed as reviewed."""
        self.accept = quiet_button("", partial(self._decide_chosen, True))
        self.dismiss = quiet_button("", self._ask_reason)
        self.reopen = quiet_button("", partial(self._decide_chosen, None))
        self.accept.setToolTip(tr("The flag is right, and its points stay off. F7 goes to the flags."))
        self.dismiss.setToolTip(tr("The flag is wrong or does not matter, and its points are given back."))
        self.reason = QLineEdit(placeholderText=tr("Type a reason, or press Down"), maxLength=LONGEST_REASON)
        self.reason.setProperty("role", "compact")
        self._reasons = QComboBox(insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=8)
        self._reasons.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._reasons.setLineEdit(self.reason)
        self._reasons.setProperty("role", "compact")
        self._reasons.setAccessibleName(tr("Reason"))
        self.confirm = quiet_button(tr("Dismiss"), self._dismiss)
        asking = row(self._reasons, self.confirm, quiet_button(tr("Cancel"), self._drop_reason), spacing=4)
        asking.setStretch(0, 1)
        self._asking, self._none = panel(asking), label(tr("No rule found anything to flag."), "muted")
        buttons = row(self.count, self.accept, self.dismiss, self.reopen, spacing=4)
        buttons.setStretch(0, 1)
        top = column(buttons, self._none, spacing=4)
        top.setContentsMargins(12, 0, 8, 4)
        self.controls = panel(top)
        asking.setContentsMargins(12, 4, 8, 4)
        # What comes and goes is under the list, so that no row moves.
        layout = column(self.controls, self.list, self._asking, self.details, spacing=0)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        self.forget_reasons()
        self._asking.hide()
        self._connect()
        self._show_keys(True)
        for one in (self.accept, self.dismiss, self.reopen):
            one.ensurePolished()
            one.setMinimumWidth(one.sizeHint().width())
        self._show_keys(False)

    def show_flags(self, flags: Sequence[Flag], decisions: Mapping[str, Decision], is_same_report: bool) -> None:
        if not is_same_report:
            self._stop_asking()
            self._undo, self._standing, self._quotation = [], {}, -1
        if any(flag not in flags for flag in self._dismissing):
            self._stop_asking()
        self.list.show_flags(flags, decisions, is_same_report)
        self._none.setVisible(not flags)
        self.details.setVisible(bool(flags))
        self._show_details()
        left = sum(flag.key not in decisions for flag in flags)
        counted = tr("{left} of {count} to check") if left else tr("All decided") if flags else tr("Flags")
        self.count.setText(counted.format(left=left, count=len(flags)))
        self._enable()

    @property
    def undecided(self) -> list[Flag]:
        return [flag for flag in self.list.flags if self._ruling(flag.key)[1] is None]

    def forget_reasons(self) -> None:
        """One that was typed may name a patient."""
        self._reasons.clear()
        self._reasons.addItems([tr(reason) for reason in _REASONS])

    def _connect(self) -> None:
        listing: Bindings = {
            "A": self.accept.click,
            "D": self.dismiss.click,
            "R": self.reopen.click,
            "Ctrl+Z": self._take_back,
            "Space": self._next_quotation,
            "Return": self._next_quotation,
            "F6": self.text_wanted.emit,
            "Left": partial(self.step_wanted.emit, -1),
            "Right": partial(self.step_wanted.emit, 1),
            "Ctrl+C": self._copy,
        }
        asking: Bindings = {"Esc": self._drop_reason, "Return": self._dismiss}
        self._keys = Keys(lambda: listing), Keys(lambda: asking)
        self.list.installEventFilter(self._keys[0])
        LetterKeys(self.list, lambda key: chord(key) in listing, self._remember)
        self._reasons.installEventFilter(self._keys[1])
        self.list.currentRowChanged.connect(self._show_details)
        self.list.itemSelectionChanged.connect(self._enable)
        self.list.itemSelectionChanged.connect(self._stop_asking)
        for news in (self.list.currentRowChanged, self.list.clicked, self.list.focused):
            news.connect(self._show_all_words)
        self.details.words_clicked.connect(self.words_wanted)
        self.reason.textChanged.connect(self._enable)
        self.reason.textChanged.connect(lambda text: self._keep_reason(self._dismissing[:1], text))
        self.list.focus_moved.connect(self._show_keys)

    def _show_keys(self, are_live: bool) -> None:
        """In the text, the same letters label an entity."""
        titles = {
            self.accept: (tr("Accept"), "A"),
            self.dismiss: (tr("Dismiss…"), "D"),
            self.reopen: (tr("Reopen"), "R"),
        }
        for one, (title, key) in titles.items():
            one.setText(f"{title} ({key})" if are_live else title)

    def _enable(self) -> None:
        chosen = self.list.chosen if self.is_editable else []
        self.accept.setEnabled(bool(chosen))
        self.dismiss.setEnabled(bool(chosen))
        self.reopen.setEnabled(any(self._ruling(flag.key)[1] is not None for flag in chosen))
        self.confirm.setEnabled(bool(self.reason.text().strip()))

    def _show_details(self) -> None:
        flag = self.list.flag
        self.details.show_flag(flag, self.list.decisions.get(flag.key) if flag else None)

    def _show_all_words(self) -> None:
        self._quotation = -1
        if self.list.hasFocus():
            self.words_wanted.emit(-1)

    def _next_quotation(self) -> None:
        if (flag := self.list.flag) and flag.spans:
            self._quotation = (self._quotation + 1) % len(flag.spans)
            self.words_wanted.emit(self._quotation)

    def _ruling(self, key: str) -> Ruling:
        saved = self.list.decisions.get(key)
        return self._standing.get(key) or ((key, saved.accepted, saved.reason) if saved else (key, None, ""))

    def _decide_chosen(self, accepted: bool | None) -> None:
        self._decide(self.list.chosen if accepted is None else self._to_decide(), accepted)

    def _to_decide(self) -> list[Flag]:
        """Of several, those without a decision, so that selecting all and accepting undoes no dismissal."""
        chosen = self.list.chosen
        return [flag for flag in chosen if self._ruling(flag.key)[1] is None] or chosen

    def _decide(self, flags: list[Flag], accepted: bool | None, reason: str = "") -> None:
        if accepted is not None and not self._knows_reviewer():
            return
        self._drop_reason()
        self._keep_reason(flags, "")
        self.list.setFocus()
        # Deciding the same again would withdraw a review for nothing.
        if new := [ruling for flag in flags if (ruling := (flag.key, accepted, reason)) != self._ruling(flag.key)]:
            self._undo.append([self._ruling(key) for key, _, _ in new])
            self._send(new)
        if accepted is not None:
            self._go_to_next_undecided()
            # After the question of the reviewer's name, the list has not got the focus back yet.
            self.words_wanted.emit(-1)

    def _send(self, rulings: list[Ruling]) -> None:
        for ruling in rulings:
            self._standing[ruling[0]] = ruling
            self.decided.emit(*ruling)
        self._enable()

    def _take_back(self) -> None:
        keys = [flag.key for flag in self.list.flags]
        if (
            self.is_editable
            and self._undo
            and (earlier := [ruling for ruling in self._undo.pop() if ruling[0] in keys])
        ):
            self._send(earlier)
            self.list.go_to(keys.index(earlier[0][0]))

    def _remember(self) -> Undo:
        steps, count = self._undo, len(self._undo)

        def undo() -> None:
            for _ in steps[count:] if steps is self._undo else ():
                self._take_back()

        return undo

    def _go_to_next_undecided(self) -> None:
        flags, here = self.list.flags, self.list.currentRow()
        places = (*range(here + 1, len(flags)), *range(here))
        self.list.go_to(next((place for place in places if self._ruling(flags[place].key)[1] is None), here))

    def _ask_reason(self) -> None:
        self._stop_asking()
        flags = self._to_decide()
        self._reasons.setCurrentIndex(-1)
        self.reason.setText((begun := self.half_typed.get(flags[0].key)) or tr(self._ruling(flags[0].key)[2]))
        self._dismissing = flags
        self._asking.show()
        self._reasons.setFocus()
        self.reason.end(False)
        if not begun:
            self.reason.selectAll()

    def _keep_reason(self, flags: list[Flag], text: str) -> None:
        typed = self.half_typed | {flag.key: text for flag in flags}
        typed = {key: one for key, one in typed.items() if one.strip()}
        if typed != self.half_typed:
            self.half_typed = typed
            self.half_typed_changed.emit(typed)

    def _dismiss(self) -> None:
        if reason := self.reason.text().strip():
            if self._reasons.findText(reason) < 0:
                self._reasons.insertItem(0, reason)
            # A reason from the list is stored in English, since exports act on it.
            self._decide(self._dismissing, False, next((str(one) for one in _REASONS if tr(one) == reason), reason))

    def _drop_reason(self) -> None:
        self.reason.clear()
        self._stop_asking()

    def _stop_asking(self) -> None:
        self._dismissing = []
        if self._asking.isAncestorOf(QApplication.focusWidget() or self):
            self.list.setFocus(Qt.FocusReason.MouseFocusReason)
        self._asking.hide()
        self.reason.clear()

    def _copy(self) -> None:
        clipboard.copy("\n".join(map(self.list.plain_text, self.list.chosen)))
