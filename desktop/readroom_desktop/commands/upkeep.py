"""Erasing, backing up and restoring. Each asks first."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from readroom.workspace.backups import lost_signatures
from readroom.workspace.erasing import left_behind
from readroom.workspace.records import Row
from readroom.workspace.workspace import Deletion
from readroom_desktop import dialogs
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.wording import describe
from readroom_desktop.worklist.panel import Worklist

_UNTOUCHED = tr("This cannot be undone. The original files, exports and backups are not changed.")


class Upkeep:
    """Confirms each erasure, backup and restore before the session does it."""

    def __init__(self, window: QWidget, session: Session, worklist: Worklist) -> None:
        self._window, self._session, self._worklist = window, session, worklist

    def remove(self) -> None:
        worklist, keys = self._session.workspace.worklist, self._worklist.target_keys()

        def removed(deletion: Deletion) -> None:
            self._say_deleted(deletion)
            if self._session.current is None:  # The list is read again first.
                self._session.read(worklist.count, lambda _: self._worklist.step(1))

        def ask(lines: list[str]) -> None:
            question = tr("Remove these from the workspace, with their edits and history? Items: {count:,}.")
            if dialogs.agrees(self._window, f"{question.format(count=len(keys))}\n{_UNTOUCHED}", tr("Remove"), lines):
                self._session.remove(keys, removed)

        self._session.read(lambda: self._lines(worklist.rows(keys[: dialogs.MOST_LINES]), keys), ask)

    def delete_patient(self) -> None:
        def find(row: Row) -> tuple[list[Row], list[str]]:
            workspace = self._session.workspace
            rows = workspace.worklist.same_patient(row)
            return rows, [*left_behind(workspace.may_be_theirs(rows)), *self._lines(rows, [one.key for one in rows])]

        def ask(found: tuple[list[Row], list[str]]) -> None:
            rows, lines = found
            question = tr("Delete everything of this patient from the workspace? Items: {count:,}.").format(
                count=len(rows)
            )
            if dialogs.agrees(self._window, f"{question}\n{_UNTOUCHED}", tr("Delete the patient"), lines):
                self._session.delete_patient(rows, self._say_deleted)

        if opened := self._session.current:
            self._session.read(partial(find, opened.row), ask)

    def back_up(self) -> None:
        if path := dialogs.choose_destination(self._window, f"backup-{date.today()}.readroom"):
            done = tr("Backed up to {path}. It holds patient data, and is not encrypted.").format(path=path)
            self._session.back_up(path, lambda _: self._session.hint(done))

    def restore(self) -> None:
        def restored(warnings: Sequence[str], aside: Path | None) -> None:
            for warning in warnings:
                self._session.notify(warning)
            self._session.notify(tr("Restored. The workspace that it replaced is now {path}.").format(path=aside))
            self._session.models.resume(self._session.workspace.readroom())

        if path := dialogs.choose_file(self._window, tr("Restore a backup"), ".readroom"):
            question = tr("Replace the workspace with {name}? The present one will be kept beside it, as last saved.")
            warnings = lost_signatures(self._session.workspace.path, path)
            if dialogs.agrees(self._window, question.format(name=path.name), tr("Restore"), warnings):
                self._session.restore(path, partial(restored, warnings))

    def _say_deleted(self, deletion: Deletion) -> None:
        self._session.hint(tr("Items erased: {count:,}.").format(count=deletion.count))
        if deletion.unreadable_copies:
            warning = tr("These replaced workspaces cannot be opened, and may still hold the patient. Delete them:")
            dialogs.tell(self._window, "\n".join([warning, *map(str, deletion.unreadable_copies)]))

    def _lines(self, rows: list[Row], keys: list[int]) -> list[str]:
        workspace, warning = self._session.workspace, tr("Reports with decided flags or a case review: {count:,}.")
        decided = [warning.format(count=count)] if (count := workspace.worklist.count_decided(keys)) else []
        return [*workspace.outgoing.unsent(keys), *decided, *map(describe, rows)]
