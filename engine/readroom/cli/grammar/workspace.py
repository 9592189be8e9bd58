"""The commands that open the window or act on a workspace."""

import re
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import date
from pathlib import Path

from readroom.cli.grammar.shared import Commands, positive
from readroom.job import Job

STATUSES = ("waiting", "failed", "machine_draft", "imported", "edited", "reviewed", "amended")


def add_commands(commands: Commands) -> None:
    add_workspace(commands.add("open", "", "open the window on these files", "paths", "text", "model"))
    group = commands.add("workspace", "workspace", "act on the work that the window keeps")
    group.set_defaults(action=None, usage=group.format_help)
    actions = Commands(group)

    def add(name: str, summary: str, *shared: str, item: bool = False) -> ArgumentParser:
        added = actions.add(name, "workspace", summary, *shared)
        added.set_defaults(action=name)
        if item:
            added.add_argument("key", type=positive, metavar="KEY", help="an item's key, as `list` prints it")
        return add_workspace(added)

    importing = add("import", "add files, and run the models on them", "paths", "text", "model")
    importing.add_argument("--no-run", action="store_true", help="leave the models for later")
    importing.add_argument("--no-annotations", action="store_true", help="ignore annotations that the files have")
    running = add("run", "finish an interrupted import, and run the models on all that waits", "model")
    running.add_argument("--again", nargs="+", type=positive, default=[], metavar="KEY", help="read these again")
    _add_filters(add("list", "list items"))
    searching = add("search", "list the items that have all these words")
    searching.add_argument("search", metavar="WORDS")
    _add_filters(searching, with_search=False)
    sampling = add("sample", "draw echo reports to review, spread over readers and sonographers")
    sampling.add_argument("--size", type=positive, default=2, metavar="N", help="for each (default: 2)")
    sampling.add_argument("--per", choices=["exam_type", "reader", "sonographer"], default="exam_type")
    _add_filters(sampling)
    add("show", "print an item with its result", item=True)
    add("history", "list an item's revisions", item=True)
    add("log", "print the log").add_argument("key", nargs="?", type=positive, metavar="KEY", help="only this item's")
    _add_changes(add)
    exporting = add("export", "write results to a folder")
    exporting.add_argument(
        "keys", nargs="*", type=positive, metavar="KEY", help="(default: all that the filters let by)"
    )
    exporting.add_argument("--format", required=True, help="such as pdf, dicom-sr, hl7, flags-csv, summary-pdf or brat")
    exporting.add_argument("--out", required=True, type=Path, metavar="DIR")
    exporting.add_argument("--identifiers", action="store_true", help="keep real ids and details, not pseudonyms")
    exporting.add_argument("--shared", action="store_true", help="let whoever may read the folder read the files")
    exporting.add_argument("--reviewer", metavar="NAME", help="sign a summary-pdf as reviewed today by this person")
    _add_filters(exporting)
    backing_up = add("backup", "copy the whole workspace to one file")
    restoring = add("restore", "replace the workspace with a backup, and keep the replaced one beside it")
    restoring.add_argument("--yes", action="store_true", help="restore even a backup that lacks later signatures")
    for command in (backing_up, restoring):
        command.add_argument("file", type=Path, metavar="FILE")
    for command in (exporting, backing_up):
        command.add_argument("--overwrite", action="store_true", help="replace a file that is in the way")
    add("check", "read the whole file, looking for damage")
    add("repair", "drop damaged settings and lines of the log, and build the search index again")


def _add_changes(add: Callable[..., ArgumentParser]) -> None:
    editing = add("edit", "change a chest report", "model", item=True)
    for name in ("indication", "findings", "impression"):
        editing.add_argument(f"--{name}", metavar="TEXT")
    editing.add_argument("--set", action="append", default=[], metavar="OBSERVATION=STATE", help="as for `draft`")
    refused = editing.add_mutually_exclusive_group()
    refused.add_argument("--anyway", action="store_true", help="read a study that the model has refused")
    refused.add_argument("--by-hand", action="store_true", help="start from a blank report, without the model")
    deciding = add("decide", "accept, dismiss or reopen an echo report's flag", item=True)
    deciding.add_argument("flag", metavar="FLAG", help="the flag's key")
    deciding.add_argument("decision", choices=["accept", "dismiss", "reopen"])
    deciding.add_argument("--reason", default="", metavar="TEXT", help="needed to dismiss")
    assessing = add("assess", "record an echo report's case review", item=True)
    assessing.add_argument("answers", nargs="+", metavar="QUESTION=ANSWER", help="such as technical_quality=good")
    for one in (deciding, assessing):
        one.add_argument("--by", default="", metavar="NAME", help="the reviewer, who is recorded beside the login")
    correcting = add("correct", "correct an echo report's patient, dates or reader", item=True)
    correcting.add_argument("details", nargs="+", metavar="DETAIL=VALUE", help="such as date=2026-03-24")
    reviewing = add("review", "sign an item, which locks it", item=True)
    reviewing.add_argument("--by", required=True, metavar="NAME")
    reviewing.add_argument("--despite-conflicts", action="store_true", help="even if the signing check has questions")
    amending = add("amend", "open an addendum, so that a signed item can be changed", item=True)
    amending.add_argument("--reason", default="", metavar="TEXT", help="needed for a chest report")
    add("discard-addendum", "go back to the signed version", item=True)
    add("revert", "go back to a revision", item=True).add_argument("revision", type=positive, metavar="REVISION")
    joining = add("join", "make one study of several; the first keeps its report")
    joining.add_argument("keys", nargs="+", type=positive, metavar="KEY")
    joining.add_argument("--yes", action="store_true", help="join even if another's report was edited")
    add("job", "change a text's job", item=True).add_argument("job", type=Job, choices=[Job.AUDIT, Job.ANNOTATE])
    choosing = add("guidelines", "choose the guidelines that echo reports are audited by")
    choosing.add_argument("file", nargs="?", type=Path, metavar="FILE", help="(default: the bundled ones)")
    removing, deleting = add("remove", "erase items"), add("delete-patient", "erase all of a patient's items")
    removing.add_argument("keys", nargs="+", type=positive, metavar="KEY")
    deleting.add_argument("patient", metavar="ID")
    deleting.add_argument("--name", help="which patient, if two have this ID")
    for command in (removing, deleting):
        command.add_argument("--yes", action="store_true", help="without it, the items are only listed")


def add_workspace(command: ArgumentParser) -> ArgumentParser:
    """Where no device is given, the workspace's own setting applies."""
    command.add_argument("--workspace", type=Path, metavar="FILE", help="(default: READROOM_WORKSPACE, or the user's)")
    command.set_defaults(device=None)
    return command


class _Filter(Action):
    """Refuses an empty value, such as an unset shell variable leaves, which would select everyone."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: object, _: str | None = None) -> None:
        if not str(values).strip():
            raise ArgumentError(self, "it is empty: give a value, or leave the option out")
        setattr(namespace, self.dest, values)


def _add_filters(command: ArgumentParser, with_search: bool = True) -> None:
    filters = command.add_argument_group("filters")
    if with_search:
        filters.add_argument("--search", action=_Filter, default="", metavar="WORDS")
    filters.add_argument("--job", type=Job, choices=list(Job))
    filters.add_argument("--status", action="append", default=[], choices=STATUSES, help="reviewed includes amended")
    for name in ("patient-id", "reader", "sonographer", "exam-type", "rule", "finding"):
        filters.add_argument(f"--{name}", action=_Filter, default="")
    filters.add_argument(
        "--where", action=_Filter, default="", metavar="MEANING", help='such as "EF < 35, severe aortic stenosis"'
    )
    filters.add_argument("--quarter", action=_Filter, default="", metavar="2025-Q3")
    for name in ("since", "until"):
        filters.add_argument(f"--{name}", type=date.fromisoformat, metavar="2025-07-01")
    filters.add_argument("--score", type=_scores, metavar="0-69", help="an echo report's quality, both ends included")
    filters.add_argument("--sort", default="key", metavar="COLUMN", help="such as quality, urgency, date or title")
    filters.add_argument("--descending", action="store_true")


def _scores(argument: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", argument)
    if not found or not int(found[1]) <= int(found[2] or found[1]) <= 100:
        raise ArgumentTypeError("write it as 0-69 or 100: scores run from 0 to 100, and the lower comes first")
    return int(found[1]), int(found[2] or found[1])
