"""The open SQLite file: a connection for each thread, transactions, settings and the log."""

import json
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from readroom.echo.staff import person_of
from readroom.intake.kinds import holding_open
from readroom.saving import partial_file
from readroom.study import names_nobody
from readroom.workspace.checksums import Checksums, check_records, check_search, check_structure, checksum
from readroom.workspace.errors import WorkspaceError, damaged, explaining, read_only
from readroom.workspace.files import (
    BEFORE_UPGRADE,
    FileLock,
    locked,
    make_private,
    new_kept_copy,
    stored_version,
    untouched,
)
from readroom.workspace.upgrades import VERSION, upgrade

PATIENCE_SECONDS = 20
IN_KEYS = "IN (SELECT value FROM json_each(?))"
# On macOS, only `fullfsync` makes a drive write out its own cache.
_PRAGMAS = """
PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 16000000;
"""


class Database:
    """A workspace's file. Any thread may use it, and readers never wait for the writer."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_read_only = self._is_open = False
        self._connections: dict[int, Connection] = {}
        self._in_memory: Connection | None = None
        self._checksums: Checksums | None = None
        self._writer = threading.RLock()
        self._joinable: dict[int, Connection] = {}
        self._using: dict[int, threading.RLock] = {}
        """Held by each thread while it uses its connection. Closing that meanwhile would crash the interpreter."""
        self._other_processes: AbstractContextManager[None] = nullcontext()
        self._held = ExitStack()

    @property
    def checksums(self) -> Checksums:
        assert self._checksums
        return self._checksums

    def open(self, exclusive: bool, after_upgrade: Callable[[], None]) -> None:
        """Open the file for writing, and create or upgrade it if need be. `after_upgrade` joins that transaction."""
        with self._opening() as held:
            if exclusive:
                stored_version(self.path)  # So that nothing is left beside a file that is refused.
                held.enter_context(locked(self.path))
            with nullcontext() if exclusive or stored_version(self.path) == VERSION else locked(self.path):
                version = stored_version(self.path)
                make_private(self.path)
                self._other_processes = held.enter_context(closing(FileLock(self.path, "-writing", PATIENCE_SECONDS)))
                held.callback(self._disconnect)
                if 0 < version < VERSION:
                    with copied(self._connection(), kept := new_kept_copy(self.path, BEFORE_UPGRADE)) as copy:
                        copy.replace(kept)
                self._connection().execute("PRAGMA journal_mode = WAL")
                self._prepare(version, after_upgrade)

    def open_read_only(self, after_upgrade: Callable[[], None] = lambda: None) -> None:
        """Open the file without changing it, or leaving any beside it. An older version is upgraded in memory."""
        with self._opening():
            if (version := stored_version(self.path)) < VERSION:
                self._in_memory = connect(":memory:")
                with closing(connect(untouched(self.path))) as file:
                    file.backup(self._in_memory)
            else:
                self.is_read_only = True
            self._prepare(version, after_upgrade)
            self.is_read_only = True

    def close(self) -> None:
        self._held.close()

    def reading(self) -> AbstractContextManager[Connection]:
        """See the workspace as it was at one moment, throughout the block."""
        return self._joined() or self._transaction("DEFERRED", self._writer if self._in_memory else nullcontext())

    def writing(self) -> AbstractContextManager[Connection]:
        """Save all of the block, or none of it. It must not begin inside `reading`."""
        return self._joined() or self._transaction("IMMEDIATE", self.alone())

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """Keep every other writer waiting, in this process and in others.

        Before 3.51.3, SQLite can lose a commit that meets another connection's checkpoint (the WAL-reset bug). Its own
        lock does not cover the checkpoint that follows a commit, and this one does.
        """
        if self.is_read_only:
            raise read_only(self.path)
        with self._writer, self.outside_transaction() as db, self._other_processes:
            yield db

    @contextmanager
    def outside_transaction(self) -> Iterator[Connection]:
        with self._using.setdefault(threading.get_ident(), threading.RLock()), explaining(self.path):
            yield self._connection()

    def check(self) -> None:
        """Read the whole file, and raise `WorkspaceError` if any of it is damaged."""
        with self.reading() as db:
            check_structure(db, self.path)
            check_records(db, self.path)
        if not self.is_read_only:
            with self.writing() as db:
                check_search(db, self.path)

    def setting(self, name: str, default: Any = None) -> Any:
        """Return a setting. One that is damaged counts as never set."""
        with self.reading() as db:
            asked = f"SELECT value FROM settings WHERE name = ? AND {self.checksums.holds('settings')}"
            found = db.execute(asked, [name]).fetchone()
        return json.loads(found[0]) if found else default

    def vital_setting(self, name: str) -> Any:
        """Return a setting for which no default may stand in, and raise `WorkspaceError` if it is damaged."""
        with self.reading() as db:
            value = self.setting(name, ...)
            if value is ... and db.execute("SELECT 1 FROM settings WHERE name = ?", [name]).fetchone():
                raise damaged(self.path)
        return None if value is ... else value

    def set_setting(self, name: str, value: object) -> None:
        """Keep any value that JSON can hold."""
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", [name, json.dumps(value)])

    def log(self, item: int | None, action: str, detail: str = "") -> None:
        """Add a line to the log. One with no item outlives every patient, so its `detail` must name none."""
        with self.writing() as db:
            insert(db, "log", {"item": item, "action": action, "detail": detail} | signature())

    @contextmanager
    def _opening(self) -> Iterator[ExitStack]:
        with explaining(self.path), ExitStack() as held:
            held.callback(self._disconnect)
            self._is_open, self.is_read_only = True, False
            yield held
            held.enter_context(holding_open(self.path))
            self._held = held.pop_all()

    def _prepare(self, version: int, after_upgrade: Callable[[], None]) -> None:
        with self.writing() if version < VERSION else self.reading() as db:
            if version < VERSION:
                upgrade(db, version)
            self._checksums = Checksums(db)
            self._checksums.keep(db)
            if version < VERSION:
                self._checksums.seal(db)
                after_upgrade()

    def _joined(self) -> AbstractContextManager[Connection] | None:
        """A transaction inside another joins it. A savepoint would make the search index write itself out each time."""
        db = self._joinable.get(threading.get_ident())
        return nullcontext(db) if db else None

    @contextmanager
    def _transaction(self, kind: str, lock: AbstractContextManager[object]) -> Iterator[Connection]:
        with lock, self.outside_transaction() as db:
            db.execute(f"BEGIN {kind}")
            self._joinable[threading.get_ident()] = db
            try:
                with db:
                    yield db
            finally:
                del self._joinable[threading.get_ident()]

    def _connection(self) -> Connection:
        if not self._is_open:
            raise WorkspaceError("{path} is not open.", code="not_open", path=self.path)
        if self._in_memory:
            return self._in_memory
        thread = threading.get_ident()
        if thread not in self._connections:
            db = connect(untouched(self.path) if self.is_read_only else self.path)
            if self._checksums:
                self._checksums.keep(db)
            self._connections[thread] = db
        return self._connections[thread]

    def _disconnect(self) -> None:
        self._is_open = False
        for using in list(self._using.values()):
            with using:
                pass
        for db in filter(None, (*self._connections.values(), self._in_memory)):
            db.close()
        self._connections, self._in_memory, self._checksums = {}, None, None


def connect(place: Path | str) -> Connection:
    """Connect to a file, or to a URI given as a string, with the settings that keep work safe."""
    db = sqlite3.connect(
        place, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=isinstance(place, str)
    )
    db.text_factory = lambda text: text.decode(errors="replace")  # One damaged row must not hide the others.
    db.create_function("checksum", -1, checksum, deterministic=True)
    db.create_function("person_of", 1, person_of, deterministic=True)
    db.create_function("names_nobody", 3, names_nobody, deterministic=True)
    try:
        db.executescript(_PRAGMAS)
    except Exception:
        db.close()
        raise
    return db


@contextmanager
def copied(db: Connection, destination: Path) -> Iterator[Path]:
    """Make a finished copy of the database beside `destination`, for the block to rename."""
    with explaining(destination), partial_file(destination) as partial:
        make_private(partial)
        db.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(partial)])
        # A commit makes SQLite flush the whole file, in the way that each system needs.
        with closing(connect(partial)) as copy:
            copy.execute(f"PRAGMA user_version = {copy.execute('PRAGMA user_version').fetchone()[0]}")
        yield partial


def select(db: Connection, sql: str, *values: object) -> list[dict[str, Any]]:
    """Return a query's rows, keyed by column."""
    cursor = db.execute(sql, values)
    names = [name for name, *_ in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def insert(db: Connection, table: str, values: Mapping[str, object]) -> int:
    marks = ", ".join("?" * len(values))
    return db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", _bound(values)).lastrowid or 0


def update(db: Connection, table: str, key: int, values: Mapping[str, object]) -> None:
    db.execute(
        f"UPDATE {table} SET {', '.join(f'{name} = ?' for name in values)} WHERE key = ?", [*_bound(values), key]
    )


def key_list(keys: Iterable[int]) -> str:
    """Return the value for `IN_KEYS`."""
    return json.dumps([int(key) for key in keys])


def storable(text: str) -> str:
    """Make text fit for a column, which holds only valid Unicode."""
    return text.encode(errors="replace").decode()


def _bound(values: Mapping[str, object]) -> list[object]:
    return [storable(value) if isinstance(value, str) else value for value in values.values()]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def signature() -> dict[str, str]:
    return {"time": now(), "account": account()}


@cache
def account() -> str:
    """Name the user's account. The system is asked where it can say, since anyone can set `USER`."""
    if os.name == "nt":
        return os.getlogin()
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # A container's user may have no name.
        return str(os.getuid())
