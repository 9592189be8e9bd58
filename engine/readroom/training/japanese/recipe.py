"""How the Japanese extractor is trained."""

import random
from collections import defaultdict
from functools import partial
from pathlib import Path

from readroom.document import Document
from readroom.training.corpora import corpus_file
from readroom.training.extraction.recipe import Corpus, Recipe
from readroom.training.extraction.rewrite import replace_entities
from readroom.training.japanese.labelled import data_folder

TERM_LISTS = {"d": "meddic_cancer_ade.txt", "m-key": "meddic_cancer_drug.txt"}
SWAPPED_LABELS = frozenset({"d", "a", "f", "r", "t-test", "t-key", "t-val", "m-key", "m-val"})
SWAP_CHANCE = 0.2
TERM_CHANCE = 0.2
EXTRA_SHARE = 0.25


def recipe(data: Path) -> Recipe:
    paths = {label: data_folder(data) / "terms" / name for label, name in TERM_LISTS.items()}
    terms = {label: path.read_text("utf-8").split() for label, path in paths.items() if path.is_file()}
    return Recipe(
        base="FacebookAI/xlm-roberta-base",
        layers=8,
        epochs=13,
        learning_rate=1e-4,
        unit="character",
        boundary="line",
        longest_passage=400,
        epoch_documents=partial(_swap_entities, terms),
        perturbation=0.12,
        is_calibrated=True,
        unlabelled=partial(_lines, "japanese/unlabelled.txt"),
        terms=partial(_with_written_terms, terms),
    )


def _lines(name: str) -> list[str]:
    return corpus_file(name).read_text("utf-8").splitlines()


def _with_written_terms(terms: dict[str, list[str]]) -> dict[str, list[str]]:
    """Each line of the file is a label and some of its terms."""
    joined = defaultdict(list, {label: list(some) for label, some in terms.items()})
    for label, *more in map(str.split, _lines("japanese/terms.txt")):
        joined[label] += more
    return joined


def _swap_entities(terms: dict[str, list[str]], corpus: Corpus, rng: random.Random) -> list[Document]:
    """Swap some entities for others of their label, so that the model learns contexts as well as words."""
    documents = corpus.train + [document for document in corpus.extra if rng.random() < EXTRA_SHARE]
    wordings = defaultdict(list)
    for document in corpus.train + corpus.extra:
        for entity in document.entities:
            wordings[entity.label].append(entity.text)

    def another(label: str) -> str:
        return rng.choice(terms[label] if label in terms and rng.random() < TERM_CHANCE else wordings[label])

    return [
        replace_entities(
            document,
            {
                e.id: another(e.label)
                for e in document.entities
                if e.label in SWAPPED_LABELS and rng.random() < SWAP_CHANCE
            },
        )
        for document in documents
    ]
