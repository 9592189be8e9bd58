"""`readroom draft`."""

import textwrap
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from readroom.chest.draft import UNREVIEWED, Draft
from readroom.chest.observations import display_name
from readroom.chest.qualifiers import Choice, parse_choices
from readroom.cli.batch import attempt, printable, read_arguments, report, start_loading, tell
from readroom.cli.report_files import ReportFiles, Saved
from readroom.cli.workers import results_in_order
from readroom.document import Document
from readroom.errors import InputError, Message
from readroom.handoff.report import ChestReport
from readroom.intake.inputs import Failure, Input
from readroom.intake.pixels import read_study_images
from readroom.job import Job
from readroom.study import Study, join_studies
from readroom.workstation import Readroom

_NOT_AN_IMAGE = Message("It is text, and this command reads images.")
_MAY_LACK_FILMS = Message("A file could not be read, so the draft may not be of the whole study.")


@dataclass(frozen=True)
class Drafted:
    study: Study
    draft: Draft

    def to_json(self) -> dict[str, Any]:
        return self.draft.to_json()

    def describe(self) -> str:
        return _describe(self.study, self.draft)


@dataclass(frozen=True)
class _Order:
    """What the command line asks for every study."""

    choices: Mapping[str, Choice]
    indication: str | None
    anyway: bool
    warnings: tuple[Message, ...]


def run(arguments: Namespace) -> int:
    choices = parse_choices(dict(arguments.set))
    files = ReportFiles(arguments) if arguments.out or arguments.format else None
    loading = start_loading(arguments, Job.DRAFT)
    inputs = _without_dicom_reports(read_arguments(arguments))
    if arguments.invert:
        inputs = [_inverted(item) if isinstance(item, Study) else item for item in inputs]
    lacks_films = arguments.one_study and any(isinstance(item, Failure) for item in inputs)
    order = _Order(choices, arguments.indication, arguments.anyway, (_MAY_LACK_FILMS,) * lacks_films)
    inputs = _as_one_study(inputs) if arguments.one_study else inputs

    def saved(result: Drafted | Failure) -> Drafted | Saved | Failure:
        if files and isinstance(result, Drafted):
            return attempt(result.study.id, files.save, result.study, result.draft)
        return result

    results = results_in_order(loading.result(), Job.DRAFT, partial(_attempt_draft, order), inputs)
    return report(map(saved, results), arguments.json, lambda result: result.describe())


def _attempt_draft(order: _Order, readroom: Readroom, item: Input) -> Drafted | Failure:
    if isinstance(item, Study):
        return attempt(item.id, _draft, order, readroom, item)
    return item if isinstance(item, Failure) else Failure(item.id, _NOT_AN_IMAGE, "wrong_input")


def _draft(order: _Order, readroom: Readroom, study: Study) -> Drafted:
    images = read_study_images(study)
    study = study if order.indication is None else replace(study, indication=order.indication)
    draft = readroom.draft(study, order.choices, [image.greys for image in images], order.anyway)
    notices = (
        Message("{name}: {notice}", name=film.path.name, notice=Message(notice))
        for film, image in zip(study.films, images, strict=True)
        for notice in image.notices
    )
    return Drafted(study, replace(draft, warnings=tuple(dict.fromkeys((*order.warnings, *draft.warnings, *notices)))))


def _inverted(study: Study) -> Study:
    return replace(study, films=tuple(replace(film, inverted=True) for film in study.films))


def _without_dicom_reports(inputs: list[Input]) -> list[Input]:
    """A CD often carries earlier reports beside its images. They are no failure of drafting."""
    kept = [item for item in inputs if not (isinstance(item, Document) and item.details.get("format") == "DICOM")]
    if len(kept) == len(inputs) or not any(isinstance(item, Study) for item in kept):
        return inputs
    tell(f"Passed over the DICOM reports beside the images ({len(inputs) - len(kept):,} in all).")
    return kept


def _as_one_study(inputs: list[Input]) -> list[Input]:
    studies = [item for item in inputs if isinstance(item, Study)]
    others: list[Input] = [item for item in inputs if not isinstance(item, Study)]
    try:
        return [join_studies(studies), *others] if studies else others
    except InputError as error:
        return [Failure.of(studies[0].id, error), *others]


def _describe(study: Study, draft: Draft) -> str:
    """A CD's file names say nothing of whose study it is."""
    who = ChestReport.of(study, draft).heading if study.identity.tags else ""
    lines = [
        f"== {printable(draft.id)} ==",
        *([printable(who)] if who else []),
        UNREVIEWED,
        *(f"Warning: {printable(warning)}" for warning in draft.warnings),
    ]
    fields = draft.to_confirm
    for section, text in draft.sections.items():
        for start, end in sorted({(f.start, f.end) for f in fields if f.section == section}, reverse=True):
            text = text if text[start] == "[" else f"{text[:start]}[{text[start:end]}]{text[end:]}"
        lines += ["", section.upper(), *(textwrap.fill(line, 100) for line in text.splitlines())]
    if fields:
        lines += ["", "Each [bracketed] sentence needs a radiologist's word."]
    lines += ["", "CHECKLIST"]
    lines += [
        f"{display_name(name):<36}{probability:>5}  {str(item.choice).replace(',', ', ')}"
        for name, item in draft.observations.items()
        for probability in ["" if item.probability is None else f"{item.probability:.0%}"]
    ]
    return "\n".join(lines) + "\n"
