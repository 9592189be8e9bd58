"""Beside a gold draft: what each annotator has at every place where they differ."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QWidget

from readroom.document import DATE_RELATION, DISPUTED, Entity, Relation
from readroom.editing.adjudication import ANNOTATORS, Disagreement
from readroom.editing.index import DocumentIndex
from readroom_desktop import theme
from readroom_desktop.text.commands import Commands
from readroom_desktop.text.editor import Editor
from readroom_desktop.text.palette import COMPACT_BUTTONS, key_cap, tool_button
from readroom_desktop.text.tables import Rows, table_of
from readroom_desktop.text.wording import label_title
from readroom_desktop.translation import tr
from readroom_desktop.widgets import ElidedLabel, column, label, row
from readroom_desktop.wording import brief


class Disagreements(QWidget):
    """Lists them in two columns, and spells out the one in hand. It never takes the keys from the text."""

    def __init__(self, editor: Editor, commands: Commands) -> None:
        super().__init__()
        self._editor, self._commands = editor, commands
        self.rows = Rows(DISPUTED)
        self.table = table_of(self.rows, tr("Disagreements"))
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.pressed.connect(self._go_to)
        self.standing = ElidedLabel("muted")
        self.take = {side: tool_button(tr("Take"), partial(commands.take, side)) for side in DISPUTED}
        self.versions = {side: label(wrap=True) for side in DISPUTED}
        layout = column(self.standing, self.table, margin=8, spacing=6)
        for side, one in self.take.items():
            one.setIcon(key_cap(side, QColor(theme.ACCENT)))
            line = row(one, self.versions[side])
            line.setStretch(1, 1)
            layout.addLayout(line)
        self.setLayout(layout)
        self.setStyleSheet(COMPACT_BUTTONS)
        editor.changed.connect(self._fill)
        editor.selection_changed.connect(self._follow)

    def _fill(self) -> None:
        index, open_ones = self._editor.index, self._editor.index.disagreements
        names = {side: index.document.details.get(key) for side, key in ANNOTATORS.items()}
        self.rows.headers = [f"{side}: {name}" if name else side for side, name in names.items()]
        self.rows.fill_lazily(len(open_ones), lambda place: _sides(index, open_ones[place]))

    def _follow(self) -> None:
        index, current = self._editor.index, self._editor.disagreement
        if current:
            standing = tr("Left: {count:,}. A or B takes that version, and Q goes on.")
        elif index.disagreements:
            standing = tr("Left: {count:,}. Q goes to the next.")
        else:
            standing = tr("All are settled. Enter marks the text as reviewed.")
        self.standing.setText(standing.format(count=len(index.disagreements)))
        if current:
            self.table.setCurrentIndex(self.rows.index(index.disagreements.index(current), 0))
        else:
            self.table.clearSelection()
        for side, words in zip(DISPUTED, _sides(index, current) if current else ("", ""), strict=True):
            self.versions[side].setText(words)
            self.take[side].setEnabled(bool(current) and self._editor.editable)

    def _go_to(self, place: QModelIndex) -> None:
        self._commands.go_to(self._editor.index.disagreements[place.row()])


def _sides(index: DocumentIndex, disagreement: Disagreement) -> Sequence[str]:
    """Dates and codes are spelled out, on both sides, only where a person chose one."""
    with_normal = any(isinstance(one, Entity) and "origin" in one.normal for one in disagreement.annotations)
    sides = (", ".join(_words(index, one, with_normal) for one in disagreement.of(side)) for side in DISPUTED)
    return [words or tr("(nothing)") for words in sides]


def _words(index: DocumentIndex, one: Entity | Relation, with_normal: bool) -> str:
    if isinstance(one, Relation):
        source, target = (brief(index.by_id[id].text, 12) for id in (one.source, one.target))
        return f"{source} → {target} ({tr(one.label)})"
    chosen = [one.normal.get("date") or one.normal.get("code") or one.normal.get("name", "")] * with_normal
    values = ("DCT:" * (name == DATE_RELATION) + tr(value) for name, value in one.attributes.items())
    facts = label_title(index.scheme, one.label), *values, *chosen
    return f"{brief(one.text, 24)} ({' '.join(filter(None, facts))})"
