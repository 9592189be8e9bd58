"""A copy of a text in one spelling, with a map back to the original offsets."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

# Text copied from PDFs holds these radicals in place of kanji, and NFKC leaves them alone.
_RADICALS = str.maketrans("⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "民虎西長青食骨鬼麦黄斉歯竜亀")
# A character and its accents or voicing marks (ｶﾞ) fold together.
_CLUSTER = re.compile(r".[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)


@dataclass(frozen=True)
class Normalised:
    """Character `i` of `text` came from `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


def normalise(original: str) -> Normalised:
    if original.isascii():
        return Normalised(original, range(len(original)), range(1, len(original) + 1))
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for cluster in _CLUSTER.finditer(original.translate(_RADICALS)):
        folded = unicodedata.normalize("NFKC", cluster[0])
        pieces.append(folded)
        starts += [cluster.start()] * len(folded)
        ends += [cluster.end()] * len(folded)
    return Normalised("".join(pieces), starts, ends)
