"""JSON and JSON Lines: each record is `id` with `text`, or `id` with `images` and an optional `indication`."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from readroom.document import DETAILS
from readroom.errors import InputError
from readroom.intake.details import tidy_details
from readroom.intake.inputs import Failure, Input, Notify
from readroom.intake.limits import LARGEST_TABLE_MB, MOST_ROWS, check_count, check_size
from readroom.intake.text import decode, plain_document, unix_newlines, wrong_encoding
from readroom.study import Study, join_studies

ReadImage = Callable[[str, Path], Study]
_NOT_JSON = "It is not valid JSON."


def read_records(id: str, path: Path, encoding: str | None, read_image: ReadImage, notify: Notify) -> list[Input]:
    check_size(path.stat().st_size, LARGEST_TABLE_MB)
    # A bad byte becomes a surrogate, so that it fails its own line and no other.
    content, encoding = decode(path.read_bytes(), encoding, "surrogateescape")
    whole = _parse(content, encoding)
    if isinstance(whole, dict) and path.suffix.lower() == ".json":
        records = [(id, "", whole)]
    elif isinstance(whole, list):
        check_count(len(whole), MOST_ROWS, "records")
        records = [(f"{path.stem}:{n}", f", record {n}", record) for n, record in enumerate(whole, start=1)]
    elif isinstance(whole, dict):
        records = [(f"{path.stem}:1", ", line 1", whole)]
    else:
        # Not splitlines: JSON strings may hold U+2028 and its like unescaped.
        lines = unix_newlines(content).split("\n", MOST_ROWS)
        check_count(len(lines), MOST_ROWS, "lines")
        records = [
            (f"{path.stem}:{n}", f", line {n}", _parse(line, encoding))
            for n, line in enumerate(lines, start=1)
            if line.strip()
        ]
        if path.suffix.lower() == ".json" and records and not isinstance(records[0][2], dict):
            raise whole if isinstance(whole, InputError) else InputError("It is not a JSON object or list.")
    if not records:
        raise InputError("The file is empty.")
    all_details = tidy_details([_details(record) for _, _, record in records], notify)
    inputs: list[Input] = []
    for (name, place, record), details in zip(records, all_details, strict=True):
        if isinstance(record, dict) and record.get("id") is not None:
            name = str(record["id"])
        try:
            inputs.append(_to_input(name, record, details | {"encoding": encoding}, path.parent, read_image))
        except InputError as error:
            inputs.append(Failure(name, f"{path.name}{place}: {error}"))
    return inputs


def _parse(content: str, encoding: str) -> Any:
    """The value, or the error that takes its place."""
    if re.search("[\udc80-\udcff]", content):
        return wrong_encoding(encoding)
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return InputError(_NOT_JSON)


def _details(record: Any) -> dict[str, str]:
    if not isinstance(record, dict):
        return {}
    return {key: str(record[key]) for key in (*DETAILS, "case") if isinstance(record.get(key), str | int | float)}


def _to_input(id: str, record: Any, details: dict[str, str], folder: Path, read_image: ReadImage) -> Input:
    if not isinstance(record, dict):
        raise record if isinstance(record, InputError) else InputError("It is not a JSON object.")
    images, text, indication = record.get("images"), record.get("text"), record.get("indication") or ""
    if isinstance(images, list) and images and all(isinstance(name, str) for name in images):
        study = join_studies([read_image(id, folder / name) for name in images])
        return replace(study, indication=str(indication) or study.indication)
    if isinstance(text, str):
        return plain_document(id, text, details)
    raise InputError('It needs "text" (a string) or "images" (a list of file names).')
