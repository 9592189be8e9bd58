"""Bytes or pasted text to a Document with no annotations yet."""

import re

from chardet import detect

from readroom.document import Document
from readroom.errors import InputError
from readroom.intake.limits import LONGEST_TEXT, too_long

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc-jp", "cp1252"]


def decode(content: bytes, encoding: str | None = None) -> str:
    encoding = (
        encoding or detect(content, max_bytes=len(content), include_encodings=ENCODINGS, compat_names=False)["encoding"]
    )
    if encoding is None:
        raise InputError("It holds binary data, not text.")
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"It is not valid {encoding} text. Name its encoding with --encoding.") from error


def plain_document(id: str, text: str) -> Document:
    if len(text) > LONGEST_TEXT:
        raise too_long()
    if not text.strip():
        raise InputError("The text is empty.")
    if re.search(r"[\x00\ud800-\udfff]", text):
        raise InputError("It holds binary data, not text.")
    return Document(id, unix_newlines(text))


def unix_newlines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)
