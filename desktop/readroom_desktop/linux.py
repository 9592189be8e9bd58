"""What keeps the window small and quick on Linux. Elsewhere these do nothing."""

import ctypes
import os
import sys

_M_ARENA_MAX = -8
_BACKGROUND_NICENESS = 5


def share_one_heap() -> None:
    """Let every thread reuse the memory that another frees after a film."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def lower_priority() -> None:
    """Let the window have a core before this thread does, or any that it starts."""
    if sys.platform == "linux":
        os.nice(_BACKGROUND_NICENESS)
