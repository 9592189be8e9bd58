"""What is done to the item on the page, or to the selection."""

from functools import partial

from readroom.api import REVIEWED, Item, Revision, Row, Status, Step
from readroom_desktop import dialogs
from readroom_desktop.commands.context import Context
from readroom_desktop.forms.history import HistoryForm
from readroom_desktop.translation import tr
from readroom_desktop.work.entry import Entry


class ItemCommands:
    def __init__(self, context: Context) -> None:
        self._context, self._bench = context, context.bench

    def review(self) -> None:
        bench, entry = self._bench, self._bench.current
        if entry is None:
            return
        if entry.report and entry.report.open_fields():
            self._context.say(tr("Not marked reviewed: there are sentences still to confirm."))
            self._context.pages.study.go_to_next_field()
            return
        name = bench.setting("reviewer") or dialogs.ask_name(self._context.window)
        if name and entry is bench.current:
            bench.set_setting("reviewer", name)
            bench.review(name, self._say_reviewed)

    def show_history(self) -> None:
        bench, entry = self._bench, self._bench.current
        if entry is None:
            return
        history = bench.workspace.history

        def read() -> tuple[list[Revision], list[Step]]:
            return history.revisions(entry.key), history.steps(entry.key)

        bench.read_when_saved(read, partial(self._show_history, entry))

    def run_again(self) -> None:
        keys = self._context.worklist.target_keys()
        question = tr(
            "Run the model again on {count:,} items? Your edits stay. A result that changes loses its review."
        )
        if len(keys) == 1 or dialogs.agrees(self._context.window, question.format(count=len(keys)), tr("Run again")):
            self._bench.runner.run_again(keys)

    def join(self) -> None:
        def join(rows: list[Row]) -> None:
            is_worked_on = (Status.EDITED, *REVIEWED)
            self._context.chores.join([row.key for row in sorted(rows, key=lambda row: row.status not in is_worked_on)])

        if self._bench.outbox.trouble:
            self._bench.complained.emit(self._bench.outbox.trouble)
        else:
            rows = partial(self._bench.workspace.worklist.rows, self._context.worklist.target_keys())
            self._bench.read_when_saved(rows, join)

    def _say_reviewed(self, item: Item) -> None:
        self._context.say(
            tr("{name} is reviewed by {reviewer}.").format(name=item.row.title, reviewer=item.row.reviewer)
        )

    def _show_history(self, entry: Entry, records: tuple[list[Revision], list[Step]]) -> None:
        form = HistoryForm(self._context.window, self._bench, entry.snapshot(), *records)
        if entry is self._bench.current and form.ask() and entry is self._bench.current:
            self._bench.revert(form.revision.key)
