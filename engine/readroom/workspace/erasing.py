"""Deleting so that no trace stays in the workspace, or in any file that Readroom made beside it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from glob import escape
from pathlib import Path
from sqlite3 import Connection

from readroom.document import Document
from readroom.errors import Message
from readroom.intake.inputs import Input
from readroom.saving import clear_partial_files
from readroom.study import Study
from readroom.workspace.checksums import Checksums
from readroom.workspace.codec import decode
from readroom.workspace.database import IN_KEYS, Database, connect, key_list, select
from readroom.workspace.errors import UNREADABLE_RECORD, DamagedItem, WorkspaceError, explaining, in_use
from readroom.workspace.files import kept_copies, stored_version
from readroom.workspace.origins import holds_part_of
from readroom.workspace.records import Row
from readroom.workspace.repository import SOURCE_TYPES, Repository
from readroom.workspace.worklist import is_same_person

UNFINISHED = "unfinished_"
"""With an item's key, the name of the setting that holds what was typed for it and not entered."""
_OWED = "scrub_owed"
_MOST_NAMED = 10


@dataclass(frozen=True)
class Deletion:
    """What an erasure came to."""

    count: int
    unreadable_copies: list[Path]
    """Copies of the workspace beside it that cannot be opened, and so may still hold what was erased."""


def left_behind(rows: Sequence[Row]) -> list[Message]:
    """Return a warning on items that have no patient ID, and that `Workspace.may_be_theirs` has found."""
    warning = Message(
        "These have no patient ID and will stay, but may be this patient's too ({count:,}): {names}. "
        "Remove any that are.",
        count=len(rows),
        names=", ".join([f"{row.title} ({row.key})" for row in rows[:_MOST_NAMED]] + ["…"] * (len(rows) > _MOST_NAMED)),
    )
    return [warning] if rows else []


def erase(repository: Repository, rows: Sequence[Row], whole_patient: bool, scrubs: bool) -> Deletion:
    """Erase items everywhere. The log keeps their number, and nothing else of them."""
    database, unreadable = repository.database, []
    if not rows:
        return Deletion(0, [])
    with database.alone():
        clear_leftovers(database.path)
        for copy in kept_copies(database.path):  # First, so that an erasure that is killed can be repeated.
            try:
                _erase_from_copy(repository, copy, rows, whole_patient)
            except WorkspaceError:
                unreadable.append(copy)
    with database.writing() as db:
        count = _delete(db, [row.key for row in rows], whole_patient)
        database.log(None, "deleted patient" if whole_patient else "removed", f"{count} items")
        database.set_setting(_OWED, True)
    if scrubs:
        finish_erasing(database)
    return Deletion(count, unreadable)


def finish_erasing(database: Database) -> None:
    """Clear the traces of what was erased, which rewrites the whole file."""
    try:
        scrub_if_owed(database)
    except WorkspaceError as error:
        owed = Message("The items are deleted, and their traces will be cleared from the file at the next start.")
        raise WorkspaceError(Message.joined([error.message, owed]), code=error.code) from None


def scrub_if_owed(database: Database) -> None:
    """Finish an erasure, including one that was interrupted."""
    if database.setting(_OWED):
        with database.alone() as db:
            _scrub(db, database.path)
        database.set_setting(_OWED, False)


def clear_leftovers(path: Path) -> None:
    """Delete the unfinished files of any backup, restore or export that was killed."""
    clear_partial_files()
    with explaining(path):
        for partial in path.parent.glob(f"{escape(path.name)}.*.partial*"):  # As 0.2.0 named them.
            partial.unlink()


def _delete(db: Connection, keys: Sequence[int], whole_patient: bool) -> int:
    """This SQL suits every version, since a copy beside the workspace is never upgraded."""
    if whole_patient:
        db.execute("DELETE FROM imports")  # Resuming one could bring the patient back.
    db.execute("DELETE FROM settings WHERE name GLOB 'recent_*'")  # A folder can be named after its patient.
    db.executemany("DELETE FROM settings WHERE name = ?", [(f"{UNFINISHED}{key}",) for key in keys])
    db.execute(f"DELETE FROM search WHERE rowid {IN_KEYS}", [key_list(keys)])
    return db.execute(f"DELETE FROM items WHERE key {IN_KEYS}", [key_list(keys)]).rowcount


def _scrub(db: Connection, path: Path) -> None:
    """Deleted words linger in the search index, in the slack of pages, and in the write-ahead log."""
    db.execute("INSERT INTO search (search) VALUES ('optimize')")
    db.execute("VACUUM")
    is_blocked, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_blocked:
        raise in_use(path)


def _erase_from_copy(repository: Repository, copy: Path, rows: Sequence[Row], whole_patient: bool) -> None:
    if not (version := stored_version(copy)):
        return
    with explaining(copy), closing(connect(copy)) as db:
        if version > 1:
            Checksums(db).keep(db)
        keys = _counterparts(repository, db, rows) + (_items_of_patient(db, rows) if whole_patient else [])
        db.execute("BEGIN IMMEDIATE")
        with db:
            _delete(db, keys, whole_patient)
        _scrub(db, copy)


def _counterparts(repository: Repository, copy: Connection, rows: Sequence[Row]) -> list[int]:
    """Find these items in a copy. There they can have other keys, or not yet be joined."""
    erased: dict[str, list[Input]] = defaultdict(list)
    for row in rows:
        with suppress(DamagedItem):
            source = repository.source(row.key)
            for clue in _clues(source):
                erased[clue].append(source)
    same = {(row.key, row.added, row.id) for row in rows}
    found = []
    # A text can be another's counterpart only under its name or its patient, so most need not be decoded.
    names = {name for row in rows for name in (row.id.rpartition("/")[2], row.patient_id, row.patient_name) if name}
    stored = "SELECT key, added, id, patient_id, patient_name, kind, content FROM items JOIN sources ON item = key"
    for key, added, id, patient_id, patient_name, kind, content in copy.execute(stored):
        if kind == "text" and names.isdisjoint((id.rpartition("/")[2], patient_id, patient_name)):
            continue
        if (key, added, id) in same:
            found.append(key)
            continue
        with suppress(*UNREADABLE_RECORD, KeyError):
            theirs = decode(content, SOURCE_TYPES[kind])
            if any(holds_part_of(theirs, one) for clue in _clues(theirs) for one in erased.get(clue, ())):
                found.append(key)
    return found


def _clues(source: Input) -> list[str]:
    """Return what two inputs must share before it is worth comparing them."""
    if isinstance(source, Study):
        return [clue for film in source.films for clue in (film.instance_uid, film.digest, str(film.path)) if clue]
    return [source.text if isinstance(source, Document) else source.id]


def _items_of_patient(copy: Connection, rows: Sequence[Row]) -> list[int]:
    # An item with only an ID would match everyone who has that ID.
    named = [row for row in rows if row.patient_name or row.birth_date] or rows
    found = []
    for row in {(row.patient_id, row.patient_name, row.birth_date): row for row in named}.values():
        for other in select(copy, "SELECT * FROM items WHERE patient_id = ?", row.patient_id):
            person = {name: other.get(name, "") for name in ("issuer", "patient_name", "birth_date")}
            if is_same_person(row, replace(row, key=0, **person)):
                found.append(other["key"])
    return found
