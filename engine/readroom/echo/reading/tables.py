"""Tables whose first row says what each column holds."""

import re
from collections.abc import Iterator
from dataclasses import replace

from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.terms import DEGREE, FINDING, MEASURE, NUMBER, SITE, Term

_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_RESULT = re.compile(r"\b(?:result|value|current|today|patient|measured|actual|this study)", re.IGNORECASE)
_BESIDE_RESULT = re.compile(r"\b(?:norm|ref|range|limit|prior|prev|last)", re.IGNORECASE)

Cell = tuple[re.Match[str], list[Term]]


def unfold_tables(text: str, sentences: list[Sentence]) -> Iterator[Sentence]:
    """Leaves out columns of normal or earlier values, and makes a sentence of each cell that its column names."""
    header: list[Cell] = []
    for sentence in sentences:
        if not sentence.terms and header and not any(map(str.isalnum, text[sentence.start : sentence.end])):
            continue
        cells = _cells(text, sentence) if sentence.opens_line else []
        # The first column often has no title.
        labelled = len(cells) - len(header)
        if len(header) > 1 and labelled in (0, 1):
            columns = list(zip(header, cells[labelled:], strict=True))
            if beside := _beside_results(columns):
                sentence.hold([term for term in sentence.terms if term not in beside])
                yield sentence
                continue
            if named := _named_cells(sentence, cells[0][1], columns):
                yield from named
                continue
        header = [] if any(term.number or term.is_cue(":") for term in sentence.terms) else cells
        yield sentence


def _cells(text: str, row: Sentence) -> list[Cell]:
    found = list(_CELL.finditer(text, row.start, row.end))
    if not 1 < len(found) <= 20:
        return []
    return [(cell, [term for term in row.terms if cell.start() <= term.start < cell.end()]) for cell in found]


def _beside_results(columns: list[tuple[Cell, Cell]]) -> list[Term]:
    beside = [cell for (title, _), cell in columns if _BESIDE_RESULT.search(title[0])]
    titled = any(_RESULT.search(title[0]) and not _BESIDE_RESULT.search(title[0]) for (title, _), _ in columns)
    return [term for _, terms in beside for term in terms] if titled else []


def _named_cells(row: Sentence, label: list[Term], columns: list[tuple[Cell, Cell]]) -> list[Sentence]:
    """As under "LVIDd | LVIDs | EF", or "Valve | Stenosis | Regurgitation"."""
    sites = [term for term in label if term.kind == SITE]
    named = []
    for (_, title), (cell, terms) in columns:
        if terms is label and not all(map(_is_result, label)):
            continue
        if not (all(map(_is_result, terms)) and any(term.kind in (SITE, MEASURE, FINDING) for term in title)):
            return []
        if any(map(_is_result, title)):
            return []
        named.append(Sentence(cell.start(), cell.end(), True, True, section=row.section))
        named[-1].hold([replace(term, gap=0) for term in (*sites, *title, *terms)])
    return named if len(named) > 1 else []


def _is_result(term: Term) -> bool:
    return term.kind in (NUMBER, DEGREE) or term.is_cue("no", "absent")
