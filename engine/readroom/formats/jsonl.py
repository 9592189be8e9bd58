"""JSON and JSON Lines: Readroom's own documents, and the records of doccano and EchoGraph, told apart by their keys."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from readroom.document import Document, Fields
from readroom.errors import InputError
from readroom.formats.doccano import SPAN_KEYS, doccano_records, from_doccano, is_doccano
from readroom.formats.echograph import read_echograph
from readroom.formats.source import CORPUS_DETAILS, PLAIN, Source, corpus_details, with_details
from readroom.intake.inputs import Failure
from readroom.intake.text import unix_newlines

_NOT_JSON = object()


def json_line(record: dict[str, Any]) -> str:
    # Some readers split lines at these three characters too.
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(record, ensure_ascii=False))


def write_json(documents: Sequence[Document]) -> str:
    return _lines(document.to_json() | corpus_details(document) for document in documents)


def write_doccano(documents: Sequence[Document]) -> str:
    return _lines(doccano_records(documents))


def _lines(records: Iterable[dict[str, Any]]) -> str:
    return "".join(f"{json_line(record)}\n" for record in records)


def read_json(source: Source) -> Iterator[Document | Failure]:
    whole = _parse(source.content)
    if isinstance(whole, dict) and _is_echograph(whole):
        for document in read_echograph(source.content):
            yield source.attempt(document.id, "", with_details, document, {"format": "echograph"})
        return
    for id, place, record in _records(source, whole):
        if isinstance(record, dict) and isinstance(record.get("id"), str | int):
            id = str(record["id"])
        yield source.attempt(id, place, _document, id, record)


def _parse(content: str) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return _NOT_JSON


def _is_echograph(whole: dict[str, Any]) -> bool:
    first = next(iter(whole.values()), None)
    return "text" not in whole and isinstance(first, dict) and "entities" in first


def _records(source: Source, whole: Any) -> Iterator[tuple[str, str, Any]]:
    """Each with the id that it takes if it has none, and its place."""
    stem = source.name.rpartition(".")[0] or source.name
    one_value = source.name.lower().endswith(".json")
    if isinstance(whole, dict):
        yield (source.id, "", whole) if one_value else (f"{stem}:1", "line 1", whole)
    elif isinstance(whole, list):
        yield from ((f"{stem}:{number}", f"record {number}", record) for number, record in enumerate(whole, start=1))
    else:
        # Not splitlines: JSON strings may hold U+2028 and its like unescaped.
        lines = [pair for pair in enumerate(unix_newlines(source.content).split("\n"), start=1) if pair[1].strip()]
        if one_value and lines and not isinstance(_parse(lines[0][1]), dict):
            raise InputError("It is not valid JSON, or is cut short.")
        yield from ((f"{stem}:{number}", f"line {number}", _parse(line)) for number, line in lines)


def _document(id: str, record: Any) -> Document:
    if record is _NOT_JSON:
        raise InputError("It is not valid JSON.")
    fields = Fields(record, "The document")
    id = fields.id("id", id)
    if is_doccano(record):
        document, format = from_doccano(id, record), "doccano"
    else:
        annotated = any(isinstance(record.get(key), list) for key in SPAN_KEYS)
        document, format = Document.from_json(record | {"id": id}), "json" if annotated else PLAIN
    details = {
        key: fields.id(key) for key in CORPUS_DETAILS if isinstance(record.get(key), str | int) and record[key] != ""
    }
    return with_details(document, details | {"format": format})
