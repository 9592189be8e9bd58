"""A table with a row for each entity, for a spreadsheet or a statistics program."""

from collections.abc import Iterator, Sequence

from readroom.document import Document, Entity
from readroom.editing.index import DocumentIndex
from readroom.editing.search import context_of
from readroom.editing.spans import on_one_line
from readroom.handoff.tables import to_csv
from readroom.japanese.annotator import add_normals
from readroom.japanese.timeline import written_date
from readroom.labels import TEMPORAL_RELATIONS, TIME

COLUMNS = (
    "document case date reader status reviewer entity label text start end modality site time time_date "
    "system code name other_attributes origin confidence before after"
).split()
_SITE_RELATIONS = {"region": "source", "Located at": "target"}
"""The end of each relation that is the site of the other."""


def write_entity_table(documents: Sequence[Document]) -> str:
    """Return the table as CSV. An entity that has no date or code yet gets one here, if Readroom can give it."""
    completed = (add_normals(document, wanted=lambda entity: not entity.normal) for document in documents)
    return to_csv([COLUMNS, *(row for document in completed for row in _rows(DocumentIndex(document)))]).decode()


def _rows(index: DocumentIndex) -> Iterator[list[object]]:
    document = index.document
    about = {"document": document.id, **document.details, "date": written_date(document)}
    for entity in index.ordered:
        modality, _, value = index.scheme.modality(entity).partition("=")
        times = [
            (one.label, index.by_id[one.target])
            for one in index.relations_of(entity.id)
            if one.label in TEMPORAL_RELATIONS and one.source == entity.id
        ]
        dated = [entity] if entity.label == TIME or "date" in entity.normal else [time for _, time in times]
        before, after = context_of(document.text, entity)
        row = {**about, **entity.normal, **vars(entity), "date": about["date"]} | {
            "entity": entity.id,
            "text": on_one_line(entity.text),
            "modality": value,
            "site": "; ".join(on_one_line(site.text) for site in _sites(index, entity)),
            "time": "; ".join(f"{relation} {on_one_line(time.text)}" for relation, time in times),
            "time_date": "; ".join(filter(None, (one.normal.get("date") for one in dated))),
            "other_attributes": "; ".join(f"{k}={v}" for k, v in entity.attributes.items() if k != modality),
            "before": before,
            "after": after,
        }
        yield [row.get(column) for column in COLUMNS]


def _sites(index: DocumentIndex, entity: Entity) -> Iterator[Entity]:
    for relation in index.relations_of(entity.id):
        if (end := _SITE_RELATIONS.get(relation.label)) and getattr(relation, end) != entity.id:
            yield index.by_id[getattr(relation, end)]
