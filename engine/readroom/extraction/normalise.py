"""A copy of a text in one spelling, with a map back to the original offsets."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, repeat

from readroom.extraction.wrapping import wrapping_breaks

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

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Return where a span of the original lies in the copy."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def original(self, start: int, end: int) -> tuple[int, int]:
        """Return where a span of the copy came from."""
        return self.starts[start], self.ends[end - 1]


def folded(text: str) -> str:
    """Return a text in one spelling, where no map back is needed."""
    return unicodedata.normalize("NFKC", text.translate(_RADICALS))


@lru_cache(maxsize=8192)
def _folded_cluster(cluster: str) -> str:
    return unicodedata.normalize("NFKC", cluster)


def normalise(original: str, unwrap: bool = False) -> Normalised:
    """Return the copy that a model reads. `unwrap` also takes out the line breaks that only wrap Japanese text."""
    if original.isascii():
        return Normalised(original, range(len(original)), range(1, len(original) + 1))
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    text, position = original.translate(_RADICALS), 0
    for start, end, stand_in in [*(wrapping_breaks(text) if unwrap else ()), (len(text), len(text), "")]:
        clusters = _CLUSTER.findall(text, position, start)
        edges = [*accumulate(map(len, clusters), initial=position), end]
        spelled = [*map(_folded_cluster, clusters), stand_in]
        lengths = list(map(len, spelled))
        pieces += spelled
        starts += chain.from_iterable(map(repeat, edges, lengths))
        ends += chain.from_iterable(map(repeat, edges[1:], lengths))
        position = end
    return Normalised("".join(pieces), starts, ends)
