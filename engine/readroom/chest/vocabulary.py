"""Report and indication text as word numbers, and back."""

import re
from collections.abc import Iterable, Sequence

PAD, UNKNOWN, START, IMPRESSION, END = range(5)
MARKERS = ("<pad>", "<unknown>", "<start>", "<impression>", "<end>")
LONGEST_INDICATION = 48
LONGEST_REPORT = 160

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*|\d+|[.,]")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = [*MARKERS, *words]
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def encode_indication(self, text: str) -> list[int]:
        return [START, *(number for number in self._encode(text) if number != UNKNOWN)][:LONGEST_INDICATION]

    def encode_report(self, findings: str, impression: str) -> list[int]:
        return [START, *self._encode(findings), IMPRESSION, *self._encode(impression), END][:LONGEST_REPORT]

    def decode_report(self, numbers: Sequence[int]) -> tuple[str, str]:
        """Findings and impression."""
        divide = numbers.index(IMPRESSION) if IMPRESSION in numbers else len(numbers)
        return self._prose(numbers[:divide]), self._prose(numbers[divide:])

    def _encode(self, text: str) -> list[int]:
        return [self._numbers.get(word, UNKNOWN) for word in words_of(text)]

    def _prose(self, numbers: Iterable[int]) -> str:
        text = " ".join(self.words[number] for number in numbers if number >= len(MARKERS))
        return re.sub(r"(?:^|\. )[a-z]", lambda start: start[0].upper(), re.sub(r" ([.,])", r"\1", text))
