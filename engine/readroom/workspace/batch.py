"""Running the models over whatever is due. What is due is stored, so an interrupted batch simply goes on."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from readroom.chest.checklist import Checklist
from readroom.chest.draft import Draft
from readroom.chest.observations import NO_FINDING
from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.editing.rerun import keep_persons_work
from readroom.errors import DeviceError, InputError, PackError, explain
from readroom.job import Job, Progress, no_progress
from readroom.study import Study
from readroom.workspace.records import Due, Item, Status, Work
from readroom.workspace.sameness import has_same_annotations, is_same_draft
from readroom.workspace.shelf import Shelf
from readroom.workspace.worklist import IN_KEYS, key_list, select_rows
from readroom.workstation import Readroom

TEXTS_PER_STEP = 16
CHARACTERS_PER_STEP = 12_000


@dataclass(frozen=True)
class Result:
    """What the model made of an item. It has neither work nor error if only the rules were due."""

    of: Item
    machine: Work | None = None
    pack: str = ""
    error: str = ""

    def fits(self, item: Item) -> bool:
        """False if the item changed while the model ran."""
        return (item.key, item.row.job, item.source) == (self.of.key, self.of.row.job, self.of.source)

    def merged_into(self, item: Item) -> Work | None:
        """The item's work once it has taken this result. What a person did stays."""
        fresh, work = self.machine, item.work
        if isinstance(fresh, WorkingReport):
            if not isinstance(work, WorkingReport):
                return deepcopy(fresh)
            if work.choices != fresh.choices or not is_same_draft(work.draft, fresh.draft):
                work = deepcopy(work)
                work.take_draft(fresh.draft, fresh.choices)
            return work
        if fresh is None or fresh == item.machine or _is_gold(item):
            return work
        if item.machine and self.pack == item.row.pack and has_same_annotations(fresh, item.machine):
            return work
        if isinstance(work, Document) and work != item.machine:
            return keep_persons_work(item.machine, work, fresh)
        return fresh


def _is_gold(item: Item) -> bool:
    """A reviewer has accepted every annotation of this Japanese text, the model's included, and the lack of others."""
    return item.row.job == Job.ANNOTATE and item.review is not None


class Batch:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._store, self._history = shelf, shelf.store, shelf.history

    def left(self, jobs: Collection[Job] = tuple(Job), without: Collection[int] = ()) -> int:
        asked = f"SELECT job, count(*) FROM items WHERE due > 0 AND key NOT {IN_KEYS} GROUP BY due, job"
        with self._store.reading() as db:
            return sum(count for job, count in db.execute(asked, [key_list(without)]) if job in jobs)

    def again(self, keys: Iterable[int]) -> None:
        """Have the model read these again."""
        with self._store.writing() as db:
            db.execute(f"UPDATE items SET due = ? WHERE job > '' AND key {IN_KEYS}", [Due.MODEL, key_list(keys)])

    def next_step(self, jobs: Collection[Job] = tuple(Job), without: Collection[int] = ()) -> list[Item]:
        """One study, or a few texts of one job: little enough that other work need not wait long."""
        where = f"due > 0 AND due = ? AND job = ? AND key NOT {IN_KEYS} ORDER BY key LIMIT ?"
        step: list[Item] = []
        with self._store.reading() as db:
            for due, job in ((due, job) for due in (Due.MODEL, Due.RULES) for job in Job if job in jobs):
                size = 0
                for row in select_rows(
                    db, where, due, job, key_list(without), 1 if job == Job.DRAFT else TEXTS_PER_STEP
                ):
                    item = self._shelf.load(row.key)
                    size += len(item.source.text) if isinstance(item.source, Document) else 0
                    if step and size > CHARACTERS_PER_STEP:
                        break
                    step.append(item)
                if step:
                    break
        return step

    def keep(self, results: Iterable[Result]) -> list[Item]:
        kept = []
        with self._store.writing() as db:
            for result in results:
                is_due = select_rows(db, "key = ? AND due = ?", result.of.key, result.of.row.due)
                if is_due and result.fits(item := self._shelf.load(result.of.key)):
                    self._record(item, result)
                    kept.append(self._shelf.summarise(item.key, due=Due.NOTHING, error=result.error))
        return kept

    def run(self, readroom: Readroom, jobs: Collection[Job] = tuple(Job)) -> Iterator[Item]:
        """Yields each item once it is saved. A bad pack or device raises after the other jobs are done."""
        self._shelf.rules.refresh()
        working, faults = set(jobs), []
        while step := self.next_step(working):
            try:
                yield from self.keep(run_model(readroom, step))
            except (PackError, DeviceError) as fault:
                working -= {step[0].row.job}
                faults.append(fault)
        if faults:
            raise faults[0]

    def _record(self, item: Item, result: Result) -> None:
        row, merged = item.row, result.merged_into(item)
        if result.machine is None or merged is None or _is_gold(item):
            return
        if row.pack == result.pack and self._history.holds(row.revision, merged):
            self._store.log(row.key, "same result", result.pack)
            return
        base = self._history.append(row, Status.MACHINE, result.machine, result.pack, None)
        if merged.is_edited if isinstance(merged, WorkingReport) else merged != result.machine:
            self._history.append(row, Status.EDITED, merged, result.pack, base)


def run_model(
    readroom: Readroom,
    step: Sequence[Item],
    progress: Progress = no_progress,
    pixels: Sequence[NDArray[np.uint8]] | None = None,
) -> list[Result]:
    """It touches no workspace. A bad pack or device raises, since that is no fault of the items."""
    job = step[0].row.job
    if job is None or step[0].row.due == Due.RULES:
        return [Result(item) for item in step]
    readroom.device(job)
    pack = readroom.pack(job).id
    try:
        if isinstance(study := step[0].source, Study):
            return [Result(step[0], _drafted(readroom, study, step[0].work, pixels), pack)]
        texts = [replace(item.source, entities=(), relations=()) for item in step if isinstance(item.source, Document)]
        return [Result(*pair, pack) for pair in zip(step, readroom.extract(job, texts, progress), strict=True)]
    except Exception as error:
        progress(0)  # If the error was a cancellation, this raises it again.
        if len(step) == 1:
            return [Result(step[0], error=explain(error))]
        return [result for item in step for result in run_model(readroom, [item], progress)]


class OtherPack(InputError):
    """What one pack read from the films means nothing to another."""


def redrafted(readroom: Readroom, draft: Draft, choices: Mapping[str, str]) -> Draft:
    """`Readroom.redraft`, for a draft that may have been stored before the pack was changed."""
    if draft.reading.pack != readroom.pack(Job.DRAFT).id:
        raise OtherPack("Another model pack read this study. Run the model again before changing the checklist.")
    return readroom.redraft(draft, choices)


def _drafted(
    readroom: Readroom, study: Study, before: Work | None, pixels: Sequence[NDArray[np.uint8]] | None
) -> WorkingReport:
    draft = readroom.draft(study, {}, pixels)
    choices = _standing_choices(before, draft.reading.proposed) if isinstance(before, WorkingReport) else {}
    return replace(WorkingReport.of(readroom.redraft(draft, choices) if choices else draft), choices=choices)


def _standing_choices(report: WorkingReport, proposed: Checklist) -> dict[str, str]:
    """An all-clear or a denial that agreed with one reading must not silence what the next one finds."""

    def is_overtaken(name: str) -> bool:
        earlier = (report.draft.observations[name], report.draft.reading.proposed[name])
        return proposed[name].state.is_positive and not any(one.state.is_positive for one in earlier)

    return {name: choice for name, choice in report.choices.items() if name != NO_FINDING and not is_overtaken(name)}
