"""CSV and Excel files as rows of strings."""

import csv
import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from defusedxml.ElementTree import fromstring

from readroom.errors import InputError, Message
from readroom.intake.columns import TEXT_MEANINGS, header_index, known_headers, meaning_of
from readroom.intake.faults import explaining
from readroom.intake.kinds import Kind
from readroom.intake.limits import LARGEST_TABLE_MB, MOST_CELLS, MOST_ROWS, check_count, check_size
from readroom.intake.text import decode

_NO_DELIMITER = "\x1f"
_ROWS_SAMPLED, _TITLE_LINES = 100, 6
_CHARACTERS_SAMPLED = 2_000_000
_FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,3})(\d{1,9})["'][^>/]{0,200}>""")
_STYLED_CELL = re.compile(rb"""r="([A-Z]{1,3})(\d{1,9})"[^>]{0,40} s="(\d+)"[^>/]{0,200}>\s*<(?:\w+:)?v>[\d-]""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]{0,200}>\s*<(?:\w+:)?v>(\d{1,9})""")

csv.field_size_limit(LARGEST_TABLE_MB * 1_000_000)


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    fault: str = ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Without the blank ones."""
    name: str = ""
    encoding: str = ""


def read_sheets(path: Path, kind: Kind, encoding: str | None) -> list[Sheet]:
    check_size(path.stat().st_size, LARGEST_TABLE_MB)
    sheets = _read_workbook(path) if kind == Kind.WORKBOOK else [_read_csv(path, encoding)]
    if not any(sheet.rows for sheet in sheets):
        raise InputError("The table is empty.", code="empty_file")
    return [sheet for sheet in sheets if sheet.rows]


def is_table(text: str) -> bool:
    """Return whether a text is rows of reports under a header, as a spreadsheet saves them in a .txt file."""
    sample = text[:_CHARACTERS_SAMPLED]
    top = sample.lstrip().split("\n", _TITLE_LINES)[:_TITLE_LINES]
    for delimiter in "\t;,|":
        if any(known_headers(line.split(delimiter)) > 1 for line in top if delimiter in line):
            rows = [row.cells for row in islice(_csv_rows(sample, delimiter), _ROWS_SAMPLED)]
            header, *body = rows[header_index(rows) or 0 :]
            has_text = any(meaning_of(cell)[0] in TEXT_MEANINGS[:2] for cell in header)
            if _fit(sample, delimiter)[1] and body and (has_text or (known_headers(header) > 2 and len(body) > 1)):
                return True
    return False


def _read_csv(path: Path, encoding: str | None) -> Sheet:
    content, encoding = decode(path.read_bytes(), encoding)
    if not content.strip(',;|" \t\r\n'):
        return Sheet([])
    if declared := re.match(r'"?sep=([,;\t|])"?(\r\n?|\n)', content):
        delimiter, content = declared[1], content[declared.end() :]
    else:
        # csv.Sniffer is misled by title rows and by the commas of prose.
        delimiter = max(_NO_DELIMITER + "\t;,|", key=lambda mark: _fit(content[:_CHARACTERS_SAMPLED], mark))
    check_count(content.count(delimiter), 10 * MOST_CELLS, Message("separators"))
    rows = list(islice(_csv_rows(content, delimiter), MOST_ROWS + 1))
    check_count(len(rows), MOST_ROWS, Message("rows"))
    return Sheet(rows, encoding=encoding)


def _fit(content: str, delimiter: str) -> tuple[int, bool, int]:
    """The right delimiter finds known headers, and as many cells in each row as in the header."""
    rows = [row.cells for row in islice(_csv_rows(content, delimiter), _ROWS_SAMPLED)]
    index = header_index(rows)
    widths = [len(row) for row in rows[index or 0 :]] or [0]
    width = max(widths, key=widths.count) if index is None else widths[0]
    return 0 if index is None else known_headers(rows[index]), widths.count(width) >= 0.7 * len(widths), width


def _csv_rows(content: str, delimiter: str) -> Iterator[Row]:
    # Strict, or an unclosed quotation mark would swallow the next patients' rows.
    lines = io.StringIO(content, newline="")
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    reread = 0
    for number in range(1, len(content) + 1):
        start = lines.tell()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if (reread := reread + lines.tell() - start) > _ROWS_SAMPLED * len(content):
                raise InputError("Too many of its quotation marks are not closed.", code="damaged_file") from None
            lines.seek(start)
            line = lines.readline()
            if line.count('"') % 2:
                yield Row(number, [], Message("A quotation mark is not closed, or the file is cut short."))
                continue
            # The exporter quoted nothing, and a report starts with a quotation.
            cells = line.rstrip("\r\n").split(delimiter)
        if any(map(str.strip, cells)):
            yield Row(number, cells)


def _read_workbook(path: Path) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    with explaining(Message("The workbook is damaged or cut short.")), path.open("rb") as file:
        padded = {}
        if is_zipfile(path):
            _check_unpacked_size(path)
            padded = _zero_padded_cells(path)
        try:
            workbook = CalamineWorkbook.from_filelike(file)
        except PasswordError:
            raise InputError("The workbook needs a password. Save a copy without one.", code="protected_file") from None
        sheets = []
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                grid = workbook.get_sheet_by_name(about.name, load_merged_cells=False).to_python(skip_empty_area=False)
                for (down, across), digits in padded.get(about.name, {}).items():
                    if isinstance(value := grid[down][across], float | int) and value % 1 == 0:
                        grid[down][across] = f"{value:0{digits}.0f}"
                filled = ((n, cells) for n, cells in enumerate(grid, start=1) if cells.count("") < len(cells))
                rows = (Row(number, list(map(_cell_text, cells))) for number, cells in filled)
                sheets.append(Sheet([row for row in rows if any(map(str.strip, row.cells))], about.name))
        return sheets


def _zero_padded_cells(path: Path) -> dict[str, dict[tuple[int, int], int]]:
    """By sheet, row and column, the digits that a format such as 0000000 shows. They are part of a patient's ID."""
    with ZipFile(path) as archive:
        if "xl/styles.xml" not in archive.namelist():
            return {}
        styles = fromstring(archive.read("xl/styles.xml"))
        codes = {one.get("numFmtId"): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/*")}
        formats = (codes.get(one.get("numFmtId"), "") for one in styles.iterfind("{*}cellXfs/*"))
        digits = {str(place).encode(): len(code) for place, code in enumerate(formats) if re.fullmatch("00+", code)}
        parts = {one.get("Id"): one.get("Target", "") for one in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
        padded = {}
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*") if digits else ():
            part = next(parts[value] for name, value in sheet.items() if name.endswith("}id"))
            cells = _STYLED_CELL.findall(archive.read(posixpath.join("/xl", part).lstrip("/")))
            padded[sheet.get("name", "")] = {
                (int(row) - 1, _column_number(column) - 1): digits[style]
                for column, row, style in cells
                if style in digits
            }
        return padded


def _column_number(letters: bytes) -> int:
    return int(sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))))


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.isoformat() if isinstance(value, date) else str(value)


def _check_unpacked_size(path: Path) -> None:
    """calamine fills a sheet's whole rectangle and copies a shared text for each use, and aborts if memory runs out."""
    with ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        size = sum(part.file_size for part in parts)
        check_size(size, LARGEST_TABLE_MB, Message("Unpacked, the workbook"))
        lengths: list[int] = []
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            with archive.open(part) as stream:
                xml = stream.read(part.file_size)
            if "sharedstrings" in part.filename.lower():
                lengths = [len(item) for item in re.split(rb"<(?:\w+:)?si\b", xml)[1:]]
            elif cells := _FILLED_CELL.findall(xml):
                width = max(map(_column_number, {column for column, _ in cells}))
                check_count(
                    width * max(int(row) for _, row in cells), MOST_CELLS, Message("cells, up to the last one filled")
                )
            size += sum(lengths[index] for index in map(int, _SHARED_TEXT.findall(xml)) if index < len(lengths))
            check_size(size, 2 * LARGEST_TABLE_MB, Message("With its repeated text written out, the workbook"))
