"""A backup is a whole workspace in one file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from readroom.errors import InputError, Message
from readroom.intake.kinds import Kind, kind_of
from readroom.saving import check_free, flush_folder
from readroom.workspace.checksums import check_search
from readroom.workspace.database import Database, connect, copied
from readroom.workspace.errors import WorkspaceError, explaining
from readroom.workspace.files import (
    REPLACED,
    beside,
    locked,
    new_kept_copy,
    stored_version,
    untouched,
)

_MOST_NAMED = 10
_SECRET = "SELECT value FROM settings WHERE name = 'secret'"
_LAST_KEY = "SELECT seq FROM sqlite_sequence WHERE name = 'items'"


def back_up(database: Database, destination: Path, overwrite: bool = False) -> None:
    """Copy a sound workspace. The copy takes its name only once it has been read back whole."""
    destination = destination.resolve()
    is_own = destination in (beside(database.path, ending) for ending in ("", "-wal", "-shm", "-lock", "-writing"))
    if is_own or beside(destination, "-wal").exists():
        raise InputError("A backup cannot replace a workspace that is in use, or one of its files.", code="wrong_input")
    if not overwrite:
        check_free([destination])
    if _is_an_input(destination):
        raise InputError("{path} is an image or a report, and was left as it is.", code="wrong_input", path=destination)
    database.check()
    with database.outside_transaction() as db:
        _check_replaceable(db, destination)
        with copied(db, destination) as copy:
            _read_back(copy, database.path)
            copy.replace(destination)
    flush_folder(destination.parent)


def restore(backup: Path, path: Path) -> Path | None:
    """Put `backup` in place of the closed workspace at `path`, even a damaged one. Return where that one now is."""
    backup = backup.resolve()
    _check_backup(backup)
    with locked(path), explaining(backup), closing(connect(untouched(backup))) as source, copied(source, path) as copy:
        # The keys of the replaced workspace's later items are never given out again.
        with closing(connect(copy)) as db:
            last = max(_ask(db, _LAST_KEY) or 0, _ask_file(path, _LAST_KEY) or 0)
            db.execute("DELETE FROM sqlite_sequence WHERE name = 'items'")
            db.execute("INSERT INTO sqlite_sequence VALUES ('items', ?)", [last])
        _read_back(copy, backup)
        aside = _set_aside(path) if path.exists() else None
        copy.replace(path)
    flush_folder(path.parent)
    return aside


def lost_signatures(replaced: Path, backup: Path) -> list[Message]:
    """Warn of what was signed after the backup was made, since its receivers may have it already."""
    backup = backup.resolve()
    if _ask_file(replaced, _SECRET) != _ask_file(backup, _SECRET):
        return []
    latest = _ask_file(backup, "SELECT max(key) FROM revisions") or 0
    asked = (
        "SELECT coalesce(nullif(patient_name, ''), id) FROM items WHERE key IN "
        "(SELECT item FROM revisions WHERE kind IN ('reviewed', 'amended') AND key > ?)"
    )
    names = []
    with suppress(sqlite3.Error), closing(connect(untouched(replaced))) as db:
        names = [name for (name,) in db.execute(asked, [latest])]
    warning = Message(
        "The backup lacks signatures that were made since ({count:,}): {names}. Those reports may already have been "
        "sent. After restoring, look them up in the replaced workspace before you sign any again.",
        count=len(names),
        names=", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED)),
    )
    return [warning] if names else []


def _check_backup(path: Path) -> None:
    if not path.exists():
        raise InputError("There is no backup at {path}.", code="not_found", path=path)
    try:
        if path.is_file() and stored_version(path):
            return _check(path)
    except WorkspaceError as error:
        if error.code != "damaged_workspace":
            raise
    raise InputError("{path} is not a sound Readroom backup.", code="damaged_file", path=path)


def _check(path: Path) -> None:
    with closing(Database(path)) as database:
        database.open_read_only()
        database.check()


def _read_back(copy: Path, original: Path) -> None:
    _check(copy)
    with explaining(original), closing(connect(copy)) as db:
        check_search(db, original)


def _is_an_input(path: Path) -> bool:
    """It may be a study's or a report's only copy."""
    with suppress(InputError):
        return kind_of(path) != Kind.TEXT or bool(path.suffix)
    return False


def _check_replaceable(db: sqlite3.Connection, destination: Path) -> None:
    """A mistyped path makes a new workspace, whose backup must not replace that of the real one."""
    is_another = _ask_file(destination, _SECRET) not in (None, _ask(db, _SECRET))
    if is_another or (_ask_file(destination, _LAST_KEY) and not _ask(db, _LAST_KEY)):
        raise InputError(
            "{path} is a backup of another workspace, and was left as it is. Choose another name.",
            code="other_workspace",
            path=destination,
        )


def _ask(db: sqlite3.Connection, question: str) -> int | None:
    return next((answer for (answer,) in db.execute(question)), None)


def _ask_file(path: Path, question: str) -> int | None:
    """A file that is missing, damaged or no workspace gives no answer."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(untouched(path))) as db:
        return _ask(db, question)
    return None


def _set_aside(path: Path) -> Path:
    aside = new_kept_copy(path, REPLACED)
    for ending in ("", "-wal", "-shm"):
        if beside(path, ending).exists():
            beside(path, ending).replace(beside(aside, ending))
    return aside
