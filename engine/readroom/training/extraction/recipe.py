"""What a job supplies to train the shared extractor."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from readroom.document import MODEL, Document
from readroom.errors import InputError

LABELLED_BY = "labelled_by"


@dataclass(frozen=True)
class Corpus:
    splits: dict[str, dict[str, list[Document]]] = field(default_factory=lambda: {"train": {}, "val": {}, "test": {}})
    """Each split's documents, by collection. Test collections are scored one by one."""
    extras: dict[str, list[Document]] = field(default_factory=dict)
    """Further training documents, which are never scored."""

    @property
    def train(self) -> list[Document]:
        return _joined(self.splits["train"])

    @property
    def validation(self) -> list[Document]:
        return _joined(self.splits["val"])

    @property
    def surest_validation(self) -> list[Document]:
        """The validation documents that people labelled, if there are any."""
        return [one for one in self.validation if one.details.get(LABELLED_BY) != MODEL] or self.validation

    @property
    def tests(self) -> dict[str, list[Document]]:
        return self.splits["test"]

    @property
    def extra(self) -> list[Document]:
        return _joined(self.extras)

    @property
    def sizes(self) -> Counter[str]:
        return Counter({name: len(documents) for name, documents in (self.splits["train"] | self.extras).items()})

    def require(self, *splits: str) -> None:
        for split in splits:
            if not self.splits[split]:
                raise InputError(
                    'No document is in the {split} split. Give three or more, or a "split" for each.',
                    code="wrong_input",
                    split=split,
                )

    def add(self, document: Document, split: str, collection: str) -> None:
        self.splits.get(split, self.splits["train"]).setdefault(collection, []).append(document)


def _joined(collections: dict[str, list[Document]]) -> list[Document]:
    return [document for documents in collections.values() for document in documents]


@dataclass(frozen=True)
class Recipe:
    base: str
    """The encoder behind the bundled pack, which kept `layers` of its layers."""
    layers: int | None
    epochs: int
    learning_rate: float
    unit: str
    boundary: str
    longest_passage: int
    epoch_documents: Callable[[Corpus, random.Random], list[Document]]
    """One epoch's training documents, varied or added to."""
    perturbation: float = 0.0
    """How far adversarial training moves the embeddings. It makes each step about half as long again."""
    is_calibrated: bool = False
    """Whether confidence is fitted to the validation documents."""
    unlabelled: Callable[[], list[str]] = list
    """More text on which a student learns from its teacher."""
    terms: Callable[[], dict[str, list[str]]] = dict
    """Further wordings for a student's text, by label."""
