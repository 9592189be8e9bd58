"""One window for each workspace. A later process leaves its paths in a folder that the first watches, and exits."""

import hashlib
import json
import os
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Self

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QSysInfo, Signal

from readroom_desktop.throttle import Throttle

OWNER_ONLY = 0o700
PATIENCE_SECONDS = 30
POLL_SECONDS = 0.03
GATHER_MS = 200
"""Explorer starts a process for each selected file. Those that arrive together are opened together."""


class Outcome(Enum):
    FIRST = auto()
    HANDED_OVER = auto()
    UNANSWERED = auto()


class Inbox(QObject):
    """Whoever deletes a letter has it, so none is both opened and taken back."""

    received = Signal(list)
    """The paths, of which there may be none."""

    def __init__(self, workspace: Path) -> None:
        super().__init__()
        self.folder, self._seat = workspace.with_name(f"{workspace.name}-inbox"), _seat()
        self._lock = QLockFile(str(self.folder / f"{self._seat}.lock"))
        self._watcher = QFileSystemWatcher(self)
        self._gathering = Throttle(self, GATHER_MS, self._collect)
        self._watcher.directoryChanged.connect(self._gathering.request)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._watcher.blockSignals(True)
        self._gathering.stop()
        self._lock.unlock()

    def claim(self) -> bool:
        """False if another window is receiving. A folder that cannot be written is left for the workspace to report."""
        with suppress(OSError):
            for folder in (self.folder.parent, self.folder):
                folder.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
        if not self._lock.tryLock(0):
            return self._lock.error() != QLockFile.LockError.LockFailedError
        self._watcher.addPath(str(self.folder))
        self._gathering.request()
        return True

    def hand_over(self, paths: Sequence[Path]) -> Outcome:
        """If the other window closes before it has taken them, this process becomes the first."""
        if self.claim():
            return Outcome.FIRST
        _let_other_window_rise()
        letter = self.folder / f"{self._seat}.{uuid.uuid4().hex}.json"
        draft, deadline = letter.with_suffix(".partial"), time.monotonic() + PATIENCE_SECONDS
        try:
            draft.write_text(json.dumps([str(path.absolute()) for path in paths]), "ascii")
            draft.rename(letter)
        except OSError:
            _deleted(draft)
            return Outcome.UNANSWERED
        while letter.exists():
            if self.claim():
                _deleted(letter)
                return Outcome.FIRST
            if time.monotonic() > deadline and _deleted(letter):
                return Outcome.UNANSWERED
            time.sleep(POLL_SECONDS)
        return Outcome.HANDED_OVER

    def _collect(self) -> None:
        letters: list[list[str]] = []
        for file in [*self.folder.glob("*.json"), *self.folder.glob("*.partial")]:
            try:
                # Its sender was killed, or would have taken it back. A path can name a patient.
                if time.time() - file.stat().st_mtime > 2 * PATIENCE_SECONDS:
                    file.unlink()
                elif file.match(f"{self._seat}.*.json"):
                    content = file.read_bytes()
                    file.unlink()
                    letters.append(json.loads(content))
            except (FileNotFoundError, ValueError):
                continue
            except OSError:  # On Windows, a virus scanner may have it open.
                self._gathering.request()
        if letters:
            self.received.emit([Path(name) for letter in sorted(letters) for name in letter])


def _deleted(file: Path) -> bool:
    with suppress(OSError):
        file.unlink()
        return True
    return False


def _seat() -> str:
    """A patient's files must not open on another screen, where a workspace is shared or a user has two sessions."""
    screen = (os.environ.get(name, "") for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    return hashlib.sha256(ascii([QSysInfo.machineHostName(), str(Path.home()), *screen]).encode()).hexdigest()[:12]


def _let_other_window_rise() -> None:
    """Windows lets only the program that the user has just started give away the foreground."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(-1)
