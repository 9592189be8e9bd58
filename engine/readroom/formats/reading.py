"""Recognises annotated files by suffix and content, and reads them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from readroom.document import Document
from readroom.errors import InputError, explain
from readroom.formats.brat_reading import read_brat
from readroom.formats.catalogue import FORMATS
from readroom.formats.listing import Listing, as_listed, read_listing
from readroom.formats.source import PLAIN, Source, with_details
from readroom.intake.faults import explaining
from readroom.intake.folders import Found, files_under, find_files
from readroom.intake.inputs import Failure
from readroom.intake.limits import LARGEST_TABLE_MB, check_size
from readroom.intake.text import decode, plain_document
from readroom.job import Progress, no_progress

_FORMAT_BY_SUFFIX = {".xml": "jamie", ".ann": "brat", ".conll": "conll", ".jsonl": "json", ".json": "json"}
ANNOTATED_SUFFIXES = tuple(_FORMAT_BY_SUFFIX)
_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
SETTINGS_SUFFIXES = (".conf", ".dtd")
_HEAD_BYTES = 200_000
_MEDTXT = re.compile(r"<articles[\s/>]|<article\s+(?:id|title)\s*=")
_JAMIE = re.compile(r"""<[\w.-]+\s+tid=["']|<(?:d|timex3|[tm]-\w+|r|cc)\s+(?:certainty|type|state)=["']""", re.I)
_CONLL = re.compile(r"\s*(?:(?:#doc|## line).*\n\s*)*0\t.+\t(?:O|[BI]-.+)\t.+\t\[")
_SPANS = re.compile(r'"entities"\s*:\s*[\[{]|"(?:labels?|annotations)"\s*:\s*\[\s*(?:\[\s*\d|\{[^{}]*"start_offset")')
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](shift[-_]?jis|windows-31j|cp932|euc-jp)""", re.I)


def read_annotated(
    paths: Iterable[Path | str], encoding: str | None = None, progress: Progress = no_progress
) -> list[Document | Failure]:
    """Every document under `paths`, in order.

    `details` has the `file` and its `format`, which is `text` where nobody has annotated the document, and any
    `case`, `split` and `title`.
    """
    given = [Path(path) for path in paths]
    files = annotated_files(file for path in given for file in find_files(path)[0])
    return read_files(files or [Found(path.name, path, False) for path in given], encoding, progress)


def read_files(files: list[Found], encoding: str | None, progress: Progress) -> list[Document | Failure]:
    results: list[Document | Failure] = []
    listing_of = cache(read_listing)
    for done, file in enumerate(files):
        progress(done / len(files))
        try:
            found = list(_read(file, encoding, listing_of))
            results += found or [Failure(file.id, f"{file.path.name}: It holds no documents.")]
        except RecursionError:
            results.append(Failure(file.id, f"{file.path.name}: It is nested too deeply."))
        except Exception as error:
            results.append(Failure(file.id, f"{file.path.name}: {explain(error)}"))
    return results


def is_annotated(path: Path | str) -> bool:
    """Whether a file, or any file in a folder, has annotations to read. It looks only at how files begin."""
    path = Path(path)
    if not os.path.isdir(path):
        return _has_annotations(path)
    return any(_has_annotations(file) for file in files_under(path) if file.suffix.lower() in ANNOTATED_SUFFIXES)


def _has_annotations(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in (".ann", ".conll") or _annotations_of(path):
        return True
    try:
        head = _head(_bytes(path, _HEAD_BYTES))
    except InputError:
        return False
    if _FORMAT_BY_SUFFIX.get(suffix) == "json":
        return bool(_SPANS.search(head))
    # JaMIE XML starts with its text, where any other XML starts with a tag.
    return bool(_format_by_content(head)) or (suffix == ".xml" and bool(re.match(r"\s*[^<\s]|<[adfc]>", head)))


def annotated_files(found: Iterable[Found]) -> list[Found]:
    """A brat pair counts once, as its .ann, whichever of the two was named."""
    files = []
    pairs = set()
    for file in found:
        suffix = file.path.suffix
        if suffix.lower() in (".xml", ".ann", ".conll"):
            file = replace(file, id=file.id.removesuffix(suffix))
        file = replace(file, path=_annotations_of(file.path) or file.path)
        if suffix.lower() not in SETTINGS_SUFFIXES and file.path not in pairs:
            files.append(file)
        if file.path.suffix.lower() == ".ann":
            pairs.add(file.path)
    return files


def _annotations_of(path: Path) -> Path | None:
    return _beside(path, ".ann") if path.suffix.lower() == ".txt" else None


def _beside(path: Path, suffix: str) -> Path | None:
    return next(filter(os.path.isfile, (path.with_suffix(suffix), path.with_suffix(suffix.upper()))), None)


def _read(file: Found, encoding: str | None, listing_of: Callable[[Path], Listing]) -> Iterator[Document | Failure]:
    path, suffix = file.path, file.path.suffix.lower()
    if os.path.isdir(path):
        raise InputError("The folder has no annotated files, or cannot be listed.")
    content = _bytes(path)
    name = _FORMAT_BY_SUFFIX.get(suffix)
    if name is None:
        name = _format_by_content(_head(content[:_HEAD_BYTES]))
    elif name == "jamie" and _MEDTXT.search(_head(content[:_HEAD_BYTES])):
        name = "medtxt"
    results: Iterable[Document | Failure]
    if name == "brat":
        if not (text_path := _beside(path, ".txt")):
            raise InputError(f"Its text, {path.stem}.txt, is not beside it.")
        text, encoding = _decode(_bytes(text_path), encoding)
        # An .ann has too little Japanese in it to detect its encoding by.
        annotations, _ = _decode(content, None if _is_utf8(content) or encoding.startswith("utf") else encoding)
        results = read_brat(Source(file.id, path.name, annotations, text))
    elif not content:
        raise InputError("The file is empty.")
    elif name and (read := FORMATS[name].read):
        text, encoding = _decode(content, encoding)
        results = read(Source(file.id, path.name, text))
    elif suffix in _TEXT_SUFFIXES:
        text, encoding = _decode(content, encoding)
        results = [plain_document(file.id, text)]
    else:
        raise InputError("It is not JaMIE XML or CoNLL, MedTxt XML, brat, doccano, annotated JSON or plain text.")
    details = {"file": str(path), "format": name or PLAIN, "encoding": encoding}
    entry = listing_of(path.parent).get(path.stem, {}) if name and not FORMATS[name].holds_corpus else {}
    for item in results:
        yield item if isinstance(item, Failure) else as_listed(with_details(item, details | item.details), entry)


def _format_by_content(head: str) -> str | None:
    patterns = ("conll", _CONLL.match), ("medtxt", _MEDTXT.search), ("jamie", _JAMIE.search)
    return next((name for name, find in patterns if find(head)), None)


def _bytes(path: Path, limit: int = -1) -> bytes:
    with explaining("The name is not valid."), path.open("rb") as file:
        check_size(path.stat().st_size, LARGEST_TABLE_MB)
        return file.read(limit)


def _head(content: bytes) -> str:
    """Good enough to find ASCII markup in, whatever the encoding."""
    wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content.decode("utf-16" if wide else "utf-8-sig", "replace")


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    # Valid UTF-8 needs no detection, which would call an empty text or one with control characters binary.
    if not encoding and _is_utf8(content):
        encoding = "utf-8"
    if not encoding and (declared := _DECLARED_ENCODING.match(content)):
        encoding = "euc-jp" if declared[1].lower() == b"euc-jp" else "cp932"
    return decode(content, encoding)


def _is_utf8(content: bytes) -> bool:
    try:
        return "\0" not in content.decode()
    except UnicodeError:
        return False
