"""MeCab's tokens, cut further so that they cover the whole text and every entity is whole tokens."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise

from readroom.document import Document
from readroom.errors import ReadroomError

BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff]")
# MeCab drops spaces, and fails on a very long line.
_RUN = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\ufeff]{1,2000}")


@cache
def load_mecab() -> Callable[[str], str]:
    try:
        from fugashi import Tagger

        parse: Callable[[str], str] = Tagger("-Owakati").parse
    except (ImportError, RuntimeError) as error:
        raise ReadroomError(
            "Writing JaMIE CoNLL needs MeCab. In the source folder, run: pip install '.[conll]'"
        ) from error
    return parse


def token_spans(document: Document) -> list[tuple[int, int]]:
    """Each blank character is a token of its own, and so is `[`, so that no token of the text reads as `[SEP]`."""
    text, mecab = document.text, load_mecab()
    cuts = {0, len(text), *(edge for entity in document.entities for edge in (entity.start, entity.end))}
    cuts.update(edge for found in re.finditer(rf"{BLANK.pattern}|\[", text) for edge in found.span())
    for run in _RUN.finditer(text):
        cuts.update(accumulate(map(len, mecab(run[0]).split()), initial=run.start()))
    return list(pairwise(sorted(cuts)))
