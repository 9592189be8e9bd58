"""Annotated documents in and out of files."""

from readroom.formats.catalogue import FORMATS, Format
from readroom.formats.jamie import to_jamie_xml
from readroom.formats.jsonl import json_line
from readroom.formats.reading import ANNOTATED_SUFFIXES, is_annotated, read_annotated
from readroom.formats.source import PLAIN, import_notes
from readroom.formats.writing import (
    AlreadyExists,
    Export,
    FolderWriter,
    Rendered,
    Written,
    jamie_losses,
    render_annotated,
    write_annotated,
)

__all__ = [
    "ANNOTATED_SUFFIXES",
    "FORMATS",
    "PLAIN",
    "AlreadyExists",
    "Export",
    "FolderWriter",
    "Format",
    "Rendered",
    "Written",
    "import_notes",
    "is_annotated",
    "jamie_losses",
    "json_line",
    "read_annotated",
    "render_annotated",
    "to_jamie_xml",
    "write_annotated",
]
