"""The commands that need the `train` extra: `train`, `evaluate` and `benchmark`."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from readroom.cli.batch import json_line
from readroom.errors import ReadroomError


def run(arguments: Namespace) -> int:
    try:
        from readroom.training import benchmark, jobs
        from readroom.training.request import Request
    except ModuleNotFoundError as error:
        raise ReadroomError(
            f"This command needs {error.name}. In the source folder, run: pip install '.[train]'"
        ) from error
    if arguments.command == "train":
        options = {
            name: getattr(arguments, name) for name in ("job", "data", "seed", "epochs", "base", "layers", "licence")
        }
        scores = jobs.train(Request(out=arguments.out.resolve(), **options), arguments.keep_checkpoints)
    elif arguments.command == "benchmark":
        scores = benchmark.benchmark(arguments.data)
    else:
        scores = jobs.evaluate(
            arguments.job, arguments.data, arguments.model[-1] if arguments.model else None, arguments.device
        )
    if scores is not None:
        print(json_line(scores) if arguments.json else "\n".join(_outline(scores, "")))
    return 0


def _outline(scores: dict[str, Any], indent: str) -> Iterator[str]:
    """Nested scores as an outline. A level whose members all hold the same measures is a table."""
    rows = list(scores.values())
    if all(isinstance(row, dict) and not any(isinstance(cell, dict) for cell in row.values()) for row in rows):
        yield " " * 34 + "".join(f"{column:>11}" for column in rows[0])
        for name, row in scores.items():
            yield f"{indent + name:<34}" + "".join(map(_cell, row.values()))
        return
    for name, value in scores.items():
        if isinstance(value, dict):
            yield indent + name
            yield from _outline(value, indent + "  ") if value else ()
        else:
            yield f"{indent + name:<34}{_cell(value)}"


def _cell(value: float | None) -> str:
    return f"{value:>11.3f}" if isinstance(value, float) else f"{'-' if value is None else value:>11}"
