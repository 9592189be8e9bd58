"""A path that is typed or chosen."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QLineEdit

from readroom_desktop import dialogs
from readroom_desktop.translation import tr
from readroom_desktop.widgets import button, row


class PathField(QLineEdit):
    @property
    def path(self) -> Path:
        """Unlike `Path.expanduser`, it takes a `~name` that is still being typed."""
        return Path(os.path.expanduser(self.text().strip()))

    def with_chooser(self, choose: Callable[[], Path | None] | None = None) -> QHBoxLayout:
        """The button asks for a folder, unless `choose` is given."""
        choose = choose or (lambda: dialogs.choose_folder(self.window(), self.text()))
        return row(self, button(tr("Choose…"), lambda: self.setText(str(choose() or self.text()))))
