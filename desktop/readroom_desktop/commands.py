"""What the menus, toolbar and shortcuts do."""

import json
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow

from readroom import api
from readroom.api import Job
from readroom_desktop import dialogs
from readroom_desktop.entry import Entry
from readroom_desktop.workbench import Workbench
from readroom_desktop.worklist import Worklist

MESSAGE_MS = 6000
_EXPORTS = {
    Job.DRAFT: ("Copy report", "Save report…", "txt"),
    Job.AUDIT: ("Copy JSON", "Save JSON…", "json"),
    Job.ANNOTATE: ("Copy XML", "Save XML…", "xml"),
}


class Commands:
    def __init__(self, window: QMainWindow, workbench: Workbench, worklist: Worklist) -> None:
        self._window, self._workbench, self._worklist = window, workbench, worklist
        self.open_files = self._action("Open files…", "Ctrl+O", lambda: self._open(dialogs.choose_files(window)))
        self.open_folder = self._action(
            "Open folder…", "Ctrl+Shift+O", lambda: self._open(dialogs.choose_folder(window))
        )
        self.paste = self._action("Paste text", "Ctrl+V", lambda: self.take(QApplication.clipboard().mimeData()))
        self.join = self._action("Join as one study", "Ctrl+J", self._join)
        self.close = self._action("Close", "Ctrl+W", self._close)
        self.start_page = self._action("Start page", "F1", lambda: workbench.select(None))
        self.copy = self._action("Copy", "Ctrl+Shift+C", self._copy)
        self.save = self._action("Save…", "Ctrl+S", self._save)
        self.join.setToolTip("Select a frontal and a lateral in the list, then join them (Ctrl+J)")
        worklist.itemSelectionChanged.connect(self.update)
        self.update()

    def update(self) -> None:
        selected, entry = self._worklist.selected_entries(), self._workbench.current
        self.join.setEnabled(len(selected) > 1 and all(one.job == Job.DRAFT for one in selected))
        self.close.setEnabled(entry is not None)
        for place, action in enumerate((self.copy, self.save)):
            action.setEnabled(bool(entry and (entry.draft or entry.document)) and not self._workbench.is_working)
            if entry and entry.job:
                action.setText(_EXPORTS[entry.job][place])

    def take(self, data: QMimeData) -> None:
        """Open what was dropped or pasted. Addresses other than local files are never fetched."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if paths:
            self._workbench.open(paths)
        elif data.hasText():
            self._workbench.paste(data.text())
        else:
            self._say("There is no text or file to paste.")

    def may_discard(self, entries: list[Entry]) -> bool:
        titles = [entry.title for entry in entries if entry.has_unsaved_work]
        return not titles or dialogs.agrees_to_discard(self._window, titles)

    def _action(self, title: str, keys: str, run: Callable[[], object]) -> QAction:
        action = QAction(title, self._window)
        action.setShortcut(QKeySequence(keys))
        action.setToolTip(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        action.triggered.connect(lambda: self._guarded(run))
        self._window.addAction(action)
        return action

    def _guarded(self, run: Callable[[], object]) -> None:
        try:
            run()
        except api.ReadroomError as error:
            dialogs.tell(self._window, str(error))

    def _open(self, paths: list[Path]) -> None:
        if paths:
            self._workbench.open(paths)

    def _join(self) -> None:
        entries = sorted(self._worklist.selected_entries(), key=lambda entry: not entry.has_unsaved_work)
        if self.may_discard(entries[1:]):
            self._workbench.join(entries)

    def _close(self) -> None:
        selected, shown = self._worklist.selected_entries(), self._workbench.current
        entries = selected if shown is None or shown in selected else [shown]
        if self.may_discard(entries):
            self._workbench.close(entries)

    def _copy(self) -> None:
        if entry := self._workbench.current:
            QApplication.clipboard().setText(_export(entry))
            self._say(f"Copied. {_losses(entry)}")

    def _save(self) -> None:
        entry = self._workbench.current
        if entry and entry.job:
            suggestion = f"{api.file_stem(entry.source.id)}.{_EXPORTS[entry.job][2]}"
            if path := dialogs.choose_destination(self._window, suggestion):
                api.save_text(path, _export(entry), overwrite=True)
                entry.saved_report = entry.report
                self._say(f"Saved {path.name}. {_losses(entry)}")

    def _say(self, message: str) -> None:
        self._window.statusBar().showMessage(message, MESSAGE_MS)


def _export(entry: Entry) -> str:
    if entry.document is None:
        return entry.report
    if entry.job == Job.ANNOTATE:
        return api.to_jamie_xml(entry.document)
    return json.dumps(entry.document.to_json(), ensure_ascii=False) + "\n"


def _losses(entry: Entry) -> str:
    return api.jamie_losses(entry.document) if entry.document and entry.job == Job.ANNOTATE else ""
