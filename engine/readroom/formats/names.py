"""Names for documents' files."""

from collections import Counter
from unicodedata import normalize

from readroom.saving import file_stem


class Names:
    """Ids that a file system would take for the same name get numbered ones, so no document replaces another."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._copies: Counter[str] = Counter()

    def claim(self, id: str) -> str:
        stem = name = file_stem(id)
        while _key(name) in self._taken:
            self._copies[_key(stem)] += 1
            name = f"{stem}-{self._copies[_key(stem)] + 1}"
        self._taken.add(_key(name))
        return name


def _key(name: str) -> str:
    return normalize("NFC", name).casefold()
