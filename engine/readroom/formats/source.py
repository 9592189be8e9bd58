"""What a reader is given, and what it keeps in `Document.details`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from readroom.document import Document
from readroom.errors import InputError
from readroom.formats.offsets import with_unix_newlines
from readroom.formats.spelling import respelled
from readroom.intake.inputs import Failure
from readroom.intake.limits import LONGEST_TEXT, too_long

CORPUS_DETAILS = ("case", "split", "title")
"""The only details that an export holds. The others can identify a patient."""
PLAIN = "text"
"""The `format` detail of a document that came with no annotations, as against one in which none were found."""
_NOTES = "import_notes"


@dataclass(frozen=True)
class Source:
    id: str
    name: str
    """The file's name, for messages."""
    content: str
    text: str = ""
    """The text that a stand-off file annotates."""

    def attempt(self, id: str, place: str, read: Callable[..., Document], *arguments: object) -> Document | Failure:
        """One document in our spelling and with our line ends, or its failure, so that the rest of a file goes on."""
        try:
            document = read(*arguments)
            if len(document.text) > LONGEST_TEXT:
                raise too_long()
            return respelled(with_unix_newlines(document))
        except InputError as error:
            return Failure(id, f"{self.name}{place and ', '}{place}: {error}")


def corpus_details(document: Document) -> dict[str, str]:
    return {key: document.details[key] for key in CORPUS_DETAILS if document.details.get(key)}


def with_details(document: Document, details: dict[str, str]) -> Document:
    return replace(document, details=document.details | details)


def note_details(notes: Counter[str]) -> dict[str, str]:
    """`notes` counts sentences, given without their full stops, on what a document cannot hold of its file."""
    lines = [f"{note} ({count:,} in all)." for note, count in notes.items() if count]
    return {_NOTES: "\n".join(lines)} if lines else {}


def import_notes(document: Document) -> list[str]:
    """What reading this document from its file changed, left out or had to guess."""
    return document.details.get(_NOTES, "").splitlines()
