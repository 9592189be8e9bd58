"""Finds a report's tables from its layout alone, and makes a sentence of each result with its label.

A row holds one or more fields, each a label and then numbers: the result, and any reference range, earlier value or
z-score. In a grid, a result takes its name from both its row and its column.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import lru_cache

from readroom.echo.audit import Span
from readroom.echo.reading.numbers import DATE, UNIT, VALUE
from readroom.echo.reading.patterns import compiled
from readroom.echo.reading.sentences import ITEM, Field, Sentence, Stage, is_wrapped
from readroom.echo.reading.terms import label_has, label_terms
from readroom.echo.vocabulary import VOCABULARY, pattern

LONGEST_ROW, MOST_LABEL_WORDS, MOST_CELL_WORDS = 400, 9, 4
_HIDDEN = "\0"
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_CELL = re.compile(r"[^\s|│]+(?:[ \xa0][^\s|│]+)*")
_LEADERS = re.compile(r"\.{3,}")
_FIGURE = re.compile(
    rf"(?<![^\s:=\0])(?!{DATE})(?:[<>≤≥~]=? ?)?[-+−]?(?=\.?\d){VALUE}(?P<pair> ?/ ?[\d.]++(?! ?ml/m)(?: ?{UNIT})?)?"
    r"(?![\w+/]|[-.,]\w)",
    re.IGNORECASE,
)
_WRITTEN_UNIT = re.compile(rf"(?<![^\s\d(\[,|])(?!(?-i:H)\b)({UNIT})(?![^\s)\]:|,])", re.IGNORECASE)
_INDEXED = re.compile(r"(?<![-–<>≤≥=\d.])(?<![-–<>≤≥=] )\d[\d.]* ?(?:ml|cm[2²]) ?/ ?m\^?[2²]", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2(?:(?:19|20)\d\d|(?<=/)\d\d)\b")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_TITLES = "aside_column", "result_column"


class Role(StrEnum):
    """What a column holds. The scheme's `columns` explains each."""

    RESULT = auto()
    ASIDE = auto()
    NAMED = auto()
    SITE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Cell:
    start: int
    end: int
    column: int
    """Its offset in the line or, where tabs or bars part the cells, how many of them come before it."""
    text: str
    bare: str
    """The text with whatever is in brackets hidden."""

    @property
    def span(self) -> Span:
        return self.start, self.end


@dataclass
class _Line:
    start: int
    text: str
    cells: list[Cell]
    is_ruled: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass
class _Entry:
    """A label, and the numbers that follow it in its row."""

    label: Span
    column: int
    figures: list[tuple[Cell, re.Match[str]]] = field(default_factory=list)


Header = dict[Cell, Role]


def read_tables(text: str) -> Iterator[tuple[Span, list[Sentence]]]:
    """Yield each line that belongs to a table, with its sentences."""
    lines = [_line(found) for found in re.finditer(r"(?m)^.*[^\W_].*", text)]
    rows = [_entries(text, line) for line in lines]
    header: Header = {}
    last_row = -2
    for number, (line, (entries, rest)) in enumerate(zip(lines, rows, strict=True)):
        previous, following = lines[max(number - 1, 0)], lines[min(number + 1, len(lines) - 1)]
        rows_follow = any(entries for entries, _ in rows[number + 1 : number + 3])
        if re.search(r"\n\s*\n", text[previous.end : line.start]) and Role.ASIDE not in header.values():
            header = {}
        is_staged = len(line.cells) > 1 and sum(_stage(cell) is not None for cell in line.cells) > 1
        if not (sentences := [] if is_staged else _grid_row(header, line)) and (is_staged or not entries):
            titles = _header(text, line)
            if not titles or not (rows_follow or _grid_row(titles, following)):
                header = header if len(line.text.split()) <= MOST_CELL_WORDS else {}
                continue
            header, sentences = (
                titles,
                [_plain(cell) for cell, role in titles.items() if role in (Role.SITE, Role.OTHER)],
            )
        elif not sentences:
            runs_on = last_row != number - 1 and _wraps(text, previous, line)
            runs_on |= following is not line and not rows[number + 1][0] and _wraps(text, line, following)
            if runs_on and (len(line.cells) == 1 or any(cell.text.endswith(".") for cell in line.cells)):
                continue
            sentences = sorted([*_fields(text, header, line, entries, rest)], key=lambda sentence: sentence.start)
        last_row = number
        yield (line.start, line.end), sentences


def _line(found: re.Match[str]) -> _Line:
    line, start = found[0].rstrip(), found.start()
    if len(line) > LONGEST_ROW:
        return _Line(start, line, [], False)
    is_ruled = bool(re.search(r"[|│]|\S *\t|^\t+\S", line))
    bare = _BRACKETS.sub(lambda brackets: _HIDDEN * len(brackets[0]), line)
    bare = _LEADERS.sub(lambda dots: " " * len(dots[0]), bare)
    item = ITEM.match(bare.lstrip())
    first = len(bare) - len(bare.lstrip()) + item.end() if item else 0
    cells = [
        Cell(
            start + cell.start(),
            start + cell.end(),
            len(re.findall(r"[|│\t]", bare[: cell.start()])) if is_ruled else cell.start(),
            line[cell.start() : cell.end()],
            cell[0],
        )
        for cell in _CELL.finditer(bare, first)
    ]
    return _Line(start, line, cells, is_ruled)


def _wraps(text: str, line: _Line, following: _Line) -> bool:
    is_next = text.count("\n", line.end, following.start) == 1
    return is_next and is_wrapped(line.text, following.text.lstrip())


def _entries(text: str, line: _Line) -> tuple[list[_Entry], list[Cell]]:
    """Part a line into labels with their numbers, and the cells that are neither."""
    entries: list[_Entry] = []
    rest: list[Cell] = []
    waiting: list[Cell] = []
    for cell in line.cells:
        found = _cell_entries(text, line, cell, waiting)
        if found is None:
            # Brackets in a cell of their own, such as a method or a unit, still belong to the label.
            waiting += [cell] if not _is_aside(cell.bare) or (waiting and _HIDDEN in cell.bare) else []
            continue
        continued, *opened = found
        if entries:
            entries[-1].figures += continued.figures
        entries += opened
        rest += [other for other in waiting if not opened or other.start < opened[0].label[0]]
        waiting = []
    # A bracket that closes on the next line can only be read as running text.
    return ([], []) if line.text.count("(") > line.text.count(")") else (entries, rest + waiting)


def _cell_entries(text: str, line: _Line, cell: Cell, waiting: list[Cell]) -> list[_Entry] | None:
    """None if the cell has no numbers, or is prose. The first entry holds those that belong to the label before."""
    figures = list(_FIGURE.finditer(cell.bare))
    if not figures or (len(line.cells) == 1 and not _is_aside(cell.bare[figures[-1].end() :])):
        return None
    if label_has("own_result", " ".join(_BRACKETS.findall(cell.text, figures[0].end()))):
        return None
    *gaps, tail = (cell.bare[start:end] for start, end in _between(figures, len(cell.bare)))
    entries = [_Entry(cell.span, cell.column)]
    if gaps == [""] and figures[0]["unit"] and label_has("measure", tail) and _is_label(tail) and len(line.cells) > 1:
        # As in "4.3 m/s peak velocity".
        return [*entries, _Entry((cell.end - len(tail) + 1, cell.end), cell.column, [(cell, figures[0])])]
    opening = _label_cells(waiting, "" if _is_aside(gaps[0]) else cell.text[: figures[0].start()])
    for figure, gap in zip(figures, gaps, strict=True):
        end = cell.start + figure.start()
        if opening and figure is figures[0]:
            entries.append(_Entry((opening[0].start, opening[-1].end if _is_aside(gap) else end), opening[0].column))
        elif not _is_aside(gap):
            start = end - len(gap if figure is figures[0] else gap.lstrip(f"{_HIDDEN} "))
            entries.append(_Entry((start, end), cell.column + (0 if line.is_ruled else start - cell.start)))
        entries[-1].figures.append((cell, figure))
    return entries if _is_aside(tail) and all(_is_label(text[slice(*one.label)]) for one in entries[1:]) else None


def _between(figures: list[re.Match[str]], length: int) -> Iterator[Span]:
    ends = [0, *(end for figure in figures for end in figure.span()), length]
    return zip(ends[::2], ends[1::2], strict=True)


def _label_cells(waiting: list[Cell], own: str) -> list[Cell]:
    """The cells before a number that make its label. One that names only a method needs the cell before it too."""
    words = own
    for count, cell in enumerate(reversed(waiting)):
        if words and (label_has("name", words) or ":" in words or _FIGURE.search(cell.bare)):
            return waiting[len(waiting) - count :]
        words = f"{cell.text} {words}"
    return waiting if label_has("name", words) else waiting[-1:] if not own else []


@lru_cache(maxsize=5000)
def _is_aside(words: str) -> bool:
    return bool(pattern("beside_a_result").fullmatch(_WRITTEN_UNIT.sub("", words).replace(_HIDDEN, " ")))


@lru_cache(maxsize=5000)
def _is_label(words: str) -> bool:
    bare = _BRACKETS.sub("", words.rstrip(" \t:=|").rpartition(": ")[2])
    if len(re.findall(r"\w+", bare)) > MOST_LABEL_WORDS or pattern("broken_label").search(words):
        return False
    is_named = label_has("measure", bare) or (sum(map(str.isalpha, bare)) > 1 and not label_has("finding", bare))
    return is_named and not label_has("prose", _BRACKETS.sub("", words))


def _fields(text: str, header: Header, line: _Line, entries: list[_Entry], rest: list[Cell]) -> Iterator[Sentence]:
    rest = list(rest)
    for entry, end in zip(entries, [*(entry.label[0] for entry in entries[1:]), line.end], strict=True):
        start, label_end = entry.label
        # In "Aortic valve: Peak velocity 1.5 m/s" the first part is a heading.
        if outer := re.match(r"[^:(]*:(?=[^:]*[^\W\d_])\s*", text[start:label_end]):
            yield Sentence(start, start + outer[0].index(":") + 1, column=entry.column)
            start += outer.end()
        label = start, start + len(text[start:label_end].rstrip(" \t:=|│.\xa0"))
        for cell in [cell for cell in rest if label_end < cell.start < end and ":" not in cell.text]:
            # A remark such as "High" is the machine's. One with a grade is read with its label.
            if not label_has("subject", cell.text):
                rest.remove(cell)
                if label_has("level", cell.text):
                    yield Sentence(*cell.span, parts=(label, cell.span), column=entry.column)
        if result := _result(header, line, entry):
            cell, figure = result
            value = cell.start + figure.start(), cell.start + figure.end()
            title = _title(header, line, cell)
            row = text[min(label_end, value[1]) : end]
            beside = f"{_bracketed(text[start:label_end])} {row} {title.text if title else ''}"
            unit = _WRITTEN_UNIT.search(beside)
            named = None if figure["pair"] else Field(text[slice(*label)], unit[1] if unit else "")
            indexed = None if "/m" in figure[0].lower() else _INDEXED.search(text, value[1], end)
            if not (indexed and "index" in text[slice(*label)].lower()):
                whole = min(start, value[0]), max(label[1], value[1])
                yield Sentence(*whole, parts=(label, value), column=entry.column, table_field=named)
            if indexed:
                yield Sentence(*indexed.span(), parts=(label, indexed.span()), column=entry.column, table_field=named)
    yield from map(_plain, rest)


def _bracketed(label: str) -> str:
    """The part of a label that may be its unit: what is in brackets, or after a comma or in a cell of its own."""
    return " ".join(
        [*_BRACKETS.findall(label), *re.findall(r"(?:, ?|\s\s|[|\t] ?)(?!(?i:m[gs]?)\b)(\S+)[\s:|]*$", label)]
    )


def _result(header: Header, line: _Line, entry: _Entry) -> tuple[Cell, re.Match[str]] | None:
    """The first number that is in no column of other values. Where no titles say, a single value beats a range."""
    titled = [(header.get(title) if (title := _title(header, line, pair[0])) else None, pair) for pair in entry.figures]
    firsts = [
        one for one, before in zip(titled, [None, *titled], strict=False) if not before or before[1][0] != one[1][0]
    ]
    is_undecided = sum(role is Role.ASIDE and bool(re.search(DATE, title.text)) for title, role in header.items()) > 1
    if (is_undecided or {Role.ASIDE, Role.RESULT} <= set(header.values())) and any(role for role, _ in titled):
        (cell, figure), *others = entry.figures
        title = _title(header, line, cell)
        # Where columns are not aligned, a row with no range may seem to have its result under that title.
        is_alone = title and pattern("range_column").search(title.text) and not (others or _is_range(figure))
        return next((pair for role, pair in firsts if role is not Role.ASIDE or is_alone), None)
    first, second = entry.figures[0], entry.figures[1:2]
    is_reference = _is_range(first[1]) and second and not second[0][1]["second"] and second[0][0] is not first[0]
    return second[0] if is_reference and second[0][1][0][0].isdigit() else first


def _is_range(figure: re.Match[str]) -> bool:
    return bool(figure["second"]) or figure[0][0] in "<>≤≥"


def _title(header: Header, line: _Line, cell: Cell) -> Cell | None:
    """The title over a cell: by its position where that is plain, and otherwise by counting from the right."""
    if line.is_ruled:
        shift = max(line.cells[-1].column - max((title.column for title in header), default=0), 0)
        shift = shift if shift == 1 and all(role is not Role.OTHER for role in header.values()) else 0
        shift *= min((title.column for title in header), default=0) == line.cells[0].column
        return next((title for title in header if title.column + shift == cell.column), None)
    cells = [other for other in line.cells if other.bare.strip(_HIDDEN) or _FIGURE.search(other.text[1:-1])]
    cells = [other for other in cells if not _WRITTEN_UNIT.fullmatch(other.text)]
    titles = [title for title in header if not pattern("unit_column").fullmatch(title.text)]
    untitled = len(cells) - len(titles)
    is_indented = bool(titles) and titles[0].column > line.cells[0].column + 1
    if cell in cells and untitled == is_indented:
        return titles[cells.index(cell) - untitled] if cells.index(cell) >= untitled else None

    def apart(title: Cell) -> int:
        return max(title.column - cell.column - len(cell.text), cell.column - title.column - len(title.text))

    return min((title for title in header if apart(title) < 3), key=lambda title: max(apart(title), 0), default=None)


def _header(text: str, line: _Line) -> Header:
    """What each column holds, if the line is a row of titles."""
    if len(line.cells) < 2:
        return {}
    dates = {cell: found[0] for cell in line.cells if (found := re.search(DATE, cell.text))}
    # Where the latest depends on whether the day comes first, and nothing shows that, no column is taken for today's.
    readings = [{cell: _day(date, order) for cell, date in dates.items()} for order in (_orders(text) if dates else ())]
    has_today = any(pattern("result_column").search(cell.text) for cell in line.cells if cell not in dates)
    header = {}
    for cell in line.cells:
        holds = {name: bool(pattern(name).search(cell.text)) for name in _TITLES} | {
            "dated": cell in dates,
            "older": cell in dates and any(days[cell] < max(days.values()) for days in readings),
            "beside_today": has_today,
            "staged": bool(_stage(cell)),
            "first_stage": _stage(cell) is Stage.BEFORE,
            "untitled": len(cell.bare.split()) > MOST_CELL_WORDS + 1 or _is_result(cell),
            "punctuated": bool(re.search(r"\w{5}\.|: *\w", cell.text)),
        }
        tags = frozenset(filter(holds.get, holds)).union(*(term.tags for term in label_terms(cell.text)))
        title = [Sentence(*cell.span, tags=tags)]
        if not (role := next((role for role, test in VOCABULARY.columns.items() if compiled(test).is_in(title)), "")):
            return {}
        header[cell] = Role(role)
    roles = list(header.values())
    # "Left atrium    Normal" is a result, though "Normal" can also title a column.
    is_result = len(roles) == 2 and roles[0] in (Role.SITE, Role.NAMED) and _is_result(line.cells[1])
    return header if set(roles) != {Role.OTHER} and not is_result else {}


@lru_cache(maxsize=1)
def _orders(text: str) -> frozenset[bool]:
    """Whether the day comes first, as far as the report's dates show. It has both answers if they do not."""
    shown = {
        int(first) > 12 or mark == "."
        for first, mark, second in _DAY_AND_MONTH.findall(text)
        if (int(first) > 12) != (int(second) > 12) or mark == "."
    }
    return frozenset(shown or (True, False))


def _day(date: str, is_day_first: bool) -> tuple[int, ...]:
    """The year, then the month and the day where it has them."""
    words = re.findall(r"\d+|[a-z]+", date.lower())
    parts = [int(word) if word.isdecimal() else _MONTHS.find(word) // 4 + 1 for word in words]
    if parts[0] > 31:
        return tuple(parts)
    is_reversed = is_day_first or not all(map(str.isdecimal, words))
    return parts[-1] % 100 + 2000, *(parts[-2::-1] if is_reversed else parts[:-1])


def _stage(title: Cell) -> Stage | None:
    words = title.bare.strip(f"{_HIDDEN} :")
    is_before, is_after = (pattern(name).fullmatch(words) for name in ("before_column", "after_column"))
    return Stage.BEFORE if is_before else Stage.AFTER if is_after else None


def _is_result(cell: Cell) -> bool:
    return len(cell.bare.split()) <= MOST_CELL_WORDS and label_has("bare_result", cell.bare.replace(_HIDDEN, " "))


def _grid_row(header: Header, line: _Line) -> list[Sentence]:
    """As under "LVIDd | LVIDs | EF", "Valve | Stenosis | Regurgitation" or "Rest | Peak"."""
    if sum(role in (Role.NAMED, Role.SITE) for role in header.values()) < 2 or len(line.cells) < 2:
        return []
    label = [] if _is_result(line.cells[0]) else line.cells[:1]
    cells = line.cells[len(label) :]
    if any(len(cell.bare.split()) > MOST_CELL_WORDS or label_has("native_subject", cell.bare) for cell in cells):
        return []
    cells = [cell for cell in cells if _is_result(cell) or label_has("finding", cell.bare)]
    titles = {cell: title for cell in cells if (title := _title(header, line, cell))}
    titles = {cell: title for cell, title in titles.items() if header[title] in (Role.NAMED, Role.SITE)}
    # Two tables side by side have titles too, but there the first is over the labels.
    over_labels = label and (first := _title(header, line, label[0])) and header[first] in (Role.NAMED, Role.SITE)
    if over_labels and not any(header[title] is Role.NAMED and title != first for title in titles.values()):
        return []
    sentences = []
    for cell, title in titles.items():
        parts = [*label, *([] if _stage(title) else [title])]
        words = " ".join(name.text for name in parts)
        unit = _WRITTEN_UNIT.search(" ".join(_bracketed(name.text) for name in (*label, title)))
        figure = _FIGURE.match(cell.bare)
        is_number = figure and not figure["pair"] and (label_has("measure", words) or not label_has("finding", words))
        sentence = Sentence(*cell.span, parts=(*(name.span for name in parts), cell.span), stage=_stage(title))
        sentence.table_field = Field(words, unit[1] if unit else "") if is_number else None
        sentences.append(sentence)
    # A row that is labelled by its date is of an earlier study, or repeats today's.
    return [_plain(label[0])] if sentences and label and re.search(DATE, label[0].text) else sentences


def _plain(cell: Cell) -> Sentence:
    return Sentence(*cell.span, column=cell.column)
