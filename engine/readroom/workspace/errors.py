"""What can go wrong with a workspace's file, in the user's words."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from readroom.errors import ReadroomError

FULL = "The disk that holds {path} is full. Free some space, then try again."
READ_ONLY = "{path} cannot be written: it or its folder is read-only, or belongs to another user."
DAMAGED = "{path} is damaged, or is not a Readroom workspace. Restore a backup."
IN_USE = "{path} is in use by another copy of Readroom. Switch to that copy, or close it first."
_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: "{path} cannot be read or written. Its disk may be full or disconnected.",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: IN_USE,
}
_SYSTEM_CAUSES = {errno.ENOSPC: FULL, errno.EACCES: READ_ONLY, errno.EROFS: READ_ONLY}


class WorkspaceError(ReadroomError):
    """The workspace cannot be read or written. What was saved before is intact."""


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise WorkspaceError(cause.format(path=path)) from None
        raise
    except (zlib.error, msgspec.ValidationError):
        raise WorkspaceError(DAMAGED.format(path=path)) from None
    except OSError as error:
        cause = _SYSTEM_CAUSES.get(error.errno or 0, "{path} cannot be used: {reason}.")
        raise WorkspaceError(cause.format(path=path, reason=error.strerror)) from None
