"""The few characters that DICOM, XML and PDF cannot hold as text."""

import re

_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def legible(text: str) -> str:
    """With `\\n` for every line end, and control characters spelled out so that none is obeyed or lost."""
    return _NOT_TEXT.sub(lambda found: spelled(found[0]), _LINE_END.sub("\n", text))


def one_line(text: str) -> str:
    return re.sub(r"[\n\t]+", " ", legible(text)).strip()


def spelled(character: str) -> str:
    return f"<U+{ord(character):04X}>"
