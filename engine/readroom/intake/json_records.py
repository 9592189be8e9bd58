"""The records of a JSON or JSON Lines file, whatever they hold."""

import json
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from readroom.errors import InputError
from readroom.intake.limits import MOST_ROWS, check_count
from readroom.intake.text import unix_newlines


class Record(NamedTuple):
    id: str
    """The one that it takes if it has none of its own."""
    place: str
    """Such as "line 3". Empty if it is the whole file."""
    value: Any
    """Or the `InputError` that takes its place."""


def parse_json(content: str) -> Any:
    """The value, or the error that takes its place."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return InputError("It is not valid JSON.")


def split_records(
    id: str, file: PurePath, content: str, whole: Any, parse: Callable[[str], Any] = parse_json
) -> Iterator[Record]:
    """`whole` is what `parse` made of all of `content`."""
    is_one_value = file.suffix.lower() == ".json"
    if isinstance(whole, dict):
        yield Record(id, "", whole) if is_one_value else Record(f"{file.stem}:1", "line 1", whole)
    elif isinstance(whole, list):
        check_count(len(whole), MOST_ROWS, "records")
        yield from (Record(f"{file.stem}:{n}", f"record {n}", value) for n, value in enumerate(whole, start=1))
    else:
        # Not splitlines: JSON strings may hold U+2028 and its like unescaped.
        lines = unix_newlines(content).split("\n", MOST_ROWS)
        check_count(len(lines), MOST_ROWS, "lines")
        filled = [(n, line) for n, line in enumerate(lines, start=1) if line.strip()]
        if is_one_value and filled and not isinstance(parse(filled[0][1]), dict):
            raise whole if isinstance(whole, InputError) else InputError("It is not a JSON object or list.")
        yield from (Record(f"{file.stem}:{n}", f"line {n}", parse(line)) for n, line in filled)
