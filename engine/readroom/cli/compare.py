"""`readroom compare`."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from readroom.cli.batch import as_extracted, attempt, extract_all, printable, read_arguments, report, start_loading
from readroom.echo.comparison import Comparison, compare_graphs
from readroom.echo.guidelines import Guidelines
from readroom.errors import Message
from readroom.intake.inputs import Failure, Input
from readroom.intake.kinds import TABLE_SUFFIXES
from readroom.job import Job

BATCHES = (".jsonl", *TABLE_SUFFIXES)


def run(arguments: Namespace) -> int:
    guidelines = Guidelines.load(arguments.guidelines)
    readroom = start_loading(arguments, Job.AUDIT).result()
    paths = arguments.reference, arguments.candidate
    references, candidates = (read_arguments(arguments, [path]) for path in paths)
    batch = any(path.is_dir() or path.suffix.lower() in BATCHES for path in paths)
    two_reports = not batch and len(references) == len(candidates) == 1
    pairs = [(references[0], candidates[0])] if two_reports else list(_join(references, candidates))
    graphs = extract_all(readroom, Job.AUDIT, [item for pair in pairs for item in pair], as_extracted)

    def results() -> Iterator[Comparison | Failure]:
        for reference, candidate in zip(graphs, graphs, strict=True):
            if isinstance(candidate, Failure):
                yield candidate
            elif isinstance(reference, Failure):
                yield Failure(candidate.id, Message("Reference: {cause}", cause=reference.error), reference.code)
            else:
                yield attempt(
                    candidate.id,
                    compare_graphs,
                    reference,
                    candidate,
                    guidelines,
                    arguments.weights,
                    arguments.over_read,
                )

    return report(results(), arguments.json, _describe)


def _join(references: list[Input], candidates: list[Input]) -> Iterator[tuple[Input, Input]]:
    """Each candidate with its reference, then each reference that has no candidate."""
    by_id = {item.id: item for item in references}
    counts = Counter(item.id for item in references)
    for candidate in candidates:
        if counts[candidate.id] == 1:
            yield by_id[candidate.id], candidate
        else:
            cause = (
                Message("More than one report has this id.")
                if counts[candidate.id]
                else Message("No report has this id.")
            )
            yield Failure(candidate.id, cause, "not_found"), candidate
    matched = {item.id for item in candidates}
    for reference in references:
        if reference.id not in matched:
            if isinstance(reference, Failure):
                yield (
                    reference,
                    Failure(reference.id, Message("Reference: {cause}", cause=reference.error), reference.code),
                )
            else:
                yield reference, Failure(reference.id, Message("No candidate has this id."), "not_found")


def _describe(comparison: Comparison) -> str:
    forms = ", ".join(f"{form} {value:.2f}" for form, value in comparison.radgraph_f1.items())
    lines = [
        f"== {comparison.id} ==",
        f"Clinical score  {comparison.clinical_score:.2f}",
        f"EchoGraph F1    {comparison.echograph_f1:.2f}",
        f"RadGraph F1     {forms}",
    ]
    lines += ["One report is an over-read, so what it does not restate is no difference."] * comparison.is_over_read
    named = [f"{'Significant' if item.significant else 'Minor'}: {item.message}" for item in comparison.differences]
    lines += named or ["No clinical difference was found."]
    return "\n".join(map(printable, lines)) + "\n"
