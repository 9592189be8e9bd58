"""JSON Lines: one input a line, `id` with `text`, or `id` with `images` and an optional `indication`."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from readroom.errors import InputError
from readroom.intake.inputs import Failure, Input
from readroom.intake.text import plain_document, unix_newlines
from readroom.study import Study, join_studies


def read_jsonl(path: Path, encoding: str | None, read_image: Callable[[str, Path], Study]) -> Iterator[Input]:
    raw = path.read_bytes()
    encoding = encoding or json.detect_encoding(raw)
    # A bad byte becomes a surrogate, so that it fails its own line and no other.
    content = raw.decode(encoding, "surrogateescape").removeprefix("\ufeff")
    # Not splitlines: JSON strings may hold U+2028 and its like unescaped.
    for number, line in enumerate(unix_newlines(content).split("\n"), start=1):
        if not line.strip():
            continue
        id = f"{path.stem}:{number}"
        try:
            if re.search("[\udc80-\udcff]", line):
                raise InputError(f"It is not valid {encoding} text. Name its encoding with --encoding.")
            record = _parse(line)
            id = id if record.get("id") is None else str(record["id"])
            yield _to_input(id, record, path.parent, read_image)
        except InputError as error:
            yield Failure(id, f"{path.name}, line {number}: {error}")


def _parse(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError("It is not valid JSON.") from error
    if not isinstance(record, dict):
        raise InputError("It is not a JSON object.")
    return record


def _to_input(id: str, record: dict[str, Any], folder: Path, read_image: Callable[[str, Path], Study]) -> Input:
    images, text, indication = record.get("images"), record.get("text"), record.get("indication") or ""
    if isinstance(images, list) and images and all(isinstance(name, str) for name in images):
        study = join_studies([read_image(id, folder / name) for name in images])
        return Study(id, study.films, str(indication) or study.indication, study.identity)
    if isinstance(text, str):
        return plain_document(id, text)
    raise InputError('It needs "text" (a string) or "images" (a list of file names).')
