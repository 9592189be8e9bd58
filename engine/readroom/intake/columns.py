"""Which of a table's columns hold the report, its id and its details."""

import re
from collections.abc import Mapping, Sequence

from readroom.document import DETAILS
from readroom.errors import InputError
from readroom.intake.headers import meaning_of, squash

Columns = Mapping[str, str | Sequence[str]]
"""Headers by role. "text" may have several. "date_order" is no header, but `day-first` or `month-first`."""
ROLES = ("text", "id", *DETAILS)
DATE_ORDER = "date_order"
TEXT_MEANINGS = ("text", "findings", "conclusion", "section")
_ROWS_SAMPLED = 200
_PROSE_LENGTH = 40
_SHORTEST_REPORT = 12
_HEADERS_SHOWN = 30
_HOW_TO_NAME = "Choose the text's column, as with --column text=HEADER."
_CODE = re.compile(r"[!-~]*[\d/\\@][!-~]*|[\d\W]+([AP]M)?", re.I | re.A)


class TextInDoubt(InputError):
    """More than one column could hold the reports."""


def listed(headers: str | Sequence[str]) -> list[str]:
    return [header for header in ([headers] if isinstance(headers, str) else headers) if header]


def named_places(headers: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    """The places of the columns that the user named."""
    if unknown := sorted(set(columns) - {*ROLES, DATE_ORDER}):
        raise InputError(f"A column cannot be the {unknown[0]}. The roles are {', '.join(ROLES)}.")
    return {role: [_place(headers, name) for name in listed(columns[role])] for role in ROLES if role in columns}


def _place(headers: Sequence[str], name: str) -> int:
    if name in headers:
        return headers.index(name)
    for place, header in enumerate(headers):
        if squash(header) == squash(name) != "":
            return place
    raise InputError(f'It has no column "{name}". Its columns are {_quoted(headers)}.')


def guess_details(headers: Sequence[str], named: Mapping[str, list[int]]) -> dict[str, list[int]]:
    """`named`, with a guess for each other role but the text."""
    taken = {place for places in named.values() for place in places}
    free = sorted((*meaning_of(header), place) for place, header in enumerate(headers) if place not in taken)
    guesses = {role: [place] for role, _, place in reversed(free) if role in ROLES and role != "text"}
    return guesses | dict(named)


def guess_text(headers: Sequence[str], rows: Sequence[Sequence[str]], taken: Mapping[str, list[int]]) -> list[int]:
    """An obvious header, else a report's sections, else the one column of prose."""
    sample = rows[:: len(rows) // _ROWS_SAMPLED + 1]
    used = {place for places in taken.values() for place in places}
    lengths = {place: _wordiness([row[place] for row in sample]) for place in range(len(headers)) if place not in used}
    # A column headed "Text" is taken at its word, however little it holds.
    lengths |= {place: 1 for place in lengths if meaning_of(headers[place]) == ("text", 0) and not lengths[place]}
    whole, findings, conclusions, sections = (
        [place for place, length in lengths.items() if length and meaning_of(headers[place])[0] == meaning]
        for meaning in TEXT_MEANINGS
    )
    unknown = [place for place, length in lengths.items() if length and not meaning_of(headers[place])[0]]
    prose = [place for place in unknown if lengths[place] >= _PROSE_LENGTH]
    if len(whole) > 1:
        # "Report" can be a status or a title beside the text.
        whole = [place for place in whole if lengths[place] >= _PROSE_LENGTH] or whole
    if len(whole) == 1 and (lengths[whole[0]] >= _SHORTEST_REPORT or not findings + conclusions + prose):
        is_complete = meaning_of(headers[whole[0]])[1] == 0
        apart = [p for p in findings + conclusions if any(row[p].strip() not in row[whole[0]] for row in sample)]
        return whole if is_complete else sorted(whole + apart)
    if len(whole) > 1 or len(prose) > 1 or (prose and findings + conclusions):
        raise _doubt(headers, sorted(whole + findings + conclusions + prose))
    if findings or conclusions or (prose and lengths[prose[0]] > 2 * sum(lengths[place] for place in sections)):
        return prose or sorted(findings + conclusions + sections)
    if prose:
        raise _doubt(headers, sorted(prose + sections))
    if sum(lengths[place] for place in sections) >= _SHORTEST_REPORT:
        return sections
    ranked = sorted(unknown + sections, key=lambda place: -lengths[place])
    if ranked and (len(headers) == 1 or lengths[ranked[0]] >= _SHORTEST_REPORT):
        if rivals := [place for place in ranked[1:] if 1.5 * lengths[place] > lengths[ranked[0]]]:
            raise _doubt(headers, sorted(ranked[:1] + rivals))
        return ranked[:1]
    raise InputError(f"No column looks like report text. Its columns are {_quoted(headers)}. {_HOW_TO_NAME}")


def _wordiness(cells: Sequence[str]) -> float:
    """The mean length of the filled cells, with Japanese counted double. Zero for numbers, dates, codes and paths."""
    filled = [cell.strip()[:1000] for cell in cells if cell.strip()]
    words = [cell for cell in filled if not (cell.isascii() and len(cell) < 200 and _CODE.fullmatch(cell))]
    return (
        sum((len(cell) + len(cell.encode())) / 2 for cell in words) / len(words) if 2 * len(words) > len(filled) else 0
    )


def _doubt(headers: Sequence[str], places: Sequence[int]) -> TextInDoubt:
    names = _quoted([headers[place] for place in places])
    return TextInDoubt(f"More than one column could hold the reports: {names}. {_HOW_TO_NAME}")


def _quoted(headers: Sequence[str]) -> str:
    more = ", ..." if len(headers) > _HEADERS_SHOWN else ""
    return ", ".join(f'"{header}"' for header in headers[:_HEADERS_SHOWN]) + more
