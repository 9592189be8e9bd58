"""Marked reports as the features and targets that the reader's network learns from."""

from dataclasses import dataclass

from readroom.assertion import Assertion
from readroom.document import Document
from readroom.echo.reading.features import Group, features_of
from readroom.echo.reading.model import NO_GRADE, every_option, grade_name
from readroom.echo.reading.report import read_terms
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import fitting_sites, subject_of
from readroom.echo.reading.statements import is_head
from readroom.echo.reading.terms import DEGREE, FINDING, MEASURE, OTHER, Term
from readroom.echo.vocabulary import Mark
from readroom.training.echo.marked import MarkedText, Meaning


@dataclass
class Example:
    """One term. A target that is None teaches nothing."""

    features: list[Group]
    opens_line: bool
    quantity: str | None = None
    sites: dict[str, bool] | None = None
    grade: str | None = None
    assertion: Assertion | None = None


def examples_of(marked: MarkedText, graph: Document) -> list[Example]:
    """Return an example for each of a report's terms."""
    sentences = read_terms(graph)
    features, examples = features_of(graph.text, sentences), []
    for sentence in sentences:
        meanings = _meanings(sentence, marked.meanings)
        for term in sentence.terms:
            example, meaning = Example(next(features), sentence.opens_line and not term.place), meanings.get(term)
            if term.number:
                example.quantity = meaning.quantity if meaning else ""
                example.assertion = meaning.assertion if meaning and meaning.quantity else None
            elif is_head(term) and not sentence.table_field:
                _aim(example, sentence, term, meaning)
            if meaning and marked.is_written:
                example.sites = (example.sites or {}) | {Mark.STAGED.value: meaning.is_staged}
            examples.append(example)
    return examples


def _meanings(sentence: Sentence, meanings: list[Meaning]) -> dict[Term, Meaning]:
    """A mark on a grade or a description counts for the word that it describes. One on a grid's cell is the title's."""
    found: dict[Term, Meaning] = {}
    spans = sentence.parts[-1:] or [(sentence.start, sentence.end)]
    for meaning in (one for one in meanings if spans[0][0] < one.end and one.start < spans[0][1]):
        under = [term for term in sentence.terms if term.start < meaning.end and meaning.start < term.end]
        if meaning.quantity:
            found |= {term: meaning for term in under if term.number}
            continue
        heads = [term for term in under if term.kind in (FINDING, MEASURE)]
        described = [term for term in sentence.terms if set(under) & set(term.degrees) and term.name != OTHER]
        for head in (heads or described or [term for term in under if is_head(term)])[:1]:
            found.setdefault(head, meaning)
    return found


def _aim(example: Example, sentence: Sentence, head: Term, meaning: Meaning | None) -> None:
    fitting = fitting_sites(head)
    if meaning is None:
        if head.kind == DEGREE and not any(head in term.degrees for term in sentence.terms):
            example.sites = dict.fromkeys(fitting, False)
        elif head.kind == MEASURE and subject_of(head).worse and grade_name(head, head.degrees) == NO_GRADE:
            example.grade = NO_GRADE
        return
    if meaning.sites is not None and (meaning.sites.intersection(fitting) or not meaning.sites):
        example.sites = {site: site in meaning.sites for site in fitting}
    example.assertion = meaning.assertion
    if meaning.assertion is not Assertion.OTHER_TIME and head.kind != FINDING:
        example.assertion = Assertion.PRESENT
    elif meaning.assertion is Assertion.ABSENT and (
        head.grade or any(one.grade and not one.grade.low for one in head.degrees)
    ):
        # "Competent" and "borderline dilated" have no grade, but deny nothing.
        example.assertion = None
    if head.kind != DEGREE and any(grade_name(head, one) == meaning.grade for one in every_option(sentence, head)):
        example.grade = meaning.grade
