"""Corrects the model's modality where the wording settles it, as in 浮腫(-) or 否定できません."""

import re
from dataclasses import dataclass, replace
from functools import cache

from msgspec import Struct

from readroom.document import Document, Entity, Span, scheme_of
from readroom.extraction.normalise import Normalised
from readroom.scheme import read_scheme
from readroom_resources import SCHEMES

OVERRULED = 0.65
"""The highest confidence of an entity on which a cue and the model disagree, so that a person looks at it."""
_REACH = 200
"""How many characters before an entity a cue can see."""
_AND = re.compile(r"(?:や|と|および|及び|・|ならびに|または|あるいは|/)[、,]?(?:明らかな|有意な)?")
_COMMA = re.compile(r"[、,] ?")
_SHARED_VERB = re.compile(r"(?:など|等)|は(?:いずれも|ともに)|[はをも](?:認め|[み見]られ|指摘)|の(?:リスク|予防)")


class _CueEntry(Struct, forbid_unknown_fields=True):
    value: str
    after: str = ""
    before: str = ""
    only_from: tuple[str, ...] = ()


class _CueFile(Struct, forbid_unknown_fields=True):
    parts: dict[str, str]
    cues: list[_CueEntry]


@dataclass(frozen=True)
class Cue:
    """A wording around an entity, and the modality that it gives."""

    value: str
    after: re.Pattern[str]
    before: re.Pattern[str] | None
    only_from: tuple[str, ...]
    """If any are listed, it overrules only these values."""

    def fits(self, text: str, span: Span) -> bool:
        """Return whether the wording stands around a span."""
        start, end = span
        is_followed = self.after.match(text, end)
        return bool(is_followed and (not self.before or self.before.search(text, max(0, start - _REACH), start)))


@cache
def load_cues() -> list[Cue]:
    """Return the bundled cues, in the order in which they are tried."""
    file = read_scheme(SCHEMES / "japanese_modality.toml", _CueFile)

    def compiled(pattern: str, ending: str = "") -> re.Pattern[str]:
        # (?-x:) keeps a part's spaces meaningful inside a verbose pattern.
        whole = re.sub(r"\{([a-z]+)\}", lambda found: f"(?-x:{file.parts[found[1]]})", pattern)
        return re.compile(f"(?:{whole}){ending}", re.VERBOSE if "\n" in pattern else re.NOFLAG)

    return [
        Cue(one.value, compiled(one.after), compiled(one.before, r"\Z") if one.before else None, one.only_from)
        for one in file.cues
    ]


def with_cued_modality(document: Document, copy: Normalised) -> Document:
    """Return the model's document with each modality as its wording gives it. `copy` is the text that was read."""
    scheme, entities = scheme_of(document), list(document.entities)
    spans = [copy.place(*entity.span) for entity in entities]
    for number, (entity, span) in enumerate(zip(entities, _shared_spans(entities, spans, copy.text), strict=True)):
        if not (modality := scheme.modality_of(entity.label)) or entity.label in modality.optional_for:
            continue
        given = entity.attributes.get(modality.name, "")
        cue = next((one for one in load_cues() if one.value in modality.values and one.fits(copy.text, span)), None)
        if cue and cue.value != given and given in (cue.only_from or (given,)):
            attributes = entity.attributes | {modality.name: cue.value}
            entities[number] = replace(entity, attributes=attributes, confidence=min(entity.confidence or 0, OVERRULED))
    return replace(document, entities=tuple(entities))


def _shared_spans(entities: list[Entity], spans: list[Span], text: str) -> list[Span]:
    """Each span, run on to the end of the list that it is in: 発熱や咳嗽はない denies both."""
    shared = list(spans)
    for number in reversed(range(len(spans) - 1)):
        gap, end = text[spans[number][1] : spans[number + 1][0]], shared[number + 1][1]
        # After a comma, a bare なし may belong to the last item alone.
        is_listed = _AND.fullmatch(gap) or (_COMMA.fullmatch(gap) and _SHARED_VERB.match(text, end))
        if is_listed and entities[number].label == entities[number + 1].label:
            shared[number] = spans[number][0], end
    return shared
