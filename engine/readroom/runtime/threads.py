"""Runs a network on the other cores while Python works on its earlier results."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

MOST_THREADS, MOST_AHEAD = 8, 24
SWITCH_SECONDS = 0.0002
"""How long a thread waits for the interpreter between two tasks. Python's own 5 ms is half a task."""

Task = TypeVar("Task")
Result = TypeVar("Result")


def in_threads(work: Callable[[Task], Result], tasks: Iterable[Task], threads: int) -> Generator[Result, None, None]:
    """Yield `work(task)` for each task, in order. The caller is one of the `threads`: it works rather than waits.

    The work should release the interpreter for most of its time, as a network does.
    """
    if threads == 1:
        yield from map(work, tasks)
        return
    pool, switch_seconds = ThreadPoolExecutor(min(threads, MOST_THREADS) - 1), sys.getswitchinterval()
    waiting, ahead = iter(tasks), deque[tuple[Task, Future[Result]]]()
    sys.setswitchinterval(min(switch_seconds, SWITCH_SECONDS))
    try:
        while True:
            ahead.extend((task, pool.submit(work, task)) for task in islice(waiting, MOST_AHEAD - len(ahead)))
            if not ahead:
                return
            for place, (task, future) in enumerate(list(ahead)):
                if ahead[0][1].done():
                    break
                if future.cancel():
                    ahead[place] = task, Future()
                    ahead[place][1].set_result(work(task))
            yield ahead.popleft()[1].result()
    finally:
        pool.shutdown(cancel_futures=True)
        sys.setswitchinterval(switch_seconds)
