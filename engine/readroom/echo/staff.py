"""Knows a reader or sonographer under each way that a lab's systems write the name."""

import re
from collections.abc import Iterable
from functools import lru_cache

_TITLES = frozenset("dr prof mr mrs ms md phd mbbs frcp mrcp facc fase rdcs rdms rcs rvt".split())
# "Do" is also a surname.
_OSTEOPATH = re.compile(r"(?<=\w)(\W+\w+), ?do\b")


@lru_cache(maxsize=2000)
def person_of(name: str) -> str:
    """Return what "Reyes, Anna", "REYES ANNA" and "Anna Reyes, MD" share: the words in order, without titles."""
    words = re.findall(r"\w+", _OSTEOPATH.sub(r"\1", re.sub(r"\.(?=\w\b)", "", name.casefold())))
    return " ".join(sorted(word for word in words if word not in _TITLES)) or name.strip()


def one_spelling(names: Iterable[str]) -> dict[str, str]:
    """Return each name with the spelling that stands for its person: the longest, and in small letters if any is."""
    names = set(names)
    chosen = {
        person_of(name): name.strip() for name in sorted(names, key=lambda one: (not one.isupper(), len(one), one))
    }
    return {name: chosen[person_of(name)] for name in names}
