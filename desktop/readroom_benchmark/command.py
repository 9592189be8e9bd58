"""Runs the benchmark's parts, and prints their figures."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from readroom.formats.jsonl import json_line
from readroom_benchmark.figures import Figure
from readroom_benchmark.inputs import Inputs

_LINE = "{:<44}{:<36}{:>12}{:>12}  {}"


def run(data: Path, parts: Iterable[str], as_json: bool) -> None:
    """Print each figure as it is measured."""
    heading = ""
    for part, figure in benchmark(data, parts):
        if part != heading and not as_json:
            print("\n" * bool(heading) + _LINE.format(f"== {part} ==", "Input", "Measured", "By CPU", "Budget"))
        heading = part
        print(json_line({"part": part} | figure.to_json()) if as_json else _describe(figure), flush=True)


def benchmark(data: Path, parts: Iterable[str], share: float = 1) -> Iterator[tuple[str, Figure]]:
    """Yield the figures of each part, a module here with a `measure`. A `share` below 1 shrinks every input."""
    # Imported first, so that a missing library is found at once.
    modules = {part: import_module(f"{__package__}.{part.replace('-', '_')}") for part in parts}
    with TemporaryDirectory(prefix="readroom-benchmark-") as folder:
        inputs = Inputs(data.absolute(), Path(folder), share)
        for part, module in modules.items():
            for figure in module.measure(inputs):
                yield part, figure


def _describe(figure: Figure) -> str:
    def amount(value: float | None) -> str:
        return "" if value is None else f"{value:,.{0 if value >= 100 or value % 1 == 0 else 1}f} {figure.unit}"

    verdict = f"{'at least' if figure.is_floor else 'at most'} {amount(figure.budget)}: "
    verdict = "" if figure.budget is None else verdict + ("met" if figure.is_met else "MISSED")
    return _LINE.format(figure.name, figure.input, amount(figure.value), amount(figure.cpu), verdict).rstrip()
