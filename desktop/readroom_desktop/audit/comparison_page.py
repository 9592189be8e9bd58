"""An echo report beside its reference, with their scores and differences."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from readroom.document import Document
from readroom.echo.case_review import QUESTIONS, answers_in
from readroom.echo.comparison import Comparison
from readroom_desktop import clipboard, dialogs, theme
from readroom_desktop.audit.case_review import reviewer_name
from readroom_desktop.audit.marked_text import MarkedText
from readroom_desktop.audit.references import References
from readroom_desktop.audit.tile import Tile
from readroom_desktop.session.open_item import OpenItem
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.widgets import ElidedLabel, column, label, panel, quiet_button, row, show_if_any, splitter
from readroom_desktop.wording import dotted

_NOTHING = Document("", "")
_INVITATION = tr("Choose a reference, such as a second reader's report of the same study, to see what differs.")
_LIST = f"""
QListWidget::item {{ padding: 2px 6px; }}
QListWidget::item:selected {{ background: {theme.SELECTED}; color: {theme.TEXT}; }}
"""


class ComparisonPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.references = references = References(self, session)
        self._shown: tuple[OpenItem | None, Comparison | None] = None, None
        self.clinical = Tile(tr("Clinical score"), tr("Units, synonyms and rounding cost nothing."))
        self.echograph = Tile(tr("EchoGraph F1"), tr("A rounding or a synonym costs as much as a gross error."))
        self.radgraph = Tile(tr("RadGraph F1"), tr("It matches entities and relations word for word."))
        self.differences = QListWidget()
        self.differences.setWordWrap(True)
        self.differences.setAccessibleName(tr("Differences"))
        self.differences.setStyleSheet(_LIST)
        self.reference, self.candidate = MarkedText(tr("Reference")), MarkedText(tr("This report"))
        self.reference_title, self.message = ElidedLabel("section"), label(wrap=True)
        self.remove = quiet_button(tr("No reference"), lambda: session.set_reference(None))
        self._choices = [
            quiet_button(tr("From the workspace…"), references.from_workspace),
            quiet_button(tr("From a file…"), references.from_file),
            quiet_button(tr("Paste text…"), references.from_text),
        ]
        self._session = session
        titles = {answer: tr(title) for answer, title in QUESTIONS["over_read"].answers.items()}
        self.settled = dialogs.choice({"": tr("Not settled")} | titles)
        self.settled.setAccessibleName(tr(QUESTIONS["over_read"].title))
        self.settled.activated.connect(self._settle)
        self._settling = panel(row(label(self.settled.accessibleName(), "muted"), self.settled))
        self._build()
        self.differences.currentRowChanged.connect(self._point_at)
        for text in (self.reference, self.candidate):
            text.picked.connect(self.differences.setCurrentRow)
        copy = QShortcut(QKeySequence.StandardKey.Copy, self.differences, self._copy)
        copy.setContext(Qt.ShortcutContext.WidgetShortcut)

    def show_entry(self, entry: OpenItem | None) -> None:
        reference = entry and entry.reference
        comparison = entry.comparison if entry and reference and reference.key == entry.item.row.reference else None
        has_reference = bool(entry and entry.item.row.reference)
        cause = entry and (entry.stop_cause or entry.item.row.error)
        waiting = (tr(cause) if cause else tr("Comparing…")) if has_reference else _INVITATION
        show_if_any(self.message, "" if comparison else waiting)
        self.remove.setEnabled(has_reference)
        self._show_settled(entry if comparison else None)
        if comparison and self._shown[0] is entry and self._shown[1] is comparison:
            return
        had_focus = any(part.hasFocus() for part in (self.differences, self.remove, *self._choices))
        self._shown = entry, comparison
        self.differences.clear()
        self._findings.setVisible(bool(comparison))
        found = comparison.differences if comparison else ()
        wanted = reference.work if reference and comparison else None
        given = entry and (entry.work or entry.source)
        marks = [(one.significant, one.reference) for one in found], [(one.significant, one.candidate) for one in found]
        for text, document, marked in zip((self.reference, self.candidate), (wanted, given), marks, strict=True):
            text.show_document(document if isinstance(document, Document) else _NOTHING, marked)
        row = reference.row if reference and comparison else None
        facts = (row.title, row.patient_id, row.date[:10], row.reader) if row else ()
        self.reference_title.setText(dotted(tr("Reference"), *facts))
        if comparison:
            self._show_comparison(comparison)
        if had_focus:
            self.take_focus()

    def take_focus(self) -> None:
        (self.differences if self._shown[1] else self._choices[0]).setFocus()

    def _build(self) -> None:
        tiles = row(self.clinical, self.echograph, self.radgraph)
        self._findings = panel(column(tiles, self.differences))
        reference = panel(column(self.reference_title, self.reference, spacing=3))
        candidate = panel(column(label(tr("This report"), "section"), self.candidate, spacing=3))
        halves = splitter({self._findings: 380, panel(row(reference, candidate)): 620})
        halves.setOrientation(Qt.Orientation.Vertical)
        halves.setProperty("role", "quiet")
        halves.setHandleWidth(8)
        choices = row(label(tr("Reference:"), "muted"), *self._choices, self.remove, None, self._settling, spacing=6)
        layout = column(choices, self.message, halves)
        layout.setContentsMargins(12, 0, 12, 8)
        layout.setStretchFactor(halves, 1)
        self.setLayout(layout)

    def _show_comparison(self, comparison: Comparison) -> None:
        significant = sum(one.significant for one in comparison.differences)
        counts = tr("Significant differences: {significant}. Minor: {minor}.")
        self.clinical.show_figure(
            f"{comparison.clinical_score:.2f}",
            counts.format(significant=significant, minor=len(comparison.differences) - significant),
        )
        self.echograph.show_figure(f"{comparison.echograph_f1:.2f}", tr("By wording, with the paper's weights"))
        forms = " · ".join(f"{comparison.radgraph_f1[form]:.2f}" for form in ("simple", "partial", "complete"))
        self.radgraph.show_figure(forms, tr("Simple, partial and complete"))
        for one in comparison.differences:
            line = tr("▲ Significant: {change}") if one.significant else tr("○ Minor: {change}")
            item = QListWidgetItem(line.format(change=one.message), self.differences)
            item.setForeground(QColor(theme.ALERT if one.significant else theme.TEXT))
        if comparison.differences:
            self.differences.setCurrentRow(0)
        else:
            self.differences.addItem(tr("No clinical difference was found."))

    def _show_settled(self, entry: OpenItem | None) -> None:
        answer = answers_in(entry.item.decisions).get("over_read", "") if entry else ""
        differences = entry.comparison.differences if entry and entry.comparison else ()
        self._settling.setVisible(bool(answer) or any(one.significant for one in differences))
        self.settled.setEnabled(bool(entry and entry.is_editable))
        self.settled.setCurrentIndex(self.settled.findData(answer))

    def _settle(self) -> None:
        session, answer = self._session, self.settled.currentData()
        if name := reviewer_name(self, session):
            session.change(session.workspace.items.assess, {"over_read": answer}, name)
        else:
            self._show_settled(session.current)

    def _point_at(self, place: int) -> None:
        for text in (self.reference, self.candidate):
            text.point_at(place)

    def _copy(self) -> None:
        lines = (self.differences.item(place).text() for place in range(self.differences.count()))
        clipboard.copy("\n".join(lines))
