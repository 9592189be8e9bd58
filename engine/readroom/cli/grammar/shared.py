"""The arguments that several commands take."""

import codecs
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from readroom.intake.columns import DATE_ORDER, ROLES
from readroom.intake.dates import DAY_FIRST, MONTH_FIRST
from readroom.job import Job


class Commands:
    def __init__(self, parser: ArgumentParser) -> None:
        self._commands = parser.add_subparsers(dest="command", metavar="COMMAND")
        parser.set_defaults(columns=None)

    def add(self, name: str, module: str, summary: str, *shared: str) -> ArgumentParser:
        """`module` names the one in `readroom.cli` whose `run` carries the command out."""
        added = self._commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added.set_defaults(module=module)
        if "paths" in shared:
            added.add_argument(
                "paths", nargs="*" if name == "open" else "+", type=Path, metavar="PATH", help="a file or folder"
            )
        if "data" in shared:
            added.add_argument("job", type=Job, choices=list(Job))
            added.add_argument("data", type=Path, metavar="DATA", help="the data folder")
        if "text" in shared:
            added.add_argument("--encoding", type=known_encoding, help="the text files' encoding (default: detected)")
            added.add_argument(
                "--column",
                action=_AddColumn,
                dest="columns",
                type=_column,
                metavar="ROLE=HEADER",
                help=f"a table's column for one of {', '.join(ROLES)}; repeat text to join several (default: guessed)",
            )
            added.add_argument(
                "--dates",
                action=_AddColumn,
                dest="columns",
                type=_date_order,
                metavar="day-first|month-first",
                help="how to read a table's 03/04/2026 (default: as its other dates show)",
            )
        if "model" in shared:
            added.add_argument(
                "--model", action="append", default=[], type=Path, metavar="PACK", help="use this model pack"
            )
            added.add_argument("--device", choices=["auto", "cpu", "gpu"], default="auto", help="(default: auto)")
        if name != "open":
            added.add_argument("--json", action="store_true", help="print JSON Lines")
        return added


class _AddColumn(Action):
    def __call__(self, parser: ArgumentParser, arguments: Namespace, value: Any, option: str | None = None) -> None:
        role, header = value
        columns = arguments.columns = arguments.columns or {}
        columns[role] = [*columns.get(role, ()), header] if role == "text" else header


def _column(argument: str) -> tuple[str, str]:
    role, equals, header = argument.partition("=")
    role = role.strip().lower().replace("-", "_")
    if not equals or role not in ROLES:
        raise ArgumentTypeError(f"write it as ROLE=HEADER, where ROLE is one of {', '.join(ROLES)}")
    return role, header.strip()


def _date_order(argument: str) -> tuple[str, str]:
    if argument not in (DAY_FIRST, MONTH_FIRST):
        raise ArgumentTypeError("it must be day-first or month-first")
    return DATE_ORDER, argument


def known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ArgumentTypeError(f"there is no encoding {name}") from None


def positive(argument: str) -> int:
    if not argument.isdecimal() or not int(argument):
        raise ArgumentTypeError("it must be a whole number above zero")
    return int(argument)
