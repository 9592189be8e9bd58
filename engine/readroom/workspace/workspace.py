"""Everything that a user has opened and made, in one file."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from readroom.formats.writing import Export
from readroom.job import Job, Progress, no_progress
from readroom.workspace import backups
from readroom.workspace.batch import Batch
from readroom.workspace.erasing import erase, scrub_if_owed
from readroom.workspace.errors import WorkspaceError
from readroom.workspace.exports import Destination, export
from readroom.workspace.files import workspace_path
from readroom.workspace.history import History
from readroom.workspace.importer import Importer
from readroom.workspace.items import Items
from readroom.workspace.records import Item, Row
from readroom.workspace.rules import Rules
from readroom.workspace.shelf import Shelf
from readroom.workspace.store import Store
from readroom.workspace.worklist import Worklist
from readroom.workstation import Readroom


@dataclass(frozen=True)
class Deletion:
    count: int
    unreadable_copies: list[Path]
    """Workspaces set aside by a restore that cannot be opened, and so may still hold the patient."""


class Workspace:
    """Any thread may use it. Only one process can open it `exclusive`, as any that changes items should."""

    def __init__(self, path: Path | str | None = None, exclusive: bool = True) -> None:
        self.path = workspace_path(path)
        self._store = store = Store(self.path, exclusive)
        self.setting, self.set_setting, self.log = store.setting, store.set_setting, store.log
        self.history, self.rules, self.worklist = History(store), Rules(store), Worklist(store)
        self._shelf = shelf = Shelf(store, self.history, self.rules)
        self.items, self.batch = Items(shelf), Batch(shelf)
        self.importer = Importer(shelf, self.items)
        store.open()
        if exclusive:
            with suppress(WorkspaceError):  # It stays owed.
                scrub_if_owed(store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def readroom(self, device: str | None = None, packs: Mapping[Job, Path] | None = None) -> Readroom:
        """With the device and packs of the settings `device` and `packs`, unless others are given."""
        chosen = {Job(job): Path(folder) for job, folder in self.setting("packs", {}).items()}
        return Readroom(device or self.setting("device", "auto"), chosen | dict(packs or {}))

    def export(self, items: Iterable[Item], to: Destination, progress: Progress = no_progress) -> Export:
        """Raises `AlreadyExists`, and writes nothing, if a file is in the way."""
        keys, written = export(items, to, progress)
        # Exporting is how work is rescued from a workspace that cannot be written.
        with suppress(WorkspaceError), self._store.writing():
            for row in self.worklist.rows(keys):
                self.log(row.key, "exported", to.format)
        return written

    def remove(self, keys: Iterable[int]) -> int:
        return erase(self._shelf, keys, "removed")

    def delete_patient(self, rows: Sequence[Row]) -> Deletion:
        """Erase these items, as `worklist.same_patient` gives them, and the patient from any replaced workspace."""
        # An item with only an ID would match everyone who has that ID.
        named = [row for row in rows if row.patient_name or row.birth_date] or rows
        people = {(row.patient_id, row.patient_name, row.birth_date): row for row in named if row.patient_id}.values()
        unreadable = []
        backups.remove_partial_copies(self.path)
        for copy in backups.replaced_copies(self.path):
            try:
                with Workspace(copy) as replaced:
                    replaced._erase_patient([row for one in people for row in replaced.worklist.same_patient(one)])
            except WorkspaceError:
                unreadable.append(copy)
        return Deletion(self._erase_patient(rows), unreadable)

    def check(self) -> None:
        """Reads the whole file, and raises `WorkspaceError` if it is damaged."""
        with self._store.reading() as db:
            backups.check(db.conn, self.path)

    def back_up(self, destination: Path, overwrite: bool = False) -> None:
        backups.back_up(self._store, destination, overwrite)
        with suppress(WorkspaceError):  # A full disk is one reason to want a backup.
            self.log(None, "backed up")

    def restore(self, backup: Path) -> Path | None:
        """No other thread may use the workspace meanwhile. Returns where the replaced one was set aside."""
        self._store.close()
        try:
            aside = backups.restore(backup, self.path)
        finally:
            self._store.open()
        self.log(None, "restored backup")
        self.rules.refresh()
        return aside

    def _erase_patient(self, rows: Sequence[Row]) -> int:
        with self._store.writing() as db:
            db.execute("DELETE FROM imports")  # Resuming one could bring the patient back.
        return erase(self._shelf, [row.key for row in rows], "deleted patient")
