"""The editor's page: palette, text with arcs, graph and timeline. It shows a document and reports edits."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QTabWidget, QWidget

from readroom.document import DISPUTED, Document
from readroom.job import Job
from readroom_desktop import theme
from readroom_desktop.letter_keys import LetterKeys, Undo
from readroom_desktop.text.commands import Commands
from readroom_desktop.text.disagreements import Disagreements
from readroom_desktop.text.editor import Editor, Selection
from readroom_desktop.text.find_bar import FindBar
from readroom_desktop.text.graph_view import GraphView
from readroom_desktop.text.inspector import Inspector
from readroom_desktop.text.keys import Bindings, Keys, chord
from readroom_desktop.text.menus import Menus
from readroom_desktop.text.palette import COMPACT_BUTTONS, Palette, tool_button
from readroom_desktop.text.text_view import TextView
from readroom_desktop.text.timeline_view import TimelineView
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, fill, panel, row, splitter

_BAR = f"#bar {{ background: {theme.PANEL}; }} {COMPACT_BUTTONS}"
_TABS = f"""
QTabBar::tab {{ color: {theme.MUTED}; padding: 5px 12px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {theme.TEXT}; border-color: {theme.ACCENT}; }}
"""


class TextPage(QWidget):
    edited = Signal(Document)
    selected = Signal(str)
    """The id of the entity that the user selected, or an empty string for none."""
    review_wanted = Signal()
    step_wanted = Signal(int)
    graph_export_wanted = Signal()
    corpus_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.editor = editor = Editor()
        self.commands = commands = Commands(editor)
        self.menus = Menus(self, editor, commands)
        self.text, self.graph, self.timeline = TextView(editor), GraphView(editor), TimelineView(editor)
        self.label_palette, self.inspector = Palette(editor, self._label), Inspector(editor, commands)
        self.find_bar, self.disagreements = FindBar(editor, self.text), Disagreements(editor, commands)
        self._side_panel: QWidget | None = None
        self._keys = Keys(self._bindings)
        self.text.installEventFilter(self._keys)
        letters = LetterKeys(self.text, lambda key: chord(key) in self._bindings(), self._remember)
        for news in (editor.opened, self.text.clicked, self.graph.clicked, self.timeline.clicked):
            news.connect(letters.end_run)
        self.text.resize_wanted.connect(lambda start, end: commands.resize((start, end)))
        for view in (self.text, self.graph, self.timeline):
            view.clicked.connect(self._finish_link)
            view.menu_wanted.connect(self.menus.edit)
            view.relation_wanted.connect(self.menus.relate)
        for widget in (self, self.graph, self.timeline):
            widget.setFocusProxy(self.text)
        self._build()
        for news in (self.disagreements.table.pressed, *(one.clicked for one in self.disagreements.take.values())):
            news.connect(lambda: self.text.setFocus())
        editor.edited.connect(self.edited)
        editor.picked.connect(self.selected)
        editor.changed.connect(self._refresh)
        editor.opened.connect(self._claim_keys)
        self._refresh()

    def show_document(self, key: object, document: Document, job: Job, editable: bool) -> None:
        """The same key keeps scroll, selection and undo, and a different document under it is a step to undo."""
        is_another = key != self.editor.key
        self.editor.show(key, document, job, editable)
        if is_another:
            is_draft = bool(self.editor.index.disagreements)
            self.tabs.setTabVisible(self.tabs.indexOf(self.disagreements), is_draft)
            if is_draft:
                self.tabs.setCurrentWidget(self.disagreements)
                self.commands.least_confident()

    def select(self, ids: Iterable[str]) -> None:
        """Highlight these entities and scroll to the first. It does not emit `selected`."""
        self.editor.select(Selection(tuple(dict.fromkeys(ids))), reveal=True)

    def set_side_panel(self, widget: QWidget | None) -> None:
        """The first tab beside the text, named by the widget's window title. A panel that is taken away survives."""
        if widget is self._side_panel:
            return
        if self._side_panel:
            self.tabs.removeTab(0)
            self._side_panel.setParent(None)
        self._side_panel = widget
        if widget:
            self.tabs.insertTab(0, widget, widget.windowTitle() or tr("Audit"))
            self.tabs.setCurrentIndex(0)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            # Qt passes the focus on from the page that this one replaces, after showing this one.
            QTimer.singleShot(0, self, self._claim_keys)

    def _claim_keys(self) -> None:
        """Unless the user is in a list or typing. Left on the job's box, an arrow or a label's key would change it."""
        if self.isVisible() and not isinstance(self.window().focusWidget(), QAbstractItemView | QLineEdit):
            self.text.setFocus()

    def _build(self) -> None:
        self.undo = tool_button(tr("Undo"), self.editor.undo, "Ctrl+Z")
        self.redo = tool_button(tr("Redo"), self.editor.redo, "Ctrl+Shift+Z")
        tip = tr("Show every arc, or only those of the selection (G)")
        self.all_arcs = tool_button(tr("All arcs"), self.setFocus, tip)
        tip = tr("Fit more text in: only the selection has its tag and arcs (Ctrl+G)")
        self.compact = tool_button(tr("Compact"), self.setFocus, tip)
        for switch in (self.all_arcs, self.compact):
            switch.setCheckable(True)
            switch.toggled.connect(self._change_look)
        self.all_arcs.setChecked(True)
        doubt = tool_button(
            tr("Least confident"), self.commands.least_confident, tr("Go to the next least confident (Q)")
        )
        find = tool_button(tr("Find"), self.find_bar.open, "Ctrl+F")
        tip = tr("Search every text by annotation, compare annotators, set the label scheme, or train (Ctrl+K)")
        self.corpus = tool_button(tr("Corpus…"), self.corpus_wanted.emit, tip)
        self.corpus.setShortcut("Ctrl+K")  # For when the focus is in the worklist.
        keys = tool_button(tr("Keys"), lambda: self.menus.list_keys(self._bindings(), QCursor.pos()))
        for one in (self.undo, self.redo, doubt):
            one.clicked.connect(lambda: self.text.setFocus())
        tools = panel(
            row(
                self.undo,
                self.redo,
                None,
                doubt,
                self.compact,
                self.all_arcs,
                find,
                self.corpus,
                keys,
                margin=2,
                spacing=2,
            )
        )
        export = tool_button(tr("Export SVG…"), self.graph_export_wanted.emit, tr("Save the graph as a picture"))
        export.setStyleSheet(COMPACT_BUTTONS)
        for bar in (tools, self.label_palette, self.inspector, self.find_bar):
            bar.setObjectName("bar")
            bar.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
            bar.setStyleSheet(_BAR)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setStyleSheet(_TABS)
        self.tabs.addTab(self.graph, tr("Graph"))
        self.tabs.addTab(self.timeline, tr("Timeline"))
        self.tabs.setTabVisible(self.tabs.addTab(self.disagreements, tr("Disagreements")), False)
        self.tabs.setCornerWidget(export)
        layout = column(self.label_palette, halves := splitter({}), self.inspector, spacing=1)
        layout.setStretchFactor(halves, 1)
        self.setLayout(layout)
        fill(halves, {panel(column(tools, self.find_bar, self.text, spacing=0)): 700, self.tabs: 520})

    def _change_look(self) -> None:
        self.all_arcs.setEnabled(not self.compact.isChecked())
        self.text.set_look(self.compact.isChecked(), self.all_arcs.isChecked())

    def _refresh(self) -> None:
        editor = self.editor
        self.corpus.setVisible(editor.job == Job.ANNOTATE)
        self.corpus.setEnabled(editor.job == Job.ANNOTATE)
        self.undo.setEnabled(editor.editable and bool(editor.past))
        self.redo.setEnabled(editor.editable and bool(editor.future))
        if self.tabs.isTabVisible(place := self.tabs.indexOf(self.timeline)) != editor.has_times:
            self.tabs.setTabVisible(place, editor.has_times)

    def _bindings(self) -> Bindings:
        editor, commands, text = self.editor, self.commands, self.text
        bar = text.verticalScrollBar()
        bindings: Bindings = {
            "Return": self._finish_link if editor.linking else self.review_wanted.emit,
            "Left": partial(self.step_wanted.emit, -1),
            "Right": partial(self.step_wanted.emit, 1),
            "Home": partial(bar.setValue, 0),
            "End": partial(bar.setValue, bar.maximum()),
            "Esc": self._cancel,
            "Tab": lambda: commands.step(1, text.first_offset()),
            "Shift+Tab": lambda: commands.step(-1, text.first_offset()),
            "F6": self.focusNextChild,
            "J": commands.step_relation,
            "Q": commands.least_confident,
            "G": self.all_arcs.click,
            "Ctrl+G": self.compact.click,
            "F2": lambda: self.menus.edit(text.beside_selection()),
            "Ctrl+A": commands.select_all,
            "Ctrl+C": commands.copy,
            "Ctrl+F": self.find_bar.open,
            "Ctrl+K": self.corpus.click,
            "F3": partial(self.find_bar.step, 1),
            "Shift+F3": partial(self.find_bar.step, -1),
            "Shift+Left": partial(commands.nudge, 0, -1),
            "Shift+Right": partial(commands.nudge, 0, 1),
            "Ctrl+Shift+Left": partial(commands.nudge, -1, 0),
            "Ctrl+Shift+Right": partial(commands.nudge, 1, 0),
            "Ctrl+Z": editor.undo,
            "Ctrl+Shift+Z": editor.redo,
            "Ctrl+Y": editor.redo,
            "Del": commands.delete,
            "Backspace": commands.delete,
            "Space": commands.confirm,
            "L": self._finish_link if editor.linking else self._start_link,
            "S": self.menus.correct,
            "B": commands.split,
            "I": self.menus.normalise,
        }
        if editor.has_times:
            bindings["W"] = lambda: self.menus.date_relation(text.beside_selection())
        bindings |= {str(number): partial(commands.modality, number) for number in range(10)}
        bindings |= {one.key.upper(): partial(self._label, one.name) for one in editor.scheme.labels if one.key}
        # In a gold draft, A must not relabel what an edit has just settled. It still labels selected text.
        is_taking = editor.index.disagreements and not editor.selection.span
        return bindings | {side: partial(commands.take, side) for side in DISPUTED if is_taking}

    def _remember(self) -> Undo:
        editor, selection, last = self.editor, self.editor.selection, [*self.editor.past][-1:]

        def undo() -> None:
            while editor.editable and editor.past and not (last and editor.past[-1] is last[0]):
                editor.undo()
            editor.link_from("")
            editor.pick(selection)

        return undo

    def _label(self, name: str) -> None:
        self.text.setFocus()
        self.commands.label(name)

    def _start_link(self) -> None:
        if self.editor.may_edit() and self.editor.entity:
            self.editor.link_from(self.editor.entity.id)

    def _finish_link(self) -> None:
        source, target = self.editor.linking, self.editor.entity
        if source:
            self.editor.link_from("")
            if target and target.id != source:
                self.menus.relate(source, target.id, self.text.beside_selection())

    def _cancel(self) -> None:
        """One thing at a time: a drag, a relation in the making, the selection, the search."""
        if pressed := [view for view in (self.text, self.graph, self.timeline) if view.pressed_at is not None]:
            pressed[0].cancel_drag()
        elif self.editor.linking:
            self.editor.link_from("")
        elif self.editor.selection != Selection():
            self.editor.pick(Selection())
        else:
            self.find_bar.dismiss()
