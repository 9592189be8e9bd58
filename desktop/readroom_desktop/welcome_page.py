"""What the window shows when nothing is open."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from readroom_desktop.entry import Entry
from readroom_desktop.widgets import button, column, label, panel, row
from readroom_desktop.workbench import Workbench
from readroom_resources import SAMPLES


class WelcomePage(QWidget):
    def __init__(self, workbench: Workbench, choose_files: Callable[[], None]) -> None:
        super().__init__()
        self._workbench = workbench
        japanese = sorted(SAMPLES.glob("japanese-*.txt"), reverse=True)
        cards = row(
            _card(
                "Draft",
                "Drop a chest X-ray: DICOM, JPG, PNG or a study folder. Get a findings checklist and a report to edit.",
                button("Open images…", choose_files),
            ),
            _card(
                "Audit",
                "Drop or paste an echo report. See its findings as a graph, and score it against a reference.",
                button("Try a sample echo report", self._open_echo_sample),
            ),
            _card(
                "Annotate",
                "Drop or paste Japanese clinical text. See its entities, modality and relations, and export XML.",
                button("Try sample Japanese texts", lambda: workbench.open(japanese)),
            ),
            spacing=16,
        )
        content = panel(
            column(
                label("Readroom", "hero"),
                label(
                    "Drop files or folders anywhere in this window, or paste text. Each goes to the right job.",
                    wrap=True,
                ),
                cards,
                label(
                    "The samples are invented. Everything runs on this computer, and nothing is sent anywhere. "
                    "Readroom is not cleared or validated for clinical use.",
                    "muted",
                    wrap=True,
                ),
                spacing=20,
            )
        )
        content.setMaximumWidth(900)
        self.setLayout(column(None, row(content), None, margin=32))

    def _open_echo_sample(self) -> None:
        def compare(entries: list[Entry]) -> None:
            self._workbench.select(entries[0])
            self._workbench.set_reference(entries[1])

        self._workbench.open([SAMPLES / "echo-report.txt", SAMPLES / "echo-reference.txt"], compare)


def _card(title: str, text: str, action: QWidget) -> QFrame:
    card = QFrame()
    card.setProperty("role", "card")
    card.setLayout(column(label(title, "title"), label(text, "muted", wrap=True), None, action, margin=20, spacing=12))
    return card
