"""The folder from which another system takes signed reports."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from readroom.errors import InputError, Message, ReadroomError, explain
from readroom.handoff.formats import REPORT_FORMATS
from readroom.saving import AlreadyExists, save_bytes
from readroom.workspace.database import Database
from readroom.workspace.exports import Destination, report_of
from readroom.workspace.records import Item

if TYPE_CHECKING:
    from readroom.workspace.workspace import Workspace

_OWED = "outgoing_keys"


@dataclass
class Delivery:
    """What an attempt to write the owed reports came to."""

    trouble: str = ""
    """Why some are still owed."""
    notes: list[str] = field(default_factory=list)
    """What the formats had to leave out."""


def owe(database: Database, key: int) -> None:
    """Note, in the transaction that signs it, that a report must go out."""
    if database.setting("outgoing_folder"):
        database.set_setting(_OWED, [*database.setting(_OWED, ()), key])


def check_reachable(folder: Path) -> None:
    """Raise `InputError` for a missing folder. A share that is not mounted must not be made on the local disk."""
    if not folder.is_dir():
        raise InputError("The folder {folder} cannot be reached.", code="not_found", folder=folder)


class Outgoing:
    """Writes signed reports to the `outgoing_folder` setting. Each stays owed until all its formats are written."""

    def __init__(self, workspace: "Workspace", database: Database) -> None:
        self._workspace, self._database = workspace, database
        self._written: set[tuple[int | None, Destination]] = set()
        """What a retry must not write again, since the receiver may have taken it already."""

    def deliver(self) -> Delivery:
        """Write what is owed. A report that fails holds up no other."""
        workspace, setting = self._workspace, self._database.setting
        if not ((folder := setting("outgoing_folder")) and (owed := setting(_OWED))):
            return Delivery()
        is_shared, failures, notes = setting("outgoing_shared", False), dict[int, Exception](), list[str]()
        places = [Destination(one, Path(folder), shared=is_shared) for one in setting("outgoing_formats")]
        for row, place in product(workspace.worklist.rows(dict.fromkeys(owed)), places):
            try:
                check_reachable(place.folder)
                if (row.signed_revision, place) not in self._written:
                    said = self._write(workspace.items.get(row.key), place)
                    notes += (Message("{name}: {cause}", name=row.title, cause=note) for note in said)
                    self._written.add((row.signed_revision, place))
            except ReadroomError as error:
                failures[row.key] = error
        if [*failures] != owed:
            with self._database.writing():
                self._database.set_setting(_OWED, [*failures, *setting(_OWED)[len(owed) :]])
        if not failures:
            self._written.clear()
            return Delivery("", notes)
        trouble = Message(
            "Signed reports are waiting to go to the outgoing folder ({count}). {cause} Readroom keeps trying.",
            count=len(failures),
            cause=explain(next(iter(failures.values()))),
        )
        return Delivery(trouble, notes)

    def unsent(self, keys: Iterable[int]) -> list[Message]:
        """Warn of each of these items whose signed report is still owed, before it is erased."""
        setting = self._database.setting
        owed = {*setting(_OWED, ())}.intersection(keys) if setting("outgoing_folder") else ()
        return [
            Message("{name}: The signed report has NOT gone to the outgoing folder yet.", name=row.title)
            for row in self._workspace.worklist.rows(sorted(owed))
        ]

    def _write(self, item: Item, place: Destination) -> list[str]:
        """After an erasure or a restore, the folder can hold another signed report under this one's name."""
        with suppress(AlreadyExists):
            return [*self._workspace.export([item], place).losses]
        report, format = report_of(item), REPORT_FORMATS[place.format]
        earlier, content = place.folder / f"{report.file_stem}{format.suffix}", format.write(report)
        with suppress(OSError):  # The receiver has just taken it.
            if earlier.read_bytes() == content:
                return []
        beside = place.folder / f"{report.file_stem}-{report.uid.hex[:8]}{format.suffix}"
        save_bytes(beside, content, overwrite=True, shared=place.shared)
        self._workspace.note_export({item.key: []}, place.format)
        warning = Message(
            "The outgoing folder already held another report of this study, {earlier}. It is kept, and this one is "
            "{name}. Tell the receiver which stands.",
            earlier=earlier.name,
            name=beside.name,
        )
        return [warning, *format.notices(report)]
