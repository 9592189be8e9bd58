"""The reader's network, which weighs what the rules made of each number and finding, and has the last word.

It decides a number's quantity, a finding's sites, which words grade it, and whether either is affirmed, denied,
doubted or of another time. What it is unsure of is listed, but raises no conflict. It never overrules a person.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readroom.assertion import Assertion
from readroom.document import MODEL, PERSON
from readroom.echo.reading.features import UNKNOWN_WORD, WORD, Group, features_of, words_in
from readroom.echo.reading.grading import degree_options, grade_of
from readroom.echo.reading.naming import NAMES, TABLE_LABEL
from readroom.echo.reading.patterns import has_shape
from readroom.echo.reading.rules import BY_PERSON
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import fitting_sites, sites_of, subject_of
from readroom.echo.reading.statements import is_head
from readroom.echo.reading.terms import DEGREE, FINDING, OTHER, Choice, Term
from readroom.echo.reading.values import fits
from readroom.echo.vocabulary import QUANTITIES, Mark, Role
from readroom.job import Job
from readroom.runtime.batching import padded
from readroom.runtime.network import Graph, Network
from readroom.runtime.pack import Pack
from readroom_resources import PACKS

FOLDER, NETWORK = PACKS / "echo_reader", "reader"
LIKELY, AGREED, SURE = 0.6, 0.75, 0.9
"""The probabilities from which the model's reading replaces the rules', and from which it can raise a conflict: when
the rules agree, and when they do not."""
NO_GRADE = "ungraded"
_BESIDE = ("site_before", "site_after")
"""The rules that take a site from the very next words, and are seldom wrong."""
LONGEST_RUN = 2000
"""How many terms the network reads at once."""


@dataclass(frozen=True)
class Outputs:
    """The names of the network's features and outputs, in order."""

    features: list[str]
    """The first is only padding."""
    quantities: list[str]
    """An empty name is for a number that gives none of them."""
    sites: list[str]
    """The last, `staged`, is no site: it is for a result that was taken under stress or provocation."""
    grades: list[str]
    assertions: list[Assertion]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}

    def encode(self, features: Iterable[Group]) -> tuple[int, ...]:
        """Return the numbers of a term's features. All the words that training never met share one."""
        return sum(map(self._encoded, features), ())

    @cached_property
    def _encoded(self) -> Callable[[Group], tuple[int, ...]]:
        numbers, unknown = self.numbers, self.numbers[UNKNOWN_WORD]

        def encode(group: Group) -> tuple[int, ...]:
            return tuple(
                sorted(numbers.get(name, unknown) for name in group if name in numbers or name.startswith(WORD))
            )

        return lru_cache(50_000)(encode)


@dataclass(frozen=True)
class Model:
    """The network, with the names of its outputs."""

    outputs: Outputs
    network: Graph

    def revise(self, text: str, sentences: list[Sentence]) -> None:
        """Change the rules' reading of each number and finding where the network reads it otherwise."""
        terms = [(sentence, term) for sentence in sentences for term in sentence.terms]
        decided = [place for place, (_, term) in enumerate(terms) if term.number or is_head(term)]
        if not decided:
            return
        outputs = self.outputs
        rows = list(map(outputs.encode, features_of(text, sentences)))
        runs = (padded(rows[start : start + LONGEST_RUN]) for start in range(0, len(rows), LONGEST_RUN))
        results = [self.network(features=run) for run in runs]
        quantities, sites, grades, assertions = (np.concatenate(one)[decided] for one in zip(*results, strict=True))
        timeless_until = next((one.start for one in sentences if has_shape("tells_a_time", one.terms)), len(text))
        best = zip(_best(quantities, outputs.quantities), _best(grades, outputs.grades), strict=True)
        for place, (quantity, grade), shares, assertion in zip(
            decided, best, sites.tolist(), assertions.tolist(), strict=True
        ):
            sentence, term = terms[place]
            if term.number:
                self._name(sentence, term, *quantity)
            else:
                _place(sentence, term, dict(zip(outputs.sites, shares, strict=True)))
            _assert(term, dict(zip(outputs.assertions, assertion, strict=True)), term.start < timeless_until)
            if shares[-1] > LIKELY:
                term.marks[Mark.STAGED] = MODEL
            if not term.number and term.kind != DEGREE:
                _grade(sentence, term, *grade)

    def _name(self, sentence: Sentence, term: Term, quantity: str, share: float) -> None:
        ruled, field = term.choice, sentence.table_field
        if not set(ruled.names) <= set(self.outputs.quantities) or quantity not in ("", *QUANTITIES):
            # The scheme has changed since the model was trained.
            return
        if field and not self.outputs.numbers.keys() >= set(words_in(field.label)):
            # It would be guessing from the rows around, since it has never met one of the label's words.
            return
        if ruled.rule == "phase_after" or (ruled.terms and ruled.terms[-1].name == "unreported" and not ruled.names):
            # The words leave no room for doubt.
            return
        unit = term.number.unit if term.number else ""
        if ruled.names and not fits(unit, ruled.names[0]):
            # The rules let a wrong unit pass only after a name that is beyond doubt.
            return
        quantity = quantity if quantity and fits(unit, quantity) else ""
        if field and ruled.is_sure and ruled.names == (quantity,):
            return
        if field and share < SURE:
            term.choice = ruled._replace(is_sure=ruled.is_sure and not ruled.names)
            return
        term.choice = _settled(ruled, (quantity,) if quantity else (), share)
        if field and not quantity:
            # It stays on the list of unread labels.
            term.choice = Choice((), ruled.terms, TABLE_LABEL, ruled.is_sure)
        elif quantity and not ruled.terms:
            before = [other for other in sentence.terms[: term.place] if other.kind in NAMES]
            term.choice = term.choice._replace(terms=tuple(before[-1:]))


@cache
def bundled_model() -> Model:
    """Return the model that ships with the reader. It goes with the lexicon, so no other pack replaces it."""
    pack = Pack.open(Job.AUDIT, FOLDER)
    return Model(pack.settings_as(Outputs), Network(pack, NETWORK, alone=True))


def _best(shares: NDArray[Any], names: Sequence[Any]) -> list[tuple[Any, float]]:
    return list(zip(map(names.__getitem__, shares.argmax(1).tolist()), shares.max(1).tolist(), strict=True))


def _settled(ruled: Choice, names: tuple[str, ...], share: float) -> Choice:
    if ruled.rule == PERSON:
        return ruled
    if share >= SURE:
        return Choice(names, ruled.terms, "", True, frozenset(names).difference(ruled.names))
    if names == ruled.names:
        return ruled._replace(is_sure=ruled.is_sure and share >= 0.5, doubtful=frozenset(names * (share < AGREED)))
    if share < LIKELY or ruled.rule in _BESIDE:
        return ruled._replace(is_sure=False)
    return Choice(names, ruled.terms, "", False)


def _place(sentence: Sentence, head: Term, shares: dict[str, float]) -> None:
    subject, ruled = subject_of(head), head.choice
    if not (subject.at or subject.is_placed or head.kind == DEGREE) or (
        ruled.names == (OTHER,) and ruled.rule in _BESIDE
    ):
        # It was not trained on findings that need no site, nor to tell apart the sites that are not reported.
        return
    if subject.is_placed and not ruled.names and (sentence.concludes or not sentence.topic):
        # "No thrombus" speaks of the whole heart.
        return
    if ruled.rule == PERSON:
        return
    # An abbreviation such as MR keeps its own site, whatever others it gains.
    own = sites_of([head]) if head.site else ()
    is_beside, names, doubtful, least = ruled.rule in _BESIDE, [], set(), 1.0
    for site in fitting_sites(head):
        share = 1.0 if site in own else shares.get(site, 0.0)
        if not (is_ruled := site in ruled.names) and share <= 1 - SURE:
            continue
        least = min(least, max(share, 1 - share))
        # What is denied of the whole heart is denied of any part.
        is_narrowed = subject.is_placed and head.absent and not ruled.names and share >= LIKELY
        if share >= SURE or is_narrowed or (is_ruled and ruled.is_sure and share >= AGREED):
            names.append(site)
        elif share > (1 - SURE if is_beside else 1 - LIKELY) if is_ruled else share >= LIKELY and not is_beside:
            names.append(site)
            doubtful.add(site)
    rule = "" if least >= SURE or set(names) != set(ruled.names) else ruled.rule
    # A denial with no site speaks for the whole heart, so it must be clear that it has none.
    is_sure = bool(names) or least >= AGREED or (subject.is_placed and not head.absent)
    head.choice = Choice(tuple(sorted(names)), ruled.terms, rule, is_sure, frozenset(doubtful))


def _assert(term: Term, shares: dict[Assertion, float], is_timeless: bool) -> None:
    if term.entity and term.entity.origin != MODEL and term.kind == FINDING and not term.past:
        return
    if term.number and not term.choice.names:
        return
    if term.kind != FINDING or (term.grade and not term.grade.abnormal):
        # Of a number, a property or a word such as "competent", it has only learned the time.
        past = shares[Assertion.OTHER_TIME]
        shares = {Assertion.OTHER_TIME: past, term.assertion: 1 - past}
    elif term.assertion is Assertion.PRESENT and shares[Assertion.PRESENT] > shares[Assertion.DOUBTED]:
        # Whether "consistent with" is a hedge is a matter of taste, and no reason to distrust the reading.
        shares[Assertion.PRESENT] += shares.pop(Assertion.DOUBTED)
    assertion, share = max(shares.items(), key=itemgetter(1))
    if is_timeless and share < AGREED and assertion is term.assertion:
        # A mere suspicion of another time needs some word of time, here or earlier, to rest on.
        share += shares[Assertion.OTHER_TIME]
    if assertion is (Assertion.OTHER_TIME if term.past else term.assertion):
        term.assertion_rule = "" if share >= SURE else term.assertion_rule
        term.choice = term.choice._replace(is_sure=term.choice.is_sure and share >= AGREED)
    elif share < SURE:
        term.choice = term.choice._replace(is_sure=False)
    elif assertion is Assertion.OTHER_TIME:
        term.marks[Mark.PAST] = MODEL
    else:
        # Where it overrules a cue that a rule found, the two readings cannot both be trusted.
        term.choice = term.choice._replace(is_sure=term.choice.is_sure and not (term.past or term.assertion_rule))
        term.marks.pop(Mark.PAST, None)
        term.assertion, term.assertion_rule = assertion, ""


def _grade(sentence: Sentence, head: Term, grade: str, share: float) -> None:
    """The model only chooses among the sentence's own words, so it cannot make a grade up."""
    if share < (SURE if head.degrees else LIKELY) or grade == grade_name(head, head.degrees):
        return
    if any(tie.rank == BY_PERSON for tie in head.tied(Role.GRADE)):
        return
    for degrees in every_option(sentence, head):
        if grade_name(head, degrees) == grade:
            head.degrees = degrees
            head.choice = head.choice._replace(is_sure=head.choice.is_sure and share >= SURE)
            return


def grade_name(head: Term, degrees: Sequence[Term]) -> str:
    """Return the network's name for the grade that some words give."""
    grade = grade_of(head, degrees)
    return (grade.name or "none") if grade else NO_GRADE


def every_option(sentence: Sentence, head: Term) -> list[tuple[Term, ...]]:
    """Return all that could grade a finding: what it is tied to, nothing, then each run of degrees, nearest first."""
    grouped = groupby(sentence.terms, lambda term: term.kind == DEGREE and (head.past or not term.past))
    runs = sorted(
        (tuple(run) for is_degree, run in grouped if is_degree), key=lambda run: abs(run[0].place - head.place)
    )
    return [*degree_options(sentence, head), (), *runs]
