"""Scores of an extractor pack on held-out documents."""

from collections.abc import Sequence
from typing import Any

from tqdm import tqdm

from readroom.document import Document
from readroom.errors import InputError
from readroom.job import Job
from readroom.training.extraction.recipe import Corpus
from readroom.training.extraction.scores import entity_items, modality_items, relation_items, score
from readroom.workstation import Readroom


def evaluate_extractor(readroom: Readroom, job: Job, corpus: Corpus) -> dict[str, Any]:
    if not corpus.tests:
        raise InputError('No document is held out. Give at least seven, or mark some with "split": "test".')
    return {
        name: score_documents(documents, readroom.extract(job, documents))
        for name, documents in tqdm(corpus.tests.items(), "evaluating")
    }


def score_documents(truths: Sequence[Document], predictions: Sequence[Document]) -> dict[str, Any]:
    measures = {"entities": entity_items, "with_modality": modality_items, "relations": relation_items}
    if not any(entity.attributes for document in truths for entity in document.entities):
        del measures["with_modality"]
    return {"documents": len(truths)} | {name: score(truths, predictions, items) for name, items in measures.items()}
