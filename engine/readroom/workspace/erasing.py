"""Deleting so that no trace stays in the file."""

from collections.abc import Iterable

from readroom.workspace.errors import IN_USE, WorkspaceError
from readroom.workspace.shelf import Shelf
from readroom.workspace.store import Store

_OWED = "scrub_owed"


def erase(shelf: Shelf, keys: Iterable[int], action: str) -> int:
    """Returns how many items there were. The log keeps that number, and nothing else of them."""
    with shelf.store.writing() as db:
        if count := shelf.delete(keys):
            db.execute("DELETE FROM settings WHERE name GLOB 'recent_*'")  # A folder can be named after its patient.
            shelf.store.log(None, action, f"{count} items")
            shelf.store.set_setting(_OWED, True)
    try:
        scrub_if_owed(shelf.store)
    except WorkspaceError as error:
        owed = "The items are deleted, and their traces will be cleared from the file at the next start."
        raise WorkspaceError(f"{error} {owed}") from None
    return count


def scrub_if_owed(store: Store) -> None:
    """Deleted words linger in the search index, in the slack of pages, and in the write-ahead log."""
    if not store.setting(_OWED):
        return
    with store.writing() as db:
        db.execute("INSERT INTO search (search) VALUES ('optimize')")
    with store.outside_transaction() as db:
        db.vacuum()
        is_blocked, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_blocked:
        raise WorkspaceError(IN_USE.format(path=store.path))
    store.set_setting(_OWED, False)
