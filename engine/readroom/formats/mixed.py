"""Reads annotated files and every other kind of input together, as a folder may hold both."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from readroom.document import Document
from readroom.formats.reading import SETTINGS_SUFFIXES, annotated_files, is_annotated, read_files
from readroom.intake.columns import Columns
from readroom.intake.files import read_inputs
from readroom.intake.folders import Found, find_files
from readroom.intake.inputs import Input, Notify, no_notice
from readroom.job import Progress, no_progress

_TAGGED_SUFFIXES = (".xml", ".conll")
"""Of the files whose text cannot be had without reading their annotations."""


def read_mixed(
    paths: Sequence[Path],
    encoding: str | None = None,
    progress: Progress = no_progress,
    columns: Columns | None = None,
    notify: Notify = no_notice,
    annotations: bool = True,
) -> list[Input]:
    """Like `read_inputs`, with the annotated formats too. Without `annotations`, only their texts are kept."""

    def reader_of(file: Found) -> str | None:
        """None for an annotated file. The others are read folder by folder."""
        is_wanted = annotations or file.path.suffix.lower() in _TAGGED_SUFFIXES
        return None if is_wanted and is_annotated(file.path) else file.id.rpartition("/")[0]

    def advance(before: int, count: int, share: float) -> None:
        progress((before + count * share) / len(files))

    files, done = _files(paths, annotations), 0
    inputs: list[Input] = []
    for folder, group in groupby(files, reader_of):
        run = list(group)
        step, done = partial(advance, done, len(run)), done + len(run)
        if folder is None:
            read = read_files(annotated_files(run), encoding, step)
            inputs += (_bare(one) if isinstance(one, Document) and not annotations else one for one in read)
        else:
            ids = {file.id.rpartition("/")[2]: file.id for file in run}
            found = read_inputs([file.path for file in run], encoding, step, columns, notify)
            inputs += (replace(one, id=ids.get(one.id, one.id)) for one in found) if folder else found
    return inputs


def _files(paths: Sequence[Path], annotations: bool) -> list[Found]:
    """A path with no annotations in it stays whole, so that a disc is read as one."""
    annotated = {path for path in paths if is_annotated(path)}
    unread = SETTINGS_SUFFIXES if annotations else (*SETTINGS_SUFFIXES, ".ann")
    files = [
        file for path in paths for file in (find_files(path)[0] if path in annotated else [Found("", path, False)])
    ]
    return [file for file in files if not (annotated and file.path.suffix.lower() in unread)] or files


def _bare(document: Document) -> Document:
    return replace(document, entities=(), relations=())
