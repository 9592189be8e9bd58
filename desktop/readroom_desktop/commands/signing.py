"""Signing the current item, and changing it afterwards."""

import math
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from readroom.chest.observations import NO_FINDING
from readroom.errors import Message
from readroom.workspace.records import Item
from readroom_desktop import dialogs
from readroom_desktop.forms.addendum import ChangesForm, ReasonForm
from readroom_desktop.forms.unfinished import ADDENDUM, forget_unfinished, reminders
from readroom_desktop.key_guard import KeyGuard
from readroom_desktop.pages import Pages
from readroom_desktop.session.open_item import ItemState, OpenItem, is_same_work
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import nothing
from readroom_desktop.translation import tr
from readroom_desktop.wording import not_current, whose_films
from readroom_desktop.worklist.panel import Worklist

SECONDS_TO_LOOK = 0.7
"""A signature that comes sooner than this after an item or its first result was not meant for it."""
LONGEST_WAIT_MS = 3000
"""How long a signature waits for the normal report to be written."""


class Signing:
    """Asks what must be asked, and then has the session sign or unlock the item that the user was asked about."""

    def __init__(self, window: QWidget, session: Session, worklist: Worklist, pages: Pages, keys: KeyGuard) -> None:
        self._window, self._session, self._worklist, self._pages, self._keys = window, session, worklist, pages, keys
        self._shown: tuple[OpenItem | None, bool] = None, False
        self._shown_at = -math.inf
        self._waiting: tuple[OpenItem, Callable[[], object]] | None = None
        """A signature that waits for the normal report to be written, with what follows it."""
        self._patience = QTimer(window, singleShot=True, interval=LONGEST_WAIT_MS)
        self._patience.timeout.connect(lambda: self._waiting and keys.hush())
        for news in (self._patience.timeout, keys.acted):
            news.connect(self._stop_waiting)
        session.events.changed.connect(self._note_shown)
        session.events.changed.connect(lambda: self._waiting and QTimer.singleShot(0, window, self._sign_waiting))

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    def sign(self, then: Callable[[], object] = nothing) -> None:
        session, opened, presenter = self._session, self._session.current, self._pages.presenter
        if not (opened and presenter):
            return
        self._keys.hush()  # If it is not signed, the keys that follow were meant for the next item.
        if self._is_too_soon(opened):
            return
        presenter.finish_typing()
        if opened.state == ItemState.REWRITING and opened.pending_choices.get(NO_FINDING):
            self._waiting = opened, then  # The normal report reads the same every time.
            self._patience.start()
            self._keys.listen()
            return
        if opened.state == ItemState.REWRITING:
            session.hint(why := tr("Not signed: the report is being rewritten. Read it first."))
            dialogs.tell(self._window, why)
            return
        if not presenter.is_ready_to_sign(opened):
            return
        seen = opened.snapshot()
        if not (name := self._reviewer()):
            return
        is_in_doubt = opened.successors.is_doubtful and not seen.signed
        objections = presenter.questions(seen)
        unseen = [
            Message("A film of this study is not on the screen. {cause}", cause=one) for one in opened.image_errors[:1]
        ]
        doubts = [*unseen, *not_current(opened.row, opened.successors) * is_in_doubt, *reminders(session)]
        questions = [*whose_films(opened.successors), *doubts, *objections]
        if questions and not dialogs.agrees(self._window, tr("Check these first."), tr("Sign anyway"), questions):
            presenter.show_objection()
        elif self._confirms_addendum(seen):
            is_as_seen = opened.is_settled and opened.source == seen.source and is_same_work(opened.work, seen.work)
            if opened is session.current and is_as_seen:
                self._keys.listen()
                if unseen:
                    session.log(opened.key, "overruled a missing film")
                session.sign(name, partial(self._signed, then), despite_conflicts=bool(objections))
            else:
                session.hint(tr("Not signed: it changed while you were being asked."))

    def sign_and_next(self) -> None:
        def moved_on(has_next: bool) -> None:
            if has_next:
                return
            if self._worklist.is_filtered:
                self._session.hint(tr("That was the last to sign of those that the search or filters show."))
            elif opened and opened.report:
                self._session.hint(tr("That was the last: no other study in the list is left to sign, priors aside."))
            else:
                self._session.hint(tr("That was the last: nothing else in the list is left to sign."))

        def move_on() -> None:
            if opened and opened.key == self._session.wanted:
                self._worklist.open_next_unsigned(opened.row, moved_on)

        if self._worklist.has_keys and self._pages.presenter:
            self._pages.presenter.focus_subject()  # The list would keep the keys from the item that is coming.
        if (opened := self._session.current) and opened.state == ItemState.SIGNED:
            move_on()
        else:
            self.sign(move_on)

    def sign_as_normal(self) -> None:
        opened, presenter = self._session.current, self._pages.presenter
        self._keys.hush()
        if opened and presenter and not self._is_too_soon(opened) and presenter.accept_as_normal():
            self.sign_and_next()

    def amend(self) -> None:
        if not ((opened := self._session.current) and (presenter := self._pages.presenter)):
            return
        reason = ""
        if opened.item.rules.needs_reason:
            form = ReasonForm(self._window, opened.row.title).keeping(self._session, ADDENDUM, opened.key)
            if not form.ask():
                return
            reason = form.reason.text()
        if opened is self._session.current:
            self._session.amend(
                reason, lambda _: presenter.start_amending() if opened is self._session.current else None
            )

    def discard_addendum(self) -> None:
        opened, question = self._session.current, tr("Go back to the signed version? Your changes stay in History.")
        if dialogs.agrees(self._window, question, tr("Discard")) and opened is self._session.current:
            self._session.discard_addendum()

    def show_changes(self) -> None:
        if opened := self._session.current:
            ChangesForm(self._window, opened.snapshot()).ask()

    def _is_too_soon(self, opened: OpenItem) -> bool:
        if is_soon := opened.lacks_images or time.monotonic() - self._shown_at < SECONDS_TO_LOOK:
            self._session.hint(tr("Not signed: {name} has only just been opened.").format(name=opened.row.title))
        return is_soon

    def _sign_waiting(self) -> None:
        if self._waiting and not (self._waiting[0] is self._session.current and self._waiting[0].pending_choices):
            (opened, then), self._waiting = self._waiting, None
            if opened is self._session.current and not self._session.is_moving:
                self.sign(then)

    def _stop_waiting(self) -> None:
        """A signature that came later than this, or after another key, would take the user by surprise."""
        if self._waiting:
            self._waiting = None
            self._session.hint(tr("Not signed: the report is being rewritten. Read it first."))

    def _note_shown(self) -> None:
        opened = self._session.current
        if (shown := (opened, bool(opened and opened.work))) != self._shown:
            self._shown, self._shown_at = shown, time.monotonic()

    def _confirms_addendum(self, item: Item) -> bool:
        is_issued_again = item.rules.needs_reason and item.changes
        return not is_issued_again or ChangesForm(self._window, item, tr("Sign the addendum")).ask()

    def _reviewer(self) -> str:
        name: str = self._session.setting("reviewer") or dialogs.ask_name(self._window)
        self._session.set_setting("reviewer", name)
        return name

    def _signed(self, then: Callable[[], object], item: Item) -> None:
        forget_unfinished(self._session, item.key)
        done = tr("{name} is signed by {reviewer}, and locked.")
        self._session.hint(done.format(name=item.row.title, reviewer=item.row.reviewer))
        then()
