"""Runs one command and turns its outcome into an exit status."""

import glob
import io
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from readroom.cli.grammar import build_parser
from readroom.errors import Message, ReadroomError
from readroom.job import Job
from readroom.saving import clear_partial_files


@dataclass(frozen=True)
class Launch:
    """What the window starts with. Where `packs` or `device` says nothing, the workspace's settings apply."""

    paths: list[Path]
    packs: dict[Job, Path]
    device: str | None
    encoding: str | None
    columns: dict[str, str | list[str]] | None
    workspace: Path | None


def _print_failure(cause: Message) -> None:
    print(f"readroom: {cause}", file=sys.stderr)


def main(
    argv: Sequence[str] | None,
    open_window: Callable[[Launch], int],
    tell_failure: Callable[[Message], None] = _print_failure,
) -> int:
    """Run a command and return its exit status. The desktop package supplies `open_window`, which needs Qt."""
    arguments = build_parser().parse_args((sys.argv[1:] if argv is None else argv) or ["open"])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        arguments.paths = expand_wildcards(arguments.paths)
    clear_partial_files()
    try:
        if arguments.command == "open":
            from readroom.runtime.pack import packs_by_job

            given = {name: getattr(arguments, name) for name in ("paths", "device", "encoding", "columns", "workspace")}
            return open_window(Launch(packs=packs_by_job(arguments.model), **given))
        status: int = import_module(f"readroom.cli.{arguments.module}").run(arguments)
        return status
    except ReadroomError as error:
        tell_failure(error.message)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def expand_wildcards(paths: Sequence[Path]) -> list[Path]:
    """Expand `*` and `?`, as the shells of Windows do not. A pattern that matches nothing stays, and fails later."""
    found = ((path, sorted(glob.glob(str(path).replace("[", "[[]")))) for path in paths)
    return [Path(one) for path, matches in found for one in matches or [str(path)]]
