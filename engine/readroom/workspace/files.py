"""A workspace's files on disk: where they are, who may read them, and who is using them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from readroom.workspace.errors import DAMAGED, WorkspaceError, explaining
from readroom.workspace.schema import APPLICATION_ID, VERSION

OWNER_ONLY = 0o700


def workspace_path(given: Path | str | None = None) -> Path:
    """The one given, or else `READROOM_WORKSPACE`, or else the one in the user's data folder."""
    from platformdirs import user_data_path

    chosen = given or os.environ.get("READROOM_WORKSPACE")
    return Path(chosen or user_data_path("Readroom", appauthor=False) / "workspace.readroom").expanduser().resolve()


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def make_private(path: Path) -> None:
    """Creates the file if need be. SQLite gives its own files beside a database the database's permissions."""
    if not path.exists():
        path.parent.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
        path.touch(0o600)
    for file in (path, beside(path, "-wal"), beside(path, "-shm")):
        with suppress(OSError):  # It is absent, or on a disk that has no permissions.
            file.chmod(file.stat().st_mode & OWNER_ONLY)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system releases SQLite's lock however the process ends, so none is ever stale."""
    lock = beside(path, "-lock")
    with explaining(path):
        make_private(lock)
        holder = sqlite3.connect(lock, timeout=0, check_same_thread=False)
    with closing(holder):
        with explaining(path):
            holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def connect_untouched(path: Path) -> closing[sqlite3.Connection]:
    """Reads without changing the file, or leaving any beside it."""
    mode = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    return closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True))


def stored_version(path: Path) -> int:
    """Zero if there is no workspace yet. Refuses any file that this release must not write to."""
    if path.is_dir():
        raise WorkspaceError(f"{path} is a folder. A workspace is a file.")
    if not path.exists():
        return 0
    with connect_untouched(path) as connection:
        (owner,), (version,), (tables,) = (
            connection.execute(question).fetchone()
            for question in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
        )
    if owner != APPLICATION_ID and (owner or version or tables):
        raise WorkspaceError(DAMAGED.format(path=path))
    if version > VERSION:
        raise WorkspaceError(f"{path} is from a newer release of Readroom, and was left untouched. Upgrade to open it.")
    return int(version)
