"""A table with a row for each entity, for a spreadsheet or a statistics program."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from readroom.document import Document, Entity
from readroom.editing.index import DocumentIndex
from readroom.editing.search import context_of, words_of
from readroom.handoff.tables import to_csv
from readroom.japanese.annotator import add_normals
from readroom.japanese.timeline import written_date
from readroom.labels import TEMPORAL_RELATIONS, TIME

COLUMNS = (
    "document case date reader status reviewer entity label text start end modality site time time_date "
    "system code name other_attributes origin confidence before after value features other_relations"
).split()
_OWN_COLUMNS = {
    ("region", "source"): "site",
    ("Located at", "target"): "site",
    ("value", "target"): "value",
    ("feature", "source"): "features",
}
"""The column in which one end of a relation is listed, in the row of the other end."""
_ELSEWHERE = {*TEMPORAL_RELATIONS, *(label for label, _ in _OWN_COLUMNS)}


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
            "text": words_of(document.text, entity),
            "modality": value,
            **{column: "; ".join(words) for column, words in _related(index, entity).items()},
            "time": "; ".join(f"{relation} {words_of(document.text, time)}" for relation, time in times),
            "time_date": "; ".join(filter(None, (one.normal.get("date") for one in dated))),
            "other_attributes": "; ".join(f"{k}={v}" for k, v in entity.attributes.items() if k != modality),
            "before": before,
            "after": after,
        }
        yield [row.get(column) for column in COLUMNS]


def _related(index: DocumentIndex, entity: Entity) -> dict[str, list[str]]:
    columns = defaultdict(list)
    for relation in index.relations_of(entity.id):
        end = "target" if relation.source == entity.id else "source"
        words = words_of(index.document.text, index.by_id[getattr(relation, end)])
        if column := _OWN_COLUMNS.get((relation.label, end)):
            columns[column].append(words)
        elif end == "target" and relation.label not in _ELSEWHERE:
            columns["other_relations"].append(f"{relation.label} {words}")
    return columns
