"""Records: the engine's values as compressed JSON, keyed by name and marked with the version of their shape.

A new field with a default needs nothing more. Renaming or retyping one needs a step in `upgrades`.
"""

import base64
import io
import json
import zlib
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
import numpy as np

from readroom.document import Document
from readroom.errors import Message
from readroom.turns import give_way
from readroom.workspace.upgrades import VERSION, upgraded_record

Value = TypeVar("Value")


class _Text(msgspec.Struct):
    """A text's record, which is written and read in one step. Nothing else runs in Python during a JSON call, and the
    general way takes long enough over a long text to stall the window."""

    version: int
    value: Document
    messages: dict[str, Any]


def encode(value: object) -> bytes:
    """Pack a value as a record. A `Message` is stored as its sentence, with its template listed beside the value."""
    give_way()
    messages: dict[str, object] = {}

    def flatten(part: Any) -> object:
        if isinstance(part, Message):
            messages[str(part)] = part.to_stored()
        if isinstance(part, Path | str):
            return str(part)
        if isinstance(part, np.generic):
            return part.item()
        file = io.BytesIO()
        np.save(file, np.ascontiguousarray(part), allow_pickle=False)
        return file.getvalue()

    if type(value) is Document:
        with suppress(UnicodeError, TypeError):
            return zlib.compress(msgspec.json.encode(_Text(VERSION, value, {})), 1)
    record = {"version": VERSION, "value": msgspec.to_builtins(value, enc_hook=flatten), "messages": messages}
    # A file's name need not be Unicode, and msgspec's own JSON writer would refuse it.
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    return zlib.compress(text.encode(errors="surrogatepass"), 1)


def decode(content: bytes, kind: type[Value]) -> Value:
    """Unpack a record of any version as today's type."""
    give_way()
    if kind is Document:
        with suppress(msgspec.DecodeError, UnicodeError):
            text = msgspec.json.decode(zlib.decompress(content), type=_Text)
            if text.version == VERSION and not text.messages:
                return cast(Value, text.value)
    record = _unpacked(content)

    def rebuild(wanted: type, stored: str) -> object:
        if wanted is Message:
            return Message(stored)
        return Path(stored) if wanted is Path else np.load(io.BytesIO(base64.b64decode(stored)), allow_pickle=False)

    value = msgspec.convert(record["value"], kind, dec_hook=rebuild)
    return _with_templates(value, record["messages"]) if record["messages"] else value


def same(one: bytes, other: bytes) -> bool:
    """Compare two records by value, since equal values can be encoded differently, as 1 and 1.0 are."""
    return bool(_unpacked(one)["value"] == _unpacked(other)["value"])


def _with_templates(value: Value, messages: dict[str, Any]) -> Value:
    """Make each listed sentence a `Message` again, whatever the type of the field that holds it."""
    restored: Any = value
    if isinstance(value, str) and value in messages:
        restored = Message.from_stored(messages[value])
    elif isinstance(value, tuple | list):
        restored = type(value)(_with_templates(part, messages) for part in value)
    elif is_dataclass(value):
        for field in fields(value):
            object.__setattr__(value, field.name, _with_templates(getattr(value, field.name), messages))
    return cast(Value, restored)


def _unpacked(content: bytes) -> dict[str, Any]:
    text = zlib.decompress(content)
    try:
        return upgraded_record(msgspec.json.decode(text))
    except (msgspec.DecodeError, UnicodeError):  # It holds NaN, or a file's name that is not Unicode.
        return upgraded_record(json.loads(text))
