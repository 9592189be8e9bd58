"""Adds to a new graph the plainly written results that the model passed over."""

from collections.abc import Iterator
from dataclasses import replace

from readroom.document import MODEL, Document, Entity, Relation, Span
from readroom.echo.guidelines import Guidelines
from readroom.echo.reading.facts import Fact, Statement, Value
from readroom.echo.reading.report import hand_on, read_report
from readroom.echo.reading.terms import DEGREE, FINDING, MEASURE, NUMBER, SITE, Term

_LABELS = {NUMBER: "MEAS", MEASURE: "MEAS", SITE: "ANAT", FINDING: "OBS-DP", DEGREE: "OBS-DP"}


def add_missed_entities(graph: Document, rules_only: bool = False) -> Document:
    """Run it once, on the model's own graph: run later, it would bring back what a person has deleted."""
    report = read_report(graph, Guidelines.load(), rules_only)
    covered = bytearray(len(graph.text))
    for entity in graph.entities:
        covered[entity.start : entity.end] = b"\1" * (entity.end - entity.start)
    added: dict[Span, Entity] = {}

    def entity_of(term: Term) -> Entity | None:
        span = term.start, term.end
        if term.entity or term.kind not in _LABELS or any(covered[slice(*span)]):
            return term.entity
        label = "OBS-DA" if term.absent and term.kind == FINDING else _LABELS[term.kind]
        return added.setdefault(span, Entity(f"+{span}", label, *span, graph.text[slice(*span)], {}, MODEL))

    links = []
    for fact in filter(_is_plain, report.unmarked):
        if entity_of(fact.terms[0]):
            for label, *ends in _links(fact):
                source, target = map(entity_of, ends)
                links += (
                    [Relation(label, source.id, target.id, MODEL)] if source and target and source != target else []
                )
    graph = _renumbered(graph, list(added.values()), list(dict.fromkeys(links))) if added else graph
    if not rules_only:
        hand_on(report, graph)
    return graph


def _is_plain(fact: Fact) -> bool:
    """The graph is often right to pass a figure over, and a finding that is only named is often a diagnosis or a plan.

    An unread number gets its entity too, so that it counts as soon as the lab says what its label means.
    """
    if isinstance(fact, Value):
        return fact.is_unread or (fact.known and (bool(fact.sentence.table_field) or not (fact.guessed or fact.misfit)))
    graded = any(term.grade or term.name in ("up", "down", "no", "absent") for term in fact.terms[1:])
    # A conclusion may say no more than "Normal study".
    graded |= fact.name == "abnormality" and fact.concluded
    return fact.known and isinstance(fact, Statement) and not fact.implied and (graded or fact.terms[0].absent)


def _links(fact: Fact) -> Iterator[tuple[str, Term, Term]]:
    head, *others = (term for term in fact.terms if term.kind in _LABELS)
    if head.number:
        names = sorted(others, key=lambda term: term.kind != MEASURE) if fact.known else []
        yield from (("Gauge", head, name) for name in names[:1])
        return
    for other in others:
        is_place = other.kind == SITE and head.kind != MEASURE and "adjective" not in other.mods
        yield ("Located at", head, other) if is_place else ("Modify", other, head)


def _renumbered(graph: Document, added: list[Entity], links: list[Relation]) -> Document:
    entities = sorted((*graph.entities, *added), key=lambda entity: entity.start)
    ids = {entity.id: f"T{number}" for number, entity in enumerate(entities, 1)}
    return replace(
        graph,
        entities=tuple(replace(entity, id=ids[entity.id]) for entity in entities),
        relations=tuple(
            replace(link, source=ids[link.source], target=ids[link.target]) for link in (*graph.relations, *links)
        ),
    )
