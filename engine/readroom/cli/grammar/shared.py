"""The arguments that several commands take."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from readroom.job import Job


class Commands:
    def __init__(self, parser: ArgumentParser) -> None:
        self._commands = parser.add_subparsers(dest="command", metavar="COMMAND")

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
            added.add_argument("--encoding", type=_encoding, help="the text files' encoding (default: detected)")
        if "model" in shared:
            added.add_argument(
                "--model", action="append", default=[], type=Path, metavar="PACK", help="use this model pack"
            )
            added.add_argument("--device", choices=["auto", "cpu", "gpu"], default="auto", help="(default: auto)")
        if name != "open":
            added.add_argument("--json", action="store_true", help="print JSON Lines")
        return added


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ArgumentTypeError(f"there is no encoding {name}") from None


def positive(argument: str) -> int:
    if not argument.isdecimal() or not int(argument):
        raise ArgumentTypeError("it must be a whole number above zero")
    return int(argument)
