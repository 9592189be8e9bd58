"""An echo lab's quality summary as a PDF: the figures, then the cases with their findings and what was done."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from reportlab.graphics.shapes import Drawing, Line, Rect, String
from reportlab.lib.colors import HexColor
from reportlab.platypus import Flowable, Spacer, Table

from readroom.echo.case_review import QUESTIONS
from readroom.echo.guidelines import Guidelines
from readroom.echo.staff import one_spelling
from readroom.echo.summary import (
    BIN_WIDTH,
    QASummary,
    ReviewProgress,
    RuleCount,
    ScoreRow,
    late_reports,
    quarter_of,
    rule_title,
    summarise,
)
from readroom.handoff.markup import ACCENT, CALM_PAPER, INK, MUTED, RULE
from readroom.handoff.pdf import BODY, BOLD, FONT, HEADING, SMALL, TITLE, WIDTH, build_pdf, paragraph
from readroom.handoff.qa_case import CaseFlag, SummaryCase, Verdict
from readroom.review import Review

NOTICE = "Automated checks of report text. Not a statement of IAC compliance or of diagnostic accuracy."
QUARTERS_CHARTED = 8
CHART_HEIGHT, LABEL_ROOM, BAR_WIDTH = 105, 14, 120
BAR_ROOM = BAR_WIDTH + 12
_CELL = BODY.clone("cell", fontSize=9, leading=12)
_HEADER = _CELL.clone("header", fontName=BOLD)
_CASE = _HEADER.clone("case", spaceBefore=9, spaceAfter=2, keepWithNext=True)
_NOTE = SMALL.clone("note", spaceAfter=3, keepWithNext=True)
_NO_READER = "No reader given"
# A table would otherwise name Helvetica, which is not embedded.
_CELLS: list[Any] = [("FONTNAME", (0, 0), (-1, -1), FONT), ("VALIGN", (0, 0), (-1, -1), "TOP")]


def summary_pdf(
    rows: Iterable[ScoreRow],
    quarter: str,
    review: Review | None,
    guidelines: Guidelines,
    filters: str = "",
    progress: ReviewProgress | None = None,
    cases: Iterable[SummaryCase] = (),
) -> bytes:
    """Return the summary of a quarter such as "2024 Q3", with the trend up to it; or, without one, of all the rows.

    `filters` says how the rows were chosen, if they are not all of the lab's. `cases` holds the same reports in full.
    """
    rows, cases = list(rows), [case for case in cases if quarter in ("", quarter_of(case.row.date))]
    names = one_spelling(row.reader for row in (*rows, *(case.row for case in cases)))
    rows = [row._replace(reader=names[row.reader]) for row in rows]
    cases = [replace(case, row=case.row._replace(reader=names[case.row.reader])) for case in cases]
    summary = summarise((row for row in rows if quarter in ("", quarter_of(row.date))), guidelines)
    history = (
        summarise((row for row in rows if "" < quarter_of(row.date) <= quarter), guidelines) if quarter else summary
    )
    period = quarter or ("all dates" if filters else "all reports")
    title = f"Echo report quality: {period}{', filtered' * bool(filters)}"
    undated = sum(not quarter_of(row.date) for row in rows) if quarter else 0
    story: list[Flowable] = [
        paragraph(title, TITLE),
        _overview(summary, review, guidelines, filters, progress, undated, cases),
    ]
    if summary.reports or cases:
        story += [
            *(_figures(summary) if summary.reports else ()),
            *_trend(history),
            *_readers(cases, summary),
            *_agreement(cases),
            *_answers(cases),
        ]
        story += [*_timeliness(summary), *_late(cases, guidelines), *_cases(cases, summary.reports, guidelines)]
    if review is None:
        story += [Spacer(1, 28), paragraph("Reviewed by: ______________________________    Date: ______________")]
    return build_pdf(story, title, title, NOTICE, review.time if review else datetime.now())


def _overview(
    summary: QASummary,
    review: Review | None,
    guidelines: Guidelines,
    filters: str,
    progress: ReviewProgress | None,
    undated: int,
    cases: Sequence[SummaryCase],
) -> Table:
    exams = ", ".join(f"{count:,} {name}" for name, count in summary.exam_types.items())
    left_out = {
        "that could not be scored": progress.unscored if progress else 0,
        "with no study date": undated,
        "of unknown date, in files that could not be read": progress.unread if progress else 0,
        "cancelled, replaced, or holding only a machine's measurements": progress.set_aside if progress else 0,
    }
    lines = {
        "Reports": f"{summary.reports:,} ({exams})" if exams else "None",
        "Only those with": filters,
        "Left out": "; ".join(f"{count:,} {why}" for why, count in left_out.items() if count),
    }
    if earlier := sum(bool(case.since) for case in cases):
        lines["Since changed"] = (
            f"Of those left out, a person had worked on {earlier:,} before their correction or cancellation. "
            "They are listed with the cases, and their faults, over-reads and case reviews count."
        )
    if summary.reports:
        lines["Quality, out of 100"] = f"Mean {summary.mean_quality:.1f}, median {summary.median_quality:g}"
    if timely := summary.timeliness:
        lines["Timeliness"] = (
            f"{timely.on_time:,} of {timely.reports:,} dated reports ({timely.on_time / timely.reports:.0%}) were "
            f"signed in time. The median was {timely.median_hours:.0f} hours."
        )
        if untimed := summary.reports - timely.reports:
            lines["Timeliness"] += (
                f" The other {untimed:,} lack a study date or a signing date that follows it, or are not yet due."
            )
    if progress:
        reviewed = (f"{progress.reviewed.get(exam, 0):,} {exam}" for exam in summary.exam_types)
        lines["Reports reviewed"] = ", ".join(reviewed) or "None"
        lines["Flags"] = (
            f"{progress.accepted:,} accepted, {progress.dismissed:,} dismissed, {progress.open:,} not decided. "
            "Dismissed flags cost no points."
        )
    # A reviewed report keeps the audit that it was signed with.
    older = Counter(case.guidelines for case in cases if case.guidelines not in ("", guidelines.title))
    others = (f"{count:,} reviewed under {title}" for title, count in older.items())
    lines["Limits and checklists"] = "; ".join([guidelines.title, *others])
    lines["Review"] = (
        f"Reviewed by {review.reviewer} on {review.time:%Y-%m-%d}"
        if review
        else f"Not reviewed. Machine-made on {datetime.now():%Y-%m-%d}"
    )
    cells = [[paragraph(name, _HEADER), paragraph(value, _CELL)] for name, value in lines.items() if value]
    style = [*_CELLS, ("BACKGROUND", (0, 0), (-1, -1), HexColor(CALM_PAPER))]
    return Table(cells, [115, WIDTH - 115], style=style, splitInRow=1)


def _figures(summary: QASummary) -> list[Flowable]:
    bins = [f"{start}-{start + BIN_WIDTH - 1}" for start in range(0, 90, BIN_WIDTH)] + ["90-100"]
    counts = [(count, f"{count:,}" if count else "") for count in summary.distribution]
    gaps, untold = ([one for one in summary.faults if one.rule.startswith(name)] for name in ("missing.", "critical"))
    return [
        paragraph("Reports by quality score", HEADING),
        _columns(bins, counts, max(summary.distribution)),
        *_rules("Critical findings", [*untold, *summary.critical], summary.reports),
        *_rules(
            "Errors, commonest first", [one for one in summary.faults if one not in gaps + untold], summary.reports
        ),
        *_rules("Omissions, commonest first", gaps, summary.reports),
    ]


def _rules(heading: str, counts: Sequence[RuleCount], reports: int) -> list[Flowable]:
    cells = [
        [one.title, _bar(one.reports / reports), f"{one.reports:,} ({one.reports / reports:.0%})"] for one in counts
    ]
    return _table(heading, "Accepted and undecided flags together.", {"Rule": 0, "": BAR_ROOM, "Reports": 80}, cells)


def _trend(summary: QASummary) -> list[Flowable]:
    dated = [point for point in summary.quarters if point.quarter]
    if len(shown := dated[-QUARTERS_CHARTED:]) < 2:
        return []
    means = [(point.mean_quality, f"{point.mean_quality:.1f}") for point in shown]
    heading = "Mean quality by quarter" + f", for the last {len(shown)} of {len(dated)}" * (shown != dated)
    return [paragraph(heading, HEADING), _columns([point.quarter for point in shown], means, 100)]


def _readers(cases: Sequence[SummaryCase], summary: QASummary) -> list[Flowable]:
    by_reader, cells = _by_reader(cases), []
    for reader in list(summary.readers | by_reader):
        own = by_reader[reader]
        numbers = (
            sum(point.reports for point in summary.readers.get(reader, ())),
            sum(bool(case.reviewer and not case.since) for case in own),
            sum(bool(case.faults) for case in own),
            sum(case.faults for case in own),
            sum(one.flag.points for case in own for one in case.flags if one.counts_against_reader),
        )
        cells.append([reader or _NO_READER, *(f"{number:,}" for number in numbers)])
    note = "Only a flag that a person accepted or raised counts against a reader. A critical finding is no fault."
    columns = {"Reader": 0, "Reports": 60, "Reviewed": 65, "With a fault": 70, "Faults": 55, "Points lost": 65}
    return _table("By reader", note, columns, cells)


def _agreement(cases: Sequence[SummaryCase]) -> list[Flowable]:
    cells = []
    for reader, own in sorted(_by_reader(one for one in cases if one.differences or one.agrees is not None).items()):
        counts = Counter(case.agrees for case in own)
        cells.append([reader or _NO_READER, *_share(counts[True], counts[True] + counts[False]), counts[None]])
    note = "A report whose differences nobody has settled counts neither way."
    return _table("Agreement with over-reads", note, {"Reader": 0, "": BAR_ROOM, "Agree": 110, "Unsettled": 60}, cells)


def _answers(cases: Sequence[SummaryCase]) -> list[Flowable]:
    cells = []
    for name, question in QUESTIONS.items():
        counts = Counter(case.answers[name] for case in cases if name in case.answers)
        cells += [
            [f"{question.title}: {title}", *_share(counts[answer], counts.total())]
            for answer, title in question.answers.items()
            if counts
        ]
    return _table("Case reviews", "", {"Answer": 0, "": BAR_ROOM, "Cases": 110}, cells)


def _timeliness(summary: QASummary) -> list[Flowable]:
    if not summary.timeliness:
        return []
    groups = [(name.capitalize() or "No patient class given", one) for name, one in summary.timeliness_by_class.items()]
    groups += [(name or _NO_READER, one) for name, one in summary.timeliness_by_reader.items()]
    cells = [[name, *_share(one.on_time, one.reports), f"{one.median_hours:,.0f}"] for name, one in groups]
    columns = {"Patient class or reader": 0, "": BAR_ROOM, "In time": 110, "Median hours": 75}
    return _table("Timeliness", summary.timeliness.guideline, columns, cells)


def _late(cases: Sequence[SummaryCase], guidelines: Guidelines) -> list[Flowable]:
    late = [
        (hours, case)
        for case in cases
        if not case.since
        for hours, _ in late_reports([case.row], guidelines.timeliness)
    ]
    cells = [
        [
            case.label,
            case.date,
            case.row.patient_class.capitalize(),
            case.row.reader or _NO_READER,
            f"{hours:,.0f}" + ", and not yet signed" * case.row.is_unsigned,
        ]
        for hours, case in sorted(late, key=lambda pair: -pair[0])
    ]
    return _table(
        "Late reports", "", {"Report": 0, "Study": 95, "Class": 70, "Reader": 125, "Hours to sign": 75}, cells
    )


def _by_reader(cases: Iterable[SummaryCase]) -> dict[str, list[SummaryCase]]:
    by_reader = defaultdict(list)
    for case in cases:
        by_reader[case.row.reader].append(case)
    return by_reader


def _share(count: int, total: int) -> tuple[Drawing | str, str]:
    return (_bar(count / total), f"{count:,} of {total:,} ({count / total:.0%})") if total else ("", "")


def _cases(cases: Sequence[SummaryCase], reports: int, guidelines: Guidelines) -> list[Flowable]:
    listed = sorted(
        (case for case in cases if case.is_notable), key=lambda case: (not case.is_worked_on, not case.is_critical)
    )
    rest = "have only omissions that nobody has decided on, or no flag" if cases else "are counted in the figures alone"
    note = f"Reports listed: {len(listed):,}. Those that a person worked on come first, then critical findings."
    if unlisted := reports - sum(not case.since for case in listed):
        note += f" The other {unlisted:,} {rest}."
    story: list[Flowable] = [paragraph("Cases, findings and actions", HEADING), paragraph(note, _NOTE)]
    for case in listed:
        standing = f"Reviewed by {case.reviewer}" if case.reviewer else "Not reviewed"
        if others := [name for name in case.decided_by if name != case.reviewer]:
            standing += f", with decisions by {', '.join(others)}"
        standing += f". Since {case.since}" * bool(case.since)
        about = case.label, case.date, case.row.exam_type, case.row.reader and f"Read by {case.row.reader}", standing
        cells = [[one.verdict.value, _finding(one)] for one in case.flags if not one.is_open_omission]
        if gaps := [
            rule_title(one.flag.rule, guidelines).partition(": ")[2] for one in case.flags if one.is_open_omission
        ]:
            cells.append([Verdict.UNDECIDED.value, f"Not mentioned: {'; '.join(gaps)}."])
        if case.differences is not None:
            cells += [
                ["From the over-read to the report", one] for one in case.differences or ["No significant difference."]
            ]
        cells += [
            [QUESTIONS[name].title, QUESTIONS[name].answers.get(said, said)] for name, said in case.answers.items()
        ]
        story.append(paragraph("  ·  ".join(filter(None, about)), _CASE))
        story.append(_ruled([_row(row) for row in cells or [["", "No flag."]]], [100, WIDTH - 100]))
    return story


def _finding(one: CaseFlag) -> str:
    action = f"\n{'Action' if one.verdict == Verdict.ACCEPTED else 'Reason'}: {one.reason}" if one.reason else ""
    return one.flag.message + " It counts once, with the later version." * one.is_repeated + action


def _table(heading: str, note: str, columns: dict[str, int], cells: Sequence[Sequence[object]]) -> list[Flowable]:
    """The first column takes the width that the others leave. A table with no rows is left out."""
    first, *others = columns.values()
    head = [paragraph(heading, HEADING), *[paragraph(note, _NOTE)] * bool(note)]
    header: list[Flowable] = [paragraph(name, _HEADER) for name in columns]
    return [*head, _ruled([header, *map(_row, cells)], [first or WIDTH - sum(others), *others], 1)] if cells else []


def _row(cells: Sequence[object]) -> list[Flowable]:
    return [cell if isinstance(cell, Flowable) else paragraph(str(cell), _CELL) for cell in cells]


def _ruled(rows: list[list[Flowable]], widths: Sequence[float], header_rows: int = 0) -> Table:
    style = [*_CELLS, ("LINEBELOW", (0, 0), (-1, -1), 0.4, HexColor(RULE))]
    return Table(rows, widths, style=style, repeatRows=header_rows, splitInRow=1)


def _bar(share: float) -> Drawing:
    drawing = Drawing(BAR_WIDTH, 10, initialFontName=FONT)
    drawing.add(_box(0, 0, max(BAR_WIDTH * share, 0.5), 8))
    return drawing


def _columns(labels: Sequence[str], values: Sequence[tuple[float, str]], top: float) -> Drawing:
    """Each value comes with the text to print above its column."""
    drawing, step = Drawing(WIDTH, CHART_HEIGHT, initialFontName=FONT), WIDTH / len(labels)
    for position, (label, (value, text)) in enumerate(zip(labels, values, strict=True)):
        middle, height = (position + 0.5) * step, (CHART_HEIGHT - 2 * LABEL_ROOM) * value / top
        drawing.add(_box(middle - 17, LABEL_ROOM, 34, height))
        for words, level, colour in ((label, 3, MUTED), (text, LABEL_ROOM + height + 3, INK)):
            drawing.add(
                String(middle, level, words, fontName=FONT, fontSize=8, fillColor=HexColor(colour), textAnchor="middle")
            )
    drawing.add(Line(0, LABEL_ROOM, WIDTH, LABEL_ROOM, strokeColor=HexColor(RULE), strokeWidth=0.5))
    return drawing


def _box(left: float, bottom: float, width: float, height: float) -> Rect:
    box = Rect(left, bottom, width, height)
    box.fillColor, box.strokeColor = HexColor(ACCENT), None
    return box
