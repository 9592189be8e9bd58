"""`readroom annotate`."""

import sys
from argparse import Namespace
from pathlib import Path

from readroom.api import (
    Document,
    Failure,
    InputError,
    Job,
    file_stem,
    jamie_losses,
    read_inputs,
    save_text,
    to_jamie_xml,
)
from readroom.cli.batch import attempt, extract_all, open_readroom, printable, report
from readroom.cli.entities import describe_entities


def run(arguments: Namespace) -> int:
    job, out, as_xml = Job.ANNOTATE, arguments.out, arguments.format
    inputs = read_inputs(arguments.paths, arguments.encoding)
    if as_xml and not out and (len(inputs) > 1 or arguments.json):
        raise InputError("JaMIE XML holds one document a file. Name a folder for the files with --out.")
    results = extract_all(open_readroom(arguments, job), job, inputs)
    if not out:
        return report(results, arguments.json, _xml if as_xml else describe_entities)
    writer = _FolderWriter(out, arguments.overwrite)
    saved = (item if isinstance(item, Failure) else attempt(item.id, writer.save, item) for item in results)
    return report(saved, arguments.json, lambda _: f"Wrote {writer.latest}")


class _FolderWriter:
    def __init__(self, folder: Path, overwrite: bool) -> None:
        self._folder, self._overwrite = folder, overwrite
        self._used: set[str] = set()
        self.latest = folder

    def save(self, document: Document) -> Document:
        """Inputs that share an id get numbered names, so none replaces another."""
        stem = name = file_stem(document.id)
        copies = 1
        while name.casefold() in self._used:
            copies += 1
            name = f"{stem}-{copies}"
        self._used.add(name.casefold())
        self.latest = self._folder / f"{name}.xml"
        save_text(self.latest, _xml(document), self._overwrite)
        return document


def _xml(document: Document) -> str:
    if losses := jamie_losses(document):
        print(printable(f"{document.id}: {losses}"), file=sys.stderr)
    return to_jamie_xml(document)
