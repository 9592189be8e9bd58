"""Bytes or pasted text to a Document with no annotations yet."""

from collections.abc import Mapping

from chardet import detect

from readroom.document import NOT_TEXT, Document
from readroom.errors import InputError, Message
from readroom.intake.faults import about
from readroom.intake.limits import LONGEST_TEXT, too_long

ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp932",
    "euc-jp",
    "iso2022-jp",
    "cp1252",
]
_BINARY = Message("It holds binary data, not text.")


def decode(content: bytes, encoding: str | None = None, errors: str = "strict") -> tuple[str, str]:
    """Return some bytes as text, with the name of their encoding, which chardet chooses unless it is given."""
    if not (encoding := encoding or _detected(content)):
        raise InputError(_BINARY, code="binary_data")
    try:
        return content.decode(encoding, errors).removeprefix("\ufeff"), "utf-8" if encoding == "ascii" else encoding
    except (UnicodeError, LookupError) as error:
        cause = wrong_encoding(encoding)
        if isinstance(error, UnicodeDecodeError) and encoding.startswith("utf-8"):
            line = Message("line {number}", number=content.count(b"\n", 0, error.start) + 1)
            raise InputError(about(line, cause.message), code=cause.code) from None
        raise cause from None


def _detected(content: bytes) -> str | None:
    """chardet takes UTF-8 with one stray byte for Windows-1252, and ftfy knows the garbled text that this gives."""
    found = detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if found != "cp1252":
        return found
    from ftfy import fix_encoding  # Few files need it.

    text = content.decode("sloppy-windows-1252")
    return found if fix_encoding(text, fix_c1_controls=False) == text else "utf-8"


def wrong_encoding(encoding: str) -> InputError:
    return InputError(
        "It is not valid {encoding} text. It may be cut short or have a stray byte; if not, name its --encoding.",
        code="wrong_encoding",
        encoding=encoding,
    )


def plain_document(id: str, text: str, details: Mapping[str, str] | None = None) -> Document:
    """Make a document of a text, with its line ends as `\\n`. It refuses one that is empty, binary or too long."""
    if len(text) > LONGEST_TEXT:
        raise too_long()
    if not text.strip():
        raise InputError("The text is empty.", code="empty_file")
    if NOT_TEXT.search(text):
        raise InputError(_BINARY, code="binary_data")
    return Document(id, unix_newlines(text), details=dict(details or {}))


def unix_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
