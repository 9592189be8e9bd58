"""Every action, with its keys, its place in the menus, and when it can be used."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QWidget

from readroom.errors import explain
from readroom.job import Job
from readroom_desktop import dialogs, theme
from readroom_desktop.commands.handing_on import HandingOn
from readroom_desktop.commands.item import ItemCommands
from readroom_desktop.commands.opening import Opening
from readroom_desktop.commands.signing import Signing
from readroom_desktop.commands.upkeep import Upkeep
from readroom_desktop.forms.settings import SettingsForm
from readroom_desktop.job_table import JOBS, Tool, has_tool
from readroom_desktop.key_guard import KeyGuard
from readroom_desktop.pages import Pages
from readroom_desktop.session.open_item import ItemState
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.worklist.panel import Worklist

_COPY_KEYS = ("F8", "Ctrl+Shift+C")
_TOOLBAR_STYLE = f"""
QToolBar {{ padding: 1px 6px; }}
QToolButton {{ padding: 2px 8px; }}
QToolButton:checked, QToolButton#primary:enabled {{ background: {theme.SELECTED}; }}
"""


class Actions:
    """The commands that act on the workspace and its items. The window adds those that only change the view."""

    def __init__(self, window: QMainWindow, session: Session, worklist: Worklist, pages: Pages, keys: KeyGuard) -> None:
        self._window, self._session, self._worklist, self._pages, add = window, session, worklist, pages, self.add
        self.opening = opening = Opening(window, session)
        self.handing_on = handing_on = HandingOn(window, session, worklist)
        item, upkeep = ItemCommands(window, session, worklist), Upkeep(window, session, worklist)
        self.signing = signing = Signing(window, session, worklist, pages, keys)
        of_item = self._add_of_item
        self.open_files = add(tr("Open files…"), opening.choose_files, "Ctrl+O")
        self.open_folder = add(tr("Open folder…"), opening.choose_folder, "Ctrl+Shift+O")
        self.paste = add(tr("Paste text"), opening.paste, "Ctrl+V")
        self.copy = add("", handing_on.copy, *_COPY_KEYS)
        self._refuse_copy = add("", handing_on.refuse_copy, *_COPY_KEYS)
        self.export = of_item(tr("Export…"), handing_on.export, "Ctrl+S")
        self.print = of_item(tr("Print…"), handing_on.print_report, "Ctrl+P")
        self.back_up = add(tr("Back up the workspace…"), upkeep.back_up)
        self.restore = add(tr("Restore a backup…"), upkeep.restore)
        self.settings = add(tr("Settings…"), lambda: SettingsForm(window, session).ask(), "Ctrl+,")
        self.quit = add(tr("Quit"), window.close, "Ctrl+Q")
        self.review = of_item("", signing.sign, "F12")
        self.sign_and_next = of_item("", signing.sign_and_next, "F9", "Ctrl+Return")
        self.sign_as_normal = of_item(tr("Sign as normal, and open the next"), signing.sign_as_normal, "Shift+F9")
        self.amend = of_item("", signing.amend, "Ctrl+E")
        self.history = of_item(tr("History…"), item.show_history, "Ctrl+I")
        self.run_again = of_item(tr("Run the model again"), item.run_again, "Ctrl+R")
        self.join = add(tr("Join as one study"), item.join, "Ctrl+J")
        self.remove = of_item(tr("Remove…"), upkeep.remove, "Ctrl+W")
        self.delete_patient = of_item(tr("Delete the patient…"), upkeep.delete_patient)
        self.previous = add(tr("Previous item"), partial(worklist.step, -1), "Ctrl+PgUp")
        self.next = add(tr("Next item"), partial(worklist.step, 1), "Ctrl+PgDown")
        self.refresh = add(tr("Refresh the list"), worklist.refresh, "F5")
        self.settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        delete_key = QAction(worklist.table, shortcut=QKeySequence("Del"))
        delete_key.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        delete_key.triggered.connect(self.remove.trigger)
        worklist.table.addAction(delete_key)
        events, selection = session.events, worklist.table.selectionModel()
        for news in (events.changed, events.edited, events.progressed, selection.selectionChanged):
            news.connect(self.update)
        events.sign_and_next_wanted.connect(self.sign_and_next.trigger)
        self.update()

    def add(self, title: str, run: Callable[[], object], *keys: str) -> QAction:
        action = QAction(title, self._window, autoRepeat=False)
        action.setShortcuts([QKeySequence(one) for one in keys])
        action.setToolTip(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        action.triggered.connect(lambda: self.guarded(run))
        self._window.addAction(action)
        return action

    def _add_of_item(self, title: str, run: Callable[[], object], *keys: str) -> QAction:
        """Add a command that waits to be given again if the item on the page is not the one that was last chosen."""
        refuse = partial(self._session.hint, tr("Not done, since the page was changing. Try again."))
        return self.add(title, lambda: refuse() if self._session.is_moving else run(), *keys)

    def guarded(self, run: Callable[[], object]) -> None:
        """Run a command of the user's, and tell them if it fails."""
        self._session.note_activity()
        try:
            run()
        except Exception as error:
            dialogs.tell(self._window, explain(error))

    def add_menus(self, views: Sequence[QAction], helps: Sequence[QAction]) -> None:
        """Fill the menu bar and the worklist's context menu."""
        bar, table = self._window.menuBar(), self._worklist.table
        opening, upkeep = [self.open_files, self.open_folder, self.paste], [self.back_up, self.restore]
        signing = [self.review, self.sign_and_next, self.sign_as_normal, self.amend, self.history]
        of_items = signing, [self.run_again, self.join], [self.remove, self.delete_patient]
        _fill(
            bar.addMenu(tr("&File")), opening, [self.copy, self.export, self.print], upkeep, [self.settings, self.quit]
        )
        _fill(bar.addMenu(tr("&Item")), *of_items)
        _fill(bar.addMenu(tr("&View")), [self.previous, self.next, self.refresh], views)
        _fill(bar.addMenu(tr("&Help")), helps)
        menu = _fill(QMenu(table), [self.copy, self.export], *of_items)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(lambda _: menu.popup(table.cursor().pos()))

    def add_toolbar(self, views: Sequence[QAction], compare: QAction) -> None:
        toolbar, gap = self._window.addToolBar(tr("Toolbar")), QWidget()
        toolbar.setMovable(False)
        toolbar.setStyleSheet(_TOOLBAR_STYLE)
        toolbar.addActions([self.open_files, self.open_folder, self.paste])
        toolbar.addSeparator()
        toolbar.addActions(views)
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        toolbar.addWidget(gap)
        toolbar.addActions([compare, self.history, self.export, self.copy, self.review, self.sign_and_next])
        toolbar.widgetForAction(self.sign_and_next).setObjectName("primary")

    def update(self, *_: object) -> None:
        """Give the actions the words of the current item's job, and enable those that can be used now."""
        opened, selected = self._session.current, self._worklist.table.selected_keys()
        is_in_sight, count = self._pages.isVisibleTo(self._window), len(selected)
        can_export = opened and opened.row.job and opened.state != ItemState.REWRITING
        if opened and not is_in_sight and opened.key not in selected:
            opened = None  # Nothing on the screen shows it, as when a search of the full list leaves it out.
        job, state = (opened.row.job, opened.state) if opened else (None, None)
        is_settled, is_free = bool(opened and opened.is_settled), not self._session.is_using_files
        is_unsigned = state in (ItemState.EDITABLE, ItemState.REWRITING)
        usable = {
            self.copy: is_settled,
            self._refuse_copy: not is_settled,
            self.print: is_settled,
            self.review: is_in_sight and is_unsigned,
            self.sign_and_next: is_in_sight and (is_unsigned or is_settled),
            self.sign_as_normal: is_in_sight and state == ItemState.EDITABLE and opened and opened.report,
            self.amend: is_in_sight and state == ItemState.SIGNED,
            self.export: can_export,
            self.history: job,
            self.run_again: job,
            self.join: is_free and count > 1,
            self.remove: is_free and (opened or count),
            self.delete_patient: is_free and opened and opened.row.patient_id,
            self.back_up: is_free,
            self.restore: is_free,
        }
        for action, is_usable in usable.items():
            action.setEnabled(bool(is_usable))
        self.print.setVisible(has_tool(job, Tool.PRINT))
        self.sign_as_normal.setVisible(bool(opened and opened.report))
        self.join.setVisible(has_tool(job, Tool.JOIN))
        look = JOBS[job or Job.DRAFT]
        self.copy.setText(look.copy_title)
        self.amend.setText(look.amend_title)
        self.review.setText(look.sign_title)
        self.sign_and_next.setText(look.sign_and_next_title)


def _fill(menu: QMenu, *groups: Sequence[QAction]) -> QMenu:
    for group in groups:
        menu.addSeparator()
        menu.addActions(group)
    return menu
