"""Passages as the network's input. A unit is the stretch of text that gets one tag."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from readroom.extraction.normalise import normalise
from readroom.extraction.passages import Span, split_passages
from readroom.extraction.schema import Schema
from readroom.runtime.batching import padded

CHARACTER_BUCKETS = 4096
# Unit shape = gap before it (none, space, line break) x starts a token or not x ends one or not.
SHAPES = 12


@dataclass(frozen=True)
class Passage:
    token_ids: list[int]
    features: list[tuple[int, int, int, int]]
    """For each unit: its token's position, its first and last characters, and its shape."""
    spans: list[Span]
    """For each unit: its offsets in the original text."""


def read_passages(text: str, schema: Schema, tokenizer: Tokenizer) -> list[Passage]:
    normal = normalise(text, unwrap=schema.unit == "character")
    bounds = split_passages(normal.text, schema.boundary, schema.longest_passage)
    passages = []
    for offset, stop in bounds:
        piece = normal.text[offset:stop]
        encoding = tokenizer.encode(piece)
        features, spans = [], []
        previous_end = 0
        for (start, end), token, place in _units(piece, encoding, schema.unit):
            between = piece[previous_end:start]
            gap = 2 if "\n" in between else int(bool(between))
            first, last = ord(piece[start]) % CHARACTER_BUCKETS, ord(piece[end - 1]) % CHARACTER_BUCKETS
            features.append((token, first, last, 4 * gap + place))
            spans.append(normal.original(offset + start, offset + end))
            previous_end = end
        if features:
            passages.append(Passage(encoding.ids, features, spans))
    return passages


def _units(piece: str, encoding: Encoding, unit: str) -> list[tuple[Span, int, int]]:
    # Keyed by span: a word-start marker can share its character with the next token, which wins.
    units: dict[Span, tuple[Span, int, int]] = {}
    for token, (start, end) in enumerate(encoding.offsets):
        visible: Sequence[int] = range(start, end)
        if not piece[start:end].isalnum():
            visible = [position for position in visible if not piece[position].isspace()]
        if visible and unit == "token":
            span = (visible[0], visible[-1] + 1)
            units[span] = (span, token, 3)
            continue
        for position in visible:
            span = (position, position + 1)
            units[span] = (span, token, 2 * (position == visible[0]) + (position == visible[-1]))
    return list(units.values())


def tagger_inputs(passages: Sequence[Passage]) -> dict[str, NDArray[np.int64]]:
    return {
        "token_ids": padded([passage.token_ids for passage in passages]),
        "token_mask": padded([[1] * len(passage.token_ids) for passage in passages]),
        "units": padded([passage.features for passage in passages], 4),
        "unit_mask": padded([[1] * len(passage.features) for passage in passages]),
    }
