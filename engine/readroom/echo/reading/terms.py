"""Turns a report into terms: its known phrases, numbers and punctuation, each tied to the entity that covers it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from readroom.assertion import Assertion
from readroom.document import MODEL, Document, Entity
from readroom.echo.grades import AT_MOST_MILD, GRADES, NONE, Grade, between
from readroom.echo.reading.lexicon import longest_phrase
from readroom.echo.reading.numbers import DATE, NUMERAL, VALUE, Number, read_number, read_numeral
from readroom.echo.reading.patterns import has_shape
from readroom.echo.reading.spelling import FIGURES, SPELLED
from readroom.echo.vocabulary import Mark, Role

SITE, MEASURE, MOD, FINDING, DEGREE, CUE = "site", "measure", "mod", "finding", "degree", "cue"
NUMBER, MARK, WORD, OTHER = "number", "mark", "word", "other"
UNKNOWN = "unknown"
"""The qualifier of a term that only the graph marks."""

_MONTH = "january|february|march|april|june|july|august|september|october|november|december"
BOXES = re.compile(r"\[ ?\][^\[\n]{0,60}|\[[xX]\]")
"""A tick, or an unticked box with its words."""
_TOKEN = re.compile(
    # Most of a text is spaces and long words, which need not be tried as anything else.
    r"(?! [a-z])(?:(?P<long>(?=[a-z]{4})(?!"
    rf"{_MONTH}|\w+day|grade|stage|degree|between|{SPELLED})[^\W\d_]++(?!\d))"
    # A tick, an unticked box, and the number of a list item, say nothing.
    rf"|(?P<skip>{BOXES.pattern}"
    r"|(?<![^\n])(?-i:[QN]\d\d?(?= +[A-Z]))|(?:(?<=\.)|(?<=[.: ],))\s{0,3}\d{1,2}\.(?=\s{0,2}[a-z]))"
    r"|(?P<later>(?<![^\n])[0-2]\d:[0-5]\d\b)"
    rf"|(?P<date>{DATE}|(?:{_MONTH}|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b|day \d\d?\b(?![.,]\d))"
    rf"|(?P<numeral>{NUMERAL})|(?P<view>(?:a?[2-5]-?[dc]|[2-5][- ]?ch(?:amber)?s?|[12]-p(?:lane)?|5/6)\b)"
    rf"|(?P<value>{VALUE})"
    r"|(?P<word>(?-i:[A-Z](?:\.[A-Z])+\b)|[^\W\d_]+(?:\d(?![\w%]|[.,-]\d))?)"
    r"""|(?P<arrow>-{1,2}>|→)|(?P<prime>['"’′´`”\u0301])|(?P<mark>[,;:()\[\]/=+<>≤≥&]))""",
    re.IGNORECASE,
)
_ITEM_NUMBER = re.compile(r"\s{0,80}\(?\d{1,2}(?:\)|\.(?!\d))(?=\s*\S)")
_TITLE = re.compile(r"M[rs]\.? [A-Z][a-z]")
_HYPHEN = re.compile(r"[ ‐‑–—-]*|-\n")
_MARKS = {",": ",", ";": ";", ":": ":", "(": "(", "[": "(", ")": ")", "]": ")", "/": "/"}
_PUNCTUATION = {",": "comma", ";": "semicolon", ":": "colon", "/": "slash", "(": "open", ")": "close"}
_KIND_OF_LABEL = {"ANAT": SITE, "MEAS": MEASURE}
_SYSTOLIC = {"diastology": "function", "diastolic_dysfunction": "dysfunction"}
_DEGREES = GRADES | {
    "normal": NONE,
    "borderline": AT_MOST_MILD,
    "marked": Grade("severe", 2, 3),
    "significant": Grade("present", 1, 3),
}
LEVELS = {"trace", "mild", "moderate", "severe", "marked"}


class Tie(NamedTuple):
    """Terms that may name, place or grade another, and who says so: a person, the graph or a rule."""

    role: Role
    terms: list["Term"]
    rule: str
    rank: int
    """Of a term's ties in one role, the lowest counts first."""


class Choice(NamedTuple):
    """The quantity that a number gives, or the sites that a finding belongs to."""

    names: tuple[str, ...] = ()
    terms: tuple["Term", ...] = ()
    rule: str = "lexicon"
    """`person`, or the rule that made it. Empty if the model did."""
    is_sure: bool = True
    doubtful: frozenset[str] = frozenset()
    """Those of a finding's sites that are in doubt, or a number's name if it is too weak to call the figure absurd."""


_NO_CHOICE = Choice()


@dataclass(slots=True, eq=False)
class Term:
    kind: str
    name: str
    start: int
    end: int
    entity: Entity | None = None
    site: str = ""
    """The site that an abbreviation names along with its finding or measure."""
    mods: frozenset[str] = frozenset()
    grade: Grade | None = None
    number: Number | None = None
    gap: int = 0
    """How many unknown words come between it and the term before."""
    place: int = 0
    """Its position in its sentence."""
    marks: dict[Mark, str] = field(default_factory=dict)
    """What the rules say of it, each with the name of the rule."""
    tags: frozenset[str] = frozenset()
    """All that the rules' patterns can ask of it."""
    ties: list[Tie] = field(default_factory=list)
    choice: Choice = _NO_CHOICE
    degrees: tuple["Term", ...] = ()
    """The words that grade it."""
    assertion: Assertion = Assertion.PRESENT
    assertion_rule: str = ""
    """The rule that denied or doubted it, if neither the model nor a person did."""

    @property
    def label(self) -> str:
        """Its entity's label, unless the entity was only added for what the reader had found."""
        entity = self.entity
        return entity.label if entity and (entity.confidence is not None or entity.origin != MODEL) else ""

    def tied(self, role: Role) -> list[Tie]:
        """Return its ties in a role, the firmest first."""
        return sorted((tie for tie in self.ties if tie.role is role), key=lambda tie: tie.rank)

    @property
    def absent(self) -> bool:
        return self.assertion is Assertion.ABSENT

    @property
    def past(self) -> bool:
        """Whether it belongs to history, an earlier study or a plan."""
        return Mark.PAST in self.marks

    def is_cue(self, *names: str) -> bool:
        return self.name in names and self.kind in (CUE, MARK)

    def tag(self) -> "Term":
        """Set its tags from what it is."""
        number = self.number and (self.number.unit, self.number.low != self.number.high)
        self.tags = _tags(self.kind, self.name, self.site, self.mods, bool(self.grade), number, min(self.gap, 4))
        return self


@lru_cache(maxsize=20_000)
def _tags(
    kind: str, name: str, site: str, mods: frozenset[str], is_graded: bool, number: tuple[str, bool] | None, gap: int
) -> frozenset[str]:
    holds = {
        f"of_{site}": site,
        "sited": site,
        "RESULT": number or is_graded or (kind == FINDING and name != OTHER),
        "RANGE": number and number[1],
        f"in_{number and number[0]}": number,
        "per_body": number and number[0].endswith("/m2"),
        "gap": gap,
        "apart": gap > 1,
        "far": gap > 3,
    }
    own = ["any", kind.upper(), _PUNCTUATION[name] if kind == MARK else name]
    return mods.union(own, (tag for tag, is_true in holds.items() if is_true))


def is_result(term: Term) -> bool:
    """Return whether a term is one of today's numbers, findings or grades."""
    return term.kind in (NUMBER, FINDING, DEGREE) and bool(term.label or term.grade) and not term.past


class Scanner:
    """Reads the terms in any stretch of a document."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._owners = {at: entity for entity in document.entities for at in range(entity.start, entity.end)}

    def read(self, start: int, end: int) -> list[Term]:
        start = item.end() if (item := _ITEM_NUMBER.match(self._text, start, end)) else start
        return _joined(self._text, _with_unknown_entities(_scan(self._text, start, end, self._owners)))


@lru_cache(maxsize=5000)
def label_terms(label: str) -> tuple[Term, ...]:
    """Return the terms in a table's label or cell, unknown words included. They are shared, and must not be changed."""
    return tuple(map(Term.tag, _scan(label.replace("_", " "), 0, len(label), None)))


@lru_cache(maxsize=20_000)
def label_has(shape: str, label: str) -> bool:
    """Return whether the words of a table's label or cell have one of the scheme's shapes."""
    return has_shape(shape, label_terms(label))


def outside_brackets(terms: Iterable[Term]) -> list[Term]:
    """Return the terms that no bracket encloses."""
    depth, kept = 0, []
    for term in terms:
        depth += term.is_cue("(")
        kept += [] if depth else [term]
        depth = max(depth - term.is_cue(")"), 0)
    return kept


def _scan(text: str, begin: int, finish: int, owners: dict[int, Entity] | None) -> list[Term]:
    """Without `owners`, the text is a label, where no word is an ordinary one."""
    tokens = list(_TOKEN.finditer(text, begin, finish))
    words = ["'" if token.lastgroup == "prime" else token[0].lower().replace(".", "") for token in tokens]
    for position, (token, after) in enumerate(pairwise(tokens)) if "a" in words else ():
        # "A Vmax" is the mitral A wave's, but "a Vmax" is any.
        words[position] = "an" if token[0] == "a" and after[0][0] in "vV" else words[position]
    terms, position = [], 0
    while position < len(tokens):
        token = tokens[position]
        meaning, following = longest_phrase(words, position, owners is None)
        start, end = token.start(), tokens[following - 1].end()
        first, last = (owners.get(start), owners.get(end - 1)) if owners else (None, None)
        owner = first or last if token.lastgroup == "value" else last or first
        if meaning and not (meaning.ambiguous and owners is not None and _is_ordinary_word(text, start, end, owner)):
            if meaning.kind != "filler":
                grade = _DEGREES.get(meaning.name if meaning.kind == DEGREE else meaning.grade)
                terms.append(Term(meaning.kind, meaning.name, start, end, owner, meaning.site, meaning.mods, grade))
        elif token.lastgroup != "skip":
            terms.append(_unlisted(token, owner))
        position = following
    return terms


def _is_ordinary_word(text: str, start: int, end: int, owner: Entity | None) -> bool:
    """Whether "as" or "IT" is the English word. Among capitals only the graph can tell."""
    if _TITLE.match(text, start) or text[start:end] in ("it", "It"):
        return True
    if owner and (owner.start, owner.end) == (start, end):
        return False
    if end - start == 1:
        return True
    if text[start:end].upper() in ("AS", "IT", "TOE"):
        return not text[start:end].isupper() or text[max(start - 12, 0) : end + 12].isupper()
    return not (owner or text[start:end].isupper())


def _unlisted(token: re.Match[str], owner: Entity | None) -> Term:
    start, end = token.span()
    if token.lastgroup == "long":
        return Term(WORD, "", start, end, owner)
    # "Two jets" is a count.
    if token.lastgroup == "value" and FIGURES.get(token[0].lower(), 10) >= 10:
        return Term(NUMBER, NUMBER, start, end, owner, number=read_number(token))
    if token.lastgroup == "numeral" and (token[0] not in ("I", "i") or token.string.startswith("°", end)):
        return Term(DEGREE, "numeral", start, end, owner, grade=read_numeral(token))
    if token.lastgroup == "view":
        return Term(MOD, "method", start, end, owner)
    if token.lastgroup in ("date", "later", "arrow"):
        return Term(CUE, token.lastgroup, start, end)
    if token[0] in _MARKS:
        return Term(MARK, _MARKS[token[0]], start, end)
    return Term(WORD, "", start, end, owner)


def _with_unknown_entities(terms: list[Term]) -> list[Term]:
    """An entity made only of unknown words becomes one term, named `other`. Other unknown words become gaps."""
    known = {term.entity.id for term in terms if term.entity and term.kind not in (WORD, CUE, MARK)}
    known |= {term.entity.id for term in terms if term.entity and term.is_cue("unseen")}
    kept, gap = [], 0
    for term in terms:
        if term.kind == WORD:
            if not term.entity and term.end - term.start > 1:
                gap += 1
            if not term.entity or term.entity.id in known:
                continue
            known.add(term.entity.id)
            term.kind, term.name = _KIND_OF_LABEL.get(term.entity.label, FINDING), OTHER
            term.mods = frozenset({UNKNOWN})
        term.gap, gap = gap, 0
        kept.append(term)
    return kept


def _joined(text: str, terms: list[Term]) -> list[Term]:
    """Makes one term of "mild to moderate" and "less than 30%", and shares out the unit of "34/20 mmHg"."""
    kept: list[Term] = []
    for term in terms:
        last = kept[-1] if kept and not term.gap else None
        if not (last and (term.number or term.grade or term.kind in (FINDING, MEASURE))):
            kept.append(term)
            continue
        if last.is_cue("under", "over") and (term.number or term.name in LEVELS):
            _open_one_end(term, kept.pop())
        elif text[last.start : term.start] in ("tr ", "Tr ") and term.name == "regurgitation" and term.site:
            # As in "tr AI".
            last.kind, last.name, last.site, last.grade = DEGREE, "trace", "", GRADES["trace"]
        elif term.name in _SYSTOLIC and last.is_cue("and") and len(kept) > 1 and kept[-2].name == "systolic":
            # As in "systolic and diastolic function".
            kept[-2].kind, kept[-2].name = term.kind, _SYSTOLIC[term.name]
        elif term.grade and term.kind == DEGREE and term.name in LEVELS:
            linked = len(kept) > 1 and last.is_cue("to", "/")
            first = kept[-2] if linked else last
            touches = linked or (term.start - first.end <= 3 and _HYPHEN.fullmatch(text, first.end, term.start))
            changed = linked and len(kept) > 2 and kept[-3].is_cue("from")
            if first.grade and touches and not changed and first.name in LEVELS | {"normal"} - {term.name}:
                if first.name != "marked" and (linked or first.name != "normal"):
                    term.grade = between(first.grade, term.grade)
                if linked or first.name != "normal":
                    term.start, term.gap = first.start, first.gap
                    del kept[-1 - linked :]
        listed = kept[-2].number if len(kept) > 1 and last.is_cue("and", "/") and not last.gap else None
        if term.number and listed and not listed.unit:
            listed.take_unit(term.number.unit, term.number.factor)
        kept.append(term)
    return kept


def _open_one_end(term: Term, bound: Term) -> None:
    term.start, term.gap = bound.start, bound.gap
    if term.number and None not in (term.number.low, term.number.high):
        setattr(term.number, "low" if bound.name == "under" else "high", None)
    elif term.grade:
        term.grade = term.grade._replace(low=0) if bound.name == "under" else term.grade._replace(high=3)
