"""Bringing files and pasted text in."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QApplication, QWidget

from readroom.errors import InputError
from readroom.intake.files import PASSED_OVER
from readroom.intake.kinds import TABLE_SUFFIXES
from readroom.intake.tables import TablePreview, table_preview
from readroom.job import Progress
from readroom.study import Study
from readroom.workspace.importer import Imported
from readroom_desktop import dialogs
from readroom_desktop.forms.columns import ColumnsForm
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import Task, nothing
from readroom_desktop.translation import tr

MOST_NOTICES = 300


class Opening:
    """Asks for files and columns, starts the import, and says what came of it."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        session.events.imported.connect(self._say_imported)

    def choose_files(self) -> None:
        self.open(dialogs.choose_files(self._window))

    def choose_folder(self) -> None:
        if folder := dialogs.choose_folder(self._window):
            self.open([folder])

    def paste(self) -> None:
        """Open the clipboard as a new item. Over a study, text that comes by Ctrl+V was meant for the report."""
        data, opened = QApplication.clipboard().mimeData(), self._session.current
        is_by_key = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        if not (is_by_key and opened and isinstance(opened.source, Study) and data and not data.hasUrls()):
            self.take(data)
        elif not self._session.explain_lock():
            self._session.hint(
                tr("Nothing was pasted. Click in the report first, or choose Paste text for a new item.")
            )

    def take(self, data: QMimeData | None) -> None:
        """Open what was dropped or pasted. Addresses other than local files are never fetched."""
        if data and (paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]):
            self.open(paths)
        elif data and data.hasText():
            self._session.paste(data.text())
        else:
            self._session.hint(tr("There is no text or file to paste."))

    def open(
        self, paths: Sequence[Path], columns: dict[str, str | list[str]] | None = None, shows: bool = True
    ) -> None:
        """Unless `columns` is given, it asks about each kind of table that is named. In a folder, they are guessed."""
        tables = [] if columns else [path for path in paths if path.suffix.lower() in TABLE_SUFFIXES]
        if others := [path for path in paths if path not in tables]:
            self._session.open(others, columns, None if shows or not self._session.current else nothing)
        if tables:
            work = partial(_previews, tables, self._session.encoding)
            self._session.run_task(Task(work, self._ask_columns, self._session.report_failure, tr("Reading the table")))

    def _ask_columns(self, previews: dict[Path, TablePreview | None]) -> None:
        """Tables with the same headers share one answer. An unreadable one goes on, to be listed with its cause."""
        alike: dict[tuple[str, ...] | None, list[Path]] = {}
        for path, preview in previews.items():
            alike.setdefault(preview.headers if preview else None, []).append(path)
        for paths in alike.values():
            if (preview := previews[paths[0]]) is None:
                self._session.open(paths)
                continue
            form = ColumnsForm(self._window, paths[0].name, preview)
            form.setProperty(dialogs.INTERRUPTS, True)
            if form.ask():
                self._session.open(paths, form.columns)

    def _say_imported(self, imported: Imported) -> None:
        # Every CD has a viewer to pass over, which is no reason for a banner.
        routine = [notice for notice in imported.notices if imported.keys and notice.startswith(PASSED_OVER)]
        if imported.keys:
            counts = tr("New: {new:,}. Already here: {known:,}. Unreadable: {failed:,}.")
            counts = counts.format(new=imported.new, known=imported.known, failed=len(imported.failed))
            self._session.hint(" ".join([counts, *map(tr, routine)]))
        others = [notice for notice in imported.notices if notice not in routine]
        others += (one.error for one in imported.missing)
        if len(others) > MOST_NOTICES:
            self._session.notify(tr("And {count:,} more.").format(count=len(others) - MOST_NOTICES))
        for notice in others[:MOST_NOTICES]:
            self._session.notify(notice)


def _previews(paths: list[Path], encoding: str | None, progress: Progress) -> dict[Path, TablePreview | None]:
    previews: dict[Path, TablePreview | None] = dict.fromkeys(paths)
    for done, path in enumerate(paths):
        progress(done / len(paths))
        with suppress(InputError):
            previews[path] = table_preview(path, encoding)
    return previews
