"""Tells a misspelt word from one that is merely unknown, and finds the word that was meant."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from string import ascii_lowercase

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
        near = swaps if len(word) < SHORTEST_CORRECTED or is_name else swaps | _edits(word)
        alike = [one for one in self._clinical if one[0] == word[0] and abs(len(one) - len(word)) <= 1]
        guessed = get_close_matches(word, alike, 1, 0.86) if len(word) >= SHORTEST_GUESSED else []
        # Another ending makes another word, and no slip.
        clinical = [one for one in alike if one in near] or [one for one in guessed if one[:-2] not in word]
        if clinical or is_name or is_term or len(word) < 3:
            return next(iter(clinical), "")
        # Another consonant often makes a term that the dictionary lacks, as "intubation" is to "incubation".
        typos = (one for one in near if one in swaps or len(one) != len(word) or _consonants(one) == _consonants(word))
        likely = self._own.intersection(near).union(one for one in typos if frequency(one) >= COMMON_FROM)
        return max(likely, key=lambda one: (one in swaps, one in self._own, frequency(one), one), default="")

    def _is_word(self, word: str) -> bool:
        if (ending := _MEDICAL_ENDING.search(word)) and word[: ending.start()] in self._stems:
            return True
        forms = {word}
        for pattern, plainer in _AMERICAN.items():
            forms |= {re.sub(pattern, plainer, form) for form in forms if len(form) > SHORTEST_CORRECTED}
        stems = {word + "s"} & self._own | {re.sub(ending, plainer, word) for ending, plainer in _ENDINGS.items()}
        forms |= {stem for stem in stems if len(stem) >= SHORTEST_GUESSED - 1}
        return any(form in self._own or frequency(form) for form in forms)


def _consonants(word: str) -> str:
    return re.sub("[aeiouy]", "_", word)


def _edits(word: str) -> set[str]:
    """Return the words that have one letter more, fewer or changed."""
    cuts = [(word[:at], word[at + skipped :]) for at in range(len(word) + 1) for skipped in (0, 1)]
    return {before + letter + after for before, after in cuts for letter in ("", *ascii_lowercase)} - {word}


def frequency(word: str) -> int:
    """Return a word's count in the dictionary, which is zero if it is not there."""
    lines, wanted = _dictionary(), word.encode()
    at = bisect_left(lines, wanted, hi=len(lines) - 1, key=lambda line: line.split(b'"')[1])
    _, found, count = lines[at].split(b'"')
    return int(count.strip(b":, ")) if found == wanted else 0


@cache
def _dictionary() -> list[bytes]:
    """Return pyspellchecker's sorted entries, one a line. Parsing them all would stall the window."""
    import spellchecker

    return gzip.decompress((files(spellchecker) / "resources" / "en.json.gz").read_bytes()).splitlines()[1:-1]
