"""Progress with a way to cancel, and the device that the model really runs on."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from readroom_desktop.widgets import button, label
from readroom_desktop.workbench import Workbench


class StatusBar(QStatusBar):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(sizeGripEnabled=False)
        self.activity = label(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(160)
        self.cancel = button("Cancel", workbench.cancel)
        self.device = label("Device: no model loaded yet", "muted")
        for widget in (
            self.activity,
            self.progress,
            self.cancel,
            label("Offline · Not for clinical use", "muted"),
            self.device,
        ):
            self.addPermanentWidget(widget)
        self.setMinimumHeight(self.sizeHint().height())
        self._rest()
        workbench.worker.progressed.connect(self._show_progress)
        workbench.worker.idle.connect(self._rest)
        workbench.device_known.connect(self._show_device)

    def _show_progress(self, title: str, done: float) -> None:
        self.activity.setText(f"{title}…")
        self.progress.setMaximum(100 if done else 0)
        self.progress.setValue(round(100 * done))
        self._show_activity(True)

    def _rest(self) -> None:
        self._show_activity(False)

    def _show_activity(self, shown: bool) -> None:
        for widget in (self.activity, self.progress, self.cancel):
            widget.setVisible(shown)

    def _show_device(self, device: str) -> None:
        self.device.setText(f"Device: {device}")
