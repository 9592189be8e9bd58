"""Bringing inputs into a workspace, once each."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from readroom.document import Document, as_record
from readroom.formats.mixed import read_mixed
from readroom.formats.source import following, import_notes
from readroom.intake.details import by_patient, with_header_details
from readroom.intake.faults import about
from readroom.intake.files import read_inputs
from readroom.intake.hl7_results import CANCELLED
from readroom.intake.inputs import Failure, Input
from readroom.intake.kinds import is_workspace_file
from readroom.job import Job, Progress, no_progress
from readroom.label_scheme import LabelScheme
from readroom.saving import reachable
from readroom.study import Study
from readroom.workspace.arrivals import REJECTION_NOTE, FailureArrivals, StudyArrivals, TextArrivals
from readroom.workspace.codec import decode, encode
from readroom.workspace.database import insert
from readroom.workspace.errors import DamagedItem
from readroom.workspace.repository import Repository
from readroom.workspace.worklist import select_rows
from readroom.workstation import suggest_job

INPUTS_PER_TRANSACTION = 200


@dataclass(frozen=True)
class Request:
    """What to import. `columns` is as `read_inputs` takes it."""

    paths: tuple[Path, ...]
    encoding: str | None = None
    columns: dict[str, str | list[str]] | None = None
    annotations: bool = True
    """Whether annotated files bring their annotations. If not, the model makes its own."""


@dataclass
class Imported:
    """What an import came to."""

    keys: list[int] = field(default_factory=list)
    """Each input's item, in order."""
    new: int = 0
    failed: set[int] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)
    """Sentences for the user, such as on what was corrected or kept apart."""
    missing: list[Failure] = field(default_factory=list)
    """The paths that led to no file. They are not stored."""

    @property
    def known(self) -> int:
        return sum(key not in self.failed for key in self.keys) - self.new


class Importer:
    """An import adds items, corrects details and finds moved files. It never changes what was signed."""

    def __init__(self, repository: Repository) -> None:
        self._repository, self._database = repository, repository.database

    def begin(self, request: Request) -> int:
        """Note the import, so that it is `unfinished` until `finish` or `abandon` ends it."""
        paths = dict.fromkeys(path.absolute() for path in request.paths)
        request = replace(request, paths=tuple(path for path in paths if paths.keys().isdisjoint(path.parents)))
        with self._database.writing() as db:
            return insert(db, "imports", {"content": encode(request)})

    def unfinished(self) -> dict[int, Request]:
        """Return the imports that have begun and not ended, by what `begin` returned."""
        asked = f"SELECT key, content FROM imports WHERE {self._database.checksums.holds('imports')} ORDER BY key"
        with self._database.reading() as db:
            return {key: decode(content, Request) for key, content in db.execute(asked)}

    def finish(self, begun: int, progress: Progress = no_progress) -> Imported:
        """Read the files of an import that has begun, and add what they hold."""
        if (request := self.unfinished().get(begun)) is None:
            return Imported()
        own = [path for path in request.paths if is_workspace_file(path)]  # Intake refuses these without opening them.
        paths, notices = [path for path in request.paths if path not in own], list[str]()

        def reading(done: float) -> None:
            progress(done / 2)

        inputs = read_mixed(paths, request.encoding, reading, request.columns, notices.append, request.annotations)
        inputs += read_inputs(own)
        nowhere = {form for path in paths if not os.path.isfile(far := reachable(path)) for form in (path, far)}
        missing = [one for one in inputs if isinstance(one, Failure) and one.path in nowhere]
        inputs = [one for one in inputs if not (isinstance(one, Failure) and one.path in nowhere)]
        # `add` gives these under the patient's name.
        of_studies = {about(one.id, notice) for one in inputs if isinstance(one, Study) for notice in one.notices}
        notices = [notice for notice in notices if notice not in of_studies]
        for text in (one for one in inputs if isinstance(one, Document)):
            notices += (about(text.id, note) for note in import_notes(text))
        imported = self.add(inputs, lambda done: progress((1 + done) / 2))
        self.abandon(begun)
        return replace(imported, notices=imported.notices + notices, missing=missing)

    def paste(self, text: Document) -> Imported:
        """Add a text that came from no file, with the details in its header."""
        notices, parts = list[str](), by_patient(text.text)
        texts = with_header_details([replace(text, text=part) for part in parts], notices.append)
        imported = self.add(texts)
        return replace(imported, notices=imported.notices + notices)

    def abandon(self, begun: int) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM imports WHERE key = ?", [begun])

    def add(self, inputs: Sequence[Input], progress: Progress = no_progress) -> Imported:
        """Add inputs that have been read. A text keeps any annotations that it has; one without waits for its model."""
        imported, repository = Imported(), self._repository
        if scheme := self.label_scheme():
            inputs = [
                following(one, scheme) if isinstance(one, Document) and suggest_job(one) == Job.ANNOTATE else one
                for one in inputs
            ]
        studies, failures = StudyArrivals(repository, imported.notices), FailureArrivals(repository, imported.notices)
        texts = TextArrivals(repository, imported.notices, [one for one in inputs if isinstance(one, Document)])

        def failed(failure: Failure) -> int:
            imported.failed.add(key := failures.take(failure))
            if failure.code == CANCELLED:
                texts.take_cancellation(failure, key)
            return key

        for start in range(0, len(inputs), INPUTS_PER_TRANSACTION):
            progress(start / len(inputs))
            # Files are read before the transaction, so that a slow disc keeps no one's typing waiting.
            part = [studies.prepare(one) for one in inputs[start : start + INPUTS_PER_TRANSACTION]]
            with self._database.writing():
                for source in part:
                    if isinstance(source, Failure):
                        is_note, is_new = source.code == REJECTION_NOTE, False
                        key = studies.take_rejection(source, failed) if is_note else failed(source)
                    else:
                        key, is_new = studies.take(source) if isinstance(source, Study) else texts.take(source)
                    imported.keys.append(key)
                    imported.new += is_new
        failures.forget_mended(inputs, imported.failed)
        return imported

    def label_scheme(self) -> LabelScheme | None:
        """Return the user's scheme that arriving Japanese texts follow, unless they bring their own."""
        return as_record(tables, LabelScheme) if (tables := self._database.setting("label_scheme")) else None

    def set_label_scheme(self, scheme: LabelScheme | None) -> None:
        """Choose that scheme. Texts that the model has not read yet take it too, and the others keep theirs."""
        before, own = self.label_scheme(), scheme if scheme and not isinstance(scheme.reference, str) else None
        with self._database.writing() as db:
            self._database.set_setting("label_scheme", msgspec.to_builtins(own))
            for row in select_rows(db, "job = ? AND revision IS NULL", Job.ANNOTATE):
                with suppress(DamagedItem):
                    text = self._repository.source(row.key)
                    if isinstance(text, Document) and (own or text.own_scheme == before):
                        self._repository.put_source(row.key, replace(text, scheme=own or ""))

    def mark_upgraded(self) -> None:
        """Give the items of a workspace that has just been upgraded the marks that today's imports look for."""
        TextArrivals(self._repository, [], []).mark_stored()
