"""Tells a misspelt word from one that is merely unknown, and finds the word that was meant."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spellchecker import SpellChecker

SHORTEST_CORRECTED = 4
"""A shorter word is a slip only if two of its letters have changed places."""
SHORTEST_GUESSED = 7
"""From this length, a clinical word is recognised through more than one wrong letter."""
COMMON_FROM = 1000
"""The count in the dictionary from which an everyday word is likelier than a rare term that resembles it."""
_AMERICAN = {
    "our": "or",
    "is(?=[eia])": "iz",
    "ys(?=[ei])": "yz",
    "[ao]e": "e",
    "re(?=s?$)": "er",
    "ll(?=ed|ing|er)": "l",
    "ence": "ense",
}
_MEDICAL_ENDING = re.compile(r"(?:itis|osis|ectomy|os?tomy|oma|opathy|oplasty)$")
_ENDINGS = {"(?<!s)s$": "", "ies$": "y", "ly$": "", "^(?:non|un|re|sub|pre|post|mid)": ""}


class Speller:
    """Knows a general dictionary, British spellings of its words, and the words of a report."""

    def __init__(self, clinical: Collection[str], others: Collection[str], sound_alikes: Mapping[str, str]) -> None:
        self._clinical, self._sound_alikes = sorted(clinical), sound_alikes
        self._own = frozenset({*clinical, *others})
        self._stems = {word[:end] for word in self._own for end in range(3, len(word) - 1)}
        self.correction = lru_cache(4096)(self._correction)

    def knows(self, word: str) -> bool:
        """Say whether a word is whole and spelt rightly."""
        return word.lower() in self._own or self._is_word(word.lower())

    def _correction(self, typed: str, is_name: bool, is_term: bool) -> str:
        """Return the word that was meant, or nothing. A name or a term is compared only with clinical words."""
        word = typed.lower()
        if word in self._sound_alikes:
            return self._sound_alikes[word]
        # The start of a word is an abbreviation, or is still being typed.
        if not word.isascii() or word in self._own or word in self._stems or self._is_word(word):
            return ""
        swaps = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
        near = swaps if len(word) < SHORTEST_CORRECTED or is_name else _dictionary().edit_distance_1(word)
        alike = [one for one in self._clinical if one[0] == word[0] and abs(len(one) - len(word)) <= 1]
        guessed = get_close_matches(word, alike, 1, 0.86) if len(word) >= SHORTEST_GUESSED else []
        # Another ending makes another word, and no slip.
        clinical = [one for one in alike if one in near] or [one for one in guessed if one[:-2] not in word]
        if clinical or is_name or is_term or len(word) < 3:
            return next(iter(clinical), "")
        # Another consonant often makes a term that the dictionary lacks, as "intubation" is to "incubation".
        typos = (one for one in near if one in swaps or len(one) != len(word) or _consonants(one) == _consonants(word))
        likely = self._own.intersection(near).union(one for one in typos if _dictionary()[one] >= COMMON_FROM)
        return max(likely, key=lambda one: (one in swaps, one in self._own, _dictionary()[one], one), default="")

    def _is_word(self, word: str) -> bool:
        if (ending := _MEDICAL_ENDING.search(word)) and word[: ending.start()] in self._stems:
            return True
        forms = {word}
        for pattern, plainer in _AMERICAN.items():
            forms |= {re.sub(pattern, plainer, form) for form in forms if len(form) > SHORTEST_CORRECTED}
        stems = {word + "s"} & self._own | {re.sub(ending, plainer, word) for ending, plainer in _ENDINGS.items()}
        forms |= {stem for stem in stems if len(stem) >= SHORTEST_GUESSED - 1}
        return any(form in self._own or form in _dictionary() for form in forms)


def _consonants(word: str) -> str:
    return re.sub("[aeiouy]", "_", word)


@cache
def _dictionary() -> "SpellChecker":
    """It is slow to load, and most reports have no word that needs it."""
    from spellchecker import SpellChecker

    return SpellChecker()
