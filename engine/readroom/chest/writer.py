"""Writes the report that a checklist describes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from readroom.chest.checklist import Checklist
from readroom.chest.mentions import sentences, statements
from readroom.chest.observations import FINDINGS, NO_FINDING, OBSERVATIONS, STATES, State
from readroom.chest.vocabulary import END, LONGEST_REPORT, START, Vocabulary
from readroom.runtime.batching import padded
from readroom.runtime.network import Graph

# A wider search is tried only while the text disagrees with the checklist.
BEAM_WIDTHS = (1, 6, 32)


@dataclass(frozen=True)
class Writer:
    vocabulary: Vocabulary
    enricher: Graph
    generator: Graph
    interpreter: Graph

    def write(self, topics: NDArray[np.float32], states: NDArray[np.float32], checklist: Checklist) -> tuple[str, str]:
        """Findings and impression. `topics` and `states` are the classifier's, for one study."""
        wanted = [STATES.index(checklist[name].state) for name in OBSERVATIONS]
        states = np.concatenate([np.eye(len(STATES), dtype=np.float32)[wanted], states[len(wanted) :]])
        (past,) = self.enricher(topics=topics[None], states=states[None])
        for width in BEAM_WIDTHS:
            candidates = self._search(past, width)
            (readings,) = self.interpreter(words=padded([words for _, words in candidates]))
            agreement = readings[:, np.arange(len(wanted)), wanted].sum(1)
            texts = [self.vocabulary.decode_report(words) for _, words in candidates]
            faults = [len(disagreements(*text, checklist)) + _repeats(text[0]) for text in texts]
            best = min(range(len(texts)), key=lambda row: (faults[row], -candidates[row][0] - agreement[row]))
            if not faults[best]:
                break
        return texts[best]

    def _search(self, past: NDArray[np.float32], width: int) -> list[tuple[float, list[int]]]:
        """Beam search with cached keys and values. Returns log probabilities and words."""
        beams, scores = np.array([[START]]), np.zeros(1, np.float32)
        finished: list[tuple[float, list[int]]] = []
        while len(beams) and beams.shape[1] < LONGEST_REPORT:
            next_words, past = self.generator(words=beams[:, -1:], past=past)
            totals = scores[:, None] + next_words[:, 0]
            best = np.argsort(-totals, axis=None)[: width - len(finished)]
            rows, words = np.unravel_index(best, totals.shape)
            beams, scores = np.column_stack([beams[rows], words]), totals[rows, words]
            ended = words == END
            finished += zip(scores[ended].tolist(), beams[ended].tolist(), strict=True)
            beams, scores, past = beams[~ended], scores[~ended], past[rows[~ended]]
        return finished or list(zip(scores.tolist(), beams.tolist(), strict=True))


def disagreements(findings: str, impression: str, checklist: Checklist) -> list[str]:
    """The observations that the text, read by rule, states otherwise than the checklist."""
    wanted = {(name, checklist[name].state) for name in FINDINGS if checklist[name].state != State.UNMENTIONED}
    summary = {(name, state) for name, state in wanted if state.is_positive}
    if checklist[NO_FINDING].state == State.PRESENT:
        summary.add((NO_FINDING, State.PRESENT))
    differing = (statements(findings) ^ wanted) | (statements(impression) ^ summary)
    return sorted({name for name, _ in differing})


def _repeats(text: str) -> int:
    written = sentences(text)
    return len(written) - len(set(written))
