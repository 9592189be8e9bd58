"""Under the header: what the user must know of the current item, with what they can do about it."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from readroom.document import Document
from readroom.echo.audit import set_aside_as
from readroom.jobs.chest import is_withdrawn
from readroom.study import Study
from readroom_desktop.commands.signing import Signing
from readroom_desktop.session.open_item import ItemState, OpenItem
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label, quiet_button, row
from readroom_desktop.wording import NOT_A_CHEST, not_current, time_of, whose_films

MOST_NAMES = 3


class ItemBanner(QWidget):
    """Shows why the model stopped, the draft's warnings, and any open addendum. It is hidden when there is none."""

    def __init__(self, session: Session, signing: Signing) -> None:
        super().__init__()
        self._session = session
        self.notice = label(role="notice", wrap=True)
        self._offers: dict[QPushButton, Callable[[OpenItem], object]] = {}
        self.by_hand = self._offer(tr("Report by hand"), session.start_by_hand, _can_report_by_hand)
        self.anyway = self._offer(tr("Read anyway"), session.read_anyway, _is_refused)
        self.retry = self._offer(tr("Try again"), session.try_again, _can_retry)
        self.changes = self._offer(tr("Show changes"), signing.show_changes, _has_changes)
        self.discard = self._offer(tr("Discard…"), signing.discard_addendum, lambda one: one.row.addendum is not None)
        self.setLayout(line := row(self.notice, *self._offers))
        line.setStretch(0, 1)
        self.setContentsMargins(12, 0, 12, 6)
        session.events.changed.connect(self._show_current)
        session.events.edited.connect(self._show_current)

    def _offer(self, title: str, act: Callable[[], object], applies: Callable[[OpenItem], object]) -> QPushButton:
        self._offers[made := quiet_button(title, act)] = applies
        return made

    def _show_current(self) -> None:
        opened = self._session.current
        notices = (
            [
                _age(opened),
                _other_names(opened),
                *whose_films(opened.successors),
                _set_aside(opened),
                *_troubles(opened),
                _addendum(opened),
            ]
            if opened
            else []
        )
        self.notice.setText("\n".join(dict.fromkeys(map(tr, filter(None, notices)))))
        self.setVisible(any(notices))
        for offer, applies in self._offers.items():
            offer.setVisible(bool(opened and applies(opened)))


def _is_refused(opened: OpenItem) -> bool:
    return opened.row.error_code == NOT_A_CHEST and opened.is_editable


def _can_report_by_hand(opened: OpenItem) -> bool:
    return isinstance(opened.source, Study) and (opened.state == ItemState.STOPPED or _is_refused(opened))


def _can_retry(opened: OpenItem) -> object:
    return opened.row.job and not _is_refused(opened) and (opened.row.error or opened.stop_cause or opened.image_errors)


def _has_changes(opened: OpenItem) -> object:
    return opened.row.addendum is not None or opened.item.changes


def _age(opened: OpenItem) -> str:
    return " ".join(not_current(opened.row, opened.successors))


def _set_aside(opened: OpenItem) -> str:
    """An echo report says this beside its score."""
    if opened.row.job or not isinstance(source := opened.source, Document):
        return ""
    sentences = {
        "corrected": tr("A later version has replaced this report."),
        "cancelled": tr("This report was cancelled."),
    }
    return sentences.get(set_aside_as(source.details), "")


def _other_names(opened: OpenItem) -> str:
    words = tr("This patient ID is also filed under another name: {names}. Check whose the other studies are.")
    names = opened.successors.other_names[:MOST_NAMES]
    return words.format(names="; ".join(names)) if names else ""


def _addendum(opened: OpenItem) -> str:
    item = opened.item
    if not (item.signed and (review := item.signed.review)):
        return ""
    if item.is_locked:
        corrected = tr("An import has corrected a detail since this was signed. An addendum issues the correction.")
        return corrected if item.changes else ""
    if item.rules.needs_reason:
        words = tr("Addendum: {reason}. The report that {name} signed on {time} stands until you sign this.")
    else:
        words = tr("Reopened. {name} reviewed it on {time}.")
    return words.format(reason=(item.addendum or "").rstrip("."), name=review.reviewer, time=time_of(review))


def _troubles(opened: OpenItem) -> list[str]:
    notices = [opened.row.error, opened.stop_cause, *opened.image_errors]
    if opened.row.error:
        if opened.item.has_unread_films:
            notices.append(tr("A film could not be read, so this draft is not of the whole study."))
        elif not opened.report and opened.image_errors and any(opened.images):
            notices.append(tr("The other films are shown. There is no draft until every film can be read."))
    if opened.report:
        notices += opened.report.draft.warnings
        if opened.image_errors and not (any(opened.images) or is_withdrawn(opened.item)):
            notices.append(tr("The report is safe. To see the images, open their folder again."))
    is_empty = isinstance(opened.work, Document) and not opened.work.entities
    if is_empty and opened.state == ItemState.EDITABLE and not any(notices):
        notices.append(tr("Nothing was found in this text. Check that the job at the right is the one you want."))
    return notices
