"""What is open, and the background work that brings the current entry up to date."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal

from readroom import api
from readroom.api import Document, Draft, Failure, Input, Job, Progress, Study
from readroom_desktop.entry import Entry
from readroom_desktop.worker import Task, Worker

Result = TypeVar("Result")


class Workbench(QObject):
    """A task belongs to the entry that started it, so a late result never lands on another patient."""

    listed = Signal()
    """The entries have changed."""
    changed = Signal()
    """The current entry, or something in it, has changed."""
    device_known = Signal(str)
    complained = Signal(str)

    def __init__(self, readroom: api.Readroom, encoding: str | None = None) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.current: Entry | None = None
        self.pixels: list[NDArray[np.uint8]] = []
        """The current study's films. Only one study's are held, since each can be tens of megabytes."""
        self.worker = Worker()
        self._readroom, self._encoding = readroom, encoding
        self._task: Task | None = None
        self._pasted = 0

    @property
    def is_working(self) -> bool:
        return self._task is not None

    def open(self, paths: Sequence[Path], then: Callable[[list[Entry]], None] | None = None) -> None:
        """Shows the first of the files, unless `then` says what to do with them."""

        def opened(inputs: list[Input]) -> None:
            entries = self._add(inputs)
            if then:
                then(entries)
            else:
                self.select(next((entry for entry in entries if entry.job), entries[0]))

        self.worker.start(
            Task(
                "Opening",
                lambda progress: api.read_inputs(paths, self._encoding, progress),
                opened,
                self.complained.emit,
            )
        )

    def paste(self, text: str) -> None:
        try:
            document = api.plain_document(f"Pasted text {self._pasted + 1}", text)
        except api.InputError as error:
            self.complained.emit(str(error))
        else:
            self._pasted += 1
            self.select(self._add([document])[0])

    def select(self, entry: Entry | None) -> None:
        if entry is not self.current:
            self.current, self.pixels = entry, []
            self.refresh()

    def close(self, entries: Sequence[Entry]) -> None:
        place = min(map(self.entries.index, entries))
        self.entries = [entry for entry in self.entries if entry not in entries]
        for entry in self.entries:
            if entry.reference in entries:
                entry.reference = entry.comparison = None
        self.listed.emit()
        if self.current in entries:
            self.select(self.entries[min(place, len(self.entries) - 1)] if self.entries else None)

    def join(self, entries: Sequence[Entry]) -> None:
        """The first entry takes the others' films and keeps its own edits, but only if every film can be read."""
        first, *others = entries
        study = api.join_studies([entry.source for entry in entries if isinstance(entry.source, Study)])

        def joined(pixels: list[NDArray[np.uint8]]) -> None:
            if all(entry in self.entries for entry in entries):
                first.source, first.read_indication = study, None
                self.current, self.pixels = first, pixels
                self.refresh()
                self.close(others)

        self.worker.start(Task("Reading images", lambda _: api.read_study_pixels(study), joined, self.complained.emit))

    def set_job(self, job: Job) -> None:
        self._edit(job=job, document=None, comparison=None, reference=None)

    def set_reference(self, reference: Entry | None) -> None:
        self._edit(reference=reference, comparison=None)

    def set_state(self, observation: str, state: str) -> None:
        if self.current:
            self._edit(pending_choices=self.current.pending_choices | {observation: state})

    def cancel(self) -> None:
        self.worker.cancel_all()
        if self.current and self._task:
            self._fail(self.current, "Cancelled.")

    def refresh(self) -> None:
        """Start whatever the current entry still lacks, in place of any work under way."""
        if self._task:
            self._task.cancelled, self._task = True, None
        if entry := self.current:
            entry.error = entry.source.error if isinstance(entry.source, Failure) else ""
            if isinstance(entry.source, Study):
                self._advance_study(entry, entry.source)
            elif isinstance(entry.source, Document):
                self._advance_text(entry, entry.source)
        self.changed.emit()

    def _add(self, inputs: list[Input]) -> list[Entry]:
        """What is already open is not opened twice, and a further film of an open DICOM study joins it."""
        known = {_key(entry.source): entry for entry in self.entries}
        entries = []
        for source in inputs:
            entry = known.get(_key(source))
            if entry is None:
                entry = known[_key(source)] = Entry(
                    source, None if isinstance(source, Failure) else api.suggest_job(source)
                )
                self.entries.append(entry)
            elif isinstance(source, Study) and isinstance(entry.source, Study):
                self._add_films(entry, entry.source, source)
            entries.append(entry)
        self.listed.emit()
        return entries

    def _add_films(self, entry: Entry, study: Study, opened: Study) -> None:
        """A film that is opened again replaces its earlier copy, which may have been on a CD that has gone."""
        films = tuple({film.instance_uid or film.path: film for film in study.films + opened.films}.values())
        if films != study.films:
            entry.source, entry.read_indication = replace(study, films=films), None
            if entry is self.current:
                self.pixels = []
                self.refresh()

    def _edit(self, **changes: Any) -> None:
        if self.current:
            vars(self.current).update(changes)
            self.refresh()

    def _advance_study(self, entry: Entry, study: Study) -> None:
        readroom, pixels, draft = self._readroom, self.pixels, entry.draft
        is_read = entry.read_indication == study.indication
        # An all-clear that was confirmed for one reading must not silence what the next one finds.
        choices = {name: state for name, state in entry.choices.items() if is_read or name != api.NO_FINDING}
        choices |= entry.pending_choices

        def drafted(new: Draft) -> None:
            entry.take_draft(new)
            entry.read_indication, entry.choices, entry.pending_choices = study.indication, choices, {}

        if draft and is_read and entry.pending_choices:
            self._start(entry, "Rewriting", lambda _: readroom.redraft(draft, choices), drafted)
        elif not pixels:
            self._start(
                entry, "Reading images", lambda _: api.read_study_pixels(study), pixels.extend, uses_model=False
            )
        elif not is_read:
            self._start(entry, "Drafting", lambda _: readroom.draft(study, choices, pixels), drafted)

    def _advance_text(self, entry: Entry, text: Document) -> None:
        readroom, job, document = self._readroom, entry.job or Job.AUDIT, entry.document
        reference = entry.reference.source if entry.reference else None
        if document is None:
            self._start(
                entry,
                "Reading text",
                lambda progress: readroom.extract(job, [text], progress)[0],
                partial(setattr, entry, "document"),
            )
        elif isinstance(reference, Document) and entry.comparison is None:
            audited = entry.reference.document if entry.reference and entry.reference.job == Job.AUDIT else None
            self._start(
                entry,
                "Comparing",
                lambda progress: api.compare_graphs(audited or readroom.audit(reference, progress), document),
                partial(setattr, entry, "comparison"),
            )

    def _start(
        self,
        entry: Entry,
        title: str,
        work: Callable[[Progress], Result],
        keep: Callable[[Result], None],
        uses_model: bool = True,
    ) -> None:
        job = entry.job

        def run(progress: Progress) -> Result:
            if not (uses_model and job):
                return work(progress)
            self.device_known.emit(self._readroom.device(job))
            result = work(progress)
            # Asked again, since a GPU that fails hands over to the CPU.
            self.device_known.emit(self._readroom.device(job))
            return result

        def succeed(result: Result) -> None:
            keep(result)
            self.refresh()

        self._task = self.worker.start(Task(title, run, succeed, partial(self._fail, entry)))

    def _fail(self, entry: Entry, cause: str) -> None:
        entry.error, entry.pending_choices, self._task = cause, {}, None
        self.changed.emit()


def _key(source: Input) -> object:
    if isinstance(source, Study):
        return source.identity if source.identity.study_uid else (source.id, source.films, source.identity)
    return source
