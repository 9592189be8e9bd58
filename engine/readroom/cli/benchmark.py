"""`readroom benchmark`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from readroom.api import json_line
from readroom.cli.grammar.training import BENCHMARK_PARTS
from readroom.cli.scores import needing_train_extra

if TYPE_CHECKING:
    from readroom.training.benchmark.figures import Figure

_LINE = "{:<42}{:<36}{:>12}{:>12}  {}"


def run(arguments: Namespace) -> int:
    """A missed budget is a finding, not a failure."""
    with needing_train_extra():
        from readroom.training.benchmark.parts import benchmark

        heading = ""
        for part, figure in benchmark(arguments.data, arguments.only or BENCHMARK_PARTS):
            if part != heading and not arguments.json:
                print("\n" * bool(heading) + _LINE.format(f"== {part} ==", "Input", "Measured", "By CPU", "Budget"))
            heading = part
            print(json_line({"part": part} | figure.to_json()) if arguments.json else describe(figure), flush=True)
    return 0


def describe(figure: "Figure") -> str:
    def amount(value: float | None) -> str:
        return "" if value is None else f"{value:,.{0 if value >= 100 or value % 1 == 0 else 1}f} {figure.unit}"

    verdict = f"{'at least' if figure.is_floor else 'at most'} {amount(figure.budget)}: "
    verdict = "" if figure.budget is None else verdict + ("met" if figure.is_met else "MISSED")
    return _LINE.format(figure.name, figure.input, amount(figure.value), amount(figure.cpu), verdict).rstrip()
