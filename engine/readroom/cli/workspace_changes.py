"""The actions of `readroom workspace` that change items."""

from argparse import Namespace
from collections import deque

from readroom.chest.qualifiers import parse_choice
from readroom.chest.working_report import WorkingReport
from readroom.cli.batch import report as print_results
from readroom.cli.batch import tell
from readroom.cli.workspace_output import say_row, say_rows
from readroom.errors import InputError
from readroom.intake.pixels import read_study_images
from readroom.runtime.pack import packs_by_job
from readroom.workspace.batch import run_model
from readroom.workspace.erasing import Deletion, left_behind
from readroom.workspace.importer import Request
from readroom.workspace.items import Conflicting, Locked
from readroom.workspace.records import Row, Status
from readroom.workspace.worklist import Query, are_named_apart, is_same_person
from readroom.workspace.workspace import Workspace
from readroom.workstation import Readroom


def import_paths(workspace: Workspace, arguments: Namespace) -> int:
    """Prints one line for each input, once the models have read them all."""
    readroom = _readroom(workspace, arguments)
    request = Request(tuple(arguments.paths), arguments.encoding, arguments.columns, not arguments.no_annotations)
    imported = workspace.importer.finish(workspace.importer.begin(request))
    for notice in imported.notices:
        tell(notice)
    status = print_results(imported.missing, arguments.json, str)
    tell(f"New: {imported.new:,}. Already there: {imported.known:,}. Unreadable: {len(imported.failed):,}.")
    if not arguments.no_run:
        deque(workspace.batch.run(readroom), maxlen=0)
    return status | say_rows(arguments, workspace, imported.keys)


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
    choices = {name.strip(): parse_choice(name.strip(), words) for name, _, words in pairs}
    if workspace.items.get(key).is_locked:
        raise Locked(key)
    if arguments.indication is not None:
        workspace.items.set_indication(key, arguments.indication)
    if arguments.by_hand:
        workspace.items.start_by_hand(key)
    elif arguments.anyway:
        workspace.items.read_anyway(key)
    if (item := workspace.items.get(key)).row.due:
        workspace.batch.keep(run_model(readroom, [item]))
    report = (item := workspace.items.get(key)).work
    if item.row.error_code == "not_a_chest" and report is None:
        raise InputError("{cause} Add --anyway, or --by-hand.", code=item.row.error_code, cause=item.row.error)
    if not isinstance(report, WorkingReport):
        raise InputError("Item {key} has no chest report.", code="wrong_input", key=key)
    report.note_decisions(choices)
    if choices and not report.confirm(choices):
        choices = report.choices | choices
        report.take_draft(readroom.redraft(report.draft, choices), choices)
    for name in report.draft.sections:
        if (text := getattr(arguments, name)) is not None:
            report.take_text(name, text)
    row = workspace.items.save(key, report).row
    say_row(arguments, row)
    return int(bool(row.error))


def decide(workspace: Workspace, arguments: Namespace) -> None:
    accepted = {"accept": True, "dismiss": False, "reopen": None}[arguments.decision]
    item = workspace.items.decide(arguments.key, arguments.flag, accepted, arguments.reason, arguments.by)
    say_row(arguments, item.row)


def assess(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.assess(arguments.key, _by_name(arguments.answers), arguments.by).row)


def correct(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.correct(arguments.key, _by_name(arguments.details)).row)


def _by_name(pairs: list[str]) -> dict[str, str]:
    return {name: value for name, _, value in (one.partition("=") for one in pairs)}


def review(workspace: Workspace, arguments: Namespace) -> None:
    if (
        workspace.worklist.successors(workspace.items.get(arguments.key).row).is_disputed
        and not arguments.despite_conflicts
    ):
        raise InputError(
            "The same films have also come under another patient. Check whose they are, and add --despite-conflicts.",
            code="conflicting",
        )
    try:
        say_row(arguments, workspace.items.review(arguments.key, arguments.by, arguments.despite_conflicts).row)
    except Conflicting as error:
        raise InputError(
            "{cause} Settle them with `workspace edit`, or add --despite-conflicts.",
            code=error.code,
            cause=error.message,
        ) from None
    delivery = workspace.outgoing.deliver()
    for sentence in filter(None, (*delivery.notes, delivery.trouble)):
        tell(sentence)


def amend(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.amend(arguments.key, arguments.reason).row)


def discard_addendum(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.discard_addendum(arguments.key).row)


def revert(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.revert(arguments.key, arguments.revision).row)


def join(workspace: Workspace, arguments: Namespace) -> None:
    read_study_images(workspace.items.joined_study(arguments.keys))
    edited = [row.key for row in workspace.worklist.rows(arguments.keys[1:]) if row.status == Status.EDITED]
    if edited and not arguments.yes:
        raise InputError(
            "Item {key} has an edited report, and only the first item's stands. Name it first, or add --yes.",
            code="not_confirmed",
            key=edited[0],
        )
    say_row(arguments, workspace.items.join(arguments.keys).row)


def set_job(workspace: Workspace, arguments: Namespace) -> None:
    say_row(arguments, workspace.items.set_job(arguments.key, arguments.job).row)


def choose_guidelines(workspace: Workspace, arguments: Namespace) -> None:
    workspace.rules.choose(arguments.file)
    tell(f"The guidelines are now {workspace.rules.guidelines.title}. `workspace run` audits unsigned reports by them.")


def repair(workspace: Workspace, _: Namespace) -> None:
    tell(f"Damaged records dropped: {workspace.repair():,}. The search index was built again.")
    workspace.check()


def remove(workspace: Workspace, arguments: Namespace) -> None:
    rows = workspace.worklist.rows(arguments.keys)
    if missing := set(arguments.keys) - {row.key for row in rows}:
        raise InputError("The workspace has no item {key}.", code="not_found", key=min(missing))
    _confirm(workspace, arguments, rows)
    _tell_erased(workspace.erase(arguments.keys))


def delete_patient(workspace: Workspace, arguments: Namespace) -> None:
    rows = workspace.worklist.rows(workspace.worklist.find(Query(patient_id=arguments.patient)))
    rows = [
        row for row in rows if row.patient_id == arguments.patient != "" and arguments.name in (None, row.patient_name)
    ]
    if not rows:
        raise InputError("The workspace has no such patient.", code="not_found")
    if not all(is_same_person(one, other) and not are_named_apart(one, other) for one in rows for other in rows):
        for row in rows:
            say_row(arguments, row, with_birth_date=True)
        raise InputError(
            "More than one patient may have this ID. Say which with --name, or erase their items with `remove KEY`.",
            code="ambiguous",
        )
    theirs = (one for row in rows for one in workspace.worklist.same_patient(row) if not are_named_apart(one, row))
    rows = list({one.key: one for one in theirs}.values())
    for warning in left_behind(workspace.may_be_theirs(rows)):
        tell(warning)
    _confirm(workspace, arguments, rows)
    _tell_erased(workspace.delete_patient(rows))


def _tell_erased(deletion: Deletion) -> None:
    tell(f"Items erased: {deletion.count:,}. Backups, exports and the original files are not changed.")
    for copy in deletion.unreadable_copies:
        tell(f"{copy} cannot be opened, and may still hold them. Delete that file.")


def _confirm(workspace: Workspace, arguments: Namespace, rows: list[Row]) -> None:
    for row in rows:
        say_row(arguments, row, with_birth_date=True)
    for warning in workspace.outgoing.unsent(row.key for row in rows):
        tell(warning)
    if not arguments.yes:
        raise InputError("Nothing was erased. Add --yes to erase these items for good.", code="not_confirmed")


def _readroom(workspace: Workspace, arguments: Namespace) -> Readroom:
    return workspace.readroom(arguments.device, packs_by_job(arguments.model))
