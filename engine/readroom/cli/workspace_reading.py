"""The actions of `readroom workspace` that change no item."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from readroom.cli.batch import naming_the_option, printable, tell
from readroom.cli.entities import describe_entities
from readroom.cli.workspace_output import local, say, say_row, say_rows
from readroom.document import Document
from readroom.errors import InputError
from readroom.formats.jsonl import json_line
from readroom.handoff.text import report_body
from readroom.workspace.errors import DamagedItem
from readroom.workspace.exports import EXPORT_FORMATS, Destination, report_of
from readroom.workspace.quarter import SUMMARY, export_quarter, sample_of
from readroom.workspace.records import Item, Status
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace


def list_items(workspace: Workspace, arguments: Namespace) -> None:
    say_rows(arguments, workspace, _filtered(workspace, arguments))


def sample(workspace: Workspace, arguments: Namespace) -> None:
    say_rows(arguments, workspace, sample_of(workspace, _query(arguments), arguments.size, arguments.per))


def show(workspace: Workspace, arguments: Namespace) -> None:
    item = workspace.items.get(arguments.key)
    if item.row.error_code == DamagedItem.CODE:
        raise DamagedItem(item.key)
    if arguments.json:
        print(json_line(item.to_json()))
        return
    say_row(arguments, item.row)
    if isinstance(item.work, Document):
        print(*describe_entities(item.work).splitlines()[2:], sep="\n")  # Its heading says "not reviewed".
    elif item.work:
        report = report_of(item if item.is_locked else replace(item, signed=None))
        print("\n".join(map(printable, report_body(report).split("\n"))))
    elif isinstance(item.source, Document):
        print("\n".join(map(printable, item.source.text.split("\n"))))
    if item.addendum:
        print(printable(f"Addendum, not signed yet: {item.addendum}"))
    for change in item.changes:
        print(printable(f"Changed since signing, {change.subject}: {change.before!r} -> {change.after!r}"))
    for flag in item.audit.flags if item.audit else ():
        decision = item.decisions.get(flag.key)
        state = "open" if decision is None else "accepted" if decision.accepted else "dismissed"
        print(printable(f"{state:<9}  {flag.key}  {flag.message}"))


def history(workspace: Workspace, arguments: Namespace) -> None:
    for one in workspace.history.revisions(workspace.items.get(arguments.key).key):
        time = local(one.time) if one.partial_time is None else f"{one.partial_time or 'unknown':<16}"
        line = f"{one.key:>6}  {time}  {one.kind:<13}  {one.account}  {one.pack}  {one.reviewer}  {one.reason}"
        say(arguments, vars(one), line.rstrip())


def log(workspace: Workspace, arguments: Namespace) -> None:
    for step in workspace.history.steps(arguments.key):
        line = f"{local(step.time)}  {step.account}  {step.item or '':>6}  {step.action}  {step.detail}"
        say(arguments, vars(step), line.rstrip())


def export_items(workspace: Workspace, arguments: Namespace) -> int:
    """Write the files, and return 1 if a damaged item had to be left out."""
    if arguments.format == SUMMARY:
        _export_summary(workspace, arguments)
        return 0
    if arguments.reviewer is not None:
        raise InputError(
            "--reviewer signs only a summary-pdf. To sign an item, use `workspace review`.", code="invalid_option"
        )
    formats = dict.fromkeys([*(name for of_job in EXPORT_FORMATS.values() for name in of_job), SUMMARY])
    if arguments.format not in formats:
        raise InputError(
            "There is no format {name}. The formats are {names}.",
            code="unsupported_format",
            name=arguments.format,
            names=", ".join(formats),
        )
    keys = _filtered(workspace, arguments)
    if arguments.keys:
        passing = set(keys)
        keys = [key for key in dict.fromkeys(arguments.keys) if workspace.items.get(key).key in passing]
    to = Destination(arguments.format, arguments.out, arguments.overwrite, arguments.identifiers, arguments.shared)
    errors = set()

    def items() -> Iterator[Item]:
        for item in map(workspace.items.get, keys):
            errors.add(item.row.error_code)
            yield item

    with naming_the_option():
        paths, notes = workspace.export(items(), to)
    for path in paths:
        say(arguments, {"path": str(path)}, f"Wrote {path}")
    for note in notes:
        tell(note)
    return int(DamagedItem.CODE in errors)


def back_up(workspace: Workspace, arguments: Namespace) -> None:
    workspace.back_up(arguments.file, arguments.overwrite)
    say(arguments, {"path": str(arguments.file)}, f"Wrote {arguments.file}")


def check(workspace: Workspace, arguments: Namespace) -> None:
    workspace.check()
    count = workspace.worklist.count()
    say(arguments, {"path": str(workspace.path), "items": count}, f"{workspace.path} is sound. Items: {count:,}.")


def _export_summary(workspace: Workspace, arguments: Namespace) -> None:
    if arguments.keys:
        raise InputError(
            "A summary-pdf names the filters that chose its reports, so give filters and no keys.",
            code="invalid_option",
        )
    to = Destination(SUMMARY, arguments.out, arguments.overwrite, arguments.identifiers, arguments.shared)
    (path,) = export_quarter(workspace, _query(arguments), to, arguments.reviewer)
    say(arguments, {"path": str(path)}, f"Wrote {path}")


def _filtered(workspace: Workspace, arguments: Namespace) -> list[int]:
    return [int(key) for key in workspace.worklist.find(_query(arguments))]


def _query(arguments: Namespace) -> Query:
    names = (
        "search",
        "job",
        "patient_id",
        "reader",
        "sonographer",
        "exam_type",
        "rule",
        "finding",
        "where",
        "quarter",
        "descending",
    )
    statuses = [*map(Status, arguments.status), *([Status.AMENDED] if "reviewed" in arguments.status else [])]
    return Query(
        **{name: getattr(arguments, name) for name in names},
        statuses=tuple(statuses),
        since=str(arguments.since or ""),
        until=str(arguments.until or ""),
        order=arguments.sort,
        scores=arguments.score,
    )
