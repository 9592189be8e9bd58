"""JSON and JSON Lines: each record is `id` with `text`, or `id` with `images` and an optional `indication`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from readroom.document import DETAILS
from readroom.errors import InputError
from readroom.intake.details import tidy_details
from readroom.intake.inputs import Failure, Input, Notify
from readroom.intake.json_records import parse_json, split_records
from readroom.intake.limits import LARGEST_TABLE_MB, check_size
from readroom.intake.text import decode, plain_document, wrong_encoding
from readroom.study import Study, join_studies

ReadImage = Callable[[str, Path], Study]


def read_records(id: str, path: Path, encoding: str | None, read_image: ReadImage, notify: Notify) -> list[Input]:
    check_size(path.stat().st_size, LARGEST_TABLE_MB)
    # A bad byte becomes a surrogate, so that it fails its own line and no other.
    content, encoding = decode(path.read_bytes(), encoding, "surrogateescape")
    parse = partial(_parse, encoding)
    records = list(split_records(id, path, content, parse(content), parse))
    if not records:
        raise InputError("The file is empty.")
    all_details = tidy_details([_details(record.value) for record in records], notify)
    inputs: list[Input] = []
    for (name, place, record), details in zip(records, all_details, strict=True):
        if isinstance(record, dict) and record.get("id") is not None:
            name = str(record["id"])
        try:
            inputs.append(_to_input(name, record, details | {"encoding": encoding}, path.parent, read_image))
        except InputError as error:
            inputs.append(Failure(name, f"{path.name}{place and ', '}{place}: {error}"))
    return inputs


def _parse(encoding: str, content: str) -> Any:
    return wrong_encoding(encoding) if re.search("[\udc80-\udcff]", content) else parse_json(content)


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
