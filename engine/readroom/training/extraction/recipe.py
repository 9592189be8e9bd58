"""What a job supplies to train the shared extractor."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from readroom.document import Document


@dataclass(frozen=True)
class Corpus:
    train: list[Document]
    validation: list[Document]
    tests: dict[str, list[Document]]
    """Held-out collections, each scored by itself."""
    sizes: Counter[str] = field(default_factory=Counter)
    """Training documents in each collection."""

    def add(self, document: Document, split: str, collection: str) -> None:
        if split == "test":
            self.tests.setdefault(collection, []).append(document)
        elif split == "val":
            self.validation.append(document)
        else:
            self.train.append(document)
            self.sizes[collection] += 1


@dataclass(frozen=True)
class Recipe:
    base: str
    layers: int | None
    epochs: int
    learning_rate: float
    unit: str
    boundary: str
    longest_passage: int
    epoch_documents: Callable[[list[Document], random.Random], list[Document]]
    """Turns the training documents into one epoch's, varied or added to."""
