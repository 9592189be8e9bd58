"""A backup is a whole workspace in one file."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from glob import escape
from pathlib import Path

from readroom.errors import InputError
from readroom.saving import check_free
from readroom.workspace.errors import DAMAGED, WorkspaceError, explaining
from readroom.workspace.files import beside, connect_untouched, locked, make_private, stored_version
from readroom.workspace.store import Store

_SET_ASIDE = ".replaced-"


def back_up(store: Store, destination: Path, overwrite: bool = False) -> None:
    destination = destination.resolve()
    if destination in (beside(store.path, ending) for ending in ("", "-wal", "-shm", "-lock")):
        raise InputError("A backup cannot replace the workspace itself.")
    if not overwrite:
        check_free([destination])
    with store.reading() as db:
        check(db.conn, store.path)
    with store.outside_transaction() as db, _copy(db.conn, destination) as copy:
        copy.replace(destination)


def restore(backup: Path, path: Path) -> Path | None:
    """Put `backup` in place of the closed workspace at `path`, even a damaged one. Returns where that one now is."""
    backup = backup.resolve()
    with explaining(backup):
        if not backup.is_file() or not stored_version(backup):
            raise InputError(f"{backup} is not a Readroom backup.")
    with locked(path), explaining(backup), connect_untouched(backup) as source:
        check(source, backup)
        with _copy(source, path) as copy:
            aside = _set_aside(path) if path.exists() else None
            copy.replace(path)
    return aside


def replaced_copies(path: Path) -> list[Path]:
    """The workspaces that `restore` has set aside."""
    return sorted(path.parent.glob(f"{escape(path.stem)}{_SET_ASIDE}*.readroom"))


def remove_partial_copies(path: Path) -> None:
    """A restore that was killed leaves one."""
    with explaining(path):
        for partial in path.parent.glob(f"{escape(path.name)}.*.partial*"):
            partial.unlink()


def check(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise WorkspaceError(DAMAGED.format(path=path))


@contextmanager
def _copy(source: sqlite3.Connection, destination: Path) -> Iterator[Path]:
    """A finished copy beside `destination`, for the block to rename."""
    partial = beside(destination, f".{uuid.uuid4().hex[:8]}.partial")
    with explaining(destination):
        make_private(partial)
        try:
            source.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(partial)])
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            yield partial
        finally:
            partial.unlink(missing_ok=True)


def _set_aside(path: Path) -> Path:
    aside = path.with_name(f"{path.stem}{_SET_ASIDE}{datetime.now():%Y%m%d-%H%M%S-%f}.readroom")
    for ending in ("", "-wal", "-shm"):
        if beside(path, ending).exists():
            beside(path, ending).replace(beside(aside, ending))
    return aside
