"""How `readroom workspace` prints."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from readroom.cli.batch import printable
from readroom.formats.jsonl import json_line
from readroom.workspace.records import Row
from readroom.workspace.workspace import Workspace

ROWS_AT_ONCE = 1000


def say(arguments: Namespace, record: dict[str, Any], sentence: str) -> None:
    plain = {name: value.isoformat() if isinstance(value, datetime) else value for name, value in record.items()}
    print(json_line(plain) if arguments.json else printable(sentence))


def say_row(arguments: Namespace, row: Row, with_birth_date: bool = False) -> None:
    born = f"born {row.birth_date}" if with_birth_date and row.birth_date else ""
    score = "" if row.quality is None else f"quality {row.quality}"
    title = "" if row.error.startswith(row.title) else row.title
    facts = "  ".join(
        filter(None, (title, row.patient_id, row.issuer, born, row.date, row.reader, score, row.reviewer, row.error))
    )
    say(arguments, row.to_json(), f"{row.key:>6}  {row.job or '':<8}  {row.status:<13}  {facts}")


def say_rows(arguments: Namespace, workspace: Workspace, keys: Sequence[int]) -> bool:
    """Print the items' rows, and return whether any has an error."""
    any_failed = False
    for start in range(0, len(keys), ROWS_AT_ONCE):
        for row in workspace.worklist.rows(keys[start : start + ROWS_AT_ONCE]):
            say_row(arguments, row)
            any_failed |= bool(row.error)
    return any_failed


def local(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M:%S}"
