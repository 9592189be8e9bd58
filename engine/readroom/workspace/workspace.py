"""Everything that a user has opened and made, in one file."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from readroom.document import Document
from readroom.echo.audit import set_aside_as
from readroom.errors import InputError
from readroom.formats.dictionary import DictionaryFile
from readroom.formats.writing import Export
from readroom.handoff.masking import masked
from readroom.handoff.privacy import Pseudonyms
from readroom.intake.details import CHEST
from readroom.intake.inputs import Failure
from readroom.job import Job, Progress, no_progress
from readroom.jobs.chest import is_withdrawn
from readroom.study import Study, is_placeholder
from readroom.workspace import backups
from readroom.workspace.batch import Batch
from readroom.workspace.checksums import drop_damaged
from readroom.workspace.database import Database
from readroom.workspace.erasing import UNFINISHED, clear_leftovers, erase, finish_erasing, scrub_if_owed
from readroom.workspace.erasing import Deletion as Deletion
from readroom.workspace.errors import DamagedItem, WorkspaceError
from readroom.workspace.exports import Destination, Exporter
from readroom.workspace.files import is_writable, stored_version, workspace_path
from readroom.workspace.guidelines import ChosenGuidelines
from readroom.workspace.history import History
from readroom.workspace.importer import Importer
from readroom.workspace.items import Items
from readroom.workspace.origins import Evidence, Origins, mark, words_mark
from readroom.workspace.outgoing import Outgoing
from readroom.workspace.quarter import cases_of
from readroom.workspace.records import Item, Row, Status
from readroom.workspace.repository import Repository
from readroom.workspace.worklist import Query, Worklist
from readroom.workstation import Readroom


class Workspace:
    """The studies and texts that a user has imported, with their results, edits, signatures and history.

    Any thread may use it. Only one process can open it `exclusive`, as any that changes items must. Without
    `exclusive` it can be read-only, or open elsewhere, but it has to exist.
    """

    def __init__(self, path: Path | str | None = None, exclusive: bool = True) -> None:
        self.path, self._exclusive = workspace_path(path), exclusive
        self._database = database = Database(self.path)
        self.setting, self.set_setting = database.setting, database.set_setting
        self.history, self.rules = History(database), ChosenGuidelines(database)
        self.worklist = Worklist(database, partial(cases_of, self))
        self._repository = repository = Repository(database, self.history, self.rules)
        self.items, self.batch, self.importer = Items(repository), Batch(repository), Importer(repository)
        self.outgoing = Outgoing(self, database)
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file, so that another process can open it. All that was done is saved already."""
        self._database.close()

    @property
    def pseudonyms(self) -> Pseudonyms:
        """What stands in for identifiers in this workspace's exports. They are the same in every export."""
        return Pseudonyms(bytes.fromhex(self._database.vital_setting("secret")))

    def readroom(self, device: str | None = None, packs: Mapping[Job, Path] | None = None) -> Readroom:
        """Return the models, with the setting `dictionary`, and `device` and `packs` unless others are given."""
        chosen = {Job(job): Path(folder) for job, folder in self.setting("packs", {}).items()}
        dictionary = DictionaryFile(Path(file)) if (file := self.setting("dictionary")) else None
        return Readroom(device or self.setting("device", "auto"), chosen | dict(packs or {}), dictionary)

    def log(self, item: int | None, action: str, detail: str = "") -> None:
        """Note something that was done, unless the workspace is read-only. With no item, `detail` names no patient."""
        if not self._database.is_read_only:
            self._database.log(item, action, detail)

    def unfinished(self, item: int | None) -> dict[str, Any]:
        """Return what was typed in forms and not entered, by form: for an item, or with None for none."""
        return dict(self.setting(f"{UNFINISHED}{item or ''}", {}))

    def keep_unfinished(self, item: int | None, forms: Mapping[str, object]) -> None:
        """Keep all that `unfinished` is to return. It is erased with its item."""
        with self._database.writing() as db:
            db.execute("DELETE FROM settings WHERE name = ?", [name := f"{UNFINISHED}{item or ''}"])
            if forms and (item is None or self.worklist.rows([item])):
                self.set_setting(name, forms)

    def export(self, items: Iterable[Item], to: Destination, progress: Progress = no_progress) -> Export:
        """Write the items to a folder. If a file is in the way, raise `AlreadyExists` and write nothing."""
        exporter = Exporter(to, self.pseudonyms)
        written = exporter.write(items, progress)
        self.note_export(exporter.marks, to.format)
        return written

    def note_export(self, marks: Mapping[int, Sequence[bytes]], format: str) -> None:
        """Log that these items have been exported, and let search find them by their pseudonyms."""
        pseudonyms, origins = self.pseudonyms, Origins(self._database)
        # Exporting is how work is rescued from a workspace that cannot be written.
        with suppress(WorkspaceError), self._database.writing():
            for row in self.worklist.rows(marks):
                self.log(row.key, "exported", format)
                origins.put(row.key, [mark(Evidence.ALIAS, pseudonyms.item(row.id, row.key)), *marks[row.key]])

    def latest_prior(self, row: Row) -> list[Item]:
        """Return the patient's latest earlier chest study and its report, which can be separate items of one date.

        A report that was corrected or cancelled does not count, nor does a study whose films were all withdrawn.
        """
        items: list[Item] = []
        for earlier in self.worklist.priors(row):
            if items and earlier.when[0] != items[0].row.when[0]:
                break
            source = (item := self.items.get(earlier.key)).source
            details = source.details if isinstance(source, Document) else {}
            is_report = details.get("subject") == CHEST and not set_aside_as(details)
            if is_report or (isinstance(source, Study) and not is_withdrawn(item)):
                items.append(item)
        return items

    def erase(self, keys: Iterable[int], scrubs: bool = True) -> Deletion:
        """Erase items, from the copies that restoring and upgrading have left too.

        Without `scrubs` it is quick, and their traces stay in the file until `finish_erasing` or the next start.
        """
        return erase(self._repository, self.worklist.rows(keys), False, scrubs)

    def may_be_theirs(self, rows: Sequence[Row]) -> list[Row]:
        """Return the items with no patient ID that may belong with these, which deleting their patient leaves.

        They mention the patient's ID or name, have the words of one of their Japanese texts, or are unreadable files
        that lie beside their films.
        """
        phrases = {phrase.replace('"', " ") for row in rows for phrase in (row.patient_id, row.patient_name)}
        searches = (Query(" ".join(f'"{part}"' for part in one.split())) for one in phrases if not is_placeholder(one))
        keys = {int(key) for search in searches for key in self.worklist.find(search)}
        sources = (self.items.get(row.key).source for row in rows if row.job == Job.ANNOTATE)
        words = {words_mark(form) for one in sources if isinstance(one, Document) for form in (one, masked(one))}
        keys |= {key for one in words for key in Origins(self._database).items(one)}
        studies = (self.items.get(row.key).source for row in rows if row.job == Job.DRAFT)
        folders = {film.path.parent for study in studies if isinstance(study, Study) for film in study.films}
        for key in self.worklist.find(Query(statuses=(Status.FAILED,))) if folders else ():
            if isinstance(source := self.items.get(key).source, Failure) and source.path:
                keys |= {int(key)} if source.path.parent in folders else set()
        others = self.worklist.rows(sorted(keys - {row.key for row in rows}))
        return [row for row in others if is_placeholder(row.patient_id)]

    def delete_patient(self, rows: Sequence[Row], scrubs: bool = True) -> Deletion:
        """Erase these items, as `worklist.same_patient` gives them, and all that any kept copy has of the patient."""
        return erase(self._repository, rows, True, scrubs)

    def finish_erasing(self) -> None:
        """Clear the traces of what was erased. Meanwhile others can read the workspace, and writers wait."""
        finish_erasing(self._database)

    def check(self) -> None:
        """Read the whole file, and raise `WorkspaceError` if it is damaged. The error names any damaged items."""
        self._database.check()

    def repair(self) -> int:
        """Drop the damaged records that hold nobody's work, build the search index again, and return their number.

        They are settings, lines of the log and what follows from the items. A damaged item stays as it is.
        """
        with self._database.writing() as db:
            dropped = drop_damaged(db)
            if not self.setting("secret"):
                self.set_setting("secret", secrets.token_hex(32))
            db.execute("DELETE FROM search_content")
            db.execute("INSERT INTO search (search) VALUES ('rebuild')")
            self._summarise(Query())
            self.log(None, "repaired", f"{dropped} records dropped")
        return dropped

    def back_up(self, destination: Path, overwrite: bool = False) -> None:
        """Copy the whole workspace to one file."""
        backups.back_up(self._database, destination, overwrite)
        with suppress(WorkspaceError):  # A full disk is one reason to want a backup.
            self.log(None, "backed up")

    def restore(self, backup: Path) -> Path | None:
        """Take a backup's place, and return where the replaced work was set aside. No other thread may be using it."""
        self.close()
        try:
            aside = backups.restore(backup, self.path)
        finally:
            self._open()
        self.log(None, "restored backup")
        self.rules.recover()
        self.rules.refresh()
        return aside

    def _open(self) -> None:
        if not (self._exclusive or stored_version(self.path)):
            raise no_workspace(self.path)
        if self._exclusive or is_writable(self.path):
            self._database.open(self._exclusive, self._after_upgrade)
        else:
            self._database.open_read_only(self._after_upgrade)
        with suppress(WorkspaceError):  # What cannot be done now stays owed.
            clear_leftovers(self.path)
            if self._exclusive:
                scrub_if_owed(self._database)

    def _after_upgrade(self) -> None:
        """Work out again what follows from the records. Audits follow later, as when the guidelines change."""
        self.importer.mark_upgraded()
        self._summarise(Query(job=Job.DRAFT))

    def _summarise(self, query: Query) -> None:
        for row in self.worklist.rows(self.worklist.find(query)):
            with suppress(DamagedItem):
                self._repository.summarise(row.key, changed=row.changed)


def no_workspace(path: Path) -> InputError:
    return InputError("There is no workspace at {path}.", code="not_found", path=path)
