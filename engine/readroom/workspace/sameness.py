"""Whether a model has said the same again. Its numbers can differ in their last digits from one run to the next."""

from dataclasses import replace

import numpy as np

from readroom.chest.checklist import Checklist
from readroom.chest.draft import Draft
from readroom.document import Document

FEATURE_TOLERANCE = 0.02


def has_same_annotations(one: Document, other: Document) -> bool:
    def said(document: Document) -> list[dict[str, object]]:
        return [vars(part) | {"confidence": None} for part in (*document.entities, *document.relations)]

    return one == other or said(one) == said(other)


def is_same_draft(one: Draft, other: Draft) -> bool:
    """Other films can give the same words, so the features must be close too."""
    first, second = one.reading.features, other.reading.features
    is_close = first.shape == second.shape and np.allclose(first, second, FEATURE_TOLERANCE, FEATURE_TOLERANCE)
    return is_close and _in_words(one) == _in_words(other)


def _in_words(draft: Draft) -> Draft:
    def states(checklist: Checklist) -> Checklist:
        return {name: replace(observation, probability=0) for name, observation in checklist.items()}

    reading = replace(draft.reading, proposed=states(draft.reading.proposed))
    return replace(draft, reading=reading, observations=states(draft.observations))
