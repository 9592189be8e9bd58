"""Bytes or pasted text to a Document with no annotations yet."""

import re

from charset_normalizer import from_bytes

from readroom.document import Document
from readroom.errors import InputError
from readroom.intake.limits import LONGEST_TEXT, too_long

ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp", "cp1252"]


def decode(content: bytes, encoding: str | None = None) -> str:
    match = from_bytes(content, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError(f"It is not text in {encoding or 'UTF-8, UTF-16, CP932, EUC-JP or Windows-1252'}.")
    return str(match)


def plain_document(id: str, text: str) -> Document:
    if len(text) > LONGEST_TEXT:
        raise too_long()
    if not text.strip():
        raise InputError("The text is empty.")
    if re.search(r"[\x00\ud800-\udfff]", text):
        raise InputError("It holds binary data, not text.")
    return Document(id, re.sub(r"\r\n?", "\n", text))
