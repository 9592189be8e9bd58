"""What two reports differ in clinically. Units, synonyms, word order and rounding are no difference."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from readroom.document import Document
from readroom.echo.audit import Difference
from readroom.echo.changes import Change, Judge
from readroom.echo.guidelines import Guidelines
from readroom.echo.reading.facts import Fact, FactT, Statement, Value
from readroom.echo.reading.language import require_english, require_heart
from readroom.echo.reading.report import EchoReport, read_report
from readroom.echo.reading.sentences import Stage
from readroom.echo.reading.terms import DEGREE, Term
from readroom.echo.vocabulary import capitalised, pattern, title_of
from readroom.errors import InputError, Message

MOST_TO_PAIR = 30
"""Readings of one thing that are tried against each other. It keeps a huge text linear."""


class Side(NamedTuple):
    """What is compared of one report."""

    document: Document
    sex: str
    values: list[Value]
    statements: list[Statement]


def clinical_differences(
    reference: Document, candidate: Document, guidelines: Guidelines, *over_reads: bool
) -> tuple[float, tuple[Difference, ...]]:
    """The weighted share of the two reports' facts that agree, and those that do not.

    `over_reads` says of each report in turn whether it restates only what its author chose to.
    """
    wanted, given = (read_report(document, guidelines) for document in (reference, candidate))
    try:
        require_english(reference.text)
        # A candidate that says nothing of the heart has earned its low score, but such a reference is a mistake.
        # An over-read may say no more than "Agree".
        is_bare = not (reference.entities or any(over_reads[:1]))
        if reference.text.strip() and (is_bare or pattern("other_exam").search(reference.text)):
            require_heart(wanted)
    except InputError as error:
        raise InputError("Reference: {cause}", code=error.code, cause=error.message) from error
    require_english(candidate.text)
    # With no results of today's to compare, what it tells of the past is all that it says.
    is_all_past = not (wanted.values or wanted.statements)
    return _scored(_with_history(wanted, is_all_past), _with_history(given, is_all_past), guidelines, over_reads)


def _with_history(report: EchoReport, as_today: bool) -> Side:
    """Adds what the report tells of the past: as today's, or under names of its own and weighed as unknown facts."""
    values = [fact if as_today else _as_earlier(fact) for fact in report.history if isinstance(fact, Value)]
    told = [fact for fact in report.history if isinstance(fact, Statement)]
    statements = told if as_today else [_as_earlier(item) for item in told if not item.implied]
    return Side(report.document, report.sex, report.values + values, report.statements + statements)


def _as_earlier(fact: FactT) -> FactT:
    return replace(fact, name=f"earlier {title_of(fact.name)}", known=False)


def _scored(
    reference: Side, candidate: Side, guidelines: Guidelines, over_reads: tuple[bool, ...]
) -> tuple[float, tuple[Difference, ...]]:
    judge = Judge(guidelines, reference.sex or candidate.sex)
    mentions = [_mentions(report) for report in (reference, candidate)]
    wanted, given = map(_by_topic, mentions)
    changes = [
        change for topic in wanted | given for change in _changes(judge, wanted.get(topic, []), given.get(topic, []))
    ]
    changes = _with_swaps(judge, changes)
    changes = [
        change
        for change in changes
        if all(fact or not brief for fact, brief in zip((change.before, change.after), over_reads, strict=False))
        and not (any(over_reads) and _is_a_remark(change))
    ]
    brief = [side.document.text for side, is_brief in zip((reference, candidate), over_reads, strict=False) if is_brief]
    if brief and not changes:
        return _without_results(brief[0].lower())
    times = mentions[0] | mentions[1]
    weights = [change.weight * min(times[fact] for fact in (change.before, change.after) if fact) for change in changes]
    total = sum(weights)
    lost = sum(weight * change.cost for weight, change in zip(weights, changes, strict=True))
    same_words = reference.document.text.lower().split() == candidate.document.text.lower().split()
    score = 1 - lost / total if total else float(same_words and bool(reference.document.text.strip()))
    differences = (
        Difference(change.significant, capitalised(change.message), _ids(change.before), _ids(change.after))
        for change in sorted(changes, key=lambda change: not change.significant)
        if change.message
    )
    return score, tuple(differences)


def _is_a_remark(change: Change) -> bool:
    """An over-read's "no discrepancy", or its quotation of the report, is nothing that the report left out."""
    fact = change.before or change.after
    if not fact or fact.known or (change.before and change.after):
        return False
    return fact.terms[0].past or (isinstance(fact, Statement) and not fact.grade.abnormal)


def _without_results(over_read: str) -> tuple[float, tuple[Difference, ...]]:
    """An over-read in which no result was read agrees only if it says so. Otherwise a person must settle it."""
    if pattern("agrees").search(over_read) and not pattern("disagrees").search(over_read):
        return 1, ()
    return 0, (Difference(True, Message("Readroom read no result in the over-read, so compare the two yourself")),)


def _mentions(report: Side) -> dict[Fact, float]:
    """Each distinct fact, and how often it is stated. The facts of "normal size and function" share one statement."""
    # "Dilated" adds nothing to "mildly dilated".
    graded = {(item.name, item.where) for item in report.statements if item.grade.name not in ("none", "present", "")}
    statements = [
        item
        for item in report.statements
        if not (item.grade.name == "present" and (item.name, item.where) in graded and not item.implied)
    ]
    facts = (*report.values, *sorted(statements, key=lambda item: item.implied))
    sharing = Counter(_key_word(fact) for fact in facts if not isinstance(fact, Statement) or fact.look >= fact.implied)
    first: dict[tuple[type, str], Fact] = {}
    times: dict[Fact, float] = defaultdict(float)
    for fact in facts:
        times[first.setdefault((type(fact), fact.said), fact)] += 1 / max(sharing[_key_word(fact)], 1)
    return times


def _key_word(fact: Fact) -> Term:
    return next((term for term in fact.terms if term.kind == DEGREE), fact.terms[0])


def _by_topic(facts: Iterable[Fact]) -> dict[tuple[type, str], list[Fact]]:
    topics: dict[tuple[type, str], list[Fact]] = defaultdict(list)
    for fact in facts:
        topics[type(fact), fact.name].append(fact)
    return topics


def _changes(judge: Judge, wanted: list[Fact], given: list[Fact]) -> list[Change]:
    """Pairs the readings of one topic, closest first."""
    exact = {fact.said: fact for fact in given}
    changes = [judge.pair(fact, exact[fact.said]) for fact in wanted if fact.said in exact]
    matched = {fact for change in changes for fact in (change.before, change.after)}
    rest = [[fact for fact in facts if fact not in matched][:MOST_TO_PAIR] for facts in (wanted, given)]
    pairs = [
        (judge.pair(a, b), abs(i - j))
        for i, a in enumerate(rest[0])
        for j, b in enumerate(rest[1])
        if not _are_two(_stage(a), _stage(b))
    ]
    # Values that have changed are taken to be in the same order as before.
    pairs.sort(key=lambda pair: pair[0].cost and 1 + pair[1] if isinstance(pair[0].before, Value) else pair[0].cost)
    for change, _ in pairs:
        if change.before not in matched and change.after not in matched:
            matched.update((change.before, change.after))
            changes.append(change)
    # A fact that names no stage is of the one that its partner names.
    stages = {fact: _stage(fact) for fact in (*wanted, *given)}
    for change in changes:
        partners = [fact for fact in (change.before, change.after) if fact]
        stages |= dict.fromkeys(partners, next(filter(None, map(stages.get, partners)), None))
    # One that is left over is set against what the other report says of the topic, if it says anything.
    for fact in wanted:
        if fact not in matched and not _is_implied(fact):
            changes.append(
                _closest(judge.pair(fact, other) for other in _rivals(fact, given, stages)) or judge.alone(fact, None)
            )
    for fact in given:
        if fact not in matched and not _is_implied(fact):
            changes.append(
                _closest(judge.pair(other, fact) for other in _rivals(fact, wanted, stages)) or judge.alone(None, fact)
            )
    return changes


def _rivals(fact: Fact, others: list[Fact], stages: dict[Fact, Stage | None]) -> list[Fact]:
    return [
        other
        for other in others[:MOST_TO_PAIR]
        if fact.known
        and not _are_two(stages[fact], stages[other])
        and (not isinstance(fact, Statement) or getattr(other, "where", None) == fact.where)
    ]


def _are_two(first: Stage | None, second: Stage | None) -> bool:
    """What was found at rest is not compared with what was found under stress."""
    return {first, second} == {Stage.BEFORE, Stage.AFTER}


def _stage(fact: Fact) -> Stage | None:
    sentence = fact.sentence
    said = [term for term in sentence.terms if term.is_cue("rest", "stage")]
    if len({term.name for term in said}) > 1:
        return None
    return (Stage.BEFORE if said[0].name == "rest" else Stage.AFTER) if said else sentence.stage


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
