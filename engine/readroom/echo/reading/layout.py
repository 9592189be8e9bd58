"""Reads a report's layout: its tables and sentences, and the section and heading that each stands under."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile, zip_longest

from readroom.document import Document
from readroom.echo.reading.naming import JET
from readroom.echo.reading.patterns import has_shape
from readroom.echo.reading.sentences import ITEM, LABEL, Section, Sentence, split_prose
from readroom.echo.reading.tables import read_tables
from readroom.echo.reading.terms import FINDING, OTHER, SITE, Scanner, Term
from readroom.echo.vocabulary import Mark, pattern

MOST_TERMS, LONGEST_ASIDE, LONGEST_TITLE = 120, 400, 60
FEWEST_HEADINGS, FEWEST_SPACED_LINES = 3, 10
_SPACED_LABEL = re.compile(r"[^\n:.]{1,45}?(?:  |\t| [-–—|] |(?<![a-z])[-–—] )")
_LIST = re.compile(r"\s*[^\n]*(?:\n(?:[ \t]+\S|[a-z]|\d\d?[.)]|[-*•] ?\w)[^\n]*)*")


def read_layout(document: Document) -> list[Sentence]:
    """Return a report's sentences in order, each with its terms, section and heading."""
    text = _tidied(document.text)
    scanner, sentences = Scanner(document), list[Sentence]()
    for sentence in _cut(text):
        terms = [term for part in sentence.parts or [(sentence.start, sentence.end)] for term in scanner.read(*part)]
        if sentence.table_field:
            terms = [
                term for term in terms if not term.number or sentence.parts[-1][0] <= term.start < sentence.parts[-1][1]
            ]
        for term in terms:
            term.gap *= not sentence.parts
            term.tag()
        # The rules compare each term of a sentence with the others, so an endless one is taken in pieces.
        while len(terms) > MOST_TERMS:
            sentences.append(Sentence(sentence.start, terms[MOST_TERMS].start))
            sentences[-1].hold(terms[:MOST_TERMS])
            sentence.start, terms = terms[MOST_TERMS].start, terms[MOST_TERMS:]
        sentence.hold(terms)
        sentences.append(sentence)
    end = 0
    for sentence, following in zip_longest(sentences, sentences[1:]):
        between = text[end : sentence.start] if end else "\n\n"
        sentence.opens_line, sentence.opens_paragraph = "\n" in between, between.count("\n") > 1
        sentence.is_title = _looks_like_a_title(text, sentence, following)
        sentence.label_end, end = _label_end(text, sentence), sentence.end
        sentence.label = _label(sentence)
        for term in sentence.terms if sentence.is_title else ():
            term.marks[Mark.NAME_ONLY] = "heading"
    _mark_sections(text, sentences)
    _mark_headings(text, sentences)
    return sentences


def _tidied(text: str) -> str:
    """Turn line breaks that mean nothing into spaces, which keeps every offset."""
    breaks = re.findall(r"\n(?:[ \r]*\n)*", text)
    if len(breaks) >= FEWEST_SPACED_LINES and all(len(found) > 1 for found in breaks[:-1]) and len(set(breaks)) > 1:
        # Every line is followed by an empty one, as some exports leave them.
        text = re.sub(r"\n([ \r]*\n)", r" \1", text)
    # A form may put each value on the line under its label.
    return pattern("break_before_a_value").sub(lambda found: " " * len(found[0]), text) if breaks else text


def _cut(text: str) -> Iterator[Sentence]:
    position = 0
    for (start, end), cells in read_tables(text):
        yield from split_prose(text, position, start)
        for cell in cells:
            for sentence in [cell] if cell.parts else split_prose(text, cell.start, cell.end):
                sentence.column = cell.column
                yield sentence
        position = end
    yield from split_prose(text, position, len(text))


def _looks_like_a_title(text: str, sentence: Sentence, following: Sentence | None) -> bool:
    """Whether it is a few words that say nothing themselves, and stand alone or end in a colon."""
    words = text[sentence.start : sentence.end].strip()
    is_closed = words.endswith(".") or text.startswith(".", sentence.end) or ":" in words[:-1]
    if sentence.parts or is_closed or len(words) > LONGEST_TITLE or has_shape("says_something", sentence.terms):
        return False
    # A finding's name is a heading over its measurements, or over "No pericardial effusion."
    findings = {term.name for term in sentence.terms if term.kind == FINDING} - {OTHER}
    goes_on = following and (following.table_field or findings & {term.name for term in following.terms})
    return not findings or words.endswith(":") or bool(goes_on and len(sentence.terms) <= 2 and not ITEM.match(words))


def _label_end(text: str, sentence: Sentence) -> int:
    if sentence.parts:
        return sentence.start
    if labelled := LABEL.match(text, sentence.start, sentence.end):
        return labelled.end()
    if sentence.is_title:
        return sentence.end
    spaced = _SPACED_LABEL.match(text, sentence.start, sentence.end) if sentence.opens_line else None
    terms = [term for term in sentence.terms if spaced and term.start < spaced.end()]
    return spaced.end() if spaced and terms and terms[-1].kind == SITE else sentence.start


def _label(sentence: Sentence) -> list[Term]:
    if sentence.label_end > sentence.start:
        return [term for term in sentence.terms if term.start < sentence.label_end and not term.is_cue(":")]
    names_study = sentence.has(":") and has_shape("names_an_exam", sentence.terms[:2])
    return list(takewhile(lambda term: not term.is_cue(":"), sentence.terms)) if names_study else []


def _mark_sections(text: str, sentences: list[Sentence]) -> None:
    section, aside_until, results_seen, conclusion_first, is_listed = Section.BODY, -1, False, False, False
    headed = [one.start for one in sentences if one.label and one.label[-1].kind == SITE]
    first_site = headed[0] if len(headed) >= FEWEST_HEADINGS else 0
    for sentence in sentences:
        labelled, is_item = sentence.label_end > sentence.start, bool(ITEM.match(text, sentence.start))
        new_study = sentence.label and has_shape("names_an_exam", sentence.label)
        if heading := _section_heading(text, sentence):
            referral = not results_seen and heading[0].lower().strip(" :") == "diagnosis"
            aside_until = _aside_end(text, sentence, heading.end()) if heading["aside"] or referral else -1
            if aside_until < 0:
                section = Section.BODY if heading["body"] else Section.CONCLUSION
                conclusion_first, is_listed = not results_seen, False
            elif conclusion_first:
                section = Section.BODY
        elif new_study or (labelled and not is_item and (sentence.opens_line or sentence.label)):
            aside_until = -1
            # Before a report's own headings, a label that names no result, such as "Device:", is history.
            is_early = not results_seen and sentence.start < first_site and not sentence.is_title
            if is_early and not has_shape("known_label", sentence.label):
                aside_until = _aside_end(text, sentence, sentence.label_end - sentence.start)
            # A summary that comes first ends at the next heading, unless it is itself a run of headings.
            is_apart = sentence.opens_paragraph or is_listed or sentence.is_title
            section = Section.BODY if new_study or (conclusion_first and is_apart) else section
        is_listed |= sentence.opens_line and not labelled and not heading
        sentence.section = Section.ASIDE if sentence.start < aside_until else section
        results_seen = results_seen or (not sentence.is_aside and has_shape("gives_a_result", sentence.terms))


def _section_heading(text: str, sentence: Sentence) -> re.Match[str] | None:
    """Not a sentence that merely ends in a heading's word, as "Normal LV dimensions." does."""
    found = pattern("section_heading").match(text[sentence.start : min(sentence.end, sentence.start + 160)].rstrip())
    if not found or not found.lastgroup or sentence.parts:
        return None if sentence.parts else found
    own_line = sentence.opens_line and not text.startswith(".", sentence.end)
    result = any(term.label and term.start < sentence.start + found.start(found.lastgroup) for term in sentence.terms)
    return found if (own_line or found[0].endswith((":", "-"))) and not (result and found["body"]) else None


def _aside_end(text: str, sentence: Sentence, heading_length: int) -> int:
    """An indication or a history runs to the end of its line or list; in one long line, of its sentence.

    Under a heading that has a line to itself, it runs to the end of its paragraph.
    """
    start = sentence.start + heading_length
    following = text[start : start + 2 * LONGEST_ASIDE]
    block = re.match(r"[ \t\r]*\n\W*\w.*?(?=\n\s*\n|\Z)", following, re.DOTALL)
    if block and (text[start + block.end() : start + block.end() + 9].strip() or len(text) > 2 * block.end()):
        return start + block.end()
    end = start + (rest.end() if (rest := _LIST.match(following)) else 0)
    is_all = not text[end : end + 9].strip() and sentence.start < LONGEST_ASIDE
    runs_on = end - start > LONGEST_ASIDE or is_all or not (sentence.opens_line or text[sentence.start - 2].isspace())
    return sentence.end if runs_on and sentence.end > start else end


def _mark_headings(text: str, sentences: list[Sentence]) -> None:
    """A heading holds until the next, and only for its own column where tables stand side by side."""
    headings: dict[int, list[Term]] = {}
    previous, lasts, is_inline = Section.BODY, False, False
    for sentence in sentences:
        is_title, is_item = sentence.is_title, bool(ITEM.match(text, sentence.start))
        ends = sentence.opens_paragraph or (sentence.opens_line and (is_item or is_inline))
        if (
            ends and not (lasts and (is_item or is_title or sentence.parts or not sentence.opens_paragraph))
        ) or sentence.section is not previous:
            headings = {}
        sites = [term for term in sentence.label if term.kind == SITE]
        opening = text[sentence.start : sentence.label_end]
        for jet in sentence.label if is_title and not opening.rstrip().endswith(":") else ():
            if jet.name == "regurgitation":
                own = [replace(jet, kind=SITE, name=jet.site)] if jet.site else sites
                sites = [replace(site, mods=site.mods | {JET}) for site in own]
        is_part = opening and has_shape("names_a_part", sentence.label) and not (is_title and sites)
        if opening and not is_part and (sites or not pattern("subheading").search(opening)):
            if sentence.opens_line and (sites or is_title or not (is_item or lasts)):
                headings = {}
            if sites:
                headings[sentence.column] = sites
                lasts = is_title and bool(re.match(r"[^\w\n]*\n|\s\s|\t", text[sentence.end : sentence.end + 80]))
                is_inline = not (sentence.opens_line or lasts)
        column = max((column for column in headings if column <= sentence.column + 2), default=-1)
        sentence.heading, previous = headings.get(column, []), sentence.section
