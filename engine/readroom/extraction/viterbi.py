"""The CRF's best tag sequences, and the entities that they spell."""

import numpy as np
from numpy.typing import NDArray

UnitSpan = tuple[int, int, int]
"""First unit, last unit and label number."""


def best_tags(
    emissions: NDArray[np.float32], mask: NDArray[np.int64], transitions: NDArray[np.float32]
) -> NDArray[np.int64]:
    """Viterbi over a batch. `transitions` has one row a tag, then a row of start and one of end scores."""
    batch, steps, tags = emissions.shape
    tag = np.arange(tags)
    continues = (tag > 0) & (tag % 2 == 0)
    # A continuing tag can follow only its own label.
    forbidden = continues[:, None] & (tag != tag[:, None]) & (tag != tag[:, None] - 1)
    into = np.where(forbidden, -np.inf, transitions[:tags].T)
    score = emissions[:, 0] + np.where(continues, -np.inf, transitions[tags])
    came_from = np.empty((steps, batch, tags), np.int64)
    for step in range(1, steps):
        paths = score[:, None, :] + into
        real = mask[:, step, None] > 0
        came_from[step] = np.where(real, paths.argmax(2), tag)
        score = np.where(real, paths.max(2) + emissions[:, step], score)
    best = np.empty((batch, steps), np.int64)
    best[:, -1] = (score + transitions[tags + 1]).argmax(1)
    rows = np.arange(batch)
    for step in range(steps - 1, 0, -1):
        best[:, step - 1] = came_from[step, rows, best[:, step]]
    return best * mask


def tagged_spans(tags: list[int]) -> list[UnitSpan]:
    spans: list[UnitSpan] = []
    for unit, tag in enumerate(tags):
        if tag % 2:
            spans.append((unit, unit, tag // 2))
        elif tag:
            spans[-1] = (spans[-1][0], unit, spans[-1][2])
    return spans
