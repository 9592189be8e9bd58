import sys
import threading
import time
from itertools import count

import pytest

from readroom import turns
from readroom.runtime.threads import MOST_AHEAD, in_threads


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_each_task_is_done_once_and_its_result_comes_in_order(threads):
    done = []

    def work(number):
        time.sleep(number % 3 / 1000)
        done.append((number, threading.get_ident()))
        return -number

    assert list(in_threads(work, range(60), threads)) == [-number for number in range(60)]
    assert sorted(number for number, _ in done) == list(range(60))
    assert min(threads, 2) <= len({thread for _, thread in done}) <= threads


def test_stopping_early_leaves_no_work_and_no_thread_behind():
    before, done = (set(threading.enumerate()), sys.getswitchinterval()), []
    results = in_threads(done.append, count(), 3)
    next(results)
    results.close()
    assert len(done) <= MOST_AHEAD and set(threading.enumerate()) <= before[0]
    assert sys.getswitchinterval() == pytest.approx(before[1], abs=2e-6)


def test_a_task_that_fails_raises_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(in_threads(lambda number: 1 / number, [3, 2, 1, 0, 1], 2))


def test_background_work_gives_way_until_the_frame_is_painted(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 60)
    steps = []
    background = threading.Thread(target=lambda: (turns.give_way(), steps.append("saved")))
    with turns.going_first():
        background.start()
        turns.give_way()
        time.sleep(0.02)
        steps.append("painted")
    background.join()
    assert steps == ["painted", "saved"]
