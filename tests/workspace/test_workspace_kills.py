"""Kills a process at random moments while it types, imports and runs a batch. READROOM_KILLS sets how many times."""

import itertools
import multiprocessing
import os
import random
import threading
import time

import pytest

from readroom.api import Job, Query, Request, Workspace, read_inputs

KILLS = int(os.environ.get("READROOM_KILLS", 6))
DOCUMENTS = 250
KILLS_PER_WORKSPACE = 5


def _work(path, corpus, readroom, saved, begun):
    workspace = Workspace(path)

    def type_on():
        report = workspace.items.get(1).work
        for number in itertools.count(saved.value + 1):
            report.sections["findings"] = f"Word {number}."
            workspace.items.save(1, report)
            saved.value = number
            time.sleep(0.01)

    threading.Thread(target=type_on).start()
    if not workspace.importer.unfinished():
        workspace.importer.begin(Request((corpus,)))
    begun.value = True
    _catch_up(workspace, readroom)


def _catch_up(workspace, readroom):
    for begun in workspace.importer.unfinished():
        workspace.importer.finish(begun)
    list(workspace.batch.run(readroom))


@pytest.mark.skipif(os.name != "posix", reason="forks")
@pytest.mark.parametrize("first", range(0, KILLS, KILLS_PER_WORKSPACE))
def test_a_killed_process_loses_nothing_that_it_saved(workspace_file, write, picture, scripted, first):
    corpus = write("corpus.jsonl", [{"id": f"d{n}", "text": f"{n}番の肺に結節あり。" * 9} for n in range(DOCUMENTS)])
    with Workspace() as workspace:
        workspace.importer.add(read_inputs([picture("a.png")]))
        (item,) = workspace.batch.run(scripted())
        item.work.sections["findings"] = "Word 0."
        workspace.items.save(1, item.work)
    processes, moments = multiprocessing.get_context("fork"), random.Random(first)
    saved, begun = processes.RawValue("i"), processes.RawValue("b")
    for _ in range(min(KILLS_PER_WORKSPACE, KILLS - first)):
        child = processes.Process(target=_work, args=(workspace_file, corpus, scripted(), saved, begun))
        child.start()
        time.sleep(moments.uniform(0, 0.3))
        assert child.is_alive()
        child.kill(), child.join()
        with Workspace() as workspace:
            workspace.check()
            typed = workspace.items.get(1).work.sections["findings"]
            assert typed in (f"Word {saved.value}.", f"Word {saved.value + 1}.")
            assert workspace.worklist.find(Query(typed.join('""'))).tolist() == [1]
    with Workspace() as workspace:
        _catch_up(workspace, scripted())
        keys = workspace.worklist.find(Query("結節", Job.ANNOTATE)).tolist()
        assert len(keys) == DOCUMENTS or not begun.value
        assert all(len(workspace.history.revisions(key)) == 1 for key in keys)
