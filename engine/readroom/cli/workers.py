"""Shares a long batch among processes, since Python's own part of the work cannot share one."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from readroom.errors import ReadroomError
from readroom.job import Job
from readroom.runtime import devices
from readroom.workstation import Readroom

WORTH_SHARING_SECONDS = 4.0
"""Starting the other processes takes about a second."""
MOST_WORKERS = 8
"""Each holds its own copy of the model."""
WAITING_FOR_EACH = 3
MOST_HELD = 48
"""Results that wait in memory for an earlier one."""

Task = TypeVar("Task")
Result = TypeVar("Result")

_work: Callable[[Any], Any]


def results_in_order(
    readroom: Readroom, job: Job, work: Callable[[Readroom, Task], Result], tasks: Sequence[Task]
) -> Iterator[Result]:
    """Yield `work(readroom, task)` for each task. The work, the tasks and the results must suit `pickle`."""
    workers, times = min(devices.usable_cores(), MOST_WORKERS), list[float]()
    for done, task in enumerate(tasks):
        # The first task also loads what the rest find ready, so it says nothing of their pace.
        is_long = done > 1 and sum(times[1:]) / (done - 1) * (len(tasks) - done) >= WORTH_SHARING_SECONDS
        if is_long and workers > 1 and readroom.device(job) == devices.CPU:
            yield from _shared(readroom, work, tasks[done:], workers - 1)
            return
        start = time.perf_counter()
        result = work(readroom, task)
        times.append(time.perf_counter() - start)
        yield result


def _shared(
    readroom: Readroom, work: Callable[[Readroom, Task], Result], tasks: Sequence[Task], helpers: int
) -> Iterator[Result]:
    """This process takes a task itself whenever its helpers have enough, as they do while they start."""
    start = partial(_start_helper, partial(work, readroom.unloaded("cpu")))
    # A forked process would inherit ONNX Runtime's threads, stopped.
    pool = ProcessPoolExecutor(helpers, multiprocessing.get_context("spawn"), start)
    results, own = deque[Future[Result]](), readroom.unloaded("cpu")
    readroom.unload()
    try:
        with devices.one_core():
            for number, task in enumerate(tasks):
                wanted = min(helpers * WAITING_FOR_EACH, len(tasks) - number)
                if sum(not result.done() for result in results) < wanted:
                    results.append(pool.submit(_do, task))
                else:
                    results.append(Future())
                    results[-1].set_result(work(own, task))
                while results and (results[0].done() or len(results) > MOST_HELD):
                    yield results.popleft().result()
        yield from (result.result() for result in results)
    except BrokenProcessPool:
        raise ReadroomError(
            "The batch stopped, because one of its processes was ended. Memory may have run out.", code="unexpected"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_helper(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    with devices.one_core():
        return _work(task)
