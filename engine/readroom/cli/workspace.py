"""`readroom workspace`."""

from argparse import Namespace
from collections.abc import Callable

from readroom.api import InputError, Workspace, restore_workspace, workspace_path
from readroom.cli import workspace_changes as changes
from readroom.cli import workspace_reading as reading
from readroom.cli.workspace_output import say

Action = Callable[[Workspace, Namespace], int | None]
# These leave every item as it is, so they can run while the window is open.
_SHARED: dict[str, Action] = {
    "list": reading.list_items,
    "search": reading.list_items,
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
    "review": changes.review,
    "revert": changes.revert,
    "join": changes.join,
    "job": changes.set_job,
    "guidelines": changes.choose_guidelines,
    "remove": changes.remove,
    "delete-patient": changes.delete_patient,
}


def run(arguments: Namespace) -> int:
    if arguments.action is None:
        print(arguments.usage())
        return 2
    path = workspace_path(arguments.workspace)
    if arguments.action == "restore":
        aside = restore_workspace(arguments.file, path)
        with Workspace(path) as restored:
            restored.log(None, "restored backup")
        kept = f" The workspace that it replaced is now {aside}." if aside else ""
        say(arguments, {"restored": str(path), "replaced": aside and str(aside)}, f"Restored {path}.{kept}")
        return 0
    if arguments.action != "import" and arguments.workspace and not path.exists():
        raise InputError(f"There is no workspace at {path}.")
    with Workspace(path, exclusive=arguments.action in _EXCLUSIVE) as workspace:
        return (_SHARED | _EXCLUSIVE)[arguments.action](workspace, arguments) or 0
