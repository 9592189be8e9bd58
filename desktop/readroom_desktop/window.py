"""The main window: the worklist beside the page for the current item."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMainWindow,
    QStackedWidget,
    QWidget,
)

from readroom import __version__
from readroom.document import Document
from readroom.study import Study
from readroom.turns import going_first
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace
from readroom.workstation import Readroom
from readroom_desktop import clipboard, dialogs
from readroom_desktop.banners import Banners
from readroom_desktop.commands.actions import Actions
from readroom_desktop.help import KeysWindow, ManualWindow, keys_of
from readroom_desktop.item_banner import ItemBanner
from readroom_desktop.item_header import ItemHeader
from readroom_desktop.job_table import JOBS, Tool, has_tool
from readroom_desktop.key_guard import KeyGuard
from readroom_desktop.letter_keys import typed_text
from readroom_desktop.pages import Pages
from readroom_desktop.qt_loop import QtLoop
from readroom_desktop.session.open_item import ItemState, OpenItem
from readroom_desktop.session.session import Phase, Session
from readroom_desktop.status_bar import StatusBar
from readroom_desktop.translation import tr
from readroom_desktop.welcome_page import WelcomePage
from readroom_desktop.widgets import column, panel, splitter
from readroom_desktop.worklist.panel import Worklist

if TYPE_CHECKING:
    from readroom_desktop.audit.qa_page import QAPage

REMEMBER_MS = 1000
RETRY_MS = 200
FEWEST_LETTERS_KEPT = 4
_ABOUT = tr("Readroom {version}. It works offline, and is not cleared or validated for clinical use.")


class MainWindow(QMainWindow):
    """Arranges the worklist, the pages and the menus around one session."""

    def __init__(self, workspace: Workspace, readroom: Readroom, encoding: str | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Readroom")
        self.setAcceptDrops(True)
        self._loop = QtLoop(self)
        self.session = session = Session(workspace, readroom, self._loop, encoding)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.worklist, self.pages = Worklist(session), Pages(session)
        self.banners, self.status = Banners(session), StatusBar(session)
        self.setStatusBar(self.status)
        self.keys = KeyGuard(self, self._is_page_coming)
        self.commands = commands = Actions(self, session, self.worklist, self.pages, self.keys)
        self.header, self.item_banner = ItemHeader(session, commands.amend), ItemBanner(session, commands.signing)
        self.welcome = WelcomePage(session, commands.open_files.trigger)
        self._reading = panel(reading := column(self.header, self.item_banner, self.pages, spacing=0))
        reading.setStretchFactor(self.pages, 1)
        self._views = QStackedWidget()
        for view in (self.welcome, self._reading):
            self._views.addWidget(view)
        self._halves = splitter({self.worklist: 250, self._views: 1200})
        self._halves.setStretchFactor(1, 1)
        layout = column(self._halves, self.banners, spacing=0)
        layout.setStretchFactor(self._halves, 1)
        self.setCentralWidget(panel(layout))
        self._waiting: dialogs.Waiting | None = None
        self._opened: OpenItem | None = None
        self._unread: OpenItem | None = None
        self._sought, self._is_entering = "", False
        self._remembering = QTimer(self, singleShot=True, interval=REMEMBER_MS)
        self._add_menus()
        self._connect()
        self._reopen()

    @cached_property
    def qa(self) -> "QAPage":
        from readroom_desktop.audit.qa_page import QAPage

        self._views.addWidget(page := QAPage(self.session, self.worklist))
        return page

    @cached_property
    def keys_window(self) -> KeysWindow:
        return KeysWindow(self)

    @cached_property
    def manual_window(self) -> ManualWindow:
        return ManualWindow(self)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with going_first():
            return self._loop.puts_off_frame() or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only a key that nothing else has taken comes here, such as one typed in the list or into a locked report."""
        if text := typed_text(event):
            self._take_typing(text)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            # Never a move, which would have the source delete what was dropped.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.commands.guarded(partial(self.commands.opening.take, event.mimeData()))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.phase == Phase.MAINTENANCE:
            event.ignore()
            return
        self._remember()
        question = tr("Your latest changes cannot be saved. {cause} You can still copy or export them.")
        session = self.session
        if not session.close():
            has_work = session.has_unsaved_work
            event.setAccepted(
                not has_work
                or dialogs.agrees(self, question.format(cause=tr(session.save_trouble)), tr("Quit and lose them"))
            )

    def _add_menus(self) -> None:
        add = self.commands.add
        self.whole_list = add(tr("Full worklist"), lambda: self._choose_view(self.whole_list), "Ctrl+L")
        self.show_qa = add(tr("Echo QA"), lambda: self._choose_view(self.show_qa), "Ctrl+Shift+E")
        self.search = add(tr("Search"), self._search, "Ctrl+F", "Ctrl+Shift+F")
        self.flags = add(tr("Go to the flags"), self._go_to_flags, "F7")
        self.compare = add(tr("Compare with a reference"), self._enter_page, "Ctrl+Shift+D")
        self.compare.setIconText(tr("Compare"))
        self.show_keys = add(tr("Keys"), self._show_keys, "F1")
        self.show_manual = add(tr("Manual"), self._show_manual, "Shift+F1")
        self.start_page = add(tr("Start page"), self._show_start_page)
        about = add(tr("About Readroom"), lambda: dialogs.tell(self, _ABOUT.format(version=__version__)))
        for action in (self.whole_list, self.show_qa, self.compare):
            action.setCheckable(True)
        views = [self.search, self.flags, self.compare, self.whole_list, self.show_qa]
        self.commands.add_menus(views, [self.show_keys, self.show_manual, self.start_page, about])
        self.commands.add_toolbar([self.whole_list, self.show_qa], self.compare)

    def _connect(self) -> None:
        session = self.session
        for news in (session.events.changed, self.worklist.listed):
            news.connect(self._arrange)
            news.connect(self._arrive)
        self.keys.acted.connect(session.note_activity)
        self.keys.clicked.connect(self._follow_click)
        self.keys.typed_ahead.connect(self._take_typing)
        self.keys.dropped.connect(self._say_dropped)
        self.keys.typed_in_menu.connect(self._note_dropped)
        session.events.selected.connect(_close_menus)
        # The list's own menu is already for the item that is coming.
        session.events.leaving.connect(partial(_close_menus, self.worklist))
        for news in (session.events.selected, self.worklist.listed):
            news.connect(self._remembering.start)
        self._remembering.timeout.connect(self._remember)
        session.events.failed.connect(self._say_failed)
        session.events.showing_import.connect(self._show_import)
        for news in (self.worklist.table.entered, self.item_banner.by_hand.clicked):
            news.connect(self._enter_page)
        for news in (self.worklist.table.chosen, self.worklist.table.clicked):
            news.connect(self._leave_qa)
        for news in (session.events.selected, self.keys.acted):
            news.connect(self._stop_entering)
        self.compare.toggled.connect(self.pages.set_comparing)
        self.pages.comparison_wanted.connect(self.compare.trigger)
        self.pages.review_wanted.connect(self.commands.review.trigger)
        self.pages.graph_export_wanted.connect(partial(self.commands.guarded, self.commands.handing_on.export_graph))
        self.pages.step_wanted.connect(self.worklist.step)
        session.events.maintenance.connect(self._block)
        session.events.erased.connect(self._forget)

    def _arrange(self) -> None:
        opened, has_items = self.session.current, bool(self.worklist.total)
        is_wide, shows_qa = self.whole_list.isChecked(), self.show_qa.isChecked()
        self._views.setCurrentWidget(self.qa if shows_qa else self._reading if opened else self.welcome)
        self._views.setVisible(not (is_wide and has_items))
        self.worklist.setVisible(has_items)
        self.whole_list.setEnabled(has_items)
        self.show_qa.setVisible(shows_qa or any(has_tool(job, Tool.FLAGS) for job in self.worklist.jobs))
        for action in (self.flags, self.compare):
            action.setVisible(bool(opened and has_tool(opened.row.job, Tool.FLAGS) and not shows_qa))
        if is_wide != self.worklist.table.is_wide:
            self.worklist.set_wide(is_wide)
        self.commands.update()

    def _arrive(self) -> None:
        """An item that has just been opened takes the keys, and shows what was searched for."""
        opened, search = self.session.current, self.worklist.query.search
        is_new, is_new_search = opened is not self._opened, search != self._sought
        self._opened, self._sought = opened, search
        self._guard_first_result(opened)
        if not (presenter := self.pages.presenter):
            return
        # A list that is being stepped through or searched keeps them.
        if is_new and self.pages.isVisibleTo(self) and not self.worklist.has_keys:
            presenter.focus_subject()
            if not self.keys.has_stepped and not isinstance(opened and opened.source, Study):
                self.keys.hush(
                    is_brief=not self.keys.is_hushed
                )  # Here letters are commands, which cannot be meant for the unseen.
        if is_new or is_new_search:
            presenter.seek(search)
        self._finish_entering()

    def _guard_first_result(self, opened: OpenItem | None) -> None:
        """A text's flags or entities come after the text, and a key that meets them was not meant for them."""
        is_unread = opened and opened.state == ItemState.WAITING and not isinstance(opened.source, Study)
        unread, self._unread = self._unread, opened if is_unread else None
        focus = QApplication.focusWidget()
        is_on_page = focus and self.pages.isAncestorOf(focus) and not isinstance(focus, QLineEdit)
        if unread and unread is opened and not is_unread and is_on_page:
            self.keys.hush(is_brief=True)

    def _is_page_coming(self) -> bool:
        """Whether a key would reach an item other than the one chosen, or a study that has no report yet."""
        opened, focus = self.session.current, self.focusWidget()
        if self.worklist.has_keys and focus is not self.worklist.table:
            return False
        is_undrafted = bool(opened and opened.state == ItemState.WAITING and isinstance(opened.source, Study))
        is_leaving = self.session.is_moving or self.commands.signing.is_waiting
        return is_leaving or (is_undrafted and focus in (self.worklist.table, self.pages.currentWidget()))

    def _follow_click(self, place: QPoint) -> None:
        """A click on a part of the page that takes no keys must not leave them in the list or its search box."""
        is_on_page = self.pages.isVisible() and self.pages.rect().contains(self.pages.mapFrom(self, place))
        if is_on_page and self.worklist.has_keys and not QApplication.activePopupWidget() and self.pages.presenter:
            self.pages.presenter.focus_subject()

    def _take_typing(self, text: str) -> None:
        presenter = self.pages.presenter if self.pages.isVisible() else None
        if text.strip() and not (presenter and presenter.take_typing(text)):
            if not self.session.explain_lock() and presenter and self.worklist.has_keys:
                self.session.hint(tr("The list has the keys. Press Tab to give them to the page."))
            self.keys.hush(text)

    def _note_dropped(self, text: str) -> None:
        if self.pages.presenter:
            self.pages.presenter.note_dropped(text)

    def _say_dropped(self, text: str) -> None:
        self._note_dropped(f"\n{text}\n")
        words = tr("You typed this where it could not be entered: {text}").format(text=text)
        if opened := self.session.current:
            words = tr("{place}: {sentence}").format(place=opened.row.title, sentence=words)
        if len(text) >= FEWEST_LETTERS_KEPT:
            self.session.notify(words)
        elif not self.status.currentMessage():
            self.session.hint(words if text else tr("That key did nothing: it came too soon, or has no use here."))

    def _say_failed(self, text: str) -> None:
        """A box that came in mid-sentence would take the rest of it."""
        if self.keys.is_typing:
            self.keys.give_up()
            QTimer.singleShot(RETRY_MS, self, partial(self._say_failed, text))
        else:
            dialogs.tell(self, text)

    def _choose_view(self, chosen: QAction | None) -> None:
        for action in (self.whole_list, self.show_qa):
            action.setChecked(action is chosen and action.isChecked())
        self._arrange()
        if self.whole_list.isChecked():
            self.worklist.table.setFocus()
        elif self.show_qa.isChecked():
            self.qa.setFocus()

    def _show_page(self) -> None:
        self._choose_view(None)

    def _show_import(self) -> None:
        self._show_page()
        if self.session.current:
            self.keys.hush()  # For a moment, keys are still meant for the item that is leaving.
        self._views.setFocus()  # The list would otherwise keep the keys from the item that is coming.

    def _enter_page(self) -> None:
        self._show_page()
        self._is_entering = True
        self._finish_entering()

    def _finish_entering(self) -> None:
        """The keys stay in the list until the chosen item has an editor, so none reaches a film or the last item."""
        opened, presenter = self.session.current, self.pages.presenter
        has_editor = opened and (opened.work or isinstance(opened.source, Document))
        if self._is_entering and opened and opened.key == self.session.wanted and has_editor and presenter:
            self._is_entering = False
            presenter.focus_editor()

    def _stop_entering(self) -> None:
        self._is_entering = False

    def _leave_qa(self) -> None:
        if self.show_qa.isChecked():
            self._show_page()

    def _show_keys(self) -> None:
        of_page = self.pages.presenter.keys if self.pages.presenter else {}
        self.keys_window.show_keys({tr("The window"): keys_of(self.actions()), **of_page})

    def _show_manual(self) -> None:
        opened = self.session.current
        guide = JOBS[opened.row.job].guide if opened and opened.row.job and self.pages.isVisible() else "window"
        self.manual_window.show_page("echo-qa" if self.show_qa.isChecked() else guide)

    def _go_to_flags(self) -> None:
        self.compare.setChecked(False)
        self._show_page()
        self.pages.text.tabs.setCurrentWidget(self.pages.audit)
        self.pages.audit.take_focus()

    def _show_start_page(self) -> None:
        self._show_page()
        self.session.select(None)

    def _search(self) -> None:
        self.worklist.search.setFocus()
        self.worklist.search.selectAll()

    def _block(self, title: str) -> None:
        if self._waiting:
            self._waiting.hide()
            self._waiting.deleteLater()
        self._waiting = dialogs.Waiting(self, tr(title)) if title else None

    def _forget(self) -> None:
        self.pages.clear()
        self.banners.dismiss()
        self.worklist.forget()
        clipboard.take_back()

    def _remember(self) -> None:
        """Not the search, which may be a patient's name."""
        if self.session.phase == Phase.MAINTENANCE:
            return
        place = {
            "geometry": bytes(self.saveGeometry().toBase64().data()).decode(),
            "list_width": self._halves.sizes()[0] if self._views.isVisible() else 0,
            "whole_list": self.whole_list.isChecked(),
            "qa": self.show_qa.isChecked(),
            "compare": self.compare.isChecked(),
            "query": replace(self.worklist.query, search="").to_json(),
            "item": self.session.wanted,
        }
        self.session.set_setting("window", place)

    def _reopen(self) -> None:
        session, place = self.session, self.session.setting("window", {})
        if not self.restoreGeometry(QByteArray.fromBase64(place.get("geometry", "").encode())):
            self.resize(QSize(1480, 920).boundedTo(self.screen().availableSize() * 0.96))
        if width := place.get("list_width"):
            self._halves.setSizes([width, self.width() - width])
        self.whole_list.setChecked(place.get("whole_list", False))
        self.show_qa.setChecked(place.get("qa", False))
        self.compare.setChecked(place.get("compare", False))
        self.worklist.set_query(Query.from_json(place.get("query", {})))
        self.worklist.read_filters()
        session.select_if_present(place.get("item"))
        session.start()
        self._arrange()
        (self.worklist.table if self.whole_list.isChecked() else self._views.currentWidget() or self).setFocus()


def _close_menus(spared: QWidget | None = None) -> None:
    """What a menu offers for one item must not act on the next."""
    while (menu := QApplication.activePopupWidget()) and not (
        spared and spared.isAncestorOf(menu.parentWidget() or menu)
    ):
        menu.close()
