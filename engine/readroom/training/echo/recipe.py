"""How the echo extractor is trained."""

import random
import re

from readroom.document import Document
from readroom.training.echo.generated import generate_report
from readroom.training.echo.marked import marked_prose, marked_reports
from readroom.training.extraction.recipe import Corpus, Recipe
from readroom.training.extraction.rewrite import respell

GENERATED_PER_REAL = 0.35
CAPITALS_CHANCE = 0.06
WRAP_CHANCE = 0.15


def _epoch_documents(corpus: Corpus, rng: random.Random) -> list[Document]:
    real = corpus.train + corpus.extra
    generated = [generate_report(rng) for _ in range(round(len(real) * GENERATED_PER_REAL))]
    return [_retyped(document, rng) for document in real] + generated


def _unlabelled() -> list[str]:
    return [one.text for one in marked_reports() + marked_prose() if not one.is_for_validation]


def _retyped(document: Document, rng: random.Random) -> Document:
    """As some report systems print it: in capitals, or wrapped at a fixed width."""
    text = document.text
    if rng.random() < CAPITALS_CHANCE:
        text = re.sub("[a-z]+", lambda letters: letters[0].upper(), text)
    if rng.random() < WRAP_CHANCE:
        text = re.sub(rf"(.{{{rng.randint(30, 70)},}}?\S) (?=\S)", "\\1\n", text)
    return respell(document, text)


RECIPE = Recipe(
    base="sentence-transformers/all-MiniLM-L6-v2",
    layers=None,
    epochs=16,
    learning_rate=1.5e-4,
    unit="token",
    boundary="sentence",
    longest_passage=500,
    epoch_documents=_epoch_documents,
    unlabelled=_unlabelled,
)
