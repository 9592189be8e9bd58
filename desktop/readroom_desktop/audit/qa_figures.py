"""What the QA page reads from the workspace, and its row of headline figures."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from readroom.echo.staff import person_of
from readroom.echo.summary import QASummary, ReviewProgress, ScoreRow, late_reports, summarise
from readroom.workspace.quarter import OverReads
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace
from readroom_desktop.audit.bar_charts import FAULTS_SHOWN
from readroom_desktop.audit.tile import Tile
from readroom_desktop.translation import tr
from readroom_desktop.widgets import row


class Figures(NamedTuple):
    summary: QASummary
    progress: ReviewProgress
    late: list[tuple[float, ScoreRow]]
    agreement: dict[str, dict[int, bool | None]]

    @property
    def notice(self) -> str:
        if waiting := self.progress.waiting:
            return tr("These figures will change. Reports still to be scored: {count:,}.").format(count=waiting)
        return (
            ""
            if self.summary.reports
            else tr("The list has no scored echo reports. Open a folder or a file of them, or clear the filters.")
        )


def read_figures(workspace: Workspace, query: Query, over_reads: OverReads) -> Figures:
    rows, guidelines = workspace.worklist.scores(query), workspace.rules.guidelines
    summary = summarise(rows, guidelines)
    # Every chart spells a reader as the readers' table does.
    spelled = {person_of(name): name for name in summary.readers}
    late = late_reports(rows, guidelines.timeliness)
    titles = {one.key: one.title for one in workspace.worklist.rows(one.key for _, one in late[:FAULTS_SHOWN])}
    return Figures(
        summary,
        workspace.worklist.review_progress(query),
        [
            (hours, one._replace(id=titles.get(one.key, one.id), reader=spelled[person_of(one.reader)]))
            for hours, one in late
        ],
        {spelled.get(person_of(name), name): own for name, own in over_reads.by_reader(workspace, query).items()},
    )


class Tiles(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.reports = Tile(
            tr("Reports scored"), tr("To see those with no score, filter the list by the status Failed.")
        )
        self.score = Tile(tr("Mean score"), tr("Dismissed flags cost no points."))
        self.timeliness = Tile(tr("Signed in time"), tr("From the study to signing. Outpatients have longer."))
        self.reviewed, self.flags = Tile(tr("Reviewed")), Tile(tr("Flags to check"))
        self.setLayout(row(self.reports, self.score, self.timeliness, self.reviewed, self.flags))

    def show_figures(self, figures: Figures) -> None:
        summary, progress, timely = figures.summary, figures.progress, figures.summary.timeliness
        count = tr("{count:,} of {total:,}") if progress.unscored else "{count:,}"
        self.reports.show_figure(
            count.format(count=summary.reports, total=summary.reports + progress.unscored), _by_exam(summary.exam_types)
        )
        median = tr("Median {median:g}").format(median=summary.median_quality)
        self.score.show_figure(f"{summary.mean_quality:.1f}", median)
        self.timeliness.setVisible(bool(timely))
        if timely:
            self.timeliness.show_figure(
                f"{timely.on_time / timely.reports:.0%}",
                tr("{count:,} of {total:,}").format(count=timely.on_time, total=timely.reports),
            )
        reviewed = {exam: progress.reviewed.get(exam, 0) for exam in summary.exam_types}
        self.reviewed.show_figure(f"{sum(reviewed.values()):,}", _by_exam(reviewed))
        decided = tr("{accepted:,} accepted, {dismissed:,} dismissed")
        self.flags.show_figure(
            f"{progress.open:,}", decided.format(accepted=progress.accepted, dismissed=progress.dismissed)
        )


def _by_exam(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {exam}" for exam, count in counts.items())
