"""Reads annotated files and every other kind of input together, as a folder may hold both."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from readroom.document import Document
from readroom.errors import InputError
from readroom.formats.folder import scheme_file
from readroom.formats.reading import (
    SETTINGS_SUFFIXES,
    TAGGED_SUFFIXES,
    Folders,
    annotated_files,
    is_annotated,
    read_files,
)
from readroom.formats.source import REVIEW_DETAILS, following
from readroom.intake.columns import Columns
from readroom.intake.files import read_inputs
from readroom.intake.folders import Found, find_files
from readroom.intake.inputs import Failure, Input, Notify, no_notice
from readroom.japanese.script import japanese_share
from readroom.job import Progress, no_progress
from readroom.label_scheme import PRISM, LabelScheme, bundled_scheme


def read_mixed(
    paths: Sequence[Path],
    encoding: str | None = None,
    progress: Progress = no_progress,
    columns: Columns | None = None,
    notify: Notify = no_notice,
    annotations: bool = True,
    scheme: LabelScheme | None = None,
) -> list[Input]:
    """Read what `read_inputs` does, and the annotated formats too. Without `annotations`, only their texts are kept.

    The texts follow `scheme`, or else the scheme in their folder.
    """

    def reader_of(file: Found) -> str | None:
        """None for an annotated file. The others are read folder by folder."""
        is_wanted = annotations or file.path.suffix.lower() in (*TAGGED_SUFFIXES, ".json")
        return None if is_wanted and is_annotated(file.path) else file.id.rpartition("/")[0]

    def advance(before: int, count: int, share: float) -> None:
        progress((before + count * share) / len(files))

    files, done, folders = _files(paths, annotations), 0, Folders(scheme)
    roots = {path.absolute() for path in paths}
    inputs: list[Input] = []
    for folder, group in groupby(files, reader_of):
        run = list(group)
        step, done = partial(advance, done, len(run)), done + len(run)
        if folder is None:
            read = read_files(annotated_files(run), encoding, step, folders)
            inputs += (_bare(one) if isinstance(one, Document) and not annotations else one for one in read)
        else:
            ids = {file.id.rpartition("/")[2]: file.id for file in run}
            found = read_inputs([file.path for file in run], encoding, step, columns, notify)
            found = [replace(one, id=ids.get(one.id, one.id)) for one in found] if folder else found
            inputs += (_under_scheme(one, folders, roots) if isinstance(one, Document) else one for one in found)
    return inputs


def _files(paths: Sequence[Path], annotations: bool) -> list[Found]:
    """A path with no annotations in it stays whole, so that a disc is read as one."""
    annotated = {path for path in paths if is_annotated(path) or scheme_file(path)}
    unread = SETTINGS_SUFFIXES if annotations else (*SETTINGS_SUFFIXES, ".ann")
    files = [
        file for path in paths for file in (find_files(path)[0] if path in annotated else [Found("", path, False)])
    ]
    return [file for file in files if not (annotated and file.path.suffix.lower() in unread)] or files


def _under_scheme(document: Document, folders: Folders, roots: set[Path]) -> Input:
    """A row's id need not name its file, so the folders to look in follow from the paths that were opened."""
    path = Path(document.details["file"])
    root = next((one for one in reversed(path.parents) if one in roots), path.parent)
    try:
        scheme = folders.scheme(Found(path.relative_to(root).as_posix(), path, False))
    except InputError as error:
        return Failure.of(document.id, error, path)
    # An echo report that lies beside a study's Japanese labels could not be signed under them.
    is_for_japanese = scheme and not scheme.by_name.keys().isdisjoint(bundled_scheme(PRISM).by_name)
    return document if is_for_japanese and not japanese_share(document.text) else following(document, scheme)


def _bare(document: Document) -> Document:
    """A signature was on the annotations, and goes with them."""
    details = {key: value for key, value in document.details.items() if key not in REVIEW_DETAILS}
    return replace(document, entities=(), relations=(), deleted=(), details=details)
