"""The benchmark's parts, each of which can be run alone."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from readroom.training.benchmark.figures import Figure
from readroom.training.benchmark.inputs import Inputs


def benchmark(data: Path, parts: Iterable[str], share: float = 1) -> Iterator[tuple[str, Figure]]:
    """A part is a module here with a `measure`. A `share` below 1 shrinks every input, to try the code quickly."""
    # Imported first, so that a missing library is found at once.
    modules = {part: import_module(f"{__package__}.{part.replace('-', '_')}") for part in parts}
    with TemporaryDirectory(prefix="readroom-benchmark-") as folder:
        inputs = Inputs(data.absolute(), Path(folder), share)
        for part, module in modules.items():
            for figure in module.measure(inputs):
                yield part, figure
