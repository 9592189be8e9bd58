"""Sequences of unequal length as batches."""

from collections.abc import Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray


def padded(rows: Sequence[Sequence[object]], *item_shape: int) -> NDArray[np.int64]:
    """Stack rows of unequal length, filling with zeros. The result has at least one column."""
    table = np.zeros((len(rows), max(1, *map(len, rows)), *item_shape), np.int64)
    for target, row in zip(table, rows, strict=True):
        if row:
            target[: len(row)] = row
    return table


def batches_by_length(lengths: Sequence[float], budget: int, most_padding: float = inf) -> list[list[int]]:
    """Group positions of like length, so that little of a batch is padding."""
    batches: list[list[int]] = []
    filled = 0.0
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        size = lengths[position] * (len(batches[-1]) + 1) if batches else inf
        filled += lengths[position]
        if size > min(budget, filled + most_padding):
            batches.append([])
            filled = lengths[position]
        batches[-1].append(position)
    return batches
