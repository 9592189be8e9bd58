"""Bytes or pasted text to a Document with no annotations yet."""

import re
from collections.abc import Mapping

from chardet import detect

from readroom.document import NOT_TEXT, Document
from readroom.errors import InputError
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
_BINARY = "It holds binary data, not text."
_UTF8_SEQUENCE = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2-\xe9\xef][\x80-\xbf]{2}")


def detect_encoding(content: bytes) -> str:
    encoding = detect(content, max_bytes=len(content), include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError(_BINARY)
    # Almost any bytes are valid Windows-1252, so UTF-8 with one damaged character would be garbled throughout.
    is_utf8 = encoding == "ascii" or (encoding == "cp1252" and _UTF8_SEQUENCE.search(content))
    return "utf-8" if is_utf8 else encoding


def decode(content: bytes, encoding: str | None = None, errors: str = "strict") -> tuple[str, str]:
    """The text and its encoding."""
    encoding = encoding or detect_encoding(content)
    try:
        return content.decode(encoding, errors).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError):
        raise wrong_encoding(encoding) from None


def wrong_encoding(encoding: str) -> InputError:
    return InputError(f"It is not valid {encoding} text. It may be cut short; if not, name its --encoding.")


def plain_document(id: str, text: str, details: Mapping[str, str] | None = None) -> Document:
    if len(text) > LONGEST_TEXT:
        raise too_long()
    if not text.strip():
        raise InputError("The text is empty.")
    if NOT_TEXT.search(text):
        raise InputError(_BINARY)
    return Document(id, unix_newlines(text), details=dict(details or {}))


def unix_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
