"""`readroom workspace`."""

import os
from argparse import Namespace
from collections.abc import Callable

from readroom.cli import workspace_changes as changes
from readroom.cli import workspace_reading as reading
from readroom.cli.batch import report, tell
from readroom.cli.workspace_output import say
from readroom.errors import InputError
from readroom.intake.files import read_inputs
from readroom.intake.inputs import Failure
from readroom.saving import reachable
from readroom.workspace.backups import lost_signatures, restore
from readroom.workspace.files import stored_version, workspace_path
from readroom.workspace.items import Locked
from readroom.workspace.workspace import Workspace, no_workspace

Action = Callable[[Workspace, Namespace], int | None]
# These leave every item as it is, so they can run while the window is open.
_SHARED: dict[str, Action] = {
    "list": reading.list_items,
    "search": reading.list_items,
    "sample": reading.sample,
    "show": reading.show,
    "history": reading.history,
    "log": reading.log,
    "export": reading.export_items,
    "backup": reading.back_up,
    "check": reading.check,
}
_EXCLUSIVE: dict[str, Action] = {
    "import": changes.import_paths,
    "run": changes.run_due,
    "edit": changes.edit,
    "decide": changes.decide,
    "correct": changes.correct,
    "assess": changes.assess,
    "review": changes.review,
    "amend": changes.amend,
    "discard-addendum": changes.discard_addendum,
    "revert": changes.revert,
    "join": changes.join,
    "job": changes.set_job,
    "guidelines": changes.choose_guidelines,
    "repair": changes.repair,
    "remove": changes.remove,
    "delete-patient": changes.delete_patient,
}


def run(arguments: Namespace) -> int:
    if arguments.action is None:
        print(arguments.usage())
        return 2
    path = workspace_path(arguments.workspace)
    if arguments.action == "restore":
        for warning in lost_signatures(path, arguments.file):
            tell(warning)
            if not arguments.yes:
                raise InputError("Nothing was restored. Add --yes to restore it all the same.", code="not_confirmed")
        aside = restore(arguments.file, path)
        with Workspace(path) as restored:
            restored.log(None, "restored backup")
            if limits := restored.rules.recover():
                tell(f"The lab's echo limits were restored to {limits}.")
        kept = f" The workspace that it replaced is now {aside}." if aside else ""
        say(arguments, {"restored": str(path), "replaced": aside and str(aside)}, f"Restored {path}.{kept}")
        return 0
    if arguments.action == "import" and not any(os.path.exists(reachable(one)) for one in arguments.paths):
        # A slip must not make a workspace.
        failures = (one for one in read_inputs(arguments.paths) if isinstance(one, Failure))
        return report(failures, arguments.json, str)
    adds_work = arguments.action == "import" or (arguments.action == "guidelines" and arguments.file)
    if not (adds_work or stored_version(path)):
        raise no_workspace(path)
    with Workspace(path, exclusive=arguments.action in _EXCLUSIVE) as workspace:
        try:
            return (_SHARED | _EXCLUSIVE)[arguments.action](workspace, arguments) or 0
        except Locked as error:
            raise InputError(
                "Item {key} is signed and locked. To change it, run `workspace amend {key} --reason TEXT` first.",
                code=error.code,
                key=error.arguments["key"],
            ) from None
