"""The memory of a long batch from the command line."""

from collections.abc import Iterator

from readroom_benchmark.child import PROGRAM, Child
from readroom_benchmark.figures import Figure, counted
from readroom_benchmark.inputs import Inputs, distinct

REPORTS = 10_000
LONGEST_RECORD = 300
"""Short records keep the run to a minute. A leak grows with their number."""
PEAK_MB, FLAT_MB = 700, 20


def measure(inputs: Inputs) -> Iterator[Figure]:
    count = inputs.size(REPORTS, 10)
    file = inputs.texts_file(distinct([one for one in inputs.echo if len(one.text) <= LONGEST_RECORD], count))
    child = Child(PROGRAM, "audit", file, "--json", "--device", "cpu")
    peaks = [child.peak_mb for _ in child]
    input = counted(count, "short record")
    yield child.time.figure("readroom audit", input)
    yield Figure("Peak memory", input, child.peak_mb, "MB", budget=PEAK_MB)
    yield Figure("Its growth after the first quarter", input, child.peak_mb - peaks[count // 4], "MB", budget=FLAT_MB)
