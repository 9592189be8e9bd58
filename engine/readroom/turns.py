"""Lets the window finish a frame before background work goes on.

Threads share the interpreter. Each piece of text that Qt draws lets it go, and then waits for it again.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT_SECONDS = 0.1
_urgent = threading.RLock()


@contextmanager
def going_first() -> Iterator[None]:
    """Hold other threads at their next `give_way` until the block ends."""
    with _urgent:
        yield


def give_way() -> None:
    """Call it between the steps of long work. It returns at once unless another thread is `going_first`."""
    if _urgent.acquire(timeout=LONGEST_WAIT_SECONDS):
        _urgent.release()
