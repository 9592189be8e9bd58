"""`readroom draft --out`: a file for each report, in each format asked for."""

from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from readroom.chest.draft import Draft
from readroom.cli.batch import printable, refuse_to_replace, tell
from readroom.errors import InputError, Message
from readroom.handoff.formats import REPORT_FORMATS
from readroom.handoff.report import ChestReport
from readroom.saving import FileStems, save_bytes
from readroom.study import Study


@dataclass(frozen=True)
class Saved:
    draft: Draft
    paths: list[Path]
    notices: list[Message]

    def to_json(self) -> dict[str, Any]:
        return self.draft.to_json() | {"paths": list(map(str, self.paths)), "notices": self.notices}

    def describe(self) -> str:
        for sentence in (*self.draft.warnings, *self.notices):
            tell(f"{self.draft.id}: {sentence}")
        return "\n".join(printable(f"Wrote {path}") for path in self.paths)


class ReportFiles:
    def __init__(self, arguments: Namespace) -> None:
        if not arguments.out:
            raise InputError("Name a folder for the reports with --out.", code="invalid_option")
        self._formats = [REPORT_FORMATS[name] for name in dict.fromkeys(arguments.format or ["text"])]
        self._folder: Path = arguments.out
        self._overwrite: bool = arguments.overwrite
        self._shared: bool = arguments.shared
        self._names = FileStems()

    def save(self, study: Study, draft: Draft) -> Saved:
        """If one of a study's files is in the way, none is written, so its formats never hold different drafts."""
        report = ChestReport.of(study, draft)
        name = self._names.take(report.file_stem)
        files = {self._folder / f"{name}{format.suffix}": format.write(report) for format in self._formats}
        if not self._overwrite:
            refuse_to_replace(files)
        for path, content in files.items():
            save_bytes(path, content, self._overwrite, self._shared)
        notices = (notice for format in self._formats for notice in format.notices(report))
        return Saved(draft, list(files), list(dict.fromkeys(notices)))
