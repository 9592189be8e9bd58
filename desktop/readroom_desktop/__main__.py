"""The `readroom` program: the engine's command line, given a way to open the window."""

import atexit
import gc
import os
import sys

from readroom.cli.main import Launch
from readroom.cli.main import main as run_command

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_SWITCH_SECONDS = 0.0005


def _open_window(launch: Launch) -> int:
    from readroom_desktop.linux import share_one_heap

    share_one_heap()
    from readroom_desktop.application import run  # Commands that need no window need no Qt.

    return run(**vars(launch))


def _lacks_console() -> bool:
    """On macOS one program serves both Finder and the terminal."""
    return sys.stderr is None or (sys.platform == "darwin" and hasattr(sys, "frozen") and not sys.stderr.isatty())


def main() -> int:
    is_unheard = _lacks_console() and sys.argv[1:2] in ([], ["open"])
    # Windows gives a program with no console no streams, and libraries expect them.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8", errors="replace"))  # noqa: SIM115
    # PySide6 has no plugin for Fcitx, which also answers as IBus. Without this, Japanese cannot be typed.
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ.update(QT_IM_MODULE="ibus", IBUS_USE_PORTAL="1")
    # NumPy's threads would spin while they wait for work, and hold a core through much of the start.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # Python would spend a tenth of a short command looking for garbage, or collecting what the system is about to free.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # A model loads beside the reading of its inputs, and would wait 5 ms for the interpreter at each of its steps.
    sys.setswitchinterval(_SWITCH_SECONDS)
    if is_unheard:
        from readroom_desktop.no_console import showing_failure

        return showing_failure(lambda tell: run_command(None, _open_window, tell))
    return run_command(None, _open_window)


if __name__ == "__main__":
    from multiprocessing import freeze_support

    # In an installed build, a library's helper process starts this program again.
    freeze_support()
    sys.exit(main())
