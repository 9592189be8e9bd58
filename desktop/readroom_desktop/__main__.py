"""The `readroom` program: the engine's command line, given a way to open the window."""

import sys

from readroom.cli.main import Launch
from readroom.cli.main import main as run_command


def _open_window(launch: Launch) -> int:
    from readroom_desktop.application import run  # Commands that need no window need no Qt.

    return run(**vars(launch))


def main() -> int:
    return run_command(None, _open_window)


if __name__ == "__main__":
    sys.exit(main())
