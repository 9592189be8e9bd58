"""The knowledge graph. Its nodes are the observations and terms mined from the reports; its edges are co-occurrence."""

import io
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import sentencepiece
from numpy.typing import NDArray
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from readroom.chest.mentions import find_mentions, read_states, sentences, state_at
from readroom.chest.observations import FINDINGS, STATES, State, no_finding_state
from readroom.chest.vocabulary import words_of

MINED_TERMS = 100
RELATED_TOPICS = 5
CHANCE_MEETINGS = 5
_FILLER = frozenset(
    """xxxx left right bilateral bilaterally sided stable unchanged prior interval comparison previous seen
    noted identified appear appears appearance present visualized visible evidence findings normal
    limits unremarkable grossly definite negative mild mildly minimal moderate small large represent
    consistent compatible suggest exam examination view views frontal lateral radiographic patient
    change versus significant study specifically typical""".split()
)


def mine_terms(reports: Sequence[str]) -> list[str]:
    """The commonest whole words among SentencePiece's pieces that name no observation."""
    lines = [" ".join(words_of(sentence)) for report in reports for sentence in sentences(report)]
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=model,
        model_type="bpe",
        vocab_size=1000,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).encode(lines, out_type=str)
    counts = Counter(piece[1:] for line in pieces for piece in line if piece.startswith("▁"))
    whole_words = Counter(word for line in lines for word in line.split())
    return [
        term
        for term, count in counts.most_common()
        if len(term) > 3
        and 2 * whole_words[term] > count
        and term not in ENGLISH_STOP_WORDS | _FILLER
        and not find_mentions(term)
    ][:MINED_TERMS]


def topic_states(text: str, terms: Sequence[str]) -> list[int]:
    """State numbers for the observations, then for `terms`."""
    found = read_states(text)
    mined = dict.fromkeys(terms, State.UNMENTIONED)
    for sentence in sentences(text.lower()):
        for word in re.finditer(r"[a-z]+", sentence):
            if word[0] in mined:
                mined[word[0]] = max(mined[word[0]], state_at(sentence, word), key=STATES.index)
    states = [no_finding_state(found), *(found[name] for name in FINDINGS), *mined.values()]
    return [STATES.index(state) for state in states]


def adjacency(states: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Two topics are joined when more reports mention both than is average for a pair."""
    mentioned = (states != STATES.index(State.UNMENTIONED)).astype(np.float64)
    together = mentioned.T @ mentioned
    np.fill_diagonal(together, 0)
    joined: NDArray[np.bool_] = together > together.mean()
    return joined


def related_topics(states: NDArray[np.int64], names: Sequence[str]) -> dict[str, list[str]]:
    """For each finding, those of its neighbours that reports affirm with it most above chance."""
    affirmed = (states >= STATES.index(State.UNCERTAIN)).astype(np.float64)
    by_chance = np.outer(affirmed.sum(0), affirmed.mean(0))
    lift = (affirmed.T @ affirmed) / (by_chance + CHANCE_MEETINGS)
    np.fill_diagonal(lift, 0)
    best = np.argsort(-lift * adjacency(states), kind="stable")[:, :RELATED_TOPICS]
    return {name: [names[other] for other in best[names.index(name)]] for name in FINDINGS}
