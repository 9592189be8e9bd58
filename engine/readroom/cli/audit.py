"""`readroom audit`."""

from argparse import Namespace

from readroom.api import Job, read_inputs
from readroom.cli.batch import extract_all, open_readroom, report
from readroom.cli.entities import describe_entities


def run(arguments: Namespace) -> int:
    inputs = read_inputs(arguments.paths, arguments.encoding)
    return report(
        extract_all(open_readroom(arguments, Job.AUDIT), Job.AUDIT, inputs), arguments.json, describe_entities
    )
