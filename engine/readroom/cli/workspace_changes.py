"""The actions of `readroom workspace` that change items."""

from argparse import Namespace
from collections import deque

from readroom.api import (
    Conflicting,
    InputError,
    Query,
    Readroom,
    Request,
    Row,
    WorkingReport,
    Workspace,
    read_study_images,
    redrafted,
    run_model,
)
from readroom.chest.qualifiers import parse_choice
from readroom.cli.batch import tell
from readroom.cli.workspace_output import say_row, say_rows
from readroom.runtime.pack import packs_by_job
from readroom.workspace.worklist import is_same_person


def import_paths(workspace: Workspace, arguments: Namespace) -> int:
    """Prints one line for each input, once the models have read them all."""
    readroom = _readroom(workspace, arguments)
    request = Request(tuple(arguments.paths), arguments.encoding, arguments.columns, not arguments.no_annotations)
    imported = workspace.importer.finish(workspace.importer.begin(request))
    for notice in imported.notices:
        tell(notice)
    tell(f"New: {imported.new:,}. Already there: {imported.known:,}. Unreadable: {len(imported.failed):,}.")
    if not arguments.no_run:
        deque(workspace.batch.run(readroom), maxlen=0)
    return int(say_rows(arguments, workspace, imported.keys))


def run_due(workspace: Workspace, arguments: Namespace) -> int:
    for begun in workspace.importer.unfinished():
        workspace.importer.finish(begun)
    workspace.batch.again(workspace.items.get(key).key for key in arguments.again)
    status = 0
    for item in workspace.batch.run(_readroom(workspace, arguments)):
        say_row(arguments, item.row)
        status |= bool(item.row.error)
    return status


def edit(workspace: Workspace, arguments: Namespace) -> int:
    key, readroom = arguments.key, _readroom(workspace, arguments)
    pairs = (argument.lower().partition("=") for argument in arguments.set)
    choices = {name.strip(): str(parse_choice(name.strip(), words)) for name, _, words in pairs}
    if arguments.indication is not None:
        workspace.items.set_indication(key, arguments.indication)
    if (item := workspace.items.get(key)).row.due:
        workspace.batch.keep(run_model(readroom, [item]))
    report = workspace.items.get(key).work
    if not isinstance(report, WorkingReport):
        raise InputError(f"Item {key} has no chest report.")
    if choices and not report.confirm(choices):
        choices = report.choices | choices
        report.take_draft(redrafted(readroom, report.draft, choices), choices)
    report.sections |= {name: text for name in report.sections if (text := getattr(arguments, name)) is not None}
    row = workspace.items.save(key, report).row
    say_row(arguments, row)
    return int(bool(row.error))


def decide(workspace: Workspace, arguments: Namespace) -> None:
    accepted = {"accept": True, "dismiss": False, "reopen": None}[arguments.decision]
    say_row(arguments, workspace.items.decide(arguments.key, arguments.flag, accepted, arguments.reason).row)


def review(workspace: Workspace, arguments: Namespace) -> None:
    try:
        say_row(arguments, workspace.items.review(arguments.key, arguments.by, arguments.despite_conflicts).row)
    except Conflicting as error:
        raise InputError(f"{error} Settle them with `workspace edit`, or add --despite-conflicts.") from None


def revert(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.revert(arguments.key, arguments.revision).row)


def join(workspace: Workspace, arguments: Namespace) -> None:
    read_study_images(workspace.items.joined_study(arguments.keys))
    say_row(arguments, workspace.items.join(arguments.keys).row)


def set_job(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.set_job(arguments.key, arguments.job).row)


def choose_guidelines(workspace: Workspace, arguments: Namespace) -> None:
    workspace.rules.choose(arguments.file)
    tell(f"The guidelines are now {workspace.rules.guidelines.title}. `workspace run` audits by them.")


def remove(workspace: Workspace, arguments: Namespace) -> None:
    rows = workspace.worklist.rows(arguments.keys)
    if missing := set(arguments.keys) - {row.key for row in rows}:
        raise InputError(f"The workspace has no item {min(missing)}.")
    _confirm(arguments, rows)
    tell(f"Items erased: {workspace.remove(arguments.keys):,}.")


def delete_patient(workspace: Workspace, arguments: Namespace) -> None:
    rows = workspace.worklist.rows(workspace.worklist.find(Query(patient_id=arguments.patient)))
    rows = [
        row for row in rows if row.patient_id == arguments.patient != "" and arguments.name in (None, row.patient_name)
    ]
    if not rows:
        raise InputError("The workspace has no such patient.")
    if arguments.name is None and not all(is_same_person(one, other) for one in rows for other in rows):
        names = ", ".join(sorted({row.patient_name for row in rows}))
        raise InputError(f"More than one patient has this ID: {names}. Say which with --name.")
    rows = list({one.key: one for row in rows for one in workspace.worklist.same_patient(row)}.values())
    _confirm(arguments, rows)
    deletion = workspace.delete_patient(rows)
    tell(f"Items erased: {deletion.count:,}. Backups, exports and the original files are not changed.")
    for copy in deletion.unreadable_copies:
        tell(f"{copy} cannot be opened, and may still hold this patient. Delete that file.")


def _confirm(arguments: Namespace, rows: list[Row]) -> None:
    for row in rows:
        say_row(arguments, row)
    if not arguments.yes:
        raise InputError("Nothing was erased. Add --yes to erase these items for good.")


def _readroom(workspace: Workspace, arguments: Namespace) -> Readroom:
    return workspace.readroom(arguments.device, packs_by_job(arguments.model))
