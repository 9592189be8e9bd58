"""Above every page: whose study or which text this is, its job, and anything that the user must know."""

from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from readroom.api import Document, Job, Study
from readroom_desktop.entry import Entry
from readroom_desktop.widgets import button, column, label, row, show_if_any
from readroom_desktop.workbench import Workbench

_TEXT_JOBS = {Job.AUDIT: "Audit as an echo report", Job.ANNOTATE: "Annotate as Japanese"}
_NO_FONT = "This computer has no Japanese font, so the text may show as boxes. Install one, such as Noto Sans CJK."


class EntryHeader(QWidget):
    def __init__(self, workbench: Workbench, copy: QAction, save: QAction) -> None:
        super().__init__()
        self.title, self.facts = label(role="title"), label(role="muted")
        for text in (self.title, self.facts):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.job = QComboBox()
        self.job.setAccessibleName("Job")
        self.job.addItems(list(_TEXT_JOBS.values()))
        self.job.activated.connect(lambda index: workbench.set_job(list(_TEXT_JOBS)[index]))
        self.notice = label(role="notice", wrap=True)
        self.retry = button("Try again", workbench.refresh)
        self._buttons = {save: button("", save.trigger), copy: button("", copy.trigger, "primary")}
        top = row(column(self.title, self.facts, spacing=1), self.job, *self._buttons.values())
        top.setStretch(0, 1)
        bottom = row(self.notice, self.retry)
        bottom.setStretch(0, 1)
        self.setLayout(column(top, bottom, margin=12))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_entry(self, entry: Entry) -> None:
        self.title.setText(" ".join(entry.title.split()))
        self.facts.setText(" · ".join(filter(None, _facts(entry))))
        self.job.setVisible(entry.job in _TEXT_JOBS)
        self.job.setCurrentIndex(int(entry.job == Job.ANNOTATE))
        for action, control in self._buttons.items():
            control.setText(action.text())
            control.setVisible(bool(entry.draft or entry.document))
            control.setEnabled(action.isEnabled())
        notices = [entry.error, *(entry.draft.warnings if entry.draft else ())]
        if entry.job == Job.ANNOTATE and not QFontDatabase.families(QFontDatabase.WritingSystem.Japanese):
            notices.append(_NO_FONT)
        if entry.document and not entry.document.entities:
            notices.append("Nothing was found in this text. Check that the job at the right is the one you want.")
        show_if_any(self.notice, "\n".join(filter(None, notices)))
        self.retry.setVisible(bool(entry.error and entry.job))


def _facts(entry: Entry) -> list[str]:
    if isinstance(entry.source, Study):
        identity = entry.source.identity
        facts = [
            identity.patient_id and f"ID {identity.patient_id}",
            identity.accession and f"Accession {identity.accession}",
            identity.date,
        ]
        return facts if any(facts) else ["No patient details in these files"]
    if isinstance(entry.source, Document) and (document := entry.document):
        return [
            f"{len(document.entities):,} entities",
            f"{len(document.relations):,} relations",
            "machine-made, not reviewed",
        ]
    return []
