"""What a second core gives a batch from the command line."""

from collections.abc import Iterator
from pathlib import Path

import psutil

from readroom_benchmark.child import PROGRAM, Child
from readroom_benchmark.figures import Figure, counted
from readroom_benchmark.inputs import Inputs, distinct

ECHO_RECORDS, JAPANESE_DOCUMENTS, STUDIES = 2000, 120, 300
SECOND_CORE = 1.8


def measure(inputs: Inputs) -> Iterator[Figure]:
    if hasattr(psutil.Process, "cpu_affinity"):  # macOS cannot hold a process to a core.
        echo, japanese = inputs.size(ECHO_RECORDS, 1), inputs.size(JAPANESE_DOCUMENTS, 1)
        cases = inputs.cases[: inputs.size(STUDIES, 1)]
        yield from _second_core("audit", inputs.texts_file(distinct(inputs.echo, echo)), counted(echo, "record"))
        file = inputs.texts_file(distinct(inputs.japanese, japanese))
        yield from _second_core("annotate", file, counted(japanese, "document"))
        yield from _second_core("draft", inputs.cases_file(cases), counted(len(cases), "study"))


def _second_core(command: str, file: Path, input: str) -> Iterator[Figure]:
    one, two = (Child(PROGRAM, command, file, "--json", "--device", "cpu", cores=cores) for cores in (1, 2))
    if list(one) != list(two):
        raise RuntimeError(f"{command} gave other results on two cores.")
    yield two.time.figure(f"readroom {command}, on two cores", input)
    yield Figure("Against one core", input, one.time.wall / two.time.wall, "x", budget=SECOND_CORE)
