"""Labels the interpreter's questions, about made sentences, model-labelled ones and those of real reports."""

import random
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from readroom.assertion import Assertion, assess, overlaps
from readroom.chest.attachment import phrase_of, phrase_owners
from readroom.chest.interpreter import SHARED, UNRELATED, Question, inputs_of
from readroom.chest.lexicon import Modifier, Scanned, Term, lexicon_of
from readroom.chest.mentions import sentences
from readroom.chest.observations import NO_FINDING, State
from readroom.chest.phrasing import plain_sentence
from readroom.chest.qualifiers import Side
from readroom.chest.scheme import chest_scheme
from readroom.training.chest.corpus import Case
from readroom.training.chest.made_sentences import ANY_WORD, Made, Mark
from readroom.training.chest.text_examples import random_choice
from readroom.training.corpora import corpus_file
from readroom.training.records import read_records

ONE_HELD_OUT_IN = 5
_POSITIVE = {Assertion.PRESENT, Assertion.DOUBTED}
_NOT_POSITIVE = set(Assertion) - _POSITIVE
_MEANS = {
    State.PRESENT: {Assertion.PRESENT},
    State.ABSENT: {Assertion.ABSENT},
    State.UNCERTAIN: {Assertion.DOUBTED},
    State.UNMENTIONED: {Assertion.OTHER_TIME, Assertion.UNASSESSED},
}

Answers = Collection[str]
"""Those that a label allows. With none, the question is unlabelled."""
Row = dict[str, Any]


@dataclass(frozen=True)
class Example:
    tokens: list[list[str]]
    questions: list[tuple[tuple[int, int], list[str], Answers]]


def labelled_sentences(held_out: bool) -> list[Row]:
    """Return the model-labelled sentences that the interpreter learns from, or those that it never sees.

    The shared rules were developed on all of `hard_sentences.jsonl`, so none of those is held out.
    """
    rows = read_records(corpus_file("chest/written_sentences.jsonl"))
    rows = [row for row in rows if (zlib.crc32(row["text"].encode()) % ONE_HELD_OUT_IN == 0) == held_out]
    return rows if held_out else rows + read_records(corpus_file("chest/hard_sentences.jsonl"))


def made_example(made: Made) -> Example:
    sentence = _scanned(made.text)

    def mark_of(term: Term) -> Mark | None:
        return next((one for one in made.findings if one.span[0] < term.span[1] <= one.span[1]), None)

    def is_tied(location: Mark, finding: Mark) -> bool:
        return location.clause == finding.clause and location.owners in ("", finding.owners) and finding.owners < "c"

    def label(term: Term, location: Modifier | None) -> Answers:
        if not (finding := mark_of(term)) or not finding.assertion:
            return ()
        if not location:
            return [finding.assertion]
        place = next((one for one in made.locations if overlaps(one.span, location.span)), None)
        if not place:
            return [UNRELATED]
        is_own = place.clause == finding.clause and place.owners == finding.owners
        if is_own or is_tied(place, finding):
            is_side_note = not is_own and finding.assertion == Assertion.ABSENT
            return () if is_side_note else [place.assertion or SHARED]
        # A finding with no location of its own may well share that of its neighbour in a list, or explain an opacity.
        is_placed = any(one.clause == finding.clause and one.owners == finding.owners for one in made.locations)
        is_listed = place.clause == finding.clause and finding.owners >= "c"
        is_open = place.owners == "*" or (not is_placed and (is_listed or finding.assertion == Assertion.DOUBTED))
        return [SHARED, UNRELATED, *[Assertion.ABSENT] * (place.owners == "*")] if is_open else [UNRELATED]

    return _example(sentence, label)


def written_example(row: Row) -> Example:
    """A row gives each finding's most positive state, and its side. They are shared out among its mentions."""
    sentence = _scanned(row["text"])
    ruled = dict(zip(sentence.terms, assess(sentence.text, [one.span for one in sentence.terms]), strict=True))
    named = {term.finding.name for term in sentence.terms}

    def name_of(term: Term) -> str:
        finding = term.finding
        return finding.name if finding.name in row["states"] or finding.parent in named else finding.parent

    def label(term: Term, location: Modifier | None) -> Answers:
        if not (state := row["states"].get(name_of(term))):
            return ()
        meant, side = _MEANS[state], row.get("sides", {}).get(name_of(term))
        fellows = [one for one in sentence.terms if name_of(one) == name_of(term)]
        own = {one.sets["side"] for one in _owned(sentence, term) if "side" in one.sets}
        # "No pneumothorax on the left, moderate on the right" is labelled present, on the right.
        is_other = side in (Side.LEFT, Side.RIGHT) and bool(own) and own.isdisjoint((side, Side.BILATERAL))
        is_other &= len(fellows) > 1 or any(
            one.sets.get("side") == side and not phrase_owners(sentence, one) for one in sentence.locations
        )
        is_denied = is_other and ruled[term].assertion in _NOT_POSITIVE
        if not location:
            if is_other:
                return set(Assertion) - meant if is_denied or len(fellows) > 1 else ()
            rivals = [one for one in fellows if one is not term and ruled[one].assertion in meant]
            if len(fellows) == 1 or (meant <= _POSITIVE and ruled[term].assertion in meant and not rivals):
                return meant
            return meant | _NOT_POSITIVE | ({Assertion.DOUBTED} if state == State.PRESENT else set())
        given, owners = _side_at(sentence, location), phrase_owners(sentence, location)
        if not meant <= _POSITIVE:
            return [SHARED] if term in owners else [UNRELATED] if owners and own else [SHARED, UNRELATED]
        if is_other and len(fellows) == 1:
            return meant | (set() if is_denied else {SHARED}) if given == side else [SHARED, UNRELATED]
        if not side or not given or len(fellows) > 1:
            return _by_phrase(sentence, term, location)
        if side != Side.BILATERAL and given not in (side, Side.BILATERAL):
            return [UNRELATED] if owners and term not in owners else [UNRELATED, Assertion.ABSENT, Assertion.DOUBTED]
        sides = {one.sets.get("side") for one in sentence.locations} - {None}
        if side == Side.BILATERAL and sides == {given} != {side} and term not in owners and term.finding.paired:
            return [UNRELATED]
        is_only_one = sum(one.sets.get("side") == given for one in sentence.locations) == 1
        if (given == side or not owners) and is_only_one and given not in own and (not own or side == Side.BILATERAL):
            return [SHARED] if given == side else [SHARED, Assertion.DOUBTED]
        return _by_phrase(sentence, term, location)

    return _example(sentence, label)


def real_examples(cases: Sequence[Case]) -> Iterator[Example]:
    """Label each different sentence by the shared rules and the report's codes, wherever the two agree."""
    seen: set[str] = set()
    for case in cases:
        for text in map(" ".join, map(str.split, sentences(case.report))):
            if text not in seen:
                seen.add(text)
                yield _real_example(_scanned(text), case.labels)


def catalogue_example(rng: random.Random) -> Example:
    """Return one of Readroom's own sentences, which must read back as they were meant."""
    findings = [one for name, one in chest_scheme().findings.items() if name != NO_FINDING]
    finding = rng.choice(findings)
    choice = random_choice(finding, rng)
    choice = replace(choice, state=State.PRESENT) if finding.fill_in else choice
    sentence = _scanned(plain_sentence(finding, choice.state, choice, rng.random() < 0.5))
    return _example(sentence, lambda _, location: [SHARED] if location else _MEANS[choice.state])


def common_features(examples: Sequence[Example], fewest: int) -> list[str]:
    rows = (row for one in examples for row in (*one.tokens, *(hints for _, hints, _ in one.questions)))
    counts = Counter(name for row in rows for name in row if not name.endswith(ANY_WORD))
    return sorted(name for name, count in counts.items() if count >= fewest)


def _real_example(sentence: Scanned, codes: frozenset[str]) -> Example:
    ruled = dict(zip(sentence.terms, assess(sentence.text, [one.span for one in sentence.terms]), strict=True))

    def label(term: Term, location: Modifier | None) -> Answers:
        name, verdict = term.finding.name, ruled[term]
        if not location:
            if verdict.rule == "earlier" and term.finding.is_incidental:
                return [Assertion.PRESENT]  # What is left of "prior sternotomy" is on today's film.
            if verdict.assertion in _POSITIVE:
                # The rules' default is no evidence, where a word is missing or the coders saw no such thing.
                is_coded = name in codes or not term.finding.mesh
                return [verdict.assertion] if is_coded or (verdict.rule and "XXXX" not in sentence.text) else ()
            return () if name in codes else [verdict.assertion]
        side, allowed = _side_at(sentence, location), _by_phrase(sentence, term, location)
        coded = {one for one in (Side.LEFT, Side.RIGHT) if f"{name}/{one}" in codes}
        if len(allowed) > 1 and side and verdict.assertion in _POSITIVE:
            if (side in coded or len(coded) > 1) and "side" in location.sets and not _owned(sentence, term):
                return [SHARED]
            if coded and side not in (*coded, Side.BILATERAL):
                return [UNRELATED]
        return allowed

    return _example(sentence, label)


def _by_phrase(sentence: Scanned, term: Term, location: Modifier) -> Answers:
    """A location is its own phrase's. It is no other finding's that already has one of its kind."""
    owners = phrase_owners(sentence, location)
    if term in owners:
        return [SHARED]
    is_placed = any(("side" in one.sets) >= ("side" in location.sets) for one in _owned(sentence, term))
    return [UNRELATED] if owners and is_placed else [SHARED, UNRELATED]


def _owned(sentence: Scanned, term: Term) -> list[Modifier]:
    return [one for one in sentence.locations if term in phrase_owners(sentence, one)]


def _side_at(sentence: Scanned, location: Modifier) -> Side | None:
    """Return a location's side, or the one before it in its phrase."""
    start = phrase_of(sentence, location)[0]
    sides = [
        one.sets["side"]
        for one in sentence.locations
        if "side" in one.sets and start <= one.span[0] <= location.span[0]
    ]
    return sides[-1] if sides else None


def _scanned(text: str) -> Scanned:
    return lexicon_of(chest_scheme()).scan(text)


def _example(sentence: Scanned, label: Callable[[Term, Modifier | None], Answers]) -> Example:
    tokens, asked = inputs_of(sentence)
    labelled: Iterator[tuple[Question, Answers]] = ((one, label(one.term, one.location)) for one in asked)
    return Example(tokens, [(one.tokens, one.features, answers) for one, answers in labelled if answers])
