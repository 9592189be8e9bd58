"""Endless new text from a small corpus, for a student to learn its teacher's reading of."""

import random
import string
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from readroom.document import Document

MOST_JUMP_CHANCE = 0.5
MOST_SWAP_CHANCE = 0.7
TERM_CHANCE = 0.4


@dataclass(frozen=True)
class _Step:
    label: str
    wording: str
    after: str
    """The text up to the next entity."""


class Remixer:
    """Retells a document, swapping entities for others of their label, and jumping at them into other documents.

    The result reads well over a few words, and need not make sense as a whole.
    """

    def __init__(self, documents: Iterable[Document], terms: Mapping[str, list[str]]) -> None:
        self._terms = terms
        self._openings: list[tuple[str, range]] = []
        self._steps: list[_Step] = []
        self._places = defaultdict[str, list[int]](list)
        for document in documents:
            entities = sorted(document.entities, key=lambda entity: entity.start)
            starts = [*(entity.start for entity in entities), len(document.text)]
            first = len(self._steps)
            self._openings.append((document.text[: starts[0]], range(first, first + len(entities))))
            for entity, (_, stop) in zip(entities, pairwise(starts), strict=True):
                self._places[entity.label].append(len(self._steps))
                after = document.text[entity.end : stop] + "\n" * (entity is entities[-1])
                self._steps.append(_Step(entity.label, entity.text, after))

    def texts(self, rng: random.Random) -> list[str]:
        """Return one retelling of each document. Some stay close to it, and some go far."""
        return [self._retold(opening, steps, rng) for opening, steps in self._openings]

    def _retold(self, text: str, steps: range, rng: random.Random) -> str:
        jump, swap = rng.random() ** 2 * MOST_JUMP_CHANCE, rng.random() * MOST_SWAP_CHANCE
        place = steps.start
        for _ in steps:
            if rng.random() < jump:
                place = rng.choice(self._places[self._steps[place].label])
            step = self._steps[place]
            text += (self._another(step.label, rng) if rng.random() < swap else step.wording) + step.after
            place = (place + 1) % len(self._steps)
        other_digits = str.maketrans(string.digits[3:], "".join(rng.sample(string.digits[3:], 7)))
        return text.translate(other_digits)

    def _another(self, label: str, rng: random.Random) -> str:
        if label in self._terms and rng.random() < TERM_CHANCE:
            return rng.choice(self._terms[label])
        return self._steps[rng.choice(self._places[label])].wording
