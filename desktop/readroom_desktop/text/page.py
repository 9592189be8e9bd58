"""A text: its highlighted entities beside its relation graph, with one selection shared between them."""

from collections.abc import Callable
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from readroom.api import LABEL_NAMES, Document, Job
from readroom_desktop import theme
from readroom_desktop.entry import Entry
from readroom_desktop.text.graph_view import GraphView
from readroom_desktop.text.highlighted_text import HighlightedText
from readroom_desktop.text.score_panel import ScorePanel
from readroom_desktop.text.wording import describe_entity
from readroom_desktop.widgets import column, label, panel, row, splitter
from readroom_desktop.workbench import Workbench


class TextPage(QWidget):
    def __init__(self, workbench: Workbench, choose_file: Callable[[], list[Path]]) -> None:
        super().__init__()
        self._document = Document("", "")
        self.text, self.graph = HighlightedText(), GraphView()
        self.text.entity_clicked.connect(self._select)
        self.graph.entity_clicked.connect(self._select)
        self.graph.setFocusProxy(self.text)
        self.scores = ScorePanel(workbench, choose_file)
        self._legend = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.detail = label(role="muted", wrap=True)
        self.detail.setContentsMargins(14, 6, 14, 6)
        self.detail.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 12)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        reading = column(self.text, self._legend, self.scores, margin=12)
        reading.setStretchFactor(self.text, 3)
        reading.setStretchFactor(self.scores, 2)
        self.setLayout(row(splitter({panel(reading): 560, panel(column(self.graph, self.detail, spacing=0)): 680})))

    def show_entry(self, entry: Entry, source: Document) -> None:
        document = entry.document or source
        if document is not self._document:
            self._document = document
            self.text.show_document(document)
            self.graph.show_document(document)
            self._legend.setText(_legend(document))
            self._select("")
        self.scores.setVisible(entry.job == Job.AUDIT)
        if entry.job == Job.AUDIT:
            self.scores.show_entry(entry)

    def _select(self, id: str) -> None:
        self.text.select(id)
        self.graph.select(id)
        hint = "Click an entity in the text or the graph to find it in the other." if self._document.entities else ""
        self.detail.setText(describe_entity(self._document, id) if id else hint)


def _legend(document: Document) -> str:
    used = {entity.label for entity in document.entities}
    keys = [
        f'<span style="color: {theme.label_colour(name).name()}">●&nbsp;{escape(title).replace(" ", "&nbsp;")}</span>'
        for name, title in LABEL_NAMES.items()
        if name in used
    ]
    marks = f'<span style="color: {theme.MUTED}"><s>negated</s>&nbsp;&nbsp;&nbsp;<u>suspected</u></span>'
    return " &nbsp; ".join([*keys, marks]) if keys else ""
