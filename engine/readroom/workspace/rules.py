"""The guidelines that a workspace audits by."""

import hashlib
from contextlib import suppress
from pathlib import Path

from readroom import __version__
from readroom.document import Document
from readroom.echo.audit import Audit
from readroom.echo.auditor import audit_graph
from readroom.echo.guidelines import Guidelines
from readroom.job import Job
from readroom.workspace.records import Due
from readroom.workspace.store import Store


class Rules:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loaded: Guidelines | None = None

    @property
    def path(self) -> Path | None:
        """None for the bundled guidelines."""
        name = self._store.setting("guidelines")
        return Path(name) if name else None

    @property
    def guidelines(self) -> Guidelines:
        """A lab's file that has gone raises `InputError`: other limits never stand in for it."""
        self._loaded = self._loaded or Guidelines.load(self.path)
        return self._loaded

    def audit(self, graph: Document) -> Audit:
        return audit_graph(graph, self.guidelines)

    def choose(self, path: Path | None) -> None:
        guidelines = Guidelines.load(path)
        with self._store.writing():
            self._store.set_setting("guidelines", path and str(path.absolute()))
            self._store.log(None, "chose guidelines", f"{guidelines.name} {guidelines.version}")
            self.refresh()

    def refresh(self) -> None:
        """Read the file again. If it or Readroom has changed, every audit becomes due."""
        path, content, self._loaded = self.path, b"", None
        with suppress(OSError):
            content = path.read_bytes() if path else b"bundled"
        stamp = f"{__version__} {hashlib.sha256(content).hexdigest()}"
        if stamp != self._store.setting("audited_by"):
            with self._store.writing() as db:
                stale = "job = ? AND revision NOTNULL AND NOT due"
                db.execute(f"UPDATE items SET due = ? WHERE {stale}", [Due.RULES, Job.AUDIT])
                self._store.set_setting("audited_by", stamp)
