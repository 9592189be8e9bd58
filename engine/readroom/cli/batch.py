"""What the batch commands share: one result for each input, in order, whatever fails."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Protocol, TypeVar

from readroom.document import Document
from readroom.errors import InputError
from readroom.formats.jsonl import json_line
from readroom.intake.files import read_inputs
from readroom.intake.inputs import Failure, Input
from readroom.job import Job
from readroom.saving import AlreadyExists, check_free
from readroom.study import Study
from readroom.workstation import Readroom

TEXTS_PER_CHUNK = 64
CHARACTERS_PER_CHUNK = {Job.AUDIT: 6_000, Job.ANNOTATE: 24_000}
"""Processes end together if their chunks are small. Threads wait for each other at a chunk's end, so want few."""


class _Result(Protocol):
    def to_json(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=_Result)


def start_loading(arguments: Namespace, job: Job) -> Future[Readroom]:
    """Load the job's model while the inputs are read. A bad pack or device is then one error, not one an input."""

    def load() -> Readroom:
        readroom = Readroom(arguments.device, {job: arguments.model[-1] if arguments.model else None})
        readroom.device(job)
        return readroom

    thread = ThreadPoolExecutor(1)
    loading = thread.submit(load)
    thread.shutdown(wait=False)
    return loading


def attempt(id: str, work: Callable[..., Result], *arguments: Any) -> Result | Failure:
    """Return the work's result, or a `Failure` in its place."""
    try:
        return work(*arguments)
    except Exception as error:
        return Failure.of(id, error)


def read_arguments(arguments: Namespace, paths: Iterable[Path] | None = None) -> list[Input]:
    """Read the command's inputs. What was passed over goes to standard error."""
    return read_inputs(paths or arguments.paths, arguments.encoding, columns=arguments.columns, notify=tell)


def refuse_to_replace(paths: Iterable[Path]) -> None:
    """Raise `AlreadyExists`, with the option that would help, if any path is in use."""
    with naming_the_option():
        check_free(paths)


@contextmanager
def naming_the_option() -> Iterator[None]:
    """Add to an `AlreadyExists` how to replace the file."""
    try:
        yield
    except AlreadyExists as error:
        raise AlreadyExists("{cause} Use --overwrite to replace it.", code=error.code, cause=error.message) from None


def tell(sentence: str) -> None:
    """Print a notice on standard error."""
    print(printable(sentence), file=sys.stderr, flush=True)


def _chunks(inputs: Iterable[Input], characters: int) -> Iterator[list[Input]]:
    """Group the inputs, and name each encoding but UTF-8 once, since a wrong guess is otherwise hard to spot."""
    chunk: list[Input] = []
    length, told = 0, {"utf-8", "utf-8-sig"}
    for item in inputs:
        if isinstance(item, Document):
            length += len(item.text)
            if (encoding := item.details.get("encoding", "utf-8")) not in told:
                told.add(encoding)
                tell(f"Reading text as {encoding}, first in {item.id}. If that is wrong, use --encoding.")
        chunk.append(item)
        if len(chunk) == TEXTS_PER_CHUNK or length >= characters:
            yield chunk
            chunk, length = [], 0
    if chunk:
        yield chunk


def extract_all(
    readroom: Readroom, job: Job, inputs: Iterable[Input], finish: Callable[[Document], Result]
) -> Iterator[Result | Failure]:
    """Yield what `finish` makes of each text's graph, a chunk at a time, so that memory stays flat."""
    from readroom.cli.workers import results_in_order  # Commands that run no model need no ONNX Runtime.

    work, chunks = partial(_extract_chunk, job, finish), list(_chunks(inputs, CHARACTERS_PER_CHUNK[job]))
    if job == Job.ANNOTATE:  # Nearly all of its time is the tagger's, whose threads fill the cores.
        return chain.from_iterable(work(readroom, chunk) for chunk in chunks)
    return chain.from_iterable(results_in_order(readroom, job, work, chunks))


def as_extracted(graph: Document) -> Document:
    """Finish a graph by leaving it as it is."""
    return graph


def _extract_chunk(
    job: Job, finish: Callable[[Document], Result], readroom: Readroom, chunk: list[Input]
) -> list[Result | Failure]:
    texts = [item for item in chunk if isinstance(item, Document)]
    graphs: Iterator[Document | Failure]
    try:
        graphs = iter(readroom.extract(job, texts))
    except Exception:
        # One at a time, to find the text that is at fault.
        graphs = (attempt(text.id, lambda one: readroom.extract(job, [one])[0], text) for text in texts)

    def result(item: Input) -> Result | Failure:
        if isinstance(item, Study):
            error = InputError("It is an image, and this command reads text.", code="wrong_input")
            return Failure.of(item.id, error, item.films[0].path)
        graph = item if isinstance(item, Failure) else next(graphs)
        return graph if isinstance(graph, Failure) else attempt(graph.id, finish, graph)

    return list(map(result, chunk))


def report(results: Iterable[Result | Failure], as_json: bool, describe: Callable[[Result], str]) -> int:
    """Print each result as it arrives. Returns the exit status."""
    status = 0
    for result in results:
        if as_json:
            print(json_line(result.to_json()), flush=True)
        elif isinstance(result, Failure):
            is_named = result.error.startswith(result.id)  # As the cause for a whole file is.
            tell(result.error if is_named and result.path else f"{result.id}: {result.error}")
        else:
            print(describe(result), flush=True)
        status |= isinstance(result, Failure)
    return status


def printable(text: str) -> str:
    """Return users' text on one line, with nothing that a terminal would obey."""
    return re.sub(r"\s*[\x00-\x1f\x7f-\x9f]\s*", " ", text)
