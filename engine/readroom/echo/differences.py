"""What two reports differ in clinically. Units, synonyms, word order and rounding are no difference."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from readroom.document import Document
from readroom.echo.audit import Difference
from readroom.echo.changes import Change, Judge
from readroom.echo.guidelines import Guidelines
from readroom.echo.reading.facts import Fact, FactT, Statement
from readroom.echo.reading.language import require_english, require_heart
from readroom.echo.reading.report import Report, read_report
from readroom.echo.titles import capitalised, title_of
from readroom.errors import InputError

MOST_TO_PAIR = 30
"""Readings of one thing that are tried against each other. It keeps a huge text linear."""


def clinical_differences(
    reference: Document, candidate: Document, guidelines: Guidelines
) -> tuple[float, tuple[Difference, ...]]:
    """The weighted share of the two reports' facts that agree, and those that do not."""
    wanted, given = (read_report(document, guidelines.plausible) for document in (reference, candidate))
    try:
        require_english(reference.text)
        # A candidate that says nothing of the heart has earned its low score, but such a reference is a mistake.
        if not reference.entities and reference.text.strip():
            require_heart(wanted)
    except InputError as error:
        raise InputError(f"Reference: {error}") from error
    require_english(candidate.text)
    if not (wanted.values or wanted.statements):
        # With no results of today's to compare, what it tells of the past is all that it says.
        wanted, given = (read_report(document, guidelines.plausible, True) for document in (reference, candidate))
    return _scored(_with_history(wanted, guidelines), _with_history(given, guidelines), guidelines)


def _with_history(report: Report, guidelines: Guidelines) -> Report:
    """Adds what the report tells of the past, under names of its own and with the weight of an unknown fact."""
    past = {term.start for term in report.terms() if term.past and term.entity}
    if not past:
        return report
    whole = read_report(report.document, guidelines.plausible, True)
    values = [_as_earlier(value) for value in whole.values if value.terms[0].start in past]
    statements = [_as_earlier(item) for item in whole.statements if item.terms[0].start in past and not item.implied]
    return replace(report, values=report.values + values, statements=report.statements + statements)


def _as_earlier(fact: FactT) -> FactT:
    return replace(fact, name=f"earlier {title_of(fact.name)}", known=False)


def _scored(reference: Report, candidate: Report, guidelines: Guidelines) -> tuple[float, tuple[Difference, ...]]:
    judge = Judge(guidelines, reference.sex or candidate.sex)
    wanted, given = _by_topic(reference), _by_topic(candidate)
    changes = [
        change for topic in wanted | given for change in _changes(judge, wanted.get(topic, []), given.get(topic, []))
    ]
    changes = _with_swaps(judge, changes)
    total = sum(change.weight for change in changes)
    lost = sum(change.weight * change.cost for change in changes)
    same_words = reference.document.text.lower().split() == candidate.document.text.lower().split()
    score = 1 - lost / total if total else float(same_words and bool(reference.document.text.strip()))
    differences = (
        Difference(change.significant, capitalised(change.message), _ids(change.before), _ids(change.after))
        for change in sorted(changes, key=lambda change: not change.significant)
        if change.message
    )
    return score, tuple(differences)


def _by_topic(report: Report) -> dict[tuple[type, str], list[Fact]]:
    """What a report says twice counts once, and "dilated" adds nothing to "mildly dilated"."""
    graded = {(item.name, item.where) for item in report.statements if item.grade.name not in ("none", "present", "")}
    statements = [
        item
        for item in report.statements
        if not (item.grade.name == "present" and (item.name, item.where) in graded and not item.implied)
    ]
    topics: dict[tuple[type, str], dict[str, Fact]] = defaultdict(dict)
    for fact in (*report.values, *sorted(statements, key=lambda item: item.implied)):
        topics[type(fact), fact.name].setdefault(fact.said, fact)
    return {topic: list(facts.values()) for topic, facts in topics.items()}


def _changes(judge: Judge, wanted: list[Fact], given: list[Fact]) -> list[Change]:
    """Pairs the readings of one topic, closest first."""
    exact = {fact.said: fact for fact in given}
    changes = [judge.pair(fact, exact[fact.said]) for fact in wanted if fact.said in exact]
    matched = {fact for change in changes for fact in (change.before, change.after)}
    rest = [[fact for fact in facts if fact not in matched][:MOST_TO_PAIR] for facts in (wanted, given)]
    for change in sorted((judge.pair(a, b) for a in rest[0] for b in rest[1]), key=lambda change: change.cost):
        if change.before not in matched and change.after not in matched:
            matched.update((change.before, change.after))
            changes.append(change)
    # One that is left over is set against what the other report says of the topic, if it says anything.
    for fact in wanted:
        if fact not in matched and not _is_implied(fact):
            changes.append(
                _closest(judge.pair(fact, other) for other in _rivals(fact, given)) or judge.alone(fact, None)
            )
    for fact in given:
        if fact not in matched and not _is_implied(fact):
            changes.append(
                _closest(judge.pair(other, fact) for other in _rivals(fact, wanted)) or judge.alone(None, fact)
            )
    return changes


def _rivals(fact: Fact, others: list[Fact]) -> list[Fact]:
    return [
        other
        for other in others[:MOST_TO_PAIR]
        if fact.known and (not isinstance(fact, Statement) or getattr(other, "where", None) == fact.where)
    ]


def _closest(changes: Iterable[Change]) -> Change | None:
    return min(changes, key=lambda change: change.cost, default=None)


def _is_implied(fact: Fact) -> bool:
    return isinstance(fact, Statement) and fact.implied and not (fact.look and fact.grade.abnormal)


def _with_swaps(judge: Judge, changes: list[Change]) -> list[Change]:
    """A finding that leaves one side or valve and turns up at another is one change."""
    added: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        if change.after and not change.before:
            added[judge.without_site(change.after)].append(change)
    swaps: dict[Change, Change | None] = {}
    for change in changes:
        if change.before and not change.after and (key := judge.without_site(change.before)) and added[key]:
            other = added[key].pop()
            if other.after and other.after.name != change.before.name:
                swaps |= {change: judge.swap(change.before, other.after), other: None}
    return [kept for change in changes if (kept := swaps.get(change, change))]


def _ids(fact: Fact | None) -> tuple[str, ...]:
    return fact.entities if fact else ()
