"""Along the foot of the window: work that is held up, and news that should not scroll away.

At the top, a banner would push the worklist and the page down under the pointer.
"""

from itertools import accumulate

from PySide6.QtWidgets import QSizePolicy, QWidget

from readroom_desktop import theme
from readroom_desktop.forms.unfinished import reminders
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, label, panel, quiet_button, row, show_if_any

MOST_LINES = 3
"""Notices are shown together only up to this many lines. A longer one is shown alone."""


class Banners(QWidget):
    """Shows each trouble for as long as it lasts, and the latest notices until the user closes them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._notices: list[str] = []
        self._reminders: list[str] = []
        """Those of the notices that hold only while a form of the item on the page stays unfinished."""
        self._opened: object = None
        self.trouble, self.notice = label(wrap=True), label(role="notice", wrap=True)
        self.trouble.setStyleSheet(f"background: {theme.ALERT_FILL}; padding: 8px 14px;")
        self.earlier_button = quiet_button("", self._close_shown)
        self.close_button = quiet_button(tr("Close"), self.dismiss)
        news = row(self.notice, self.earlier_button, self.close_button, margin=6)
        news.setStretch(0, 1)
        self._news = panel(news)
        self.setLayout(column(self.trouble, self._news, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        session.events.notified.connect(self._add)
        session.events.queue_moved.connect(self._show_troubles)
        for event in (session.events.changed, session.events.queue_moved):
            event.connect(self._remind)
        self._show_troubles()
        self.dismiss()

    def dismiss(self) -> None:
        self._notices.clear()
        self._show_notices()

    def _add(self, notice: str) -> None:
        self._notices = [*(old for old in self._notices if old != notice), notice]
        self._show_notices()

    def _remind(self) -> None:
        """A form that is being filled in needs no reminder, so they come only with an item."""
        is_new, self._opened = self._session.current is not self._opened, self._session.current
        if is_new or self._reminders:
            now = [one for one in reminders(self._session) if is_new or one in self._reminders]
            if now != self._reminders:
                kept = [one for one in self._notices if one in now or one not in self._reminders]
                self._notices, self._reminders = list(dict.fromkeys(kept + now * is_new)), now
                self._show_notices()

    def _close_shown(self) -> None:
        del self._notices[self._count_earlier() :]
        self._show_notices()

    def _count_earlier(self) -> int:
        lines = accumulate(notice.count("\n") + 1 for notice in reversed(self._notices))
        return sum(so_far > MOST_LINES for so_far in [*lines][1:])

    def _show_notices(self) -> None:
        earlier = self._count_earlier()
        self.notice.setText("\n".join(map(tr, self._notices[earlier:])))
        self.earlier_button.setText(tr("Earlier ({count:,})").format(count=earlier))
        self.earlier_button.setVisible(bool(earlier))
        self._news.setVisible(bool(self._notices))

    def _show_troubles(self) -> None:
        show_if_any(self.trouble, "\n".join(map(tr, self._session.troubles)))
