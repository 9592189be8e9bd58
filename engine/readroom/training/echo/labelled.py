"""The model-labelled echo corpus: offsets kept here, joined to the texts in the data folder."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from readroom.document import Document, Entity, Relation
from readroom.errors import InputError
from readroom.training.extraction.annotated_files import read_annotated
from readroom.training.extraction.recipe import Corpus
from readroom.training.records import read_records


def read_corpus(data: Path) -> Corpus:
    """The bundled labels if `data` holds the texts that they belong to; otherwise `data`'s own annotations."""
    texts = _texts(data)
    if not texts:
        return read_annotated(data)
    corpus = Corpus([], [], {})
    for document, split in _join("labels.jsonl", texts):
        corpus.add(document, split, "translated" if document.id.startswith("cardioccc") else "english")
    return corpus


def read_second_pass(data: Path) -> dict[str, Document]:
    """The test split labelled again, independently, to measure how far two labellings agree."""
    texts = _texts(data)
    return {document.id: document for document, _ in _join("labels_second_pass.jsonl", texts)} if texts else {}


def _texts(data: Path) -> dict[str, str]:
    path = next((path for path in (data / "echo/reports.jsonl", data / "reports.jsonl") if path.is_file()), None)
    return {row["id"]: row["text"] for row in read_records(path) if "entities" not in row} if path else {}


def _join(name: str, texts: dict[str, str]) -> Iterator[tuple[Document, str]]:
    for row in read_records(Path(__file__).with_name(name)):
        text = texts.get(row["id"], "")
        if zlib.crc32(text.encode()) != row["crc32"]:
            raise InputError(f"reports.jsonl lacks the text that was labelled as {row['id']}.")
        entities = tuple(
            Entity(f"T{number}", label, start, end, text[start:end])
            for number, (start, end, label) in enumerate(row["entities"], start=1)
        )
        relations = tuple(
            Relation(label, entities[source].id, entities[target].id) for source, target, label in row["relations"]
        )
        yield Document(row["id"], text, entities, relations), row["split"]
