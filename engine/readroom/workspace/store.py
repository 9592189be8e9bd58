"""The open database: a connection for each thread, transactions, settings and the log."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from readroom.workspace.codec import storable
from readroom.workspace.errors import WorkspaceError, explaining
from readroom.workspace.files import locked, make_private, stored_version
from readroom.workspace.schema import APPLICATION_ID, STEPS, VERSION

if TYPE_CHECKING:
    from sqlite_utils import Database

PATIENCE_SECONDS = 20
_PRAGMAS = """
PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 16000000;
"""


class Store:
    """Any thread may use it. Readers never wait for the writer."""

    def __init__(self, path: Path, exclusive: bool) -> None:
        self.path, self.exclusive = path, exclusive
        self._connections: dict[int, Database] = {}
        self._writer = threading.RLock()
        self._held = ExitStack()
        self._is_open = False

    def open(self) -> None:
        with explaining(self.path), ExitStack() as held:
            held.callback(self._disconnect)
            self._is_open = True
            if stored_version(self.path) < VERSION or self.exclusive:
                held.enter_context(locked(self.path))
            version = stored_version(self.path)
            make_private(self.path)
            self._connection().enable_wal()
            for number, step in enumerate(STEPS[version:], version + 1):
                with self.writing() as db:
                    db.executescript(
                        f"{step} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
                    )
            self._held = held.pop_all()

    def close(self) -> None:
        self._disconnect()
        self._held.close()

    def reading(self) -> AbstractContextManager["Database"]:
        return self._transaction("DEFERRED")

    @contextmanager
    def writing(self) -> Iterator["Database"]:
        """All of the block is saved, or none of it."""
        with self._writer, self._transaction("IMMEDIATE") as db:
            yield db

    @contextmanager
    def outside_transaction(self) -> Iterator["Database"]:
        with explaining(self.path):
            yield self._connection()

    def setting(self, name: str, default: Any = None) -> Any:
        with self.reading() as db:
            found = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return json.loads(found[0]) if found else default

    def set_setting(self, name: str, value: object) -> None:
        """`value` is anything that JSON holds."""
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])

    def log(self, item: int | None, action: str, detail: str = "") -> None:
        """A step with no item outlives every patient, so its `detail` must name none."""
        with self.writing() as db:
            insert(db, "log", {"item": item, "action": action, "detail": detail} | signature())

    @contextmanager
    def _transaction(self, kind: str) -> Iterator["Database"]:
        """One inside another joins it. A savepoint would make the search index write itself out each time."""
        with self.outside_transaction() as db:
            if db.conn.in_transaction:
                yield db
            else:
                db.conn.execute(f"BEGIN {kind}")
                with db.conn:
                    yield db

    def _connection(self) -> "Database":
        from sqlite_utils import Database

        if not self._is_open:
            raise WorkspaceError(f"{self.path} is not open.")
        thread = threading.get_ident()
        if thread not in self._connections:
            connection = sqlite3.connect(self.path, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
            self._connections[thread] = Database(connection, execute_plugins=False)
            connection.executescript(_PRAGMAS)
        return self._connections[thread]

    def _disconnect(self) -> None:
        self._is_open = False
        while self._connections:
            self._connections.popitem()[1].close()


def insert(db: "Database", table: str, values: Mapping[str, object]) -> int:
    """sqlite-utils' own `insert` inspects the schema at every call, which would be most of an import's time."""
    marks = ", ".join("?" * len(values))
    return db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", _bound(values)).lastrowid or 0


def update(db: "Database", table: str, key: int, values: Mapping[str, object]) -> None:
    db.execute(
        f"UPDATE {table} SET {', '.join(f'{name} = ?' for name in values)} WHERE key = ?", [*_bound(values), key]
    )


def _bound(values: Mapping[str, object]) -> list[object]:
    return [storable(value) if isinstance(value, str) else value for value in values.values()]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def signature() -> dict[str, str]:
    return {"time": now(), "account": account()}


@cache
def account() -> str:
    """From the system where it can say, since anyone can set `USER`."""
    if os.name == "nt":
        return os.getlogin()
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # A container's user may have no name.
        return str(os.getuid())
