"""Finding items. A list is an array of keys, and rows are read only as they are needed."""

import json
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from readroom.echo.audit import FLAG_KINDS, FULL_MARKS
from readroom.echo.case_review import KEY
from readroom.echo.facts import UNSIGNED, read_conditions
from readroom.echo.guidelines import Guidelines
from readroom.echo.staff import one_spelling
from readroom.echo.summary import ReviewProgress, ScoreRow, quarter_of, rule_title
from readroom.errors import InputError, Message
from readroom.handoff.qa_case import SummaryCase
from readroom.job import Job
from readroom.review import Review
from readroom.study import is_placeholder, names_nobody
from readroom.workspace.codec import decode
from readroom.workspace.database import IN_KEYS, Database, key_list, select, storable
from readroom.workspace.errors import UNREADABLE_RECORD
from readroom.workspace.origins import Evidence, mark
from readroom.workspace.records import REVIEWED, Row, Status
from readroom.workspace.search import match_expression, words

Keys = NDArray[np.int64]
_TEXT_ORDERS = ("patient_id", "accession", "reader", "sonographer", "exam_type", "reviewer", "location")
_PRIORITY = "CASE priority WHEN 'STAT' THEN 0 WHEN 'HIGH' THEN 1 WHEN 'MEDIUM' THEN 2 WHEN 'LOW' THEN 4 ELSE 3 END"
# A study that was brought in to be compared with the patient's later one.
_IS_A_PRIOR = f"""CASE WHEN job = '{Job.DRAFT}' AND NOT names_nobody(patient_id, patient_name, birth_date)
THEN EXISTS (
    SELECT 1 FROM items AS later WHERE later.patient_id = items.patient_id AND later.job = items.job
    AND (+later.issuer, +later.birth_date, +later.patient_name) = (items.issuer, items.birth_date, items.patient_name)
    AND +later.date >= date(items.date, '+7 days')
) ELSE 0 END"""
ORDERS = {
    **{
        name: name
        for name in ("key", "job", "status", "quality", "confidence", "open_count", "triage_score", "changed")
    },
    **{name: f"nullif({name}, '') COLLATE NOCASE" for name in _TEXT_ORDERS},
    "date": "nullif(date, '') || time",
    "priority": _PRIORITY,
    # Studies in the order to read them. Texts have no triage, and keep the order of their keys.
    "urgency": f"signed_revision NOTNULL AND addendum ISNULL, {_IS_A_PRIOR}, {_PRIORITY}, -coalesce(triage_score, -1), "
    f"CASE job WHEN '{Job.DRAFT}' THEN date || time END",
    "title": "coalesce(nullif(patient_name, ''), id) COLLATE NOCASE",
}
# A chest report with an open addendum is edited, and its final still stands.
_STANDING = f"CASE WHEN addendum NOTNULL AND reviewer > '' THEN '{Status.REVIEWED}' END"
_ONLY_A_REFERENCE = "added as a reference"
DISPUTED = "same pictures came under another patient"
SET_ASIDE = "set aside"
"""The log's action for an echo text that is no report of its own, such as a version that a later one replaced."""
_IS_THE_LABS = f"key NOT IN (SELECT item FROM log WHERE action IN ('{_ONLY_A_REFERENCE}', '{SET_ASIDE}'))"
# A correction or a cancellation does not undo the review that may have led to it.
_IS_ON_RECORD = f"""({_IS_THE_LABS} OR (
    key IN (SELECT item FROM log WHERE action = '{SET_ASIDE}')
    AND (signed_revision NOTNULL OR reference NOTNULL OR key IN (SELECT item FROM decisions))
))"""
_JAPANESE = re.compile("[ぁ-鿿ｦ-ﾟ]")
_STAFF = ("reader", "sonographer")


@dataclass(frozen=True)
class Query:
    """Which items to list, and in what order. An empty field does not filter."""

    search: str = ""
    job: Job | None = None
    statuses: tuple[Status, ...] = ()
    patient_id: str = ""
    reader: str = ""
    sonographer: str = ""
    exam_type: str = ""
    rule: str = ""
    """A rule such as `arithmetic.rvsp`, or a kind such as `conflict`, with a flag that has not been dismissed."""
    quarter: str = ""
    """Such as `2025-Q3`."""
    since: str = ""
    until: str = ""
    """ISO dates, both included."""
    order: str = "key"
    """One of `ORDERS`. Items with no value come last either way."""
    descending: bool = False
    scores: tuple[int, int] | None = None
    """The lowest and highest quality, both included. It leaves out texts that were added only as references."""
    finding: str = ""
    """A finding that a chest report affirms, such as `pneumothorax`. A report that denies it does not match."""
    where: str = ""
    """Conditions on what an echo report means, such as `EF < 35, severe aortic stenosis`."""
    keys: tuple[int, ...] = ()
    """Only these items, such as a sample."""
    without_priors: bool = False
    """Whether to leave out studies followed by another a week or more later, and echo texts that are not counted."""

    @property
    def scored(self) -> "Query":
        """The reports that the lab's figures count."""
        return replace(self, scores=self.scores or (0, FULL_MARKS))

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self)) | {"statuses": list(self.statuses)}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Query":
        return msgspec.convert(record, cls)


@dataclass(frozen=True)
class Successors:
    """What has come after a study."""

    later_day: str = ""
    """That of the patient's latest study, if it is a later one."""
    is_reported: bool = False
    """Whether a report on it has been imported."""
    is_doubtful: bool = False
    """Whether signing it is likely to be a mistake: it is reported, or a prior, or a later study is unsigned."""
    other_names: tuple[str, ...] = ()
    """As `Worklist.other_names` gives them."""
    is_disputed: bool = False
    """Whether its pictures have also come under another patient."""


class Worklist:
    """Lists, filters and counts the items."""

    def __init__(self, database: Database, cases: Callable[[Query], Iterable[SummaryCase]]) -> None:
        self._database, self.cases = database, cases

    def find(self, query: Query | None = None) -> Keys:
        """Return the keys of the items that pass the query, in its order."""
        query = query or Query()
        if query.order not in ORDERS:
            raise InputError(
                "The list cannot be sorted by {order}. Choose from {orders}.",
                code="invalid_option",
                order=query.order,
                orders=", ".join(ORDERS),
            )
        where, values = _conditions(query)
        order = f"{ORDERS[query.order]} {'DESC' if query.descending else 'ASC'} NULLS LAST, key"
        # One string crosses into Python, where 100,000 rows would each wait for the interpreter's lock.
        listing = f"SELECT group_concat(key, ' ') FROM (SELECT key FROM items WHERE {where} ORDER BY {order} LIMIT -1)"
        with self._database.reading() as db:
            return np.fromstring(db.execute(listing, values).fetchone()[0] or "", np.int64, sep=" ")

    def count(self) -> int:
        with self._database.reading() as db:
            return int(db.execute("SELECT count(*) FROM items").fetchone()[0])

    def count_decided(self, keys: Iterable[int]) -> int:
        """Count those of these items that have a decision on a flag, or a case review."""
        with self._database.reading() as db:
            asked = f"SELECT count(DISTINCT item) FROM decisions WHERE item {IN_KEYS}"
            return int(db.execute(asked, [key_list(keys)]).fetchone()[0])

    def rows(self, keys: Iterable[int]) -> list[Row]:
        """Return the rows of these items in the order given, without any that are gone."""
        keys = list(keys)
        with self._database.reading() as db:
            found = {row.key: row for row in select_rows(db, f"key {IN_KEYS}", key_list(keys))}
        return [found[key] for key in keys if key in found]

    def same_patient(self, row: Row) -> list[Row]:
        """Return every item of this one's patient, itself included, newest first."""
        if is_placeholder(row.patient_id):
            return [row]
        with self._database.reading() as db:
            sharing = select_rows(db, "patient_id = ? ORDER BY date DESC, time DESC, key DESC", row.patient_id)
        return [other for other in sharing if is_same_person(row, other)]

    def priors(self, row: Row) -> list[Row]:
        """Return the patient's earlier items of the same job, newest first. A study's include imported reports."""
        jobs = (row.job, None) if row.job == Job.DRAFT else (row.job,)
        earlier = (one for one in self.same_patient(row) if one.job in jobs and one.date and one.when < row.when)
        return sorted(earlier, key=lambda one: one.when, reverse=True)

    def successors(self, row: Row) -> Successors:
        """Return what shows that a study may not be the one to report."""
        others = self.same_patient(row) if row.job == Job.DRAFT and row.date else []
        later = [one for one in others if one.job == Job.DRAFT and one.when > row.when]
        reports = (one for one in others if one.status == Status.IMPORTED and not one.job)
        is_reported = any(_is_of_one_examination(one, row) and not self._has_logged(one, SET_ASIDE) for one in reports)
        is_prior = later and not len(self.find(Query(keys=(row.key,), without_priors=True)))
        is_doubtful = is_reported or is_prior or not all(one.is_locked for one in later)
        last = max((one.when[0] for one in later), default="")
        return Successors(last, is_reported, bool(is_doubtful), self.other_names(row), self._has_logged(row, DISPUTED))

    def _has_logged(self, row: Row, action: str) -> bool:
        with self._database.reading() as db:
            return bool(db.execute("SELECT 1 FROM log WHERE item = ? AND action = ?", [row.key, action]).fetchone())

    def other_names(self, row: Row) -> tuple[str, ...]:
        """Return the other names that this patient's ID is filed under, unless a birth date or issuer parts them."""
        asked = (
            "patient_id = ?1 AND (birth_date IN ('', ?2) OR ?2 = '') AND (issuer IN ('', ?3) OR ?3 = '') "
            "GROUP BY patient_name"
        )
        if is_placeholder(row.patient_id):
            return ()
        with self._database.reading() as db:
            sharing = select_rows(db, asked, row.patient_id, row.birth_date, row.issuer)
        return tuple(other.title for other in sharing if are_named_apart(row, other))

    def filter_values(self) -> dict[str, list[str]]:
        """Return what the fields of `Query` can usefully be set to."""
        with self._database.reading() as db:
            values = {name: _distinct(db, "items", name) for name in (*_STAFF, "exam_type")}
            values["rule"] = _distinct(db, "flags", "rule", "dismissed = 0")
            months = _distinct(db, "items", "date", beyond="max(value, substr(value, 1, 7) || '~')")
            unindexed = db.execute("SELECT DISTINCT job, affirmed FROM items").fetchall()
        return values | {
            **{name: sorted(set(one_spelling(values[name]).values())) for name in _STAFF},
            "job": sorted({job for job, _ in unindexed if job}),
            "quarter": sorted({quarter_of(day).replace(" ", "-") for day in months} - {""}),
            "finding": sorted({name for _, names in unindexed for name in names.split()}),
        }

    def scores(self, query: Query | None = None) -> list[ScoreRow]:
        """Return the audited reports, light enough to chart thousands. Dismissed flags do not count."""
        where, values = _conditions((query or Query()).scored)
        rules = "SELECT coalesce(group_concat(rule, ' '), '') FROM flags WHERE item = key AND NOT dismissed"
        asked = (
            f"SELECT id, reader, date, exam_type, quality, ({rules}), signed, patient_class, key, "
            f"EXISTS (SELECT 1 FROM facts WHERE item = key AND name = '{UNSIGNED}') FROM items WHERE {where}"
        )
        with self._database.reading() as db:
            return [
                ScoreRow(id, reader, date, exam_type, quality, tuple(map(sys.intern, broken.split())), *more)
                for id, reader, date, exam_type, quality, broken, *more in db.execute(asked, values)
            ]

    def on_record(self, query: Query) -> list[int]:
        """Return the scored reports, then the corrected and cancelled versions that a person had worked on."""
        where, values = _conditions(query.scored, _IS_ON_RECORD)
        with self._database.reading() as db:
            asked = f"SELECT key FROM items WHERE {where} AND NOT {_IS_THE_LABS} ORDER BY key"
            return [*self.find(query.scored).tolist(), *(key for (key,) in db.execute(asked, values))]

    def facts(self, key: int) -> list[tuple[str, float]]:
        """Return an echo report's values and grades, by name."""
        with self._database.reading() as db:
            return db.execute("SELECT name, value FROM facts WHERE item = ?", [key]).fetchall()

    def review_progress(self, query: Query) -> ReviewProgress:
        where, values = _conditions(query)
        reports = f"(SELECT * FROM items WHERE job = '{Job.AUDIT}' AND {_IS_THE_LABS} AND {where})"
        counts = f"SELECT total(due > 0), total(NOT due AND quality ISNULL), total(open_count) FROM {reports}"
        reviewed = f"SELECT exam_type, count(*) FROM {reports} WHERE quality NOTNULL AND status {IN_KEYS} GROUP BY 1"
        decisions = "decisions JOIN flags USING (item, flag)"
        on_record = f"(SELECT key FROM items WHERE {_IS_ON_RECORD} AND {where})"
        decided = f"SELECT total(accepted), total(NOT accepted) FROM {decisions} JOIN {on_record} ON key = item"
        aside = (
            f"SELECT count(*) FROM items WHERE key IN (SELECT item FROM log WHERE action = '{SET_ASIDE}') AND {where}"
        )
        with self._database.reading() as db:
            numbers = [number for asked in (counts, decided, aside) for number in db.execute(asked, values).fetchone()]
            numbers += db.execute(
                "SELECT count(*) FROM items WHERE job = '' AND date = '' AND accession = ''"
            ).fetchone()
            return ReviewProgress(dict(db.execute(reviewed, [*values, json.dumps(REVIEWED)])), *map(int, numbers))

    def over_reads(self, query: Query) -> list[tuple[int, int, str | None]]:
        """Return each report on record that has a reference: its key, the reference's, and which of the two stands."""
        where, values = _conditions(query.scored, _IS_ON_RECORD)
        settled = f"SELECT reason FROM decisions WHERE item = key AND flag = '{KEY}over_read'"
        asked = f"SELECT key, reference, ({settled}) FROM items WHERE reference NOTNULL AND {where}"
        with self._database.reading() as db:
            return db.execute(asked, values).fetchall()

    def summary_pdf(
        self, query: Query, review: Review | None, guidelines: Guidelines, cases: Iterable[SummaryCase] | None = None
    ) -> bytes:
        """Return the PDF for `query.quarter`, with the trend up to it. It names the query's other filters."""
        from readroom.handoff.qa_summary import summary_pdf

        with self._database.reading():
            rows, progress = self.scores(replace(query, quarter="")), self.review_progress(query)
        if progress.waiting:
            raise InputError(
                "Some of these reports are still waiting for their scores ({count:,}).",
                code="not_ready",
                count=progress.waiting,
            )
        quarter = query.quarter and quarter_of(_quarter(query.quarter)[0])
        return summary_pdf(
            rows,
            quarter,
            review,
            guidelines,
            _filters(query, guidelines),
            progress,
            self.cases(query) if cases is None else cases,
        )

    def note_reference(self, key: int) -> None:
        """This text is no report of the lab's, so its figures leave it out."""
        self._database.log(key, _ONLY_A_REFERENCE)


def select_rows(db: Connection, where: str, *values: object) -> list[Row]:
    """Return the rows that pass an SQL test. One whose job or status is damaged shows as failed."""
    rows = []
    for stored in select(db, f"SELECT * FROM items WHERE {where}", *values):
        error = Message(stored["error"])
        with suppress(*UNREADABLE_RECORD):
            error = decode(stored["error_record"], Message) if stored["error_record"] else error
        shown = {"job": stored["job"] or None, "affirmed": stored["affirmed"].split(), "error": error}
        shown["read_anyway"] = bool(stored["read_anyway"])
        try:
            rows.append(msgspec.convert(stored | shown, Row))
        except msgspec.ValidationError:
            rows.append(msgspec.convert(stored | shown | {"job": None, "status": Status.FAILED, "due": 0}, Row))
    return rows


def _distinct(db: Connection, table: str, column: str, test: str = "1", beyond: str = "value") -> list[str]:
    """An indexed column's values, in order. It jumps from each to the first `beyond` it, and reads no row between."""
    first = f"SELECT min({column}) FROM {table} WHERE {column} >"
    found = f"{first} '' UNION ALL SELECT ({first} {beyond}) FROM found WHERE value NOTNULL"
    passes = f"EXISTS (SELECT 1 FROM {table} WHERE {column} = value AND {test})"
    asked = f"WITH RECURSIVE found (value) AS ({found}) SELECT value FROM found WHERE {passes}"
    return [value for (value,) in db.execute(asked)]


def _is_of_one_examination(one: Row, other: Row) -> bool:
    return one.accession == other.accession if one.accession and other.accession else one.when[0] == other.when[0]


def is_same_person(one: Row, other: Row) -> bool:
    """Return whether two items with one patient ID are of one person.

    Two hospitals can issue the same ID, so the birth date must agree too, or failing that the name. Twins can
    share both, so names must not differ either, unless one is in Japanese and the other in Latin letters.
    """
    is_unknown = any(names_nobody(row.patient_id, row.patient_name, row.birth_date) for row in (one, other))
    if is_unknown or len({one.issuer, other.issuer} - {""}) > 1:
        return one.key == other.key
    if one.birth_date and other.birth_date:
        is_comparable = bool(_JAPANESE.search(one.patient_name)) == bool(_JAPANESE.search(other.patient_name))
        return one.birth_date == other.birth_date and not (is_comparable and are_named_apart(one, other))
    fewer, more = sorted((set(words(one.patient_name)), set(words(other.patient_name))), key=len)
    return fewer <= more


def are_named_apart(one: Row, other: Row) -> bool:
    """Return whether each name has a part that the other lacks. Ann is not short for Anna, who may be her twin."""
    first, second = set(words(one.patient_name)), set(words(other.patient_name))
    return bool(first - second and second - first)


def _conditions(query: Query, counted: str = _IS_THE_LABS) -> tuple[str, list[Any]]:
    first, last = _quarter(query.quarter) if query.quarter else ("", "")
    equal = ("job", "patient_id", "exam_type")
    spelled = "{0} IN (SELECT {0} FROM (SELECT DISTINCT {0} FROM items LIMIT -1) WHERE person_of({0}) = person_of(?))"
    flagged = "kind" if query.rule in FLAG_KINDS else "rule"
    tests = [
        *((f"{name} = ?", getattr(query, name)) for name in equal),
        *((spelled.format(name), getattr(query, name)) for name in _STAFF),
        (
            f"EXISTS (SELECT 1 FROM json_each(?) WHERE value IN (status, {_STANDING}))",
            query.statuses and json.dumps(query.statuses),
        ),
        ("instr(' ' || affirmed || ' ', ' ' || ? || ' ')", query.finding),
        (f"key {IN_KEYS}", query.keys and key_list(query.keys)),
        (f"key IN (SELECT item FROM flags WHERE {flagged} = ? AND dismissed = 0)", query.rule),
        (f"{_IS_A_PRIOR} = CAST(? AS INTEGER)", "0" * query.without_priors),
        (f"({_IS_THE_LABS}) = CAST(? AS INTEGER)", "1" * (query.without_priors and query.job == Job.AUDIT)),
        # The plus keeps the index out: over a wide range, a scan is quicker.
        ("+date >= ?", max(query.since, first)),
        # A date may go on with a time, and "~" sorts after any.
        *(("+date > '' AND +date < ? || '~'", end) for end in (query.until, last)),
    ]
    used: list[tuple[str, object]] = [(test, storable(value)) for test, value in tests if value]
    if query.scores:
        used += [("quality >= ?", query.scores[0]), (f"quality <= ? AND {counted}", query.scores[1])]
    where, values = " AND ".join(test for test, _ in used) or "1", [value for _, value in used]
    for one in read_conditions(query.where):
        where += f" AND EXISTS (SELECT 1 FROM facts WHERE item = key AND name = ? AND value {one.operator} ?)"
        values += [one.name, one.value]
    if typed := query.search.strip():  # It may be the pseudonym that an item was exported under.
        where += " AND key IN (SELECT rowid FROM search(?) UNION ALL SELECT item FROM origins WHERE digest = ?)"
        values += [storable(match_expression(typed)), mark(Evidence.ALIAS, typed)]
    return where, values


def _filters(query: Query, guidelines: Guidelines) -> str:
    """Not the search or the patient's ID themselves."""
    named = {
        "reader": query.reader,
        "sonographer": query.sonographer,
        "exam": query.exam_type,
        "status": " or ".join(status.replace("_", " ") for status in query.statuses),
        "flag": query.rule and rule_title(query.rule, guidelines),
        "score": query.scores and "{} to {}".format(*query.scores),
        "meaning": ", ".join(one.title for one in read_conditions(query.where)),
        "chosen reports": len(query.keys),
        "from": query.since,
        "until": query.until,
        "search": (query.search.strip() or query.patient_id) and "words not shown",
    }
    return "; ".join(f"{name}: {value}" for name, value in named.items() if value)


def _quarter(name: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"(\d{4})-?Q([1-4])", name.upper())):
        raise InputError("{name} is not a quarter. Write it as 2025-Q3.", code="invalid_option", name=name)
    return f"{found[1]}-{3 * int(found[2]) - 2:02}", f"{found[1]}-{3 * int(found[2]):02}"
