"""Runs one command and turns its outcome into an exit status."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from readroom.cli.grammar import build_parser
from readroom.errors import ReadroomError
from readroom.job import Job

OpenWindow = Callable[[list[Path], dict[Job, Path], str, str | None], int]
"""Takes paths, packs, device and encoding. The desktop package supplies it, so the engine never imports Qt."""


def main(argv: Sequence[str] | None, open_window: OpenWindow) -> int:
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if arguments.command in (None, "open"):
            from readroom.runtime.pack import packs_by_job

            return open_window(arguments.paths, packs_by_job(arguments.model), arguments.device, arguments.encoding)
        status: int = import_module(f"readroom.cli.{arguments.module}").run(arguments)
        return status
    except ReadroomError as error:
        print(f"readroom: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
