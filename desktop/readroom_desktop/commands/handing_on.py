"""Copy, export and print. They give what is on the screen, even if it cannot be saved just now."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QFont, QTextDocument
from PySide6.QtWidgets import QWidget

from readroom.document import Document
from readroom.formats.svg import to_svg
from readroom.formats.writing import Export
from readroom.handoff.markup import report_html
from readroom.handoff.masking import masked
from readroom.job import Progress
from readroom.saving import AlreadyExists, save_text
from readroom.workspace.exports import Destination, report_of
from readroom.workspace.records import REVIEWED, Item
from readroom.workspace.worklist import Query
from readroom_desktop import clipboard, dialogs
from readroom_desktop.forms.export import ExportForm
from readroom_desktop.job_table import JOBS
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import Task
from readroom_desktop.translation import tr
from readroom_desktop.worklist.panel import Worklist

MOST_NOTES = 6
PRINTED_POINTS = 10


class HandingOn:
    """Copies, prints and exports the current item, the selection or the list."""

    def __init__(self, window: QWidget, session: Session, worklist: Worklist) -> None:
        self._window, self._session, self._worklist = window, session, worklist

    def copy(self) -> None:
        if self._session.is_moving:
            self.refuse_copy()
        elif (opened := self._session.current) and opened.row.job:
            text, losses = JOBS[opened.row.job].copy(opened.snapshot())
            clipboard.copy(text)
            self._session.log(opened.key, "copied")
            is_amending = opened.row.addendum and opened.item.rules.needs_reason
            done = (
                tr("Copied the signed report of {name}, without the addendum.") if is_amending else tr("Copied {name}.")
            )
            self._session.hint(" ".join([done.format(name=opened.row.title), *map(tr, losses)]))

    def refuse_copy(self) -> None:
        """Or else the next paste would put the last patient's report in this one's record."""
        clipboard.take_back_last_copy()
        self._session.hint(tr("Nothing was copied: no item is chosen, or its result is not ready."))

    def print_report(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog

        if opened := self._session.current:
            document = QTextDocument()
            font = document.defaultFont()
            font.setPointSize(PRINTED_POINTS)
            # Printed to a PDF, a Japanese font's alternative digits would copy out as other characters.
            font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
            document.setDefaultFont(font)
            document.setHtml(report_html(report_of(opened.snapshot())))
            dialog = QPrintDialog(self._window)
            if dialog.exec():
                document.print_(dialog.printer())
                self._session.log(opened.key, "printed")
                self._session.hint(tr("Printed {name}.").format(name=opened.row.title))
            dialog.deleteLater()

    def export_graph(self) -> None:
        session, opened = self._session, self._session.current
        if not (opened and isinstance(document := opened.work or opened.source, Document)):
            return
        if not (path := dialogs.choose_destination(self._window, "graph.svg")):
            return

        def work(_: Progress) -> None:
            save_text(path, to_svg(session.workspace.pseudonyms.document(masked(document), opened.key)), overwrite=True)

        def written(_: None) -> None:
            session.log(opened.key, "exported")
            self._session.hint(tr("Wrote {path}.").format(path=path))

        session.run_task(Task(work, written, session.report_failure, tr("Exporting")))

    def export(self) -> None:
        session, worklist = self._session, self._worklist
        if not (session.current and (job := session.current.row.job)):
            return
        keys, query = worklist.target_keys(), worklist.query
        scopes = {
            "selected": session.current.row.title
            if len(keys) == 1
            else tr("The {count:,} selected").format(count=len(keys)),
            "listed": tr("Everything in the list ({count:,})").format(count=len(worklist.rows.keys)),
            "reviewed": JOBS[job].all_reviewed,
        }
        if not keys:
            del scopes["selected"]
        folder = session.setting("recent_export_folder", str(Path.home()))
        form = ExportForm(self._window, job, scopes, session.setting(f"export_format_{job}", ""), folder)
        form.shared.setChecked(session.setting("shared_export_folder") == folder)
        if form.ask():
            session.set_setting("shared_export_folder", str(form.destination.folder) * form.destination.shared)
            session.set_setting(f"export_format_{job}", form.destination.format)
            session.set_setting("recent_export_folder", str(form.destination.folder))
            chosen: dict[str, list[int] | Query] = {
                "selected": keys,
                "listed": query,
                "reviewed": Query(job=job, statuses=REVIEWED),
            }
            self.write(chosen[form.scope.currentData()], form.destination)

    def write(self, what: list[int] | Query, to: Destination) -> None:
        session, workspace = self._session, self._session.workspace
        on_screen = session.snapshots()

        def items(progress: Progress) -> Iterator[Item]:
            keys = workspace.worklist.find(what).tolist() if isinstance(what, Query) else what
            for done, key in enumerate(keys):
                progress(done / len(keys) / 2)
                yield workspace.items.audited(on_screen[key]) if key in on_screen else workspace.items.get(key)

        def work(progress: Progress) -> Export:
            return workspace.export(items(progress), to, lambda done: progress((1 + done) / 2))

        session.run_task(Task(work, partial(self._say_written, to), partial(self._failed, what, to), tr("Exporting")))

    def _failed(self, what: list[int] | Query, to: Destination, error: Exception) -> None:
        if not isinstance(error, AlreadyExists):
            self._session.report_failure(error)
        elif dialogs.may_replace(self._window, error):
            self.write(what, replace(to, overwrite=True))

    def _say_written(self, to: Destination, written: Export) -> None:
        if len(written.paths) == 1:
            message = tr("Wrote {path}.").format(path=written.paths[0])
        else:
            message = tr("Wrote {count:,} files to {folder}.").format(count=len(written.paths), folder=to.folder)
        self._session.hint(message)
        if written.losses:
            self._session.notify(dialogs.listed([message, *written.losses], MOST_NOTES))
