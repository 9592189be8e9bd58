"""`readroom draft`."""

import textwrap
from argparse import Namespace
from dataclasses import replace

from readroom.api import UNREVIEWED, Draft, Failure, Input, Job, Study, display_name, join_studies, read_inputs
from readroom.chest.qualifiers import parse_choice
from readroom.cli.batch import attempt, open_readroom, printable, report
from readroom.errors import InputError


def run(arguments: Namespace) -> int:
    choices = {name: str(parse_choice(name, words)) for name, words in arguments.set}
    readroom = open_readroom(arguments, Job.DRAFT)
    inputs = read_inputs(arguments.paths, arguments.encoding)

    def draft(item: Input) -> Draft | Failure:
        if isinstance(item, Study):
            study = item if arguments.indication is None else replace(item, indication=arguments.indication)
            return attempt(item.id, readroom.draft, study, choices)
        return item if isinstance(item, Failure) else Failure(item.id, "It is text, and this command reads images.")

    return report(map(draft, _as_one_study(inputs) if arguments.one_study else inputs), arguments.json, _describe)


def _as_one_study(inputs: list[Input]) -> list[Input]:
    studies = [item for item in inputs if isinstance(item, Study)]
    others: list[Input] = [item for item in inputs if not isinstance(item, Study)]
    try:
        return [join_studies(studies), *others] if studies else others
    except InputError as error:
        return [Failure(studies[0].id, str(error)), *others]


def _describe(draft: Draft) -> str:
    lines = [
        f"== {printable(draft.id)} ==",
        UNREVIEWED,
        *(f"Warning: {printable(warning)}" for warning in draft.warnings),
    ]
    fields = draft.to_confirm
    for section, text in draft.sections.items():
        for start, end in sorted({(f.start, f.end) for f in fields if f.section == section}, reverse=True):
            text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
        lines += ["", section.upper(), textwrap.fill(text, 100)]
    if fields:
        lines += ["", "Confirm each [bracketed] sentence: the model is unsure of it."]
    lines += ["", "CHECKLIST"]
    lines += [
        f"{display_name(name):<28}{item.probability:>5.0%}  {str(item.choice).replace(',', ', ')}"
        for name, item in draft.observations.items()
    ]
    return "\n".join(lines) + "\n"
