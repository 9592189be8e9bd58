"""Mends the edges of the model's entities where they break a convention that MedTxt's annotators always keep."""

import re
from dataclasses import replace
from itertools import pairwise

from readroom.document import Document, Span, scheme_of
from readroom.extraction.normalise import Normalised

_SIGN = re.compile(
    r" ?(?:(?<![A-Za-z])(?i:[rs]/o|susp\.?)|\([-+±−ー]\)|(?<=[ぁ-ヺ一-鿿])[-+±−](?=[ 、,]|\Z)|:(?:なし|あり|無|有)\Z"
    r"|(?<=[一-鿿])(?:ナシ|アリ|なし|あり)(?=[ 、,]|\Z)|を伴わない(?=.)) ?"
)
_SIGN_OR_COMMA = re.compile(rf"(?:{_SIGN.pattern}|[、,] ?)+")
_LOOSE_START, _LOOSE_END = re.compile(r"[、,。 ]*"), re.compile(r"(?:[、,。 ]|(?<![ぁ-ん])[をはがの])+\Z")
_OPENING, _CLOSING = "([「", ")]」"


def with_mended_edges(document: Document, copy: Normalised) -> Document:
    """Take stray brackets, particles and signs out of each entity. A sign can cut a finding in two: 嘔吐- 下痢."""
    scheme, entities = scheme_of(document), []
    for entity in document.entities:
        whole, modality = copy.place(*entity.span), scheme.modality_of(entity.label)
        # A scheme of the user's own has conventions of its own.
        parts = [whole if document.own_scheme else _trimmed(copy.text, *whole)]
        if modality and modality.name == "certainty" and _SIGN.search(copy.text, *whole):
            edges = [edge for found in _SIGN_OR_COMMA.finditer(copy.text, *whole) for edge in found.span()]
            parts = list(pairwise([whole[0], *edges, whole[1]]))[::2]
        parts = [(start, end) for start, end in parts if start < end]
        if parts in ([], [whole]):
            entities.append(entity)
            continue
        # The first part keeps the entity's id, and so its relations.
        for number, (start, end) in enumerate(copy.original(*part) for part in parts):
            id = f"{entity.id} {number}" if number else entity.id
            entities.append(replace(entity, id=id, start=start, end=end, text=document.text[start:end]))
    return replace(document, entities=tuple(entities))


def _trimmed(text: str, start: int, end: int) -> Span:
    """The longest stretch with no unpaired bracket, less brackets around it and a particle or comma at an edge."""
    opened, unpaired = list[int](), list[int]()
    for place in range(start, end):
        if text[place] in _OPENING:
            opened.append(place)
        elif text[place] in _CLOSING:
            if not opened:
                unpaired.append(place)
            elif (first := opened.pop()) == start and place == end - 1 and re.search(r"\w", text[start:end]):
                unpaired += [first, place]
    stretches = pairwise([start - 1, *sorted(unpaired + opened), end])
    before, end = max(stretches, key=lambda stretch: stretch[1] - stretch[0])
    start = loose.end() if (loose := _LOOSE_START.match(text, before + 1, end)) else before + 1
    return start, loose.start() if (loose := _LOOSE_END.search(text, start, end)) else end
