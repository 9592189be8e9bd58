"""The CRF's best tag sequences, the entities that they spell, and how sure it is of each."""

import math

import numpy as np
from numpy.typing import NDArray

UnitSpan = tuple[int, int, int]
"""First unit, last unit and label number."""
Floats = NDArray[np.floating]


def best_tags(emissions: Floats, mask: NDArray[np.int64], transitions: Floats) -> NDArray[np.int64]:
    """Viterbi over a batch. `transitions` has one row a tag, then a row of start and one of end scores."""
    batch, steps, tags = emissions.shape
    start, between, end = _allowed(transitions)
    # With the earlier tag on the first axis, NumPy takes each maximum over whole rows at once.
    by_tag, outgoing = np.ascontiguousarray(emissions.transpose(1, 2, 0)), between[..., None]
    scores = np.empty((steps, tags, batch), emissions.dtype)
    scores[0] = by_tag[0] + start[:, None]
    for step in range(1, steps):
        np.add(np.maximum.reduce(scores[step - 1, :, None] + outgoing), by_tag[step], scores[step])
    rows, last = np.arange(batch), mask.sum(1) - 1
    best = np.zeros((batch, steps), np.int64)
    best[rows, last] = (scores[last, :, rows] + end).argmax(1)
    is_followed = np.arange(steps)[:, None] < last
    for step in range(steps - 2, -1, -1):
        earlier = (scores[step] + between.take(best[:, step + 1], 1)).argmax(0)
        np.copyto(best[:, step], earlier, where=is_followed[step])
    return best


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
    rows, units = np.indices(best.shape)
    # The backward pass is a forward pass over each row reversed, so one loop makes both.
    turned = rows, (mask.sum(1, keepdims=True) - 1 - units) % best.shape[1]
    seen, moves = np.stack([weights, weights[turned]]), np.stack([between, between.T])
    reached = np.empty_like(seen)
    reached[0, :, 0], reached[1, :, 0] = start, end
    for step in range(1, best.shape[1]):
        np.matmul(_shares(reached[:, :, step - 1] * seen[:, :, step - 1]), moves, reached[:, :, step])
    before, after = reached[0] * weights, reached[1][turned]
    tagged = _shares(before * after)[rows, units, best].tolist()
    following = _shares(between[best] * np.roll(after * weights, -1, 1))
    continued = following[rows, units, best + best % 2] * (units < mask.sum(1, keepdims=True) - 1)
    factors = np.where(np.roll(best, -1, 1) == best + best % 2, continued, 1 - continued)
    factors[:, -1] = 1
    totals = [[0.0, *row] for row in np.log(factors.clip(1e-30)).cumsum(1).tolist()]
    return [
        [
            tagged[row][first] * math.exp(totals[row][last + 1] - totals[row][first])
            for first, last, _ in tagged_spans(tags)
        ]
        for row, tags in enumerate(best.tolist())
    ]


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / np.add.reduce(weights, -1, keepdims=True)
    return shares


def _allowed(transitions: Floats) -> tuple[Floats, Floats, Floats]:
    """Start, from-to and end scores, in which a continuing tag can follow only its own label."""
    *_, start, end = transitions
    tag = np.arange(len(start))
    continues = (tag > 0) & (tag % 2 == 0)
    forbidden = continues & (tag[:, None] != tag) & (tag[:, None] != tag - 1)
    return np.where(continues, -np.inf, start), np.where(forbidden, -np.inf, transitions[:-2]), end
