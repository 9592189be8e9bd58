"""The guidelines that a workspace audits by."""

import hashlib
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath

from readroom import __version__
from readroom.echo.guidelines import Guidelines
from readroom.errors import InputError
from readroom.job import Job
from readroom.saving import save_bytes
from readroom.scheme import read_scheme_text
from readroom.workspace.database import Database
from readroom.workspace.records import Due


class ChosenGuidelines:
    """The guidelines file that the user has chosen, and what it held when it was last read."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded: Guidelines | None = None

    @property
    def path(self) -> Path | None:
        """The chosen file, or None for the bundled guidelines."""
        name = self._database.vital_setting("guidelines")
        return Path(name) if name else None

    @property
    def guidelines(self) -> Guidelines:
        """The guidelines in force. A lab's file that has gone raises `InputError`: no others stand in for it."""
        self._loaded = self._loaded or Guidelines.load(self.path)
        return self._loaded

    def choose(self, path: Path | None) -> None:
        guidelines = Guidelines.load(path)
        with self._database.writing():
            self._database.set_setting("guidelines", path and str(path.absolute()))
            self._database.log(None, "chose guidelines", f"{guidelines.name} {guidelines.version}")
            self.refresh()

    def refresh(self) -> None:
        """Read the file again. If it or Readroom has changed, every audit becomes due.

        The workspace keeps the file's text, so that a backup holds the lab's limits too.
        """
        path, content, self._loaded = self.path, b"", None
        with suppress(OSError):
            content = path.read_bytes() if path else b"bundled"
        with suppress(InputError):
            if path and (text := read_scheme_text(path)) != self._database.setting("guidelines_text"):
                self._database.set_setting("guidelines_text", text)
        stamp = f"{__version__} {hashlib.sha256(content).hexdigest()}"
        if stamp != self._database.setting("audited_by"):
            with self._database.writing() as db:
                stale = "job = ? AND revision NOTNULL AND NOT due"
                db.execute(f"UPDATE items SET due = ? WHERE {stale}", [Due.RULES, Job.AUDIT])
                self._database.set_setting("audited_by", stamp)

    def recover(self) -> Path | None:
        """If the lab's file has gone, as on another computer, write it again beside the workspace and say where."""
        path, text = self.path, self._database.setting("guidelines_text")
        if path is None or path.exists() or text is None:
            return None
        # The backup may come from a system with other separators.
        stem = PureWindowsPath(path).stem
        names = (f"{stem}{f'-{number}' * (number > 1)}.toml" for number in count(1))
        copy = next(one for one in map(self._database.path.with_name, names) if not one.exists())
        save_bytes(copy, text.encode(), overwrite=False, shared=True)
        self._database.set_setting("guidelines", str(copy.absolute()))
        return copy
