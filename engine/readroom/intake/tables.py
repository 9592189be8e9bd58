"""A table of reports, one a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from readroom.errors import InputError, Message
from readroom.intake.columns import (
    DATE_ORDER,
    DETAIL_ROLES,
    FAMILY_NAME,
    ROWS_SEARCHED,
    TEXT_MEANINGS,
    Columns,
    TextInDoubt,
    guess_details,
    guess_text,
    header_index,
    listed,
    meaning_of,
    named_places,
    squash,
)
from readroom.intake.details import tidy_details
from readroom.intake.faults import naming
from readroom.intake.inputs import Failure, Input, Notify
from readroom.intake.kinds import Kind, kind_of
from readroom.intake.limits import MOST_CELLS, check_count
from readroom.intake.sheets import Row, Sheet, read_sheets
from readroom.intake.text import plain_document

PREVIEW_ROWS = 8
_ALIASES = {
    "other_names": re.compile(r"カナ|かな|フリガナ|ふりがな|ローマ字|旧姓|^(middle|maiden|preferred|other)name|^alias"),
    "other_ids": re.compile(r"^(nhs|ssn|nationalid|socialsecurity|保険証)"),
}
_LINE_NUMBER = re.compile("(text|note|report)?line(no|nr|num|number)?|行番号")
_FOOTER = re.compile(r"(grand )?total\b|page \d|(generated|exported|printed)\b|end of |\d+ (rows|records)|合計", re.I)


@dataclass(frozen=True)
class TablePreview:
    """A table's headers and first rows, with the guess at what each column holds."""

    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    columns: dict[str, str | list[str]]
    """The guess, as `read_inputs` takes it. "text" is a list, which is empty if there is a `doubt`."""
    row_count: int
    doubt: str = ""
    encoding: str = ""
    sheet: str = ""
    notices: tuple[str, ...] = ()
    """What would be left out with this guess, such as dates that could be read two ways."""


class _Table:
    """A sheet with its header found, and the role of each column. If the text has none, `problem` says why."""

    def __init__(self, sheet: Sheet, columns: Columns) -> None:
        self.sheet = sheet
        named = [name for role, names in columns.items() if role != DATE_ORDER for name in listed(names)]
        index = header_index([row.cells for row in sheet.rows[:ROWS_SEARCHED]], named)
        header = [] if index is None else sheet.rows[index].cells
        body = [row for row in sheet.rows[0 if index is None else index + 1 :] if not header or row.cells != header]
        width = len(header) or max(len(row.cells) for row in body)
        check_count(width * len(body), MOST_CELLS, Message("cells"))
        self.headers = _distinct(header or [""] * width)
        self.rows = [_fitted(row, width) for row in body]
        self.places: dict[str, list[int]] = {}
        self.problem: InputError | None = None
        try:
            self.places = guess_details(self.headers, named_places(self.headers, columns))
            if not self.rows:
                raise InputError("The table has a header but no rows.", code="empty_file")
            if not self.places.get("text"):
                self.places["text"] = guess_text(self.headers, [row.cells for row in self.rows], self.places)
        except InputError as error:
            self.problem = error

    @property
    def likelihood(self) -> int:
        """How clearly it is a sheet of reports, and not a summary or instructions."""
        if self.problem and not isinstance(self.problem, TextInDoubt):
            return 0
        meanings = {meaning_of(header)[0] for header in self.headers}
        return 2 if meanings & set(TEXT_MEANINGS[:2]) or len(meanings - {""}) > 1 else 1

    def details(self, order: str | None, notify: Notify) -> list[dict[str, str]]:
        places = {role: found[0] for role, found in self.places.items() if found and role in DETAIL_ROLES}
        rows = [{role: row.cells[place] for role, place in places.items()} for row in self._reports()]
        given = next((place for place, name in enumerate(self.headers) if meaning_of(name)[0] == "given_name"), None)
        named_by = squash(self.headers[places["patient_name"]]) if "patient_name" in places else ""
        if given is not None and re.fullmatch(FAMILY_NAME, named_by):
            for details, row in zip(rows, self._reports(), strict=True):
                details["patient_name"] += f" {row.cells[given]}"
        # Exports must also mask the patient's other spellings and numbers.
        for name, pattern in _ALIASES.items():
            others = [
                at for at, one in enumerate(self.headers) if at not in places.values() and pattern.search(squash(one))
            ]
            for details, row in zip(rows, self._reports(), strict=True) if others else ():
                details[name] = "=".join(filter(None, (row.cells[at].strip() for at in others)))
        return tidy_details(rows, notify, order, {role: self.headers[place] for role, place in places.items()})

    def inputs(self, id: str, label: str, order: str | None, notify: Notify) -> Iterator[Input]:
        shared = {"encoding": self.sheet.encoding} if self.sheet.encoding else {}
        for row, details in zip(self._reports(), self.details(order, notify), strict=True):
            name = " ".join(row.cells[place].strip() for place in self.places.get("id", ())) or f"{id}:{row.number}"
            try:
                if row.fault:
                    raise InputError(row.fault, code="damaged_row")
                yield plain_document(name, self._text(row.cells), details | shared)
            except InputError as error:
                yield Failure.of(name, error, place=Message("{name}, row {number}", name=label, number=row.number))

    def _reports(self) -> list[Row]:
        filled = [cell.strip() for cell in self.rows[-1].cells if cell.strip()] if self.rows else []
        has_footer = 0 < len(filled) <= 2 and len(filled) < len(self.headers) and _FOOTER.match(filled[0])
        return self._with_lines_joined(self.rows[:-1] if has_footer and len("".join(filled)) < 80 else self.rows)

    def _with_lines_joined(self, rows: list[Row]) -> list[Row]:
        """Some systems give each line of a report a row, and number the lines."""
        line = next((place for place, name in enumerate(self.headers) if _LINE_NUMBER.fullmatch(squash(name))), None)
        if line is None or not self.places.get("id") or not (text := self.places.get("text")):
            return rows
        telling = [
            place for role in ("id", "patient_id", "patient_name", "date") for place in self.places.get(role, ())
        ]
        reports: dict[object, dict[int, Row]] = defaultdict(dict)
        for row in rows:
            is_line = row.cells[line].strip().isdecimal() and row.cells[telling[0]].strip() and not row.fault
            number, key = int(row.cells[line][:9]) if is_line else 0, tuple(row.cells[place] for place in telling)
            reports[key if is_line and number not in reports.get(key, ()) else row.number][number] = row
        joined = []
        for first, *others in ([lines[number] for number in sorted(lines)] for lines in reports.values()):
            whole = {place: "\n".join(row.cells[place] for row in (first, *others)) for place in text}
            joined.append(replace(first, cells=[whole.get(place, cell) for place, cell in enumerate(first.cells)]))
        return joined

    def _text(self, cells: list[str]) -> str:
        places = self.places["text"]
        if len(places) == 1:
            return cells[places[0]]
        filled = [(self.headers[place].rstrip(":："), cells[place].strip()) for place in places if cells[place].strip()]
        # Under another column's heading, a value would be read as an indication or a conclusion.
        measured = [one for one in filled if meaning_of(one[0])[0] == "measurement"]
        sections = [f"{heading}:\n{words}" for heading, words in filled if (heading, words) not in measured]
        return "\n\n".join(["\n".join(["Measurements:", *map(": ".join, measured)])] * bool(measured) + sections)


def read_table(id: str, path: Path, kind: Kind, encoding: str | None, columns: Columns, notify: Notify) -> list[Input]:
    tables = [_Table(sheet, columns) for sheet in read_sheets(path, kind, encoding)]
    best = max(table.likelihood for table in tables)
    chosen = [table for table in tables if table.likelihood == best] if best else tables[:1]
    if others := [table.sheet.name for table in tables if table not in chosen]:
        notify(Message("These sheets were not read as reports: {names}.", names=", ".join(others)))
    order = next(iter(listed(columns.get(DATE_ORDER, ""))), None)
    inputs: list[Input] = []
    for table in chosen:
        sheet = table.sheet.name
        name, label = (
            (f"{id}:{sheet}", Message("{name}, sheet {sheet}", name=path.name, sheet=sheet))
            if len(chosen) > 1
            else (id, path.name)
        )
        if table.problem:
            inputs.append(Failure.of(name, table.problem, place=label))
        else:
            inputs += table.inputs(name, label, order, notify)
    return inputs


def table_preview(path: Path | str, encoding: str | None = None) -> TablePreview:
    """Read the start of a table's first sheet of reports, for the user to choose its columns."""
    path = Path(path)
    with naming(path.name):
        if (kind := kind_of(path)) not in (Kind.CSV, Kind.WORKBOOK):
            raise InputError("It is not a CSV or Excel table.", code="unsupported_format")
        tables = [_Table(sheet, {}) for sheet in read_sheets(path, kind, encoding)]
    table = max(tables, key=lambda table: table.likelihood)
    guess: dict[str, str | list[str]] = {role: table.headers[places[0]] for role, places in table.places.items()}
    guess["text"] = [table.headers[place] for place in table.places.get("text", ())]
    notices: list[str] = []
    row_count = len(table.details(None, notices.append))
    rows = tuple(tuple(row.cells) for row in table.rows[:PREVIEW_ROWS])
    doubt, sheet = table.problem.message if table.problem else "", table.sheet
    return TablePreview(tuple(table.headers), rows, guess, row_count, doubt, sheet.encoding, sheet.name, tuple(notices))


def _distinct(header: list[str]) -> list[str]:
    """A name by which each column can be chosen."""
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(header, start=1):
        name = " ".join(cell.split()) or f"Column {number}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _fitted(row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    spills = any(map(str.strip, row.cells[width:]))
    fault = Message("It has more cells than the header, as when a report holds the separator and is not quoted.")
    return Row(row.number, (row.cells + [""] * width)[:width], fault if spills else row.fault)
