"""The `readroom` program: the engine's command line, given a way to open the window."""

import sys
from pathlib import Path

from readroom.cli.main import main as run_command
from readroom.job import Job


def _open_window(paths: list[Path], packs: dict[Job, Path], device: str, encoding: str | None) -> int:
    from readroom_desktop.application import run  # Commands that need no window need no Qt.

    return run(paths, packs, device, encoding)


def main() -> int:
    return run_command(None, _open_window)


if __name__ == "__main__":
    sys.exit(main())
