"""A file beside brat and JaMIE files, for what they cannot hold: `case`, `split`, and an id that is no file name."""

import json
import os
from dataclasses import replace
from pathlib import Path

from readroom.document import Document, Fields
from readroom.errors import InputError
from readroom.formats.source import corpus_details

LISTING = "documents.conf"
Listing = dict[str, dict[str, str]]
"""By file name, without the suffix."""


def listing_entry(document: Document, name: str) -> dict[str, str]:
    return ({"id": document.id} if document.id != name else {}) | corpus_details(document)


def as_listed(document: Document, entry: dict[str, str]) -> Document:
    """The id keeps the folders in which the file was found."""
    details = dict(entry)
    folders, slash, name = document.id.rpartition("/")
    return replace(document, id=folders + slash + details.pop("id", name), details=document.details | details)


def read_listing(folder: Path) -> Listing:
    if not os.path.lexists(folder / LISTING):
        return {}
    try:
        record = json.loads((folder / LISTING).read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{LISTING} cannot be read as JSON. Mend it or delete it.") from error
    fields = Fields(record, LISTING)
    return {name: fields.strings(name) for name in record}


def write_listing(listing: Listing) -> str:
    text = json.dumps({name: entry for name, entry in listing.items() if entry}, ensure_ascii=False, indent=1)
    # An id can come from a file name that is not Unicode.
    return text.encode(errors="replace").decode() + "\n"
