"""Where the actions appear."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QWidget

from readroom_desktop import theme
from readroom_desktop.commands.actions import Actions
from readroom_desktop.translation import tr

_STYLE = f"""
QToolBar {{ padding: 1px 6px; }}
QToolButton {{ padding: 2px 8px; }}
QToolButton:checked, QToolButton#primary:enabled {{ background: {theme.SELECTED}; }}
"""


def add_menus(window: QMainWindow, do: Actions, views: list[QAction]) -> QMenu:
    """Returns the View menu."""
    bar = window.menuBar()
    files = [do.open_files, do.open_folder, do.paste], [do.copy, do.export, do.print], [do.back_up, do.restore]
    _fill(bar.addMenu(tr("&File")), *files, [do.settings, do.quit])
    _fill(bar.addMenu(tr("&Item")), *_of_items(do))
    return _fill(bar.addMenu(tr("&View")), [do.previous, do.next, do.refresh], views)


def add_context_menu(table: QWidget, do: Actions) -> None:
    menu = _fill(QMenu(table), [do.copy, do.export], *_of_items(do))
    table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    table.customContextMenuRequested.connect(lambda _: menu.popup(table.cursor().pos()))


def add_toolbar(window: QMainWindow, do: Actions, whole_list: QAction, compare: QAction) -> tuple[QToolBar, QAction]:
    """Returns it, with the action that further views should be inserted before."""
    toolbar = window.addToolBar(tr("Toolbar"))
    toolbar.setMovable(False)
    toolbar.setStyleSheet(_STYLE)
    toolbar.addActions([do.open_files, do.open_folder, do.paste])
    toolbar.addSeparator()
    toolbar.addAction(whole_list)
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    place = toolbar.addWidget(gap)
    toolbar.addActions([compare, do.history, do.export, do.copy, do.review])
    toolbar.widgetForAction(do.review).setObjectName("primary")
    return toolbar, place


def _of_items(do: Actions) -> list[list[QAction]]:
    return [[do.review, do.history], [do.run_again, do.join], [do.remove, do.delete_patient]]


def _fill(menu: QMenu, *groups: list[QAction]) -> QMenu:
    for group in groups:
        menu.addSeparator()
        menu.addActions(group)
    return menu
