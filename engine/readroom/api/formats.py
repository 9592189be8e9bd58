"""Annotated documents in and out of files."""

from readroom.formats.catalogue import FORMATS, Format
from readroom.formats.jamie import to_jamie_xml
from readroom.formats.jsonl import json_line
from readroom.formats.mixed import read_mixed
from readroom.formats.reading import ANNOTATED_SUFFIXES, is_annotated, read_annotated
from readroom.formats.source import import_notes
from readroom.formats.writing import (
    Export,
    FolderWriter,
    Rendered,
    Written,
    render_annotated,
    write_annotated,
)
from readroom.saving import AlreadyExists

__all__ = [
    "ANNOTATED_SUFFIXES",
    "FORMATS",
    "AlreadyExists",
    "Export",
    "FolderWriter",
    "Format",
    "Rendered",
    "Written",
    "import_notes",
    "is_annotated",
    "json_line",
    "read_annotated",
    "read_mixed",
    "render_annotated",
    "to_jamie_xml",
    "write_annotated",
]
