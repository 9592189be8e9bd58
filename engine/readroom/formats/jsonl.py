"""JSON and JSON Lines: Readroom's own documents, and other tools' records, told apart by their keys."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any

from readroom.document import Document, as_record
from readroom.errors import InputError, Message
from readroom.formats.doccano import SPAN_KEYS, doccano_records, doccano_span_key, from_doccano
from readroom.formats.echograph import read_echograph
from readroom.formats.label_studio import as_tasks, from_label_studio, is_label_studio
from readroom.formats.source import (
    CORPUS_DETAILS,
    PLAIN,
    REVIEW_DETAILS,
    Notes,
    Source,
    corpus_details,
    with_details,
    with_notes,
)
from readroom.intake.inputs import Failure
from readroom.intake.records import parse_json, split_records

_DETAILS = (*CORPUS_DETAILS, *REVIEW_DETAILS)
_ANNOTATION_KEYS = {
    "entities": {"id", "label", "start", "end", "text", "attributes", "origin", "confidence", "normal"},
    "relations": {"id", "label", "source", "target", "origin", "confidence"},
}
_OUR_RESULTS = ("deleted", "scheme", "measurements", "findings", "flags", "checklist")
"""Keys that Readroom writes, and reads or works out again."""


def json_line(record: dict[str, Any]) -> str:
    """Return a record as one line of JSON."""
    line = json.dumps(record, ensure_ascii=False)
    # Some readers split lines at these three characters too.
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def write_json(documents: Sequence[Document]) -> str:
    """Return Readroom's own JSON Lines, which hold everything."""
    return _lines(document.to_json() | corpus_details(document, _DETAILS) for document in documents)


def write_doccano(documents: Sequence[Document]) -> str:
    """Return doccano's JSON Lines."""
    return _lines(doccano_records(documents))


def _lines(records: Iterable[dict[str, Any]]) -> str:
    return "".join(f"{json_line(record)}\n" for record in records)


def read_json(source: Source) -> Iterator[Document | Failure]:
    """Read the documents of Readroom, doccano, Label Studio or EchoGraph."""
    whole = parse_json(source.content)
    if isinstance(whole, dict) and _is_echograph(whole):
        for document in read_echograph(source.content):
            yield source.attempt(document.id, "", with_details, document, {"format": "echograph"})
        return
    for id, place, record in split_records(source.id, PurePath(source.name), source.content, whole):
        if isinstance(record, dict) and is_label_studio(record):
            for task in as_tasks(record):
                own_id = _id(task["data"], _id(record, id))
                yield source.attempt(own_id, place, _task, own_id, task)
        else:
            yield source.attempt(_id(record, id), place, _document, _id(record, id), record, source)


def _id(record: object, otherwise: str) -> str:
    given = record.get("id") if isinstance(record, dict) else None
    return str(given) if isinstance(given, str | int) else otherwise


def _is_echograph(whole: dict[str, Any]) -> bool:
    first = next(iter(whole.values()), None)
    return "text" not in whole and isinstance(first, dict) and "entities" in first


def _task(id: str, task: dict[str, Any]) -> Document:
    is_marked = any(task.get(key) for key in ("annotations", "completions", "predictions"))
    details = _details(task["data"], CORPUS_DETAILS) | {"format": "label-studio" if is_marked else PLAIN}
    return with_details(from_label_studio(as_record(id, str), task), details)


def _document(id: str, record: Any, source: Source) -> Document:
    if isinstance(record, InputError):
        raise record
    if not isinstance(record, dict):
        raise InputError("It is not a JSON object.", code="invalid_record")
    unread: list[str] = []
    if (key := doccano_span_key(record)) or ("text" not in record and "data" in record):
        document, format = from_doccano(as_record(id, str), record, source.spelling), "doccano"
    else:
        annotated = any(isinstance(record.get(key), list) for key in SPAN_KEYS)
        document, format, key = Document.from_json(record | {"id": id}), "json" if annotated else PLAIN, "entities"
        for kind, known in _ANNOTATION_KEYS.items():
            unread += [name for item in record.get(kind) or () for name in item if name not in known]
    read = (key, "relations", "readroom", *_OUR_RESULTS)
    unread += [name for name, value in record.items() if name not in read and _may_be_annotations(value)]
    notes = Notes(Message('The key "{key}" was not understood, and was left out', key=key) for key in unread)
    return with_notes(with_details(document, _details(record, _DETAILS) | {"format": format}), notes)


def _may_be_annotations(value: object) -> bool:
    """Whether it holds a list of records, or of lists, at any depth."""
    if isinstance(value, dict):
        return any(map(_may_be_annotations, value.values()))
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)


def _details(record: dict[str, Any], keys: tuple[str, ...]) -> dict[str, str]:
    given = {key: str(value) for key in keys if isinstance(value := record.get(key), str | int) and value != ""}
    return as_record(given, dict[str, str])
