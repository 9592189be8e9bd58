"""XML as text: escaping it, and parsing it with no DTD."""

import re
from html import escape
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from readroom.errors import InputError

FORBIDDEN_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The part of XML's names that every parser accepts.
_NAME = r"(?![Xx][Mm][Ll]|[-.0-9ー])[-.0-9A-Za-z_ぁ-ゔァ-ヺー一-龥]+"
_PROLOGUE = re.compile(
    r"(?:\s*<\?xml\s[^>]*>\s*)?(?:(?:<!--.*?-->\s*)*+<!DOCTYPE\s[^>\[]*(?:\[.*?\]\s*)?>\s*)?", re.DOTALL
)


def is_name(name: str) -> bool:
    return bool(re.fullmatch(_NAME, name))


def escaped(text: str) -> str:
    # A reader would take U+FEFF at the start of a file for its byte order mark.
    return escape(FORBIDDEN_IN_XML.sub(" ", text), quote=False).replace("\ufeff", "&#65279;")


def attributes(values: dict[str, str]) -> str:
    from xml.sax.saxutils import quoteattr  # It imports urllib, which would slow every start-up.

    return "".join(f" {name}={quoteattr(FORBIDDEN_IN_XML.sub(' ', value))}" for name, value in values.items())


def split_prologue(content: str) -> tuple[str, str]:
    """The declaration and DOCTYPE, and the rest. The parser sees only the rest, so it expands and fetches nothing."""
    end = found.end() if (found := _PROLOGUE.match(content)) else 0
    if "<!ENTITY" in content[:end]:
        raise InputError("Its DOCTYPE defines XML entities, which Readroom does not expand.")
    return content[:end], content[end:]


def parse(prologue: str, body: str) -> Element:
    """An element that wraps the body, which need have no root of its own."""
    line_breaks = "\n" * prologue.count("\n")
    try:
        return fromstring(f"<root{line_breaks}>{body}</root>")
    except ParseError as error:
        cause = f"line {error.position[0]}, {ErrorString(error.code)}"
        raise InputError(f"It is not well-formed XML, or is cut short: {cause}.") from error
