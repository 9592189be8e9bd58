"""Whether a finding is present, absent or in doubt, and its grade."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from readroom.assertion import Assertion, Rules, Verdict, assess, english, whole_words
from readroom.document import MODEL, PERSON
from readroom.echo.grades import AT_MOST_MILD, NONE, PRESENT, Grade
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import subject_of
from readroom.echo.reading.terms import BOXES, DEGREE, FINDING, Term
from readroom.echo.vocabulary import VOCABULARY, Mark, Role, lowered, pattern

_CAN_BE_DENIED = ("normal", "abnormal", "up", "down", "collapse")
_MODEL_SAYS = {"OBS-DA": Assertion.ABSENT, "OBS-UC": Assertion.DOUBTED}


@cache
def _rules() -> Rules:
    return replace(
        english().extended(VOCABULARY.assertions),
        affirmers=pattern("affirmers").pattern,
        barriers=f"{english().barriers}|{pattern('barriers').pattern}",
    )


@cache
def _cue_starts() -> re.Pattern[str]:
    """For text in lower case, which is several times quicker than ignoring case."""
    return re.compile(rf"(?!(?<=\w)\w| \w)(?=(?:{'|'.join(rule.cue for rule in _rules().rules)})(?!(?<=\w)\w))")


def _verdicts(words: str, spans: list[tuple[int, int]]) -> list[Verdict]:
    """One search finds where the cues are, so that only their rules need run. Most sentences have none."""
    starts = [found.start() for found in _cue_starts().finditer(lowered(words))]
    if not starts:
        return [Verdict()] * len(spans)
    cued = {place for place, matches in enumerate(_cues()) for start in starts if matches(words, start)}
    return assess(words, spans, _only(frozenset(cued)))


@cache
def _cues() -> list[Callable[[str, int], re.Match[str] | None]]:
    return [whole_words(rule.cue).match for rule in _rules().rules]


@lru_cache(maxsize=500)
def _only(places: frozenset[int]) -> Rules:
    return replace(_rules(), rules=tuple(_rules().rules[place] for place in sorted(places)))


def mark_assertions(text: str, sentence: Sentence) -> None:
    """Say of each finding whether it is denied or doubted. A person's label decides, then a rule, then the graph's."""
    terms = [term for term in sentence.terms if term.kind == FINDING or term.name in _CAN_BE_DENIED]
    if not terms:
        return
    words, shifts = "", dict[Term, int]()
    for start, end in sentence.parts or [(sentence.start, sentence.end)]:
        shifts |= {term: len(words) - start for term in terms if start <= term.start < end}
        words += text[start:end].replace("\n", " ") + ": " * (bool(sentence.parts) and end != sentence.end)
    words = BOXES.sub(lambda box: " " * len(box[0]), words)
    spans = [(term.start + shifts[term], term.end + shifts[term]) for term in terms]
    for term, verdict in zip(terms, _verdicts(words, spans), strict=True):
        labelled = _MODEL_SAYS.get(term.label, Assertion.PRESENT)
        if term.entity and term.entity.origin != MODEL:
            # An imported "uncertain" also covers "consistent with", which is how a reader states a grade.
            is_hedge = labelled is Assertion.DOUBTED and term.entity.origin != PERSON and not verdict.rule
            term.assertion = Assertion.PRESENT if is_hedge else labelled
        elif verdict.assertion in (Assertion.OTHER_TIME, Assertion.UNASSESSED):
            term.marks.setdefault(Mark.PAST, verdict.rule)
        elif labelled is Assertion.ABSENT and verdict.assertion is Assertion.DOUBTED and verdict.rule == "alternatives":
            term.assertion = labelled
        elif verdict.rule:
            term.assertion, term.assertion_rule = verdict.assertion, verdict.rule.replace(" ", "_")
        elif sentence.has(
            *(("doubt", "unseen") if labelled is Assertion.DOUBTED else ("no", "absent", "plan", "unseen"))
        ):
            term.assertion = labelled


def denial(sentence: Sentence, term: Term) -> list[Term]:
    """Return the word that denies an absent finding, so that a flag can quote it."""
    after = [other for other in sentence.terms[term.place + 1 : term.place + 4] if other.is_cue("absent")]
    return (after or [other for other in sentence.terms[: term.place][::-1] if other.is_cue("no")])[:1]


def level_of(degrees: Sequence[Term]) -> Grade | None:
    """Words count before numerals, and either before "significant"."""
    graded = [term for term in degrees if term.grade and term.kind == DEGREE]
    graded.sort(key=lambda term: {"numeral": 1, "significant": 2}.get(term.name, 0))
    return graded[0].grade if graded else None


def degree_options(sentence: Sentence, head: Term) -> list[tuple[Term, ...]]:
    """Return the runs of words that may grade a finding or property, by its ties. An earlier grade is not today's."""
    options = []
    for tie in head.tied(Role.GRADE):
        degrees = [term for term in tie.terms if term.kind == DEGREE and (head.past or not term.past)]
        # "Reduced" takes its grade from the word before it.
        before = sentence.terms[max(degrees[0].place - 1, 0) : degrees[0].place] if degrees else []
        adverbs = [term for term in before if term.kind == DEGREE and not degrees[0].grade]
        options += [(*adverbs, *degrees)] if degrees else []
    return options


def grade_of(head: Term, degrees: Sequence[Term]) -> Grade | None:
    """Return the grade that some words give a finding or property, or None where they settle nothing."""
    if Mark.UNGRADED in head.marks:
        return None
    if head.kind == FINDING:
        is_name = Mark.NAME_ONLY in head.marks and not (degrees or head.absent)
        return None if is_name else _finding_grade(head, degrees, head.absent)
    worse = subject_of(head).worse
    # In "EF (MOD)" it is the method of discs.
    if not worse or all("method" in term.mods for term in degrees):
        return None
    return _property_grade(degrees, worse, degrees[0].absent or degrees[-1].absent)


def _finding_grade(head: Term, degrees: Sequence[Term], absent: bool) -> Grade | None:
    level = level_of([term for term in degrees if term.name != "normal"])
    if head.grade:
        # The word holds its own grade, as "competent" does.
        if head.grade.abnormal:
            return None if absent else head.grade
        return PRESENT if absent and head.name == "regurgitation" else NONE
    if absent:
        return NONE if not level else AT_MOST_MILD if level.low <= 1 else Grade("", 0, level.low - 1)
    if any(term.name == "normal" for term in degrees) and not level:
        return None
    return level or PRESENT


def _property_grade(degrees: Sequence[Term], worse: str, absent: bool) -> Grade | None:
    """The grade of a size, function or pressure that is abnormal when it goes the way of `worse`, up or down."""
    level, names = level_of(degrees), {term.name for term in degrees}
    if not names.isdisjoint((worse, "abnormal")):
        if absent:
            return AT_MOST_MILD if level else NONE
        return level or PRESENT
    if absent or not level or not names.isdisjoint(("up", "down")):
        return None
    return level if not level.abnormal or worse == "down" else None
