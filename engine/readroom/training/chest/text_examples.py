"""Sentences for the generator to learn from: real ones from reports, and made ones."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from readroom.chest.levels import in_order, levels_of
from readroom.chest.lexicon import sizes_in
from readroom.chest.mentions import find_mentions
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.phrasing import plain_sentence
from readroom.chest.qualifiers import Change, Choice, Place, Side, Zone, joined_details
from readroom.chest.scheme import Finding, chest_scheme
from readroom.chest.text_networks import SIZE, conditions
from readroom.chest.writer import is_faithful
from readroom.training.chest.corpus import Case

FEWEST_FOR_A_STYLE = 3


@dataclass(frozen=True)
class Written:
    """A sentence that states one finding."""

    finding: Finding
    choice: Choice
    in_impression: bool
    sentence: str

    @property
    def conditions(self) -> list[str]:
        return conditions(self.finding.name, self.choice.state, self.choice, self.in_impression)

    @property
    def words(self) -> list[str]:
        text = self.sentence.rstrip(".")
        for (start, end), _ in reversed(list(sizes_in(text))):
            text = text[:start] + SIZE + text[end:]
        return [word if word in (self.finding.singular, self.finding.plural) else word.lower() for word in text.split()]


def real_sentences(cases: Sequence[Case]) -> list[Written]:
    """Return the reports' sentences that state one positive finding and nothing more."""
    found = []
    for case in cases:
        for in_impression, text in enumerate((case.findings, case.impression)):
            for mention in find_mentions(text):
                finding, sentence = chest_scheme().finding(mention.observation), text[mention.start : mention.end]
                is_wanted = mention.state.is_positive and finding.name != NO_FINDING and not mention.choice.also
                if is_wanted and is_faithful(sentence, finding, mention.choice):
                    found.append(Written(finding, mention.choice, bool(in_impression), sentence))
    return found


class SentenceMixer:
    """Samples sentences over the whole catalogue, in the reports' own wording wherever they have one."""

    def __init__(self, real: Sequence[Written]) -> None:
        self.real = [one for one in real if one.choice.state == State.PRESENT]
        self._findings = [one for name, one in chest_scheme().findings.items() if name not in (NO_FINDING, UNNAMED)]
        counts = Counter(map(_kind, self.real))
        self._worded = {kind for kind, count in counts.items() if count >= FEWEST_FOR_A_STYLE}

    def plain(self, rng: random.Random) -> Written:
        """Return the scheme's sentence for a random choice that the reports do not word themselves."""
        while True:
            finding = rng.choice([one for one in rng.sample(self._findings, 3) for _ in range(1 + 5 * one.learned)])
            choice, in_impression = random_choice(finding, rng), rng.random() < 0.4
            made = Written(finding, choice, in_impression, plain_sentence(finding, choice.state, choice, in_impression))
            if _kind(made) not in self._worded:
                return made

    def varied(self) -> Iterator[Written]:
        """Yield each real sentence with its side and its degree changed in turn, where it still reads back."""
        for one in dict.fromkeys(self.real):
            swaps: list[tuple[str, Any]] = [
                ("side", side) for side in (Side.LEFT, Side.RIGHT) if one.choice.side in (Side.LEFT, Side.RIGHT)
            ]
            swaps += [("degree", degree) for degree in one.finding.degrees if one.choice.degree]
            for key, word in swaps:
                choice = replace(one.choice, **{key: word})
                sentence = re.sub(rf"(?i)\b{getattr(one.choice, key)}", word, one.sentence)
                if choice != one.choice and is_faithful(sentence, one.finding, choice):
                    yield replace(one, choice=choice, sentence=sentence)


def random_choice(finding: Finding, rng: random.Random) -> Choice:
    """Return a positive choice with some of the qualifiers that the finding can have."""

    def some(chance: float, options: Sequence[Any]) -> Any:
        return rng.choice(options) if options and rng.random() < chance else None

    place = Place(some(0.3 * finding.has_zone, list(Place)[1:]) or "")
    fixed_side = {Place.LINGULA: Side.LEFT, Place.MIDDLE_LOBE: Side.RIGHT}.get(place)
    levels = in_order(filter(None, [some(0.3, levels_of(finding))]))
    details = {some(0.3, finding.details), some(0.08, finding.details)} - ({"rib"} if levels else set())
    given = {
        "side": fixed_side or some(0.7 * finding.has_side, list(Side)[1:]),
        "place": place,
        "zone": place.zone or some(0.4 * finding.has_zone, list(Zone)[1:]),
        "degree": some(0.45, finding.degrees),
        "size": some(0.2 * finding.has_size, (6.0, 25.0)),
        "multiple": some(0.07 * (finding.plural not in ("", finding.singular)), (True,)),
        "tip": some(0.6, finding.tips + finding.wrong_tips),
        "detail": joined_details(details),
        "levels": levels,
        "change": some(0.2, [change for change in Change if change not in (Change.NONE, Change.RESOLVED)]),
    }
    state = State.UNCERTAIN if rng.random() < 0.25 else State.PRESENT
    return Choice(state, **{key: value for key, value in given.items() if value})


def _kind(one: Written) -> tuple[object, ...]:
    return (
        one.finding.name,
        one.choice.state,
        one.in_impression,
        *one.choice.qualifiers,
        one.choice.side == Side.BILATERAL,
    )
