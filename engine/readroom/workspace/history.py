"""An item's revisions, and the log."""

from datetime import UTC, datetime, timedelta

import msgspec

from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.errors import InputError
from readroom.job import Job
from readroom.workspace.codec import decode, encode, same
from readroom.workspace.records import Revision, Row, Status, Step, Work
from readroom.workspace.store import Store, account, insert, signature, update

SITTING = timedelta(minutes=5)
"""Edits within this time of the first share one revision."""
_SELECT = "SELECT key, item, job, kind, time, account, reviewer, pack, base FROM revisions"


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    def revisions(self, item: int) -> list[Revision]:
        """Oldest first."""
        with self._store.reading() as db:
            return msgspec.convert(list(db.query(f"{_SELECT} WHERE item = ? ORDER BY key", [item])), list[Revision])

    def revision(self, key: int) -> Revision:
        with self._store.reading() as db:
            found = list(db.query(f"{_SELECT} WHERE key = ?", [key]))
        if not found:
            raise InputError(f"The workspace has no revision {key}.")
        return msgspec.convert(found[0], Revision)

    def work(self, revision: int) -> Work:
        with self._store.reading() as db:
            job, content = db.execute("SELECT job, content FROM revisions WHERE key = ?", [revision]).fetchone()
            return decode(content, WorkingReport) if job == Job.DRAFT else decode(content, Document)

    def steps(self, item: int | None = None) -> list[Step]:
        """The log of one item, or of the whole workspace. Oldest first."""
        where, values = ("1", []) if item is None else ("item = ?", [item])
        with self._store.reading() as db:
            return msgspec.convert(list(db.query(f"SELECT * FROM log WHERE {where} ORDER BY key", values)), list[Step])

    def holds(self, revision: int | None, work: Work) -> bool:
        with self._store.reading() as db:
            found = db.execute("SELECT content FROM revisions WHERE key = ?", [revision]).fetchone()
        return bool(found) and same(found[0], _encoded(work))

    def append(self, row: Row, kind: Status, work: Work, pack: str, base: int | None, reviewer: str = "") -> int:
        """The new revision becomes the item's current one. A machine's is its own base."""
        values = {"item": row.key, "job": row.job, "kind": kind, "reviewer": reviewer, "pack": pack, "base": base}
        with self._store.writing() as db:
            key = insert(db, "revisions", values | signature() | {"content": _encoded(work)})
            if kind == Status.MACHINE:
                update(db, "revisions", key, {"base": key})
            update(db, "items", row.key, {"revision": key})
            self._store.log(row.key, kind.replace("_", " "), reviewer or (pack if kind == Status.MACHINE else ""))
        return key

    def edit(self, row: Row, current: Revision, work: Work) -> None:
        same_sitting = current.account == account() and datetime.now(UTC) - current.time < SITTING
        if current.kind == Status.EDITED and same_sitting:
            with self._store.writing() as db:
                update(db, "revisions", current.key, {"content": _encoded(work)})
        else:
            self.append(row, Status.EDITED, work, current.pack, current.base)


def _encoded(work: Work) -> bytes:
    """Only the graph of a text: its details are its source's, and an audit follows from the guidelines."""
    if isinstance(work, Document):
        work = Document(work.id, work.text, work.entities, work.relations)
    return encode(work)
