"""The schema that a corpus needs, and a pack's schema widened to hold it."""

from dataclasses import replace

from readroom.document import DATE_RELATION, Document
from readroom.errors import InputError
from readroom.extraction.schema import Schema
from readroom.training.extraction.examples import modality_of
from readroom.training.extraction.recipe import Recipe

RELATION_THRESHOLD = 0.4
ACROSS_LINES_FROM = 0.02
"""With this share of its relations across lines, a corpus is read several lines at a time."""


def schema_of(recipe: Recipe, documents: list[Document]) -> Schema:
    entities = [entity for document in documents for entity in document.entities]
    if not entities:
        raise InputError("The training documents have no entities.")
    labels = sorted({entity.label for entity in entities})
    dated = {entity.attributes[DATE_RELATION] for entity in entities if DATE_RELATION in entity.attributes}
    linked = {relation.label for document in documents for relation in document.relations}
    crossings = [crosses for document in documents for crosses in _cross_lines(document)]
    across_lines = recipe.boundary == "line" and sum(crossings) > ACROSS_LINES_FROM * len(crossings)
    return Schema(
        labels,
        {label: sorted({modality_of(e) for e in entities if e.label == label}) for label in labels},
        sorted(linked | dated) or [""],
        recipe.unit,
        "length" if across_lines else recipe.boundary,
        recipe.longest_passage,
        RELATION_THRESHOLD,
        reads_document_date=bool(dated),
    )


def widened(known: Schema, needed: Schema) -> Schema:
    """New labels and relations come last, so that the known ones keep their weights."""
    labels = list(dict.fromkeys(known.labels + needed.labels))
    return replace(
        known,
        labels=labels,
        modalities={
            label: sorted({*known.modalities.get(label, ()), *needed.modalities.get(label, ())}) for label in labels
        },
        relations=list(dict.fromkeys(known.relations + list(filter(None, needed.relations)))) or [""],
        boundary="length" if needed.boundary == "length" else known.boundary,
        reads_document_date=known.reads_document_date or needed.reads_document_date,
    )


def _cross_lines(document: Document) -> list[bool]:
    entities = document.entities_by_id()
    spans = (sorted((entities[link.source].start, entities[link.target].start)) for link in document.relations)
    return ["\n" in document.text[start:end] for start, end in spans]
