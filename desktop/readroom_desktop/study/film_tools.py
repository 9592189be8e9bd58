"""The viewer's buttons, icons and keys, which follow OHIF's."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup, QIcon, QKeyEvent, QKeySequence, QPixmap
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from readroom.intake.display import Window
from readroom_desktop import theme
from readroom_desktop.letter_keys import LetterKeys, Undo
from readroom_desktop.study.film_mouse import ZOOM_STEP, Tool
from readroom_desktop.study.film_view import FilmView
from readroom_desktop.study.film_wall import FilmWall
from readroom_desktop.translation import tr
from readroom_desktop.widgets import plain_title

NEXT_LETTER_MS = 300
_WORDS = re.compile(r"[a-z]{3} [a-z]")
"""Many words are spelt wholly in these keys, but nobody resets a film between such a run of them and the next."""
_TOOLS = {
    Tool.WINDOW: (tr("Window and level"), "W", Qt.CursorShape.ArrowCursor),
    Tool.PAN: (tr("Pan"), "P", Qt.CursorShape.OpenHandCursor),
    Tool.ZOOM: (tr("Zoom"), "Z", Qt.CursorShape.SizeVerCursor),
    Tool.RULER: (tr("Ruler"), "M", Qt.CursorShape.CrossCursor),
    Tool.RATIO: (tr("Cardiothoracic ratio"), "C", Qt.CursorShape.CrossCursor),
}
_PRESETS = (tr("Lung"), tr("Mediastinum"), tr("Bone"), tr("Full range"))
"""In the order of `DisplayImage.presets`."""
_STROKES = {
    "window": "M10 3a7 7 0 1 0 0 14a7 7 0 1 0 0-14",
    "pan": "M10 2v16M2 10h16M8 4l2-2l2 2M8 16l2 2l2-2M4 8l-2 2l2 2M16 8l2 2l-2 2",
    "zoom": "M8.5 3a5.5 5.5 0 1 0 0 11a5.5 5.5 0 1 0 0-11M12.5 12.5L17.5 17.5M6 8.5h5M8.5 6v5",
    "ruler": "M2 13.5L13.5 2L18 6.5L6.5 18zM5.5 10l2 2M8 7.5l1.5 1.5M10.5 5l2 2",
    "ratio": "M2 11v6M18 11v6M2 14h16M6 3v6M14 3v6M6 6h8",
    "prior": "M2.5 4h6.5v12H2.5zM11 4h6.5v12H11z",
    "link": "M8 12l4-4M9 5.5l1.5-1.5a3.9 3.9 0 0 1 5.5 5.5L14.5 11M11 14.5L9.5 16A3.9 3.9 0 0 1 4 10.5L5.5 9",
    "monitor": "M2.5 3.5h15v10h-15zM10 13.5V17M6.5 17h7",
    "erase": "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.5 11.5h8l.5-11.5M8.5 9v5M11.5 9v5",
    "presets": "M3 5h14M3 10h14M3 15h14M7 3v4M13 8v4M9 13v4",
    "invert": "M3 3h14v14H3z",
    "rotate_left": "M4.3 7a6.5 6.5 0 1 1-.3 6M3.5 3v4.5H8",
    "rotate_right": "M15.7 7a6.5 6.5 0 1 0 .3 6M16.5 3v4.5H12",
    "flip": "M10 2v16M7 6v9H2zM13 6v9h5z",
    "fit": "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M7.5 7.5h5v5h-5z",
    "enlarge": "M12 3h5v5M17 3l-5.5 5.5M8 17H3v-5M3 17l5.5-5.5",
    "previous": "M12.5 4l-6 6l6 6",
    "next": "M7.5 4l6 6l-6 6",
}
"""Each icon, on a square of 20."""
_FILLS = {
    "window": "M10 3a7 7 0 0 1 0 14z",
    "invert": "M17 3v14H3z",
    "flip": "M7 6v9H2z",
    "prior": "M2.5 4h6.5v12H2.5z",
}


class FilmTools(QToolBar):
    tool_changed = Signal()
    measurement_wanted = Signal()

    def __init__(self, wall: FilmWall) -> None:
        super().__init__()
        self._wall = wall
        self.named: dict[str, QAction] = {}
        self.setProperty("role", "tools")
        self.setIconSize(QSize(20, 20))
        group = QActionGroup(self)
        for tool, (title, key, _) in _TOOLS.items():
            action = group.addAction(self._button(tool.name.lower(), title, key, partial(self._take_tool, tool)))
            action.setCheckable(True)
            action.setChecked(tool == wall.surface.tool)
        self._button("erase", tr("Remove the last ruler"), "Del Backspace", self._on_film(self._erase))
        self._inserting = QTimer(self, singleShot=True, interval=NEXT_LETTER_MS)
        self._inserting.timeout.connect(self.measurement_wanted)
        self._action(tr("Put the measurement in the report"), "T", self._insert_unless_a_word_follows)
        self._action(tr("Hide or show the file's overlay"), "O", self._on_film(FilmView.toggle_overlay))
        self.addSeparator()
        self._add_presets()
        self._button("invert", tr("Invert"), "I", self._on_film(FilmView.invert))
        self._button("rotate_left", tr("Rotate left"), "L", self._on_film(lambda view: view.pose.turn(-1)))
        self._button("rotate_right", tr("Rotate right"), "R", self._on_film(lambda view: view.pose.turn(1)))
        self._button("flip", tr("Flip left to right"), "H", self._on_film(FilmView.flip))
        self._button("fit", tr("Fit"), "=", self._on_film(FilmView.fit))
        self.named["reset"] = self._action(tr("Reset"), "Space Esc", self._on_film(FilmView.reset))
        self.addAction(self.named["reset"])
        self._action(tr("Zoom in"), "+", self._on_film(lambda view: view.zoom_by(ZOOM_STEP)))
        self._action(tr("Zoom out"), "-", self._on_film(lambda view: view.zoom_by(1 / ZOOM_STEP)))
        monitor = self._button("monitor", tr("Films on a second monitor"), "F11", lambda: None)
        monitor.setCheckable(True)
        monitor.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self._button("prior", tr("Show the prior"), "V", wall.toggle_prior).setCheckable(True)
        self._button("link", tr("Link zoom and pan"), "K", wall.toggle_link).setCheckable(True)
        self._button("enlarge", tr("Enlarge this film"), "E", wall.toggle_enlarged).setCheckable(True)
        self._button("previous", tr("Previous film"), "Up", partial(wall.step, -1))
        self._button("next", tr("Next film"), "Down", partial(wall.step, 1))
        self.actionTriggered.connect(lambda action: action is monitor or wall.setFocus())
        wall.changed.connect(self._follow_wall)
        self._letters = LetterKeys(wall, self._is_command, self._remember)
        wall.surface.clicked.connect(self._letters.end_run)

    def _is_command(self, event: QKeyEvent) -> bool:
        text = event.text()
        if self._inserting.isActive():
            self._inserting.stop()
            if not text.isalpha():
                self.measurement_wanted.emit()
                self._letters.run = text
            return False
        keys = QKeySequence(event.key())
        return not _WORDS.search(self._letters.run) and any(
            keys in action.shortcuts() for action in self._wall.actions()
        )

    def _insert_unless_a_word_follows(self) -> None:
        """T also takes the keys to the report, so it could not be taken back once "the" had been typed."""
        if len(self._letters.run) == 1:
            self._inserting.start()

    def _remember(self) -> Undo:
        tool, restore = self.named[self._wall.surface.tool.name.lower()], self._wall.remember()

        def undo() -> None:
            restore()
            tool.trigger()

        return undo

    def _action(self, title: str, keys: str, run: Callable[[], object]) -> QAction:
        """A key works only while the films have the focus, so that stray typing never flips one."""
        action = QAction(title, self, autoRepeat=keys in ("+", "-", "Up", "Down"))
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tr("{action} ({key})").format(action=title, key=key))
        action.triggered.connect(lambda: run())
        self._wall.addAction(action)
        return action

    def _button(self, name: str, title: str, keys: str, run: Callable[[], object]) -> QAction:
        action = self.named[name] = self._action(title, keys, run)
        action.setIcon(_icon(name))
        self.addAction(action)
        return action

    def _add_presets(self) -> None:
        self.presets = QMenu(self)
        self._fixed_presets = [
            self._action(title, str(place + 1), self._on_film(partial(_take_preset, place)))
            for place, title in enumerate(_PRESETS)
        ]
        self.presets.aboutToShow.connect(self._list_presets)
        opener = QToolButton(self, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        opener.setIcon(_icon("presets"))
        opener.setToolTip(tr("Window presets (1 to 4)"))
        opener.setAccessibleName(tr("Window presets"))
        opener.setMenu(self.presets)
        self.addWidget(opener)

    def _list_presets(self) -> None:
        self.presets.clear()
        self.presets.addActions(self._fixed_presets)
        self.presets.addSeparator()
        self.presets.addAction(tr("As the file asks"), self._on_film(partial(_take_window, None)))
        image = self._wall.active.image if self._wall.active else None
        for number, window in enumerate(image.windows if image else (), 1):
            title = plain_title(window.name) or tr("File window {number}").format(number=number)
            self.presets.addAction(title, self._on_film(partial(_take_window, window)))

    def _on_film(self, change: Callable[[FilmView], object]) -> Callable[[], None]:
        def run() -> None:
            if (view := self._wall.active) and view.image:
                change(view)
                view.update()

        return run

    def _take_tool(self, tool: Tool) -> None:
        self._wall.surface.tool = tool
        self._wall.surface.setCursor(_TOOLS[tool][2])
        self.tool_changed.emit()

    def _erase(self, view: FilmView) -> None:
        view.rulers.remove_last()
        self._wall.note_measurements()

    def _follow_wall(self) -> None:
        wall = self._wall
        for name, is_on in {"enlarge": wall.is_enlarged, "prior": wall.shows_prior, "link": wall.is_linked}.items():
            self.named[name].setChecked(is_on)
        # Buttons are disabled and not hidden, so that none moves under the pointer when a prior arrives.
        self.named["prior"].setEnabled(bool(wall.prior_views))
        self.named["link"].setEnabled(wall.is_comparing)
        for name in ("enlarge", "previous", "next"):
            self.named[name].setEnabled(wall.can_enlarge or wall.is_enlarged)


def _take_window(window: Window | None, view: FilmView) -> None:
    view.chosen_window = window


def _take_preset(place: int, view: FilmView) -> None:
    _take_window(view.image.presets[place] if view.image else None, view)


def _icon(name: str) -> QIcon:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" width="40" height="40">'
        f'<path d="{_FILLS.get(name, "M0 0")}" fill="{theme.TEXT}"/>'
        f'<path d="{_STROKES[name]}" fill="none" stroke="{theme.TEXT}" stroke-width="1.4" stroke-linecap="round"'
        f' stroke-linejoin="round"/></svg>'
    )
    picture = QPixmap()
    picture.loadFromData(drawing.encode())
    return QIcon(picture)
