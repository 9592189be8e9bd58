"""The interpreter: the network that decides each finding's state, and which sides and places are that finding's.

It sees a sentence's words, with the cues of `assertion.toml` marked and the findings' names hidden, so it reads a
site's own findings too. It is asked questions, each about two of those words. The verdict of the shared rules is its
prior, so it overrules them only where it is sure.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from readroom.assertion import Assertion, Span, Verdict, english, overlaps, spans_of
from readroom.chest.attachment import phrase_owners
from readroom.chest.lexicon import Modifier, Scanned, Term
from readroom.chest.qualifiers import PUT_THERE, Side
from readroom.job import Job
from readroom.runtime.batching import padded
from readroom.runtime.pack import Pack
from readroom_resources import PACKS

if TYPE_CHECKING:
    from readroom.runtime.network import Graph

FOLDER, NETWORK = PACKS / "chest_reader", "interpreter"
SHARED, UNRELATED = "shared", "unrelated"
ANSWERS = (*Assertion, SHARED, UNRELATED)
"""A finding gets an assertion. A side or place is unrelated to it, shares its assertion, or has one of its own."""
WORD, UNKNOWN_WORD, CUE = "word:", "word:<unknown>", "cue:"
MOST_WORDS_BETWEEN = 14
RULE_ODDS = 4
"""How much likelier the shared rules' verdict is than another, before the network has read the sentence."""
ODDS_OF_KEEPING = 16
"""This many times more, against taking away a finding that the rules affirm or doubt. Twice over with no cue."""
ODDS_OF_AN_EXCEPTION = 5
"""In favour of a side that may be excepted from a denial, since to miss it is the worse mistake."""
_POSITIVE = [ANSWERS.index(Assertion.PRESENT), ANSWERS.index(Assertion.DOUBTED)]
_NONE = re.compile(r"\b(?:none|nor|nil) (?:\w+ )?the $", re.IGNORECASE)
_PLURAL = re.compile(r"[^isu]s$", re.IGNORECASE)
_TOKEN = re.compile(r"n['’]t|\w+?(?=n['’]t)|\d+(?:\.\d+)?|\w+|[^\w\s]", re.IGNORECASE)


class Question(NamedTuple):
    term: Term
    location: Modifier | None
    """None in a question about the term's own state."""
    tokens: tuple[int, int]
    features: list[str]


@dataclass(frozen=True)
class Opinion:
    """What the interpreter makes of one term."""

    assertion: Assertion
    locations: list[tuple[Modifier, Assertion]]
    """Its sides and places. One can differ in state, as in "no pneumothorax on the left, moderate on the right"."""
    chance: float
    """The highest probability, among its answers, that the finding is there or may be."""


@dataclass(frozen=True)
class Interpreter:
    features: list[str]
    """The names of the network's inputs. The first is only padding."""
    graph: "Graph"
    rule_odds: float = RULE_ODDS
    odds_of_keeping: float = ODDS_OF_KEEPING

    def __call__(self, sentence: Scanned, verdicts: Sequence[Verdict]) -> list[Opinion]:
        """Return an opinion for each term. `verdicts` are the shared rules', which it weighs."""
        if not sentence.terms:
            return []
        tokens, questions = inputs_of(sentence)
        (shares,) = self.graph(
            tokens=padded([self.encode(one) for one in tokens]),
            about=np.array([one.tokens for one in questions]),
            hints=padded([self.encode(one.features) for one in questions]),
        )
        keeping = self.odds_of_keeping ** (1 if has_a_dismissal(sentence.text) else 2)
        opinions = []
        runs = groupby(zip(questions, shares, strict=True), lambda pair: pair[0].term)
        for verdict, (_, run) in zip(verdicts, runs, strict=True):
            (_, own), *placed = run
            own = own[: len(Assertion)] * [self.rule_odds if one == verdict.assertion else 1 for one in Assertion]
            own[_POSITIVE] *= keeping if ANSWERS.index(verdict.assertion) in _POSITIVE else 1
            assertion = Assertion(ANSWERS[own.argmax()])
            leaning = np.ones(len(ANSWERS))
            if assertion == Assertion.ABSENT:
                leaning[_POSITIVE] = ODDS_OF_AN_EXCEPTION
                for question, row in placed:  # "None on the right" is no exception.
                    row[_POSITIVE] *= not (
                        question.location and _NONE.search(sentence.text, 0, question.location.span[0])
                    )
            answers = [(question.location, ANSWERS[(row * leaning).argmax()]) for question, row in placed]
            locations = [
                (location, assertion if answer == SHARED else Assertion(answer))
                for location, answer in answers
                if location and answer != UNRELATED
            ]
            chance = max(row[_POSITIVE].sum() for row in (own / own.sum(), *(row for _, row in placed)))
            opinions.append(Opinion(assertion, locations, float(chance)))
        return opinions

    def encode(self, features: Sequence[str]) -> list[int]:
        """Return the numbers of features. All the words that training never met share one."""
        numbers = self._numbers
        return [numbers.get(one, numbers[UNKNOWN_WORD]) for one in features if one in numbers or one.startswith(WORD)]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


@cache
def bundled_interpreter() -> Interpreter:
    """Return the one that reads every report, so that what can be signed does not depend on the chest pack."""
    # ONNX Runtime is slow to import, and most commands that import this module read no text.
    from readroom.runtime.network import Network

    pack = Pack.open(Job.DRAFT, FOLDER)
    return Interpreter(pack.manifest.settings["features"], Network(pack, NETWORK, alone=True))


def has_a_dismissal(text: str) -> bool:
    """Say whether a sentence has any cue of negation, or of another time."""
    meanings = (Assertion.ABSENT, Assertion.OTHER_TIME)
    return any(spans_of(rule.cue, text) for rule in english().rules if rule.means in meanings)


def inputs_of(sentence: Scanned) -> tuple[list[list[str]], list[Question]]:
    """Return each token's features, and the questions: for each term its state, and then each location."""
    spans, tokens = zip(*_tokens(sentence), strict=True)
    terms, locations = sentence.terms, sentence.locations
    asked = [one.span for one in terms] + [one.span for one in locations]
    reach = {one: [at for at, span in enumerate(spans) if overlaps(span, one)] for one in asked}
    owners = [phrase_owners(sentence, one) for one in locations]
    questions = []
    for term in terms:
        first, last = reach[term.span][0], reach[term.span][-1]
        questions.append(Question(term, None, (first, last), ["state"]))
        own = [one for one, some in zip(locations, owners, strict=True) if term in some]
        sides = {one.sets.get("side") for one in own} - {None}
        for location, some in zip(locations, owners, strict=True):
            at = reach[location.span][0]
            between = tokens[last + 1 : at] if at > last else tokens[at + 1 : first]
            way = "after" if at > last else "before" if at < first else "inside"
            owner = "this" if term in some else "another" if some else "none"
            hints = [
                f"{way}:{len(between).bit_length()}",
                f"{way}:terms:{min(sum(one[0] == '<finding>' for one in between), 3)}",
                f"{way}:sides:{min(sum('<side>' in one for one in between), 2)}",
                f"owner:{owner}",
                f"owner:{owner}:{way}:sided:{bool(sides)}:placed:{bool(own)}",
                f"owner:{owner}:same_side:{location.sets.get('side') in sides}",
                *(f"owner:{kind}" for one in some[-1:] if one is not term for kind in _kinds(one)),
                *(f"owner:same_finding:{one.finding is term.finding}" for one in some[-1:] if one is not term),
            ]
            words = (one[0] for one in between[:MOST_WORDS_BETWEEN] if one[0].startswith(WORD))
            hints += dict.fromkeys(f"between:{word}" for word in words)
            questions.append(Question(term, location, (at, last), hints))
    return list(tokens), questions


def _tokens(sentence: Scanned) -> Iterator[tuple[Span, list[str]]]:
    """Yield the sentence's tokens with their features. A finding's name, a location and a size are one token each."""
    text, rules = sentence.text, english()
    cues = [(span, f"{CUE}{rule.name}") for rule in rules.rules for span in spans_of(rule.cue, text)]
    cues += [(span, f"{CUE}barrier") for span in spans_of(rules.barriers, text)]
    first_side = next((one.sets["side"] for one in sentence.locations if one.is_one_sided), None)
    whole_at = {
        offset: one.span
        for one in reversed(sentence.modifiers)
        if one.is_location or one.sets.keys() & {"size", "tip", "levels"}
        for offset in range(*one.span)
    }

    def unit(token: re.Match[str]) -> tuple[list[Term], Span | None, int | None]:
        terms, whole = [term for term in sentence.terms if token.start() in term.letters], whole_at.get(token.start())
        return terms, whole, None if terms or whole else token.start()

    yield (0, 0), ["<start>"]
    for (named, whole, _), run in groupby(_TOKEN.finditer(text), unit):
        words = list(run)
        span, word = (words[0].start(), words[-1].end()), words[0][0].lower().replace("’", "'")
        sets = {key: value for one in sentence.modifiers if overlaps(one.span, span) for key, value in one.sets.items()}
        features = []
        if named:
            features += ["<finding>", *_kinds(named[-1]), *["plural"] * bool(_PLURAL.search(words[-1][0]))]
        elif not whole:
            features += [WORD + ("0" if word[0].isdigit() else word)]
            features += [f"ending:{word[-3:]}"] * (len(word) > 5) + ["anatomy"] * (word in sentence.lexicon.places)
            features += dict.fromkeys(name for cue, name in cues if overlaps(cue, span))
        if side := sets.get("side"):  # Left and right are only told apart, so that a mirrored sentence reads alike.
            features += [
                "side:both" if side == Side.BILATERAL else "side:first" if side == first_side else "side:other"
            ]
        features += [f"<{key}>" for key in sets]
        yield span, features + ["in_name"] * any(one.span[0] < span[0] < one.span[1] for one in sentence.terms)
    yield (len(text), len(text)), ["<end>"]


def _kinds(term: Term) -> list[str]:
    finding = term.finding
    group = "put_there" if finding.group in PUT_THERE else finding.group
    kinds = [f"group:{group if group in ('put_there', 'lungs', 'pleura', 'bones') else 'other'}"]
    return kinds + ["descriptive"] * finding.is_descriptive + ["incidental"] * finding.is_incidental
