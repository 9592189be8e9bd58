"""Finds entities, their modality and their relations with one encoder pass."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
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
from readroom.runtime.devices import CPU, usable_cores
from readroom.runtime.network import Graph, Network
from readroom.runtime.pack import OLDEST_FORMAT, Pack
from readroom.runtime.threads import in_threads


class Batching(NamedTuple):
    """How passages are put together for the tagger, in tokens."""

    group: int
    """Texts share batches until they have this many. A group's results can be used while the next is being tagged."""
    batch: int
    padding: int
    """Beyond this, padding costs more than another batch does."""


# Neither depends on the number of cores, so that no result does.
ON_CPU, ON_GPU = Batching(800, 256, 24), Batching(50_000, 448, 48)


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
            Network(pack, "tagger", device, alone=True),
            Network(pack, "linker", alone=True),
            Network(pack, "outliner", alone=True) if schema.reads_outline else None,
        )

    @property
    def device(self) -> str:
        return self.tagger.device if isinstance(self.tagger, Network) else "torch"

    def extract(self, documents: Sequence[Document], progress: Progress = no_progress) -> list[Document]:
        """Annotate each document's text afresh. The result does not depend on what else is in the batch."""
        return list(self.extract_each(documents, progress))

    def extract_each(self, documents: Sequence[Document], progress: Progress = no_progress) -> Iterator[Document]:
        """Yield what `extract` returns. The tagger goes on to later texts while the caller works on this one."""
        for reading, document in zip(self._read_each(documents, progress), documents, strict=True):
            yield self.assemble(document, reading)

    def read(self, documents: Sequence[Document], progress: Progress = no_progress) -> list[TextReading]:
        """Run the tagger and the linker, which is nearly all of the work."""
        return list(self._read_each(documents, progress))

    def _read_each(self, documents: Sequence[Document], progress: Progress) -> Iterator[TextReading]:
        texts = [read_passages(document.text, self.schema, self.tokenizer) for document in documents]
        passages = [passage for text in texts for passage in text]
        batching, threads = (ON_CPU, usable_cores()) if self.device == CPU else (ON_GPU, 1)
        batches = _batches(texts, batching)
        inputs = (tagger_inputs([passages[position] for position in batch]) for batch in batches)
        readings: dict[int, TextReading] = {}
        done = first = 0
        with closing(in_threads(lambda given: (given["unit_mask"], *self.tagger(**given)), inputs, threads)) as tagged:
            for text in texts:
                for position in (positions := range(first, first + len(text))):
                    while position not in readings:
                        progress(done / len(batches))
                        found = self._decode([passages[at] for at in batches[done]], *next(tagged))
                        readings.update(zip(batches[done], found, strict=True))
                        done += 1
                first, own = positions.stop, list(map(readings.pop, positions))
                yield TextReading(
                    joined([one.within_lines for one in own]), [line for one in own for line in one.outline]
                )

    def _decode(self, passages: list[Passage], *tagged: NDArray[Any]) -> Iterator[TextReading]:
        mask, vectors, emissions, transitions = tagged
        tags = best_tags(emissions, mask, transitions)
        spans = [tagged_spans(row) for row in tags.tolist()]
        span_shares = span_probabilities(emissions, mask, transitions, tags)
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


def _batches(texts: list[list[Passage]], batching: Batching) -> list[list[int]]:
    """Batches of the passages' positions, group by group. Its largest go first, so that threads end together."""
    batches: list[list[int]] = []
    first, lengths = 0, list[int]()
    for text in texts:
        lengths += (len(passage.token_ids) for passage in text)
        if sum(lengths) >= batching.group or text is texts[-1]:
            group = batches_by_length(lengths, batching.batch, batching.padding)
            group.sort(key=lambda batch: -len(batch) * lengths[batch[-1]])
            batches += ([first + position for position in batch] for batch in group)
            first += len(lengths)
            lengths.clear()
    return batches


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
