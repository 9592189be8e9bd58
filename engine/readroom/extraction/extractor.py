"""Finds entities, their modality and their relations with one encoder pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from tokenizers import Tokenizer

from readroom.document import DATE_RELATION, MODEL, Document, Entity, Relation
from readroom.extraction.confidence import chance, link_evidence, modality_evidence, span_evidence
from readroom.extraction.outline import Outline, likely_links, outline_line, windows
from readroom.extraction.reading import Link, Mention, Reading, best_links, joined
from readroom.extraction.schema import Schema, Settings
from readroom.extraction.units import Passage, read_passages, tagger_inputs
from readroom.extraction.viterbi import best_tags, span_probabilities, tagged_spans
from readroom.job import Progress, no_progress
from readroom.label_scheme import LabelScheme, load_label_scheme
from readroom.runtime.batching import batches_by_length, padded
from readroom.runtime.network import Graph, Network
from readroom.runtime.pack import OLDEST_FORMAT, Pack

TOKENS_PER_BATCH = 448
MOST_PADDING = 48
"""Beyond this many tokens, padding costs more than another batch does."""


@dataclass(frozen=True)
class TextReading:
    """What the tagger and the linker found in a text, and its outline if the pack reads one."""

    within_lines: Reading
    outline: list[Outline]


@dataclass(frozen=True)
class Extractor:
    """A pack's networks, ready to annotate text."""

    scheme: LabelScheme
    schema: Schema
    tokenizer: Tokenizer
    tagger: Graph
    linker: Graph
    outliner: Graph | None = None

    @classmethod
    def load(cls, pack: Pack, device: str) -> Self:
        """Open a pack's networks, having checked that its scheme names every output."""
        schema = pack.settings_as(Settings).schema
        return cls(
            pack_scheme(pack, schema),
            schema,
            Tokenizer.from_buffer(pack.read("tokenizer.json")),
            Network(pack, "tagger", device),
            Network(pack, "linker"),
            Network(pack, "outliner", alone=True) if schema.reads_outline else None,
        )

    @property
    def device(self) -> str:
        return self.tagger.device if isinstance(self.tagger, Network) else "torch"

    def extract(self, documents: Sequence[Document], progress: Progress = no_progress) -> list[Document]:
        """Annotate each document's text afresh. The result does not depend on what else is in the batch."""
        return list(map(self.assemble, documents, self.read(documents, progress)))

    def read(self, documents: Sequence[Document], progress: Progress = no_progress) -> list[TextReading]:
        """Run the tagger and the linker, which is nearly all of the work."""
        by_document = [read_passages(document.text, self.schema, self.tokenizer) for document in documents]
        passages = [passage for group in by_document for passage in group]
        batches = batches_by_length([len(one.token_ids) for one in passages], TOKENS_PER_BATCH, MOST_PADDING)
        readings: dict[int, TextReading] = {}
        for done, batch in enumerate(batches):
            progress(done / len(batches))
            readings.update(zip(batch, self._read([passages[position] for position in batch]), strict=True))
        in_order = (readings[position] for position in range(len(passages)))
        texts = ([next(in_order) for _ in group] for group in by_document)
        return [
            TextReading(joined([one.within_lines for one in text]), [line for one in text for line in one.outline])
            for text in texts
        ]

    def _read(self, passages: list[Passage]) -> Iterator[TextReading]:
        inputs = tagger_inputs(passages)
        vectors, emissions, transitions = self.tagger(**inputs)
        tags = best_tags(emissions, inputs["unit_mask"], transitions)
        spans = [tagged_spans(row) for row in tags.tolist()]
        span_shares = span_probabilities(emissions, inputs["unit_mask"], transitions, tags)
        modalities, relations = self.linker(vectors=vectors, spans=padded(spans, 3))
        chosen = modalities.argmax(2).tolist()
        shares = (1 / np.exp(modalities - modalities.max(2, keepdims=True), dtype=float).sum(2)).tolist()
        for row, (passage, found) in enumerate(zip(passages, spans, strict=True)):
            places = passage.spans
            mentions = [
                Mention((places[first][0], places[last][1]), label, chosen[row][n], span_shares[row][n], shares[row][n])
                for n, (first, last, label) in enumerate(found)
            ]
            reading = Reading(mentions, best_links(relations[row, : len(found), : len(found)]))
            own = vectors[row, : len(places)]
            yield TextReading(
                reading, [outline_line(own, found, reading, self.schema)] if self.schema.reads_outline else []
            )

    def span_chances(self, mentions: list[Mention]) -> list[float]:
        """Return how likely each mention's span and label are to be right."""
        weights, labels = self.schema.calibration.span, self.schema.labels
        return [chance(weights, span_evidence(one, labels[one.label])) for one in mentions]

    def _links(self, text: TextReading, spans: list[float]) -> Iterator[tuple[Link, float]]:
        """The links that pass their thresholds, each with its confidence."""
        for link in text.within_lines.links:
            # The linker of a pack with an outliner was not taught the document's date.
            if link.share > self.schema.relation_threshold and not (self.outliner and link.source == link.target):
                evidence = link_evidence(link, spans[link.source] * spans[link.target])
                yield link, chance(self.schema.calibration.link, evidence)
        if self.outliner:
            for window in windows(text.outline):
                for link in likely_links(window.links(self.outliner(**window.inputs)[0][0])):
                    yield link, link.share * spans[link.source] * spans[link.target]

    def assemble(self, document: Document, text: TextReading) -> Document:
        """Return a document with what is likely enough in the reading of its text."""
        schema, mentions = self.schema, text.within_lines.mentions
        spans = self.span_chances(mentions)
        links = list(self._links(text, spans))
        dated = {link.source: schema.relations[link.kind] for link, _ in links if link.source == link.target}
        entities: list[Entity] = []
        ids = {}
        for number, mention in enumerate(mentions):
            # One character can unfold into several units (℃), which two entities could share.
            start, end = max(mention.span[0], entities[-1].end if entities else 0), mention.span[1]
            if start < end and spans[number] >= schema.entity_threshold:
                ids[number], label = f"T{len(entities) + 1}", schema.labels[mention.label]
                modality, confidence = schema.all_modalities[mention.modality], spans[number]
                name, _, value = modality.partition("=")
                attributes = {name: value} if name else {}
                if number in dated and schema.reads_document_date:
                    attributes[DATE_RELATION] = dated[number]
                if len(schema.modalities[label]) > 1:
                    confidence *= chance(schema.calibration.modality, modality_evidence(mention, modality))
                place = start, end, document.text[start:end]
                entities.append(Entity(ids[number], label, *place, attributes, MODEL, round(confidence, 2)))
        relations = [
            Relation(schema.relations[kind], ids[source], ids[target], MODEL, round(confidence, 2))
            for (source, target, kind, _), confidence in sorted(links)
            if source != target and source in ids and target in ids
        ]
        found = Document(
            document.id,
            document.text,
            tuple(entities),
            tuple(relations),
            document.details,
            scheme=self.scheme.reference,
        )
        return (
            _within(document.own_scheme or self.scheme, found) if document.own_scheme or self.scheme.strict else found
        )


def pack_scheme(pack: Pack, schema: Schema) -> LabelScheme:
    """Return the scheme that names a pack's outputs, or raise a `PackError` if it lacks one of them."""
    scheme = load_label_scheme(pack.scheme_path())
    if pack.manifest.format_version == OLDEST_FORMAT:
        # That format named no scheme, and learned whatever labels its corpus had.
        return scheme.widened(schema.labels, schema.relations)
    pack.check_outputs(schema.labels, scheme.by_name)
    if not schema.reads_document_date:
        pack.check_outputs(filter(None, schema.relations), scheme.relations)
    return scheme


def _within(scheme: LabelScheme, found: Document) -> Document:
    """The model proposes only what the document's own scheme has."""

    def allowed(entity: Entity) -> dict[str, str]:
        values = {one.name: one.values for one in scheme.attributes_of(entity.label)}
        return {k: v for k, v in entity.attributes.items() if k == DATE_RELATION or v in values.get(k, ())}

    kept = {one.id: replace(one, attributes=allowed(one)) for one in found.entities if one.label in scheme.by_name}

    def may_join(link: Relation) -> bool:
        pair = kept[link.source].label, kept[link.target].label
        return link.label in (scheme.suggest_relations(*pair) if scheme.strict else scheme.relations)

    relations = tuple(one for one in found.relations if {one.source, one.target} <= kept.keys() and may_join(one))
    return replace(found, entities=tuple(kept.values()), relations=relations, scheme=scheme.reference)
