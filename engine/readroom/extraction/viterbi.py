"""The CRF's best tag sequences, the entities that they spell, and how sure it is of each."""

import numpy as np
from numpy.typing import NDArray

UnitSpan = tuple[int, int, int]
"""First unit, last unit and label number."""
Floats = NDArray[np.floating]


def best_tags(emissions: Floats, mask: NDArray[np.int64], transitions: Floats) -> NDArray[np.int64]:
    """Viterbi over a batch. `transitions` has one row a tag, then a row of start and one of end scores."""
    batch, steps, tags = emissions.shape
    start, between, end = _allowed(transitions)
    into = np.ascontiguousarray(between.T)
    scores = np.empty((steps, batch, tags), emissions.dtype)
    scores[0] = emissions[:, 0] + start
    for step in range(1, steps):
        scores[step] = (scores[step - 1, :, :, None] + between).max(1) + emissions[:, step]
    rows, last = np.arange(batch), mask.sum(1) - 1
    ending = (scores[last, rows] + end).argmax(1)
    best = np.tile(ending[:, None], steps)
    for step in range(steps - 2, -1, -1):
        best[:, step] = np.where(step < last, (scores[step] + into[best[:, step + 1]]).argmax(1), ending)
    tags_in_use: NDArray[np.int64] = best * mask
    return tags_in_use


def tagged_spans(tags: list[int]) -> list[UnitSpan]:
    spans: list[UnitSpan] = []
    for unit, tag in enumerate(tags):
        if tag % 2:
            spans.append((unit, unit, tag // 2))
        elif tag:
            spans[-1] = (spans[-1][0], unit, spans[-1][2])
    return spans


def span_probabilities(
    emissions: Floats, mask: NDArray[np.int64], transitions: Floats, best: NDArray[np.int64]
) -> list[list[float]]:
    """For each span of `best`, the share of all tag sequences' weight in which exactly that span stands."""
    start, between, end = (np.exp(scores.astype(np.float64)) for scores in _allowed(transitions))
    # The floor keeps a path open where every likely tag is forbidden.
    weights = np.exp((emissions - emissions.max(2, keepdims=True)).clip(-100).astype(np.float64))
    before, after = np.empty_like(weights), np.empty_like(weights)
    before[:, 0], after[:, -1] = start * weights[:, 0], end
    for step in range(1, weights.shape[1]):
        before[:, step] = _shares(before[:, step - 1]) @ between * weights[:, step]
        later = _shares(after[:, -step] * weights[:, -step]) @ between.T
        after[:, -step - 1] = np.where(mask[:, -step, None], later, end)
    rows, units = np.indices(best.shape)
    tagged = _shares(before * after)[rows, units, best]
    following = _shares(between[best] * np.roll(after * weights, -1, 1))
    continued = following[rows, units, best + best % 2] * np.pad(mask[:, 1:], ((0, 0), (0, 1)))
    factors = np.where(np.roll(best, -1, 1) == best + best % 2, continued, 1 - continued)
    factors[:, -1] = 1
    totals = np.pad(np.log(factors.clip(1e-30)).cumsum(1), ((0, 0), (1, 0))).tolist()
    return [
        [
            tagged[row, first] * np.exp(totals[row][last + 1] - totals[row][first])
            for first, last, _ in tagged_spans(tags)
        ]
        for row, tags in enumerate(best.tolist())
    ]


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum(-1, keepdims=True)
    return shares


def _allowed(transitions: Floats) -> tuple[Floats, Floats, Floats]:
    """Start, from-to and end scores, in which a continuing tag can follow only its own label."""
    *_, start, end = transitions
    tag = np.arange(len(start))
    continues = (tag > 0) & (tag % 2 == 0)
    forbidden = continues & (tag[:, None] != tag) & (tag[:, None] != tag - 1)
    return np.where(continues, -np.inf, start), np.where(forbidden, -np.inf, transitions[:-2]), end
