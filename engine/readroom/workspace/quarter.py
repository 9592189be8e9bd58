"""An echo lab's record of a quarter: the sample that it reviews, the summary PDF and the tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import groupby
from pathlib import Path
from statistics import median_low
from typing import TYPE_CHECKING

from readroom.document import Document
from readroom.echo.audit import REPLACED_BY, set_aside_as
from readroom.echo.case_review import agrees, answers_in, draw_sample
from readroom.echo.comparison import compare_graphs
from readroom.echo.staff import one_spelling, person_of
from readroom.echo.vocabulary import QUANTITIES
from readroom.errors import InputError
from readroom.handoff.qa_case import SummaryCase
from readroom.job import Progress, no_progress
from readroom.jobs.echo import TABLES
from readroom.jobs.texts import document
from readroom.review import Review
from readroom.saving import check_free, save_bytes
from readroom.workspace.exports import Destination, with_masked_notes
from readroom.workspace.records import Item, Row
from readroom.workspace.worklist import Query

if TYPE_CHECKING:
    from readroom.workspace.workspace import Workspace

FAR_APART = 0.25
"""The share of their middle by which two measurements of one study no longer stand for one value."""
SUMMARY = "summary-pdf"
# Reading a report audits it, which is slow, so this many stay in memory from one file to the next.
_MOST_KEPT = 3000
_OF_THE_REVIEW = ("reports-csv", "flags-csv")
"""The tables that also list a version which was reviewed and then corrected or cancelled."""


def sample_of(workspace: "Workspace", query: Query, size: int, per: str = "exam_type") -> list[int]:
    """Return the keys of `size` reports that pass `query` for each of `per`. It draws the same every time."""
    rows = workspace.worklist.rows(workspace.worklist.find(query.scored).tolist())
    return sorted(row.key for row in draw_sample(rows, size, workspace.pseudonyms.secret, per))


class OverReads:
    """Says which reports agree with their over-reads. Comparing is slow, so it remembers each pair's differences."""

    def __init__(self) -> None:
        self._known: dict[tuple[Row, ...], tuple[str, ...] | None] = {}

    def by_reader(self, workspace: "Workspace", query: Query) -> dict[str, dict[int, bool | None]]:
        """Return each reader's over-read reports by key: whether they agree, or None if that is unsettled."""
        readers: dict[str, dict[int, bool | None]] = defaultdict(dict)
        known, self._known = self._known, {}
        found_for: dict[Row, bool | None] = {}
        for key, reference, settled in workspace.worklist.over_reads(query):
            pair = tuple(workspace.worklist.rows([key, reference]))
            found = known[pair] if pair in known else _differences(workspace, workspace.items.get(key))
            self._known[pair] = found
            found_for[pair[0]] = agrees(settled, found)
        names = one_spelling(row.reader for row in found_for)
        for row, outcome in found_for.items():
            readers[names[row.reader]][row.key] = outcome
        return dict(sorted(readers.items()))


def values_over_time(workspace: "Workspace", row: Row) -> dict[str, list[tuple[str, float]]]:
    """Return each quantity's value in each dated report of this one's patient, oldest first.

    Several values of one report give their middle one, or the lowest and the highest if they are far apart.
    """
    values: dict[str, list[tuple[str, float]]] = defaultdict(list)
    reports = workspace.worklist.same_patient(row)
    counted = set(workspace.worklist.find(Query(keys=(row.key, *(one.key for one in reports))).scored).tolist())
    for report in (one for one in reversed(reports) if one.key in counted):
        with suppress(ValueError):
            day = date.fromisoformat(report.date[:10]).isoformat()
            for name, facts in groupby(sorted(workspace.worklist.facts(report.key)), key=lambda fact: fact[0]):
                given = [value for _, value in facts]
                middle = median_low(given)
                is_close = given[-1] - given[0] <= FAR_APART * abs(middle)
                values[name] += [(day, round(value, 4)) for value in ([middle] if is_close else (given[0], given[-1]))]
    return {name: values[name] for name in QUANTITIES if name in values}


def export_quarter(
    workspace: "Workspace",
    query: Query,
    to: Destination,
    reviewer: str | None = None,
    tables: bool = False,
    name: str = "",
    progress: Progress = no_progress,
) -> list[Path]:
    """Write the summary of the echo reports that pass `query`, and return the paths.

    A `reviewer` signs it as of now, `tables` adds the CSV files, and `name` replaces the PDF's own, which gives the
    quarter. If a file is in the way, none is written.
    """
    review = None if reviewer is None else Review(reviewer, datetime.now().astimezone())
    formats = list(TABLES) if tables else []
    summary = to.folder / (name or "-".join(filter(None, ("summary", query.quarter.upper()))) + ".pdf")
    paths = [summary, *(to.folder / format.replace("-", ".") for format in formats)]
    if not to.overwrite:
        check_free(paths)
    keys = workspace.worklist.on_record(query)
    kept: dict[int, Item] = {}

    def items(files_done: int) -> Iterator[Item]:
        for done, key in enumerate(keys):
            progress((files_done + done / len(keys)) / len(paths))
            yield (item := kept.get(key) or workspace.items.get(key))
            if tables and done < _MOST_KEPT:
                kept[key] = item

    cases = _cases(workspace, items(0), to.identifiers)
    content = workspace.worklist.summary_pdf(query, review, workspace.rules.guidelines, cases)
    if not keys:
        raise InputError("There is nothing to export: no item fits the choice.", code="nothing_to_export")
    save_bytes(summary, content, to.overwrite, to.shared)
    workspace.note_export(dict.fromkeys(keys, ()), SUMMARY)
    for done, format in enumerate(formats, 1):
        listed = (item for item in items(done) if format in _OF_THE_REVIEW or not _is_set_aside(item))
        workspace.export(listed, replace(to, format=format))
    return paths


def cases_of(workspace: "Workspace", query: Query) -> Iterator[SummaryCase]:
    """Return the echo reports on record that pass `query` as the summary lists them, under their pseudonyms."""
    return _cases(workspace, map(workspace.items.get, workspace.worklist.on_record(query)), False)


def _is_set_aside(item: Item) -> bool:
    return bool(item.audit and set_aside_as(document(item.source).details))


def _cases(workspace: "Workspace", items: Iterable[Item], identifiers: bool) -> Iterator[SummaryCase]:
    pseudonyms = None if identifiers else workspace.pseudonyms
    for item in items if identifiers else map(with_masked_notes, items):
        if item.audit:
            accepted = {flag: item.decisions[flag].reason for flag in item.accepted}
            reviewer = item.review.reviewer if item.review else ""
            case = SummaryCase.of(item.audit, pseudonyms, item.key, accepted, item.dismissed, reviewer)
            names = tuple(dict.fromkeys(one.reviewer for one in item.decisions.values() if one.reviewer))
            answers, differences = answers_in(item.decisions), _differences(workspace, item)
            again = _accepted_later(workspace, item).intersection(accepted)
            flags = tuple(one._replace(is_repeated=one.flag.key in again) for one in case.flags)
            yield replace(case, flags=flags, answers=answers, differences=differences, decided_by=names)


def _accepted_later(workspace: "Workspace", item: Item) -> set[str]:
    """The keys of the flags that were accepted on the same reader's later versions of a report."""
    found, later, seen = set[str](), item, {item.key}
    while (key := int(document(later.source).details.get(REPLACED_BY, item.key))) not in seen:
        if not workspace.worklist.rows([key]):
            break
        seen.add(key)
        later = workspace.items.get(key)
        found.update(later.accepted if person_of(later.row.reader) == person_of(item.row.reader) else ())
    return found


def _differences(workspace: "Workspace", item: Item) -> tuple[str, ...] | None:
    over_read = item.row.reference and workspace.items.get(item.row.reference).work
    if not (isinstance(over_read, Document) and isinstance(item.work, Document)):
        return None
    found = compare_graphs(over_read, item.work, workspace.rules.guidelines).differences
    return tuple(difference.message for difference in found if difference.significant)
