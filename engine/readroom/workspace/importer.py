"""Bringing inputs into a workspace, once each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from readroom.document import Document
from readroom.formats.mixed import read_mixed
from readroom.formats.reimport import is_export_of, with_relations_kept
from readroom.formats.source import import_notes
from readroom.intake.inputs import Failure, Input
from readroom.job import Progress, no_progress
from readroom.study import Film, Study, join_studies
from readroom.workspace.codec import decode, encode, storable
from readroom.workspace.items import Items
from readroom.workspace.origins import Origin, may_be_same, origins_of, relinked, same_pictures, with_absolute_paths
from readroom.workspace.records import Due, Item, Status
from readroom.workspace.shelf import Shelf, source_columns
from readroom.workspace.store import insert, now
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
    keys: list[int] = field(default_factory=list)
    """Each input's item, in order."""
    new: int = 0
    failed: set[int] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)

    @property
    def known(self) -> int:
        return sum(key not in self.failed for key in self.keys) - self.new


class Importer:
    def __init__(self, shelf: Shelf, items: Items) -> None:
        self._shelf, self._store, self._items = shelf, shelf.store, items

    def begin(self, request: Request) -> int:
        """Note the import, so that it is `unfinished` until `finish` or `abandon` ends it."""
        request = replace(request, paths=tuple(path.absolute() for path in request.paths))
        with self._store.writing() as db:
            return insert(db, "imports", {"content": encode(request)})

    def unfinished(self) -> dict[int, Request]:
        with self._store.reading() as db:
            return {key: decode(content, Request) for key, content in db.execute("SELECT * FROM imports ORDER BY key")}

    def finish(self, begun: int, progress: Progress = no_progress) -> Imported:
        if (request := self.unfinished().get(begun)) is None:
            return Imported()
        notices: list[str] = []

        def reading(done: float) -> None:
            progress(done / 2)

        inputs = read_mixed(
            request.paths, request.encoding, reading, request.columns, notices.append, request.annotations
        )
        notices += (f"{one.id}: {note}" for one in inputs if isinstance(one, Document) for note in import_notes(one))
        imported = self.add(inputs, lambda done: progress((1 + done) / 2))
        self.abandon(begun)
        return replace(imported, notices=imported.notices + notices)

    def abandon(self, begun: int) -> None:
        with self._store.writing() as db:
            db.execute("DELETE FROM imports WHERE key = ?", [begun])

    def add(self, inputs: Sequence[Input], progress: Progress = no_progress) -> Imported:
        """A text keeps any annotations that it has. One without is due for its model."""
        imported = Imported()
        for start in range(0, len(inputs), INPUTS_PER_TRANSACTION):
            progress(start / len(inputs))
            arrivals = [_arrival(source) for source in inputs[start : start + INPUTS_PER_TRANSACTION]]
            with self._store.writing():
                for source, origins in arrivals:
                    known = self._recognise(source, origins, imported.notices)
                    key = known or self._insert(source, origins)
                    imported.keys.append(key)
                    if isinstance(source, Failure):
                        imported.failed.add(key)
                    else:
                        imported.new += not known
                        self._forget_failures(source, imported.failed)
        return imported

    def _recognise(self, source: Input, origins: list[Origin], notices: list[str]) -> int | None:
        """The item that `source` already is, now brought up to date with it."""
        with self._store.writing() as db:
            for origin in origins:
                earlier = db.execute("SELECT rowid, item, id, films FROM origins WHERE digest = ?", [origin.digest])
                for place, key, id, films in earlier.fetchall():
                    if not replace(origin, id=storable(origin.id)).matches(id):
                        continue
                    item = self._shelf.load(key)
                    if isinstance(source, Document) and isinstance(item.source, Document):
                        if not may_be_same(item.source, source):
                            continue
                        self._update_text(item, item.source, source, notices)
                    elif isinstance(source, Study) and isinstance(item.source, Study):
                        if films:
                            study = relinked(item.source, decode(films, tuple[Film, ...]), source.films)
                            db.execute("UPDATE origins SET films = ? WHERE rowid = ?", [encode(source.films), place])
                        else:
                            study = replace(item.source, films=join_studies([item.source, source]).films)
                        self._update_study(item, item.source, study)
                    return item.key
        return None

    def _insert(self, source: Input, origins: list[Origin]) -> int:
        if isinstance(source, Failure):
            state = {"job": "", "status": Status.FAILED, "due": Due.NOTHING, "error": source.error}
        else:
            state = {"job": suggest_job(source), "status": Status.WAITING, "due": Due.MODEL}
        with self._store.writing() as db:
            key = insert(db, "items", source_columns(source) | state | dict.fromkeys(("added", "changed"), now()))
            for origin in origins:
                films = encode(origin.films) if origin.films else None
                insert(db, "origins", {"digest": origin.digest, "item": key, "id": origin.id, "films": films})
            self._shelf.put_source(key, source)
            self._shelf.index(key, source, None)
            self._store.log(key, "added")
            if isinstance(source, Document) and source.entities:
                self._take_annotations(key, source)
        return key

    def _update_text(self, item: Item, stored: Document, arrived: Document, notices: list[str]) -> None:
        """Annotations that are news become the current ones. The others stay in the history."""
        details = arrived.details | stored.details
        if arrived.entities and not any(is_export_of(arrived, one) for one in self._known_versions(item, stored)):
            if isinstance(item.work, Document):
                arrived = with_relations_kept(arrived, item.work)
                notices.append(f"{stored.id}: The file's annotations replaced the earlier ones, which are in History.")
            document = replace(arrived, id=stored.id, details=details)
            self._shelf.put_source(item.key, document)
            self._take_annotations(item.key, document)
        elif details != stored.details:
            self._shelf.put_source(item.key, replace(stored, details=details))
            self._shelf.summarise(item.key)

    def _known_versions(self, item: Item, stored: Document) -> Iterator[Document]:
        """The last import and whatever was made here, so that opening an old export undoes no later work."""
        history = self._shelf.history
        yield stored
        for revision in reversed(history.revisions(item.key)):
            if revision.kind != Status.IMPORTED and isinstance(work := history.work(revision.key), Document):
                yield work

    def _take_annotations(self, key: int, document: Document) -> None:
        self._shelf.history.append(self._shelf.row(key), Status.IMPORTED, document, "", None)
        self._shelf.summarise(key, due=Due.NOTHING, error="")

    def _update_study(self, item: Item, stored: Study, study: Study) -> None:
        if not same_pictures(stored, study):
            self._items.set_study(item.key, study)
        elif study != stored or item.row.error:
            self._shelf.put_source(item.key, study)
            self._shelf.summarise(item.key, error="", due=Due.MODEL if item.row.error else item.row.due)

    def _forget_failures(self, source: Input, of_this_import: set[int]) -> None:
        """A file that could not be read has now been. A table's rows have ids of the form `file:row`."""
        ids = [storable(source.id), storable(source.id.rpartition(":")[0])]
        with self._store.writing() as db:
            for (key,) in db.execute("SELECT key FROM items WHERE job = '' AND id IN (?, ?)", ids).fetchall():
                if key not in of_this_import:
                    self._shelf.delete([key])


def _arrival(source: Input) -> tuple[Input, list[Origin]]:
    try:
        source = with_absolute_paths(source) if isinstance(source, Study) else source
        return source, origins_of(source)
    except OSError as error:
        return _arrival(Failure(source.id, f"It cannot be read: {error.strerror}."))
