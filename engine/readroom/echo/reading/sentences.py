"""Cuts a report into sentences and table rows, and finds the section and heading that each stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from readroom.echo.reading.terms import SITE, Term

BODY, CONCLUSION, ASIDE = "body", "conclusion", "aside"
EXAMS = ("echo", "tte", "tee", "stress")
MOST_TERMS = 120
LONGEST_ASIDE = 400

_CONCLUSION = r"conclusions?|impressions?|summary|diagnos[ei]s|synopsis|opinion|imp"
_ASIDE = (
    r"indications?|ind|reasons?(?: for \w+)?|history|hx|pmh|anamnesis|referral|clinical (?:\w+)|question|plan"
    r"|(?:referr\w+|admi\w+|pre-?op\w*|pre-?procedure) diagnos[ei]s|recommendations?|medications?|e[ck]g"
    r"|electrocardiogram|(?:reference|normal) (?:values|ranges?)|antecedents|dx|background|request|motive|comparisons?"
)
_BODY = r"findings?|measurements?|results?|description|interpretation|doppler|comments?|procedure|m-mode|dimensions"
_HEADING = re.compile(
    rf"\W{{0,80}}(?:\w{{1,3}}[.)]\s{{0,9}})?(?:[\w/-]+ ){{0,3}}?"
    rf"(?:(?P<aside>{_ASIDE})|(?P<conclusion>{_CONCLUSION})|(?P<body>{_BODY}))"
    r"(?:\(s\))?(?:(?: and | of | for |/| & )\w+(?: \w+)?)?[ \t*]{0,9}(?::|-(?!\w)|$)"
    r"|(?:in|to) (?:summary|conclusion|conclude|sum up)|(?:assessment|overall):",
    re.IGNORECASE,
)
_SHORT_FORMS = "".join(
    rf"(?<!(?<!: )\b{word}\.)"
    for word in r"sq vs dr st approx max min vel est ca cf no lat med asc diam grad vol mod v [a-z]\.[a-z]".split()
)
_BREAK = re.compile(
    rf"[.!?](?<!\.\.){_SHORT_FORMS}(?:[ \t]+|,(?-i:(?=\s*[A-Z\d]))[ \t]*|(?=\d\.\s)(?<!\d\.)"
    r"|(?-i:(?<=[A-Za-z]{2}\.)(?=[A-Z][A-Za-z])))|\n\s*"
    rf"|(?<=[\d%)]) +(?=(?:{_CONCLUSION}|findings):)|(?<=\w) [-•] (?=(?-i:[A-Z])[^\n:.]{{2,60}}:)",
    re.IGNORECASE,
)
_ITEM = re.compile(r"(?:\d{1,2}[.)](?!\d)|[-*•·]\s)")
_LABEL = re.compile(r"[^\n:.]{1,45}:")
_COLUMNS = re.compile(r"\S(?:\t| ?\|| {3})")
_CONTINUES = re.compile(r"[<>(\[]|(?:OF|AND|OR|WITH|TO|IS|ARE) ")
_UNFINISHED = re.compile(
    r"(?:,|\b(?:the|an?|of|is|are|was|were|and|or|with|without|to|at|in|by|no|not|than|mild|moderate|severe|trace"
    r"|\w+ly|left|right|mitral|aortic|tricuspid|pulmonary|\w+icular|atrial|systolic|diastolic|pericardial|ejection"
    r"|mean|peak|estimated))\s*$",
    re.IGNORECASE,
)


@dataclass(slots=True, eq=False)
class Sentence:
    start: int
    end: int
    opens_line: bool
    opens_paragraph: bool
    terms: list[Term] = field(default_factory=list)
    section: str = BODY
    label: list[Term] = field(default_factory=list)
    """The terms before an opening colon."""
    heading: list[Term] = field(default_factory=list)
    """The sites in the heading that it stands under, such as "MITRAL VALVE:"."""
    episode: int = 0
    """Which study or stage it reports. Only facts of one episode can contradict each other."""

    def has(self, *cues: str) -> bool:
        return any(term.is_cue(*cues) for term in self.terms)

    def hold(self, terms: list[Term]) -> None:
        self.terms = terms
        for place, term in enumerate(terms):
            term.place = place


def read_sentences(text: str, terms: list[Term]) -> list[Sentence]:
    sentences, position = [], 0
    for sentence in _split(text):
        while position < len(terms) and terms[position].start < sentence.end:
            if len(sentence.terms) == MOST_TERMS:
                sentences.append(sentence)
                start, end = terms[position].start, sentence.end
                sentence.end, sentence = start, Sentence(start, end, False, False)
            terms[position].place = len(sentence.terms)
            sentence.terms.append(terms[position])
            position += 1
        sentences.append(sentence)
    _mark_sections(text, sentences)
    _mark_headings(text, sentences)
    return sentences


def _split(text: str) -> Iterator[Sentence]:
    start, line, paragraph = 0, True, True
    for found in _BREAK.finditer(text):
        breaks = found[0].count("\n")
        before = text[max(start, found.start() - 200) : found.start()]
        if breaks == 1 and _is_wrapped(before, text[found.end() : found.end() + 50]):
            continue
        if not breaks and len(before) <= 3 and not before.strip().isalpha():
            continue
        if before.strip():
            yield Sentence(start, found.start(), line, paragraph)
            line = paragraph = False
        start, line, paragraph = found.end(), line or breaks > 0, paragraph or breaks > 1
    yield Sentence(start, len(text), line, paragraph)


def _is_wrapped(before: str, after: str) -> bool:
    """Whether a line break falls inside a sentence, as when a report system wraps its lines."""
    line = before.rpartition("\n")[2].rstrip()
    if line.rfind("(") > line.rfind(")") and ")" in after.partition("(")[0] and not _ITEM.match(after):
        return True
    rows = _COLUMNS.search(line) and _COLUMNS.search(after.partition("\n")[0])
    if not line or line[-1] in ".!?" or rows or _ITEM.match(after):
        return False
    unfinished = bool(_UNFINISHED.search(line[-30:])) and ":" not in line[-12:] and "  " not in line[-12:]
    if _LABEL.match(after):
        return unfinished and after[0].islower()
    if after[:1].islower() or _CONTINUES.match(after) or (after[:1].isdigit() and not line[-1].isdigit()):
        return not _HEADING.fullmatch(line)
    return unfinished


def _mark_sections(text: str, sentences: list[Sentence]) -> None:
    section, aside_until, results_seen, conclusion_first = BODY, -1, False, False
    for sentence in sentences:
        opening = text[sentence.start : min(sentence.end, sentence.start + 160)]
        heading = _section_heading(text, sentence, opening)
        labelled = _LABEL.match(opening)
        if labelled:
            sentence.label = [term for term in sentence.terms if term.end < sentence.start + labelled.end()]
        elif sentence.opens_line and len(opening) < 45 and text[sentence.end : sentence.end + 1] == "\n":
            sentence.label = sentence.terms if all(term.kind in (SITE, "cue") for term in sentence.terms) else []
        elif sentence.terms and any(term.is_cue(*EXAMS) for term in sentence.terms[:2]) and sentence.has(":"):
            sentence.label = list(takewhile(lambda term: not term.is_cue(":"), sentence.terms))
        new_study = any(term.is_cue(*EXAMS) for term in sentence.label)
        if heading:
            referral = not results_seen and heading[0].lower().strip(" :") == "diagnosis"
            aside_until = _aside_end(text, sentence, heading.end()) if heading["aside"] or referral else -1
            if aside_until < 0:
                section = BODY if heading["body"] else CONCLUSION
                conclusion_first = not results_seen
        elif new_study or (labelled and not _ITEM.match(opening) and (sentence.opens_line or sentence.label)):
            aside_until = -1
            section = BODY if conclusion_first or new_study else section
        sentence.section = ASIDE if sentence.start < aside_until else section
        results_seen |= sentence.section != ASIDE and any(term.entity for term in sentence.terms)


def _section_heading(text: str, sentence: Sentence, opening: str) -> re.Match[str] | None:
    """Not a sentence that merely ends in a heading's word, as "Normal LV dimensions." does."""
    found = _HEADING.match(opening)
    if not found or not found.lastgroup:
        return found
    own_line = sentence.opens_line and not text.startswith(".", sentence.end)
    result = any(term.entity and term.start < sentence.start + found.start(found.lastgroup) for term in sentence.terms)
    return found if (own_line or found[0].endswith((":", "-"))) and not (result and found["body"]) else None


def _aside_end(text: str, sentence: Sentence, heading_length: int) -> int:
    """An indication or a history runs to the end of its line or list; in one long line, of its sentence."""
    start = sentence.start + heading_length
    rest = re.match(
        r"\s*[^\n]*(?:\n(?:[ \t]+\S|[a-z]|\d\d?[.)]|[-*•] ?\w)[^\n]*)*", text[start : start + 2 * LONGEST_ASIDE]
    )
    end = start + (rest.end() if rest else 0)
    runs_on = end - start > LONGEST_ASIDE or not (sentence.opens_line and text[end : end + 9].strip())
    return sentence.end if runs_on and sentence.end > start else end


def _mark_headings(text: str, sentences: list[Sentence]) -> None:
    heading: list[Term] = []
    previous = BODY
    for sentence in sentences:
        names_sites = bool(sentence.label) and sentence.label[-1].kind == SITE
        if names_sites and sentence.opens_line:
            heading = [term for term in sentence.label if term.kind == SITE]
        elif sentence.opens_paragraph or sentence.section != previous:
            heading = []
        elif sentence.opens_line and not sentence.label and _ITEM.match(text, sentence.start) and heading:
            heading = heading if text[heading[-1].end : heading[-1].end + 3].lstrip(": ").startswith("\n") else []
        sentence.heading, previous = heading, sentence.section
