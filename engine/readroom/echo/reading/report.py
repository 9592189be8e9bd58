"""One report, read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from readroom.document import Document
from readroom.echo.audit import STRESS, TEE, TTE
from readroom.echo.guidelines import Guidelines
from readroom.echo.reading.changes import set_aside_changes
from readroom.echo.reading.episodes import mark_episodes
from readroom.echo.reading.facts import Fact, Statement, Value
from readroom.echo.reading.grading import degree_options, mark_assertions
from readroom.echo.reading.layout import read_layout
from readroom.echo.reading.model import bundled_model
from readroom.echo.reading.naming import choose_quantity
from readroom.echo.reading.relations import tie_relations
from readroom.echo.reading.rules import apply_rules
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import VALVES, choose_sites, mark_topics, site_name
from readroom.echo.reading.statements import is_head, read_statements
from readroom.echo.reading.terms import DEGREE, Term
from readroom.echo.reading.values import read_values
from readroom.echo.vocabulary import lowered, pattern

MALE, FEMALE = "male", "female"
ADULT_FROM = 18
HEADER_LENGTH = 1500
MOST_HANDED_ON = 100
_handed_on: dict[int, "EchoReport"] = {}
"""Readings that wait for their audit, by their graph's identity. Holding the graph keeps that from being reused."""


@dataclass(frozen=True)
class EchoReport:
    """What an echo report says of today's study, with the sentences and words that say it."""

    document: Document
    guidelines: Guidelines
    sentences: list[Sentence]
    exam_type: str
    stated: list[Statement]
    """All its statements, of any time."""

    @cached_property
    def measured(self) -> list[Value]:
        """All its values, of any time."""
        return [value for sentence in self.sentences for value in read_values(sentence, self.guidelines)]

    @cached_property
    def values(self) -> list[Value]:
        return list(filter(_is_todays, self.measured))

    @cached_property
    def statements(self) -> list[Statement]:
        return list(filter(_is_todays, self.stated))

    @property
    def unread(self) -> list[Value]:
        """The numbers in tables whose labels are unknown."""
        return [value for value in self.measured if value.is_unread]

    @property
    def history(self) -> list[Fact]:
        """What it tells of other studies and other times."""
        return [fact for fact in (*self.measured, *self.stated) if fact.terms[0].entity and fact.terms[0].past]

    @property
    def unmarked(self) -> list[Fact]:
        """What counts for nothing because no entity covers it: the graph missed it, or a person has deleted it."""
        return [fact for fact in (*self.measured, *self.stated) if not (fact.terms[0].entity or fact.terms[0].past)]

    @cached_property
    def sex(self) -> str:
        """Empty if unknown."""
        given = self.document.details.get("sex", "").strip()
        written = [given] if given else [found[1] or found[2] for found in pattern("sex").finditer(self._header)]
        named = {sex for sex in (FEMALE, MALE) for word in written if pattern(sex).fullmatch(word)}
        return named.pop() if len(named) == 1 else ""

    @cached_property
    def child(self) -> bool:
        given = self.document.details.get("age")
        header = f"age {lowered(given)} " if given else self._header
        if (age := pattern("age").search(header)) is None:
            return bool(pattern("z_score").search(header))
        return bool(age["young"] or age["child"]) or int(age[1] or age[3]) < ADULT_FROM

    @property
    def is_limited(self) -> bool:
        return bool(
            pattern("limited_study").search(f"{lowered(self.document.details.get('exam_type', ''))}\n{self._header}")
        )

    @cached_property
    def prostheses(self) -> dict[str, Sentence]:
        """The valves that have been replaced or repaired, with the sentence that first says so."""
        return _prostheses(self.sentences)

    @cached_property
    def lower(self) -> str:
        """Its text in lower case."""
        return lowered(self.document.text)

    @property
    def _header(self) -> str:
        return self.lower[:HEADER_LENGTH]

    @property
    def replaced(self) -> dict[str, Fact]:
        """The valves that have been replaced and not just repaired, each with the words that say so."""
        found = {}
        for valve, sentence in self.prostheses.items():
            words = self.lower[sentence.start : sentence.end]
            terms = [term for term in sentence.terms if "prosthetic" in term.mods]
            is_done = not (terms and terms[0].past) or pattern("done").search(words)
            if terms and is_done and not pattern("repair_or_plan").search(words):
                found[valve] = Fact("prosthesis", terms[:1], sentence)
        return found

    def valve_of(self, sentence: Sentence) -> str:
        """The one valve that a sentence or its heading names, if there is just one."""
        valves = {site_name(term) for term in (*sentence.terms, *sentence.heading) if not term.past} & set(VALVES)
        return valves.pop() if len(valves) == 1 else ""

    def terms(self) -> Iterator[Term]:
        return (term for sentence in self.sentences for term in sentence.terms)


def read_terms(document: Document) -> list[Sentence]:
    """Return a report's sentences, with what the rules make of each number and finding."""
    sentences = read_layout(document)
    apply_rules(sentences)
    mark_topics(sentences)
    tie_relations(document, sentences)
    for sentence in sentences:
        mark_assertions(document.text, sentence)
        for term in sentence.terms:
            if term.number:
                term.choice = choose_quantity(sentence, term, term.number)
            elif is_head(term) and not sentence.table_field:
                term.choice = choose_sites(sentence, term)
                term.degrees = next(iter(degree_options(sentence, term)), ()) if term.kind != DEGREE else ()
    return sentences


def read_report(document: Document, guidelines: Guidelines, rules_only: bool = False) -> EchoReport:
    """Read a report's graph. The guidelines give the lab's labels, and the ranges that tell a bare number's unit."""
    if (report := _handed_on.pop(id(document), None)) and not rules_only:
        return replace(report, guidelines=guidelines)
    sentences = read_terms(document)
    if not rules_only:
        bundled_model().revise(document.text, sentences)
    set_aside_changes(document.text, sentences)
    exam_type = _exam_type(document, sentences)
    mark_episodes(sentences, exam_type == STRESS)
    stated = [statement for sentence in sentences for statement in read_statements(sentence)]
    return EchoReport(document, guidelines, sentences, exam_type, stated)


def hand_on(report: EchoReport, graph: Document) -> None:
    """Spare the next reading of `graph` its work. It must be the report's own, with only the reader's additions."""
    by_span = {entity.span: entity for entity in graph.entities}
    for term in report.terms():
        term.entity = by_span.get(term.entity.span if term.entity else (term.start, term.end))
    _handed_on[id(graph)] = replace(report, document=graph)
    for oldest in list(_handed_on)[:-MOST_HANDED_ON]:
        _handed_on.pop(oldest, None)


def _exam_type(document: Document, sentences: list[Sentence]) -> str:
    given = document.details.get("exam_type", "")
    if stated := next((name for name in (STRESS, TEE, TTE) if pattern(f"{name.lower()}_type").search(given)), None):
        return stated
    named = [
        term.name
        for sentence in sentences
        if sentence.has("stress", "tee", "tte") and not sentence.has("plan")
        for term in sentence.terms
        if term.is_cue("stress", "tee", "tte") and not (term.past or _is_proposed(document.text, sentence, term))
    ]
    return STRESS if "stress" in named else TEE if named[:1] == ["tee"] else TTE


def _is_proposed(text: str, sentence: Sentence, exam: Term) -> bool:
    before, after = lowered(text[sentence.start : exam.start]), lowered(text[exam.end : sentence.end])
    return bool(pattern("proposes").search(before) or pattern("is_proposed").match(after))


def _is_todays(fact: Fact) -> bool:
    return bool(fact.terms[0].entity) and not fact.terms[0].past


def _prostheses(sentences: list[Sentence]) -> dict[str, Sentence]:
    found: dict[str, Sentence] = {}
    for sentence in sentences:
        for term in sentence.terms:
            if not term.mods.isdisjoint(("prosthetic", "paravalvular")) and not sentence.has("plan"):
                named = [one for one in sentence.terms if site_name(one) in VALVES]
                named.sort(key=lambda one: abs(one.place - term.place))
                for valve in named[:1] or [one for one in sentence.heading if one.name in VALVES]:
                    found.setdefault(site_name(valve), sentence)
    return found
