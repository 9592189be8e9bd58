"""The `readroom` program: the engine's command line, given a way to open the window."""

import os
import sys

from readroom.cli.main import Launch
from readroom.cli.main import main as run_command


def _open_window(launch: Launch) -> int:
    from readroom_desktop.application import run  # Commands that need no window need no Qt.

    return run(**vars(launch))


def main() -> int:
    # Windows gives a program with no console no streams, and libraries expect them.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8", errors="replace"))  # noqa: SIM115
    # PySide6 has no plugin for Fcitx, which also answers as IBus. Without this, Japanese cannot be typed.
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ.update(QT_IM_MODULE="ibus", IBUS_USE_PORTAL="1")
    return run_command(None, _open_window)


if __name__ == "__main__":
    from multiprocessing import freeze_support

    # In an installed build, a library's helper process starts this program again.
    freeze_support()
    sys.exit(main())
