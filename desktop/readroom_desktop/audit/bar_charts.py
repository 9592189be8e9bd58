"""Reports by score, the commonest faults, timeliness, and agreement with over-reads."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from readroom.echo.summary import QASummary, RuleCount, ScoreRow
from readroom_desktop import theme
from readroom_desktop.audit.chart import LEFT, MIDDLE, RIGHT, Chart, Part, write
from readroom_desktop.audit.reader_chart import MOST_READERS
from readroom_desktop.audit.wording import SCORE_BANDS, band_name
from readroom_desktop.translation import tr
from readroom_desktop.wording import dotted

FAULTS_SHOWN = 6


def _tip(name: str, count: int, total: int) -> str:
    return tr("{name}: {count:,} of {total:,} reports").format(name=name, count=count, total=total)


class Distribution(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Reports by score"))
        self._counts: Sequence[int] = ()

    def show_counts(self, counts: Sequence[int]) -> None:
        self._counts = counts
        self.renew(6 * self.line_height)

    def lay_out(self) -> list[Part]:
        step, total = self.width() / len(SCORE_BANDS), sum(self._counts)
        return [
            Part(
                QRectF(place * step, 0, step, self.height()),
                _tip(band_name(band), count, total),
                {"scores": band} if count else {},
            )
            for place, (band, count) in enumerate(zip(SCORE_BANDS, self._counts, strict=False))
        ]

    def draw(self, painter: QPainter, sight: QRectF) -> None:
        line, most = self.line_height, max(self._counts, default=0) or 1
        floor = self.height() - line
        painter.setFont(theme.scaled_font(0.85))
        names = [f"{low}–{high}" for low, high in SCORE_BANDS]
        if painter.fontMetrics().horizontalAdvance(names[-1]) > self.width() / len(names) - 2:
            names = [f"{low}–" for low, _ in SCORE_BANDS]
        for (area, _, _), name, count in zip(self.parts, names, self._counts, strict=False):
            height = max((floor - line) * count / most, bool(count))
            painter.fillRect(QRectF(area.left() + 3, floor - height, area.width() - 6, height), QColor(theme.ACCENT))
            write(painter, QRectF(area.left(), floor, area.width(), line), name, MIDDLE, theme.MUTED)
            if count:
                write(painter, QRectF(area.left(), floor - height - line, area.width(), line), f"{count:,}", MIDDLE)
        painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(theme.BORDER))


class Faults(Chart):
    """Each bar lies behind its rule's name, so that a long name has the whole width."""

    def __init__(self, name: str, fill: str) -> None:
        super().__init__(name)
        self._fill, self._total = QColor(fill), 0
        self._counts: Sequence[RuleCount] = ()

    def show_counts(self, counts: Sequence[RuleCount], total: int, most: int | None = FAULTS_SHOWN) -> None:
        self._counts = [one._replace(title=tr(one.title)) for one in counts[:most]]
        self._total = total
        self.renew(max(len(self._counts), 1) * self.line_height)

    def lay_out(self) -> list[Part]:
        line = self.line_height
        return [
            Part(
                QRectF(0, at * line, self.width(), line), _tip(one.title, one.reports, self._total), {"rule": one.rule}
            )
            for at, one in enumerate(self._counts)
        ]

    def draw(self, painter: QPainter, sight: QRectF) -> None:
        if not self._counts:
            write(painter, QRectF(self.rect()), tr("None"), LEFT, theme.MUTED)
            return
        most, metrics = max(one.reports for one in self._counts), painter.fontMetrics()
        share_room = metrics.horizontalAdvance("100%") + 14
        room = self.width() - share_room - metrics.horizontalAdvance(f"{most:,}") - 10
        for (area, _, _), one in zip(self.parts, self._counts, strict=True):
            painter.fillRect(QRectF(0, area.top() + 1, room * one.reports / most, area.height() - 2), self._fill)
            write(painter, QRectF(6, area.top(), room - 6, area.height()), one.title, LEFT)
            write(painter, area.adjusted(0, 0, -share_room, 0), f"{one.reports:,}", RIGHT)
            share = one.reports / self._total
            write(painter, area.adjusted(0, 0, -4, 0), f"{share:.0%}" if share >= 0.01 else "<1%", RIGHT, theme.MUTED)


class Bar(NamedTuple):
    name: str
    share: float
    """Of the chart's width."""
    figure: str
    filters: Mapping[str, object]


class Bars(Chart):
    """Named bars, each with its figure at the right. `nothing` is shown when there is none."""

    def __init__(self, name: str, nothing: str, fill: str = theme.SELECTED) -> None:
        super().__init__(name)
        self._nothing, self._fill = nothing, QColor(fill)
        self._bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self._bars = bars
        self.renew(max(len(bars), 1) * self.line_height)

    def lay_out(self) -> list[Part]:
        line = self.line_height
        return [
            Part(QRectF(0, at * line, self.width(), line), f"{bar.name}: {bar.figure}", bar.filters)
            for at, bar in enumerate(self._bars)
        ]

    def draw(self, painter: QPainter, sight: QRectF) -> None:
        if not self._bars:
            write(painter, QRectF(self.rect()), self._nothing, LEFT, theme.MUTED)
            return
        room = self.width() - max(painter.fontMetrics().horizontalAdvance(bar.figure) for bar in self._bars) - 14
        for (area, _, _), bar in zip(self.parts, self._bars, strict=True):
            painter.fillRect(QRectF(0, area.top() + 1, room * bar.share, area.height() - 2), self._fill)
            write(painter, QRectF(6, area.top(), room - 6, area.height()), bar.name, LEFT)
            write(painter, area.adjusted(0, 0, -4, 0), bar.figure, RIGHT)


def timeliness_bars(summary: QASummary) -> list[Bar]:
    """Return a bar for each class of patient, then one for each reader."""
    classes = {"inpatient": tr("Inpatients"), "outpatient": tr("Outpatients"), "emergency": tr("Emergency")}
    by_class = [
        _share(classes.get(name, tr("No patient class")), one.on_time, one.reports, {})
        for name, one in summary.timeliness_by_class.items()
    ]
    readers = summary.timeliness_by_reader.items()
    by_reader = [_share(name, one.on_time, one.reports, {"reader": name}) for name, one in readers if name]
    return by_class + by_reader[:MOST_READERS]


def late_bars(late: Sequence[tuple[float, ScoreRow]]) -> list[Bar]:
    """Return a bar for each of the slowest reports, which come first in `late`."""
    return [
        Bar(
            dotted(tr("Not signed") * row.is_unsigned, row.id, row.date[:10], row.reader),
            hours / max(late[0][0], 1),
            tr("{hours:,.0f} hours").format(hours=hours),
            {"keys": (row.key,)},
        )
        for hours, row in late[:FAULTS_SHOWN]
    ]


def agreement_bars(readers: Mapping[str, Mapping[int, bool | None]]) -> list[Bar]:
    """Return a bar for each reader who has settled over-reads, and a line for the reports that are still to settle."""
    bars, unsettled = [], list[int]()
    for name, reports in readers.items():
        unsettled += (key for key, agrees in reports.items() if agrees is None)
        if settled := {key: agrees for key, agrees in reports.items() if agrees is not None}:
            bars.append(_share(name or tr("No reader"), sum(settled.values()), len(settled), {"keys": tuple(settled)}))
    to_settle = Bar(tr("Differences still to settle"), 0, f"{len(unsettled):,}", {"keys": tuple(unsettled)})
    return bars[:MOST_READERS] + [to_settle] * bool(unsettled)


def _share(name: str, count: int, total: int, filters: Mapping[str, object]) -> Bar:
    figure = tr("{count:,} of {total:,}").format(count=count, total=total)
    return Bar(name, count / total, f"{figure} ({count / total:.0%})", filters)
