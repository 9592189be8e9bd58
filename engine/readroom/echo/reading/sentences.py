"""Sentences, and where running text is cut into them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from readroom.echo.audit import Span
from readroom.echo.reading.terms import CUE, DEGREE, MARK, MOD, OTHER, SITE, Term
from readroom.echo.vocabulary import VOCABULARY, expanded, pattern

NARROWEST_PAGE, WIDEST_PAGE = 50, 135
"""The widths at which report systems wrap their lines."""

_SHORT_FORMS = "".join(rf"(?<!(?<!: )\b{word}\.)" for word in VOCABULARY.lists["short_forms"].split())
_BREAK = re.compile(
    rf"(?:[.!]|\?(?![ \t:>-]{{1,20}}(?:yes|no)\b))(?<!\.\.){_SHORT_FORMS}"
    r"(?:[ \t]+|,(?-i:(?=\s*[A-Z\d]))[ \t]*|(?=\d\.\s)(?<!\d\.)"
    r"|(?-i:(?<=[A-Za-z]{2}\.)(?=[A-Z][A-Za-z])))|\n\s*"
    rf"|(?<=[\d%)]) {{1,80}}(?=(?:{expanded('<conclusion>')}|findings):)"
    r"|[ \t]{1,80}(?=\[[x ]\])"
    r"|(?<=[\w)%])(?: [-•|] |[ \t]{2,80}|\t)(?=(?-i:[A-Z])(?:[^\s:.]| (?! )){1,60}:)",
    re.IGNORECASE,
)
ITEM = re.compile(r"(?:\d{1,2}[.)](?!\d)|[-*•·–o]\s)")
LABEL = re.compile(r"[^\n:.]{1,45}:")
_COLUMNS = re.compile(r"\S(?:\t| ?\|| {3})")
_CONTINUES = re.compile(r"[<>(]|\[(?![xX ]?\])|(?:OF|AND|OR|WITH|TO|IS|ARE) ")
_JOINS = re.compile(r"\b(?:the|of|is|are|was|and|or|with|without|no|not)$", re.IGNORECASE)
_ANSWER = re.compile(r"[:?>] *\w*$|  ")
_RUNS_ON = re.compile(r"(?![A-Z][a-z])[^\n]*\.(?:\s|$)")


class Section(Enum):
    BODY = auto()
    CONCLUSION = auto()
    ASIDE = auto()
    """An indication, a history, a comparison or a legend, which holds none of today's results."""


class Stage(Enum):
    """When a result was taken, where a report has a before and an after."""

    BEFORE = auto()
    AFTER = auto()


@dataclass(frozen=True)
class Field:
    """What a table says of one of its numbers."""

    label: str
    unit: str = ""
    """As it is written in the label, in the column's title or further along the row."""


@dataclass(slots=True, eq=False)
class Sentence:
    """A sentence, a heading, or one cell of a table together with its label."""

    start: int
    end: int
    opens_line: bool = False
    opens_paragraph: bool = False
    parts: tuple[Span, ...] = ()
    """For a cell, where its row's label, its column's title and its own words are."""
    column: int = 0
    is_title: bool = False
    """Whether it is a heading that says nothing itself."""
    table_field: Field | None = None
    stage: Stage | None = None
    terms: list[Term] = field(default_factory=list)
    section: Section = Section.BODY
    label: list[Term] = field(default_factory=list)
    """The terms before an opening colon, or all those of a heading."""
    label_end: int = 0
    """Where its opening label ends, or its start if it has none."""
    heading: list[Term] = field(default_factory=list)
    """The sites in the heading that it stands under, such as "MITRAL VALVE:"."""
    topic: list[Term] = field(default_factory=list)
    """The terms that name a site in the few sentences before it, the latest first."""
    cues: frozenset[str] = frozenset()
    """The names of its cues and punctuation."""
    tags: frozenset[str] = frozenset()
    """All that the rules over sentences can ask of it."""
    episode: int = 0
    """Which study or stage it reports. Only facts of one episode can contradict each other."""

    @property
    def concludes(self) -> bool:
        return self.section is Section.CONCLUSION

    @property
    def is_aside(self) -> bool:
        return self.section is Section.ASIDE

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def clause(self, head: Term) -> Iterator[Term]:
        """Yield the terms on either side of one, as far as a comma or a "with"."""
        for side in (self.terms[: head.place][::-1], self.terms[head.place + 1 :]):
            for term in side:
                if term.is_cue(",", ";", "with") or (term.is_cue("no") and term.place > head.place):
                    break
                yield term

    def qualifiers(self, head: Term) -> frozenset[str]:
        """Return a term's own qualifiers, and those of the words directly beside it."""
        before, after = self.terms[: head.place][::-1], self.terms[head.place + 1 : head.place + 3]
        beside = (
            *takewhile(lambda term: term.kind in (MOD, SITE, DEGREE) or term.name == OTHER, before),
            *takewhile(lambda term: term.kind == MOD, after),
        )
        return head.mods.union(*(term.mods for term in beside))

    def hold(self, terms: list[Term]) -> None:
        self.terms, self.cues = terms, frozenset([term.name for term in terms if term.kind in (CUE, MARK)])
        for place, term in enumerate(terms):
            term.place = place


def split_prose(text: str, start: int, end: int) -> Iterator[Sentence]:
    """Cut a stretch of running text into sentences. A line break ends one unless the line was wrapped."""
    width = max(map(len, text[start:end].split("\n")))
    for found in _BREAK.finditer(text, start, end):
        breaks = found[0].count("\n")
        before = text[max(start, found.start() - 200) : found.start()]
        line = text[max(found.start() - 200, 0) : found.start()].rpartition("\n")[2].rstrip()
        if breaks == 1 and before.strip() and is_wrapped(line, text[found.end() : min(found.end() + 200, end)], width):
            continue
        if not breaks and len(before.strip()) <= 3 and not before.strip().isalpha():
            continue
        if not breaks and ":" in before and text.startswith("[", found.end()) and found[0].isspace():
            # Boxes after a label are its choices.
            continue
        if any(map(str.isalnum, before)):
            yield Sentence(start, found.start())
        start = found.end()
    if any(map(str.isalnum, text[start:end])):
        yield Sentence(start, end)


def is_wrapped(line: str, after: str, width: int = 0) -> bool:
    """Whether a sentence runs on from `line` to the text `after` it, on a page that is `width` characters wide."""
    if not (line and after) or (ITEM.match(after) and not (after[0].isdigit() and pattern("unfinished").search(line))):
        return False
    if line.rfind("(") > line.rfind(")") and ")" in after.partition("(")[0]:
        return True
    if line[-1] in ".!?" or (_COLUMNS.search(line) and _COLUMNS.search(after.partition("\n")[0])):
        return False
    is_sentence = len(line.split()) > 3 or not (line.istitle() or line.isupper()) or bool(_JOINS.search(line))
    unfinished = is_sentence and pattern("unfinished").search(line[-30:]) and not _ANSWER.search(line[-12:])
    if LABEL.match(after):
        return bool(unfinished) and after[0].islower()
    if after[0].islower() or _CONTINUES.match(after) or (after[0].isdigit() and not line[-1].isdigit()):
        return not pattern("section_heading").fullmatch(line) and (is_sentence or not after[0].isdigit())
    is_full = NARROWEST_PAGE <= width <= WIDEST_PAGE and len(line) + len(after.split()[0]) >= width - 1
    return bool(unfinished or (is_full and line[-1] != ":" and _RUNS_ON.match(after)))
