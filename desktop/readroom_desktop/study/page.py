"""A study: its films beside the checklist and the editable draft."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QScrollArea, QSizePolicy, QWidget

from readroom.api import UNREVIEWED, Study, contradictions, display_name
from readroom_desktop.entry import Entry
from readroom_desktop.study.checklist_view import ChecklistView
from readroom_desktop.study.film_view import HINT
from readroom_desktop.study.film_wall import FilmWall
from readroom_desktop.study.section_editor import SectionEditor
from readroom_desktop.widgets import column, label, panel, row, show_if_any, splitter
from readroom_desktop.workbench import Workbench


class StudyPage(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench = workbench
        self._entry: Entry | None = None
        self._had_draft = False
        self.films = FilmWall()
        self.indication = QLineEdit(placeholderText="Optional, such as: cough and fever")
        self.indication.setAccessibleName("Indication")
        self.indication.setAcceptDrops(False)
        self.indication.textEdited.connect(self._indication_edited)
        self.indication.editingFinished.connect(self._indication_finished)
        self.checklist = ChecklistView()
        self.checklist.state_chosen.connect(workbench.set_state)
        self.editors = {name: SectionEditor(name, lines) for name, lines in (("findings", 5), ("impression", 2))}
        for editor in self.editors.values():
            editor.textChanged.connect(self._text_edited)
        self.mismatch = label(role="notice", wrap=True)

        # On a short screen the checklist scrolls, so that the report stays in sight.
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(self.checklist)
        report = column(
            row(label("Indication", "section"), self.indication),
            self._scroller,
            row(label("Findings", "section"), None, label(UNREVIEWED, "caution")),
            self.editors["findings"],
            label("Impression", "section"),
            self.editors["impression"],
            self.mismatch,
            margin=12,
            spacing=6,
        )
        for widget, share in ((self._scroller, 100), (self.editors["findings"], 2), (self.editors["impression"], 1)):
            report.setStretchFactor(widget, share)
        self._report = panel(report)
        self._side = panel(row(self._report))
        hint = label(HINT, "muted")
        hint.setContentsMargins(10, 0, 10, 4)
        hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        viewer = column(self.films, hint, spacing=4)
        viewer.setStretchFactor(self.films, 1)
        halves = splitter({panel(viewer): 800, self._side: 480})
        halves.setStretchFactor(0, 1)
        self.setLayout(row(halves))

    def show_entry(self, entry: Entry, study: Study) -> None:
        same, self._entry = entry is self._entry, entry
        draft = entry.draft
        self.films.show_films(study.films, self._workbench.pixels, draft.reading.views if draft else ())
        if study.indication != self.indication.text():
            self.indication.setText(study.indication)
        for section, editor in self.editors.items():
            editor.show_text(entry.sections.get(section, ""), same and self._had_draft)
        self._had_draft = draft is not None
        self._side.setVisible(draft is not None or not entry.error)
        self._report.setVisible(draft is not None)
        if draft:
            self.checklist.show_checklist(draft.observations)
            self._check_text()
        self._scroller.setMinimumWidth(self.checklist.minimumSizeHint().width() + 12)
        self._scroller.setMaximumHeight(self.checklist.sizeHint().height() + 4)

    def _indication_edited(self, text: str) -> None:
        if self._entry and isinstance(self._entry.source, Study):
            self._entry.source = replace(self._entry.source, indication=text)

    def _indication_finished(self) -> None:
        if (
            self._entry
            and self._entry is self._workbench.current
            and self._entry.read_indication != self.indication.text()
        ):
            self._workbench.refresh()

    def _text_edited(self) -> None:
        if self._entry and self._entry.draft:
            self._entry.sections = {section: editor.toPlainText() for section, editor in self.editors.items()}
            self._check_text()

    def _check_text(self) -> None:
        if self._entry and (draft := self._entry.draft):
            for editor in self.editors.values():
                editor.mark_fields(draft.observations)
            differing = ", ".join(
                map(display_name, contradictions("\n".join(self._entry.sections.values()), draft.observations))
            )
            show_if_any(self.mismatch, differing and f"The text and the checklist disagree: {differing}.")
