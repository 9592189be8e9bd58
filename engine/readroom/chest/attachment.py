"""Gives each finding of a sentence the degree, size, tip, level and change of its own phrase."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from readroom.assertion import Span, overlaps, whole_words
from readroom.chest.levels import RIBS, in_order, levels_of
from readroom.chest.lexicon import LOCATION, WORD, Modifier, Scanned, Term
from readroom.chest.observations import State
from readroom.chest.qualifiers import Change, Choice, Qualifiers, Side, joined_details, nearest_degree
from readroom.chest.scheme import Finding

_NEW_PHRASE = whole_words(
    r"[,;]|\.(?= (?-i:[A-Z][a-z]))|\s/\s|\d\d?\)|period|full stop"
    r"|and/or|and|n?or|with|without|but|versus|vs|no|while|whereas|following|after|since|(?=sparing)"
    r"|comma|there (?:is|are)|positive for"
)
PUT_DOWN_TO = re.compile(
    r"/|\b(?:or|versus|vs|likely|probabl[ey]|possibl[ey]|represent\w*|reflect\w*|suggest\w*|favou?r\w*|due to"
    r"|(?:could|may|might) be|possibility of"
    r"|(?:consistent|compatible|keeping) with|(?:concerning|suspicious|worrisome|equivocal) for"
    r"|secondary to|relate[sd]? to)\b",
    re.IGNORECASE,
)
"""Between two findings, these say that they are one thing."""
_STARTS_A_PLACE = whole_words(r"in|at|on|of|over|overlying|within|involving|along|is|are|measur\w+")
_IS_ELSEWHERE = whole_words(r"clear|normal|unremarkable|sharp|intact|none|not|spar\w+|resolved|cleared")
_AFTER_A_DENIAL = re.compile(r"(?i)\b(?:no|without)\s*$")


def qualified_choices(sentence: Scanned, said: Sequence[tuple[State, Sequence[Modifier]]]) -> list[Choice]:
    """Return each term's choice. `said` has its state and its locations, and the other qualifiers are added here."""
    attached = {term: list(locations) for term, (_, locations) in zip(sentence.terms, said, strict=True)}
    for modifier in sentence.modifiers:
        if modifier.sets and not modifier.is_location:
            for term in phrase_owners(sentence, modifier) or _distant_owners(sentence, modifier, attached):
                attached[term].append(modifier)
    return [
        _qualified(term.finding, state, [one.sets for one in sorted(attached[term], key=lambda one: one.span)])
        for term, (state, _) in zip(sentence.terms, said, strict=True)
    ]


def phrase_owners(sentence: Scanned, modifier: Modifier) -> list[Term]:
    """Return the findings that a qualifier is about, of those in its own phrase."""
    start, end = modifier.span
    if "tip" in modifier.sets:
        tubes = [one for one in sentence.terms if modifier.sets["tip"] in one.finding.tips + one.finding.wrong_tips]
        return [one for one in tubes if one.span[0] < start][-1:] or tubes[:1]
    phrase = phrase_of(sentence, modifier)
    terms = [term for term in sentence.terms if phrase[0] <= term.span[0] < phrase[1]]
    if around := [term for term in terms if overlaps(term.span, modifier.span)]:
        if "side" in modifier.sets:  # Two findings share a word in "fractures of the right clavicle and left rib".
            around = [
                one for one in around if not any(one.span[0] == it.span[0] and it.span < one.span for it in around)
            ]
        # "Large" is no degree in "the heart is large", but "apical" is a place in "apical cap".
        return [
            one for one in around if start not in one.letters or modifier.sets.keys() & {*LOCATION, "detail", "levels"}
        ]
    before, after = [one for one in terms if one.span[1] <= start], [one for one in terms if one.span[0] >= end]
    if before and after:
        is_trailing = _STARTS_A_PLACE.search(sentence.text, before[-1].span[1], start)
        return before[-1:] if is_trailing and not _only_qualifies(sentence, (end, after[0].span[0])) else after[:1]
    # "Stable interstitial opacities" is two findings in one name.
    touching = after[0].span[1] + 1 if after and "change" in modifier.sets else 0
    return before[-1:] or [one for one in after if one.span[0] in (after[0].span[0], touching)]


def phrase_of(sentence: Scanned, modifier: Modifier) -> Span:
    """Return the phrase that holds a qualifier: "left effusion and right atelectasis" is two."""
    names = tuple(one.span for one in sentence.terms)
    phrases = _phrases(sentence.text, names, tuple(one.span for one in sentence.modifiers))
    return next(one for one in phrases if modifier.span[0] < one[1])


@lru_cache(16)
def _phrases(text: str, names: tuple[Span, ...], qualifiers: tuple[Span, ...]) -> list[Span]:
    found = (cut.span() for cut in _NEW_PHRASE.finditer(text))
    cuts = [cut for cut in found if not any(overlaps(cut, one) for one in names + qualifiers)]
    cuts += [(start, start) for start, _ in names if _NEW_PHRASE.match(text, start)]
    edges = [0, *(edge for cut in sorted(cuts) for edge in cut), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _distant_owners(sentence: Scanned, modifier: Modifier, attached: dict[Term, list[Modifier]]) -> list[Term]:
    """Return whom a phrase without a finding is about: whoever has its location, or else the finding before it."""
    text, (start, end) = sentence.text, phrase_of(sentence, modifier)
    if any(start <= term.span[0] < end for term in sentence.terms):
        return []
    before = [term for term in sentence.terms if term.span[0] < start]
    after = [term for term in sentence.terms if term.span[0] >= end]
    if places := [one for one in sentence.locations if start <= one.span[0] < end]:
        return [term for term in before[::-1] + after if any(one in attached[term] for one in places)][:1]
    if _IS_ELSEWHERE.search(text, start, end) or (before and _AFTER_A_DENIAL.search(text[:start])):
        return []
    # "Small and loculated effusion" runs on, and "the effusion is small and loculated" runs back.
    runs_on = _only_qualifies(sentence, (start, end)) and text[end:].startswith(("and", "or"))
    is_cut_off = (
        before and after and ";" in text[before[-1].span[1] : start] and ";" not in text[end : after[0].span[0]]
    )
    return (
        after[:1]
        if after and (not before or is_cut_off or (runs_on and "change" not in modifier.sets))
        else before[-1:]
    )


def _only_qualifies(sentence: Scanned, span: Span) -> bool:
    words = (word for word in WORD.finditer(sentence.text, *span) if word[0].lower() != "sided")
    return all(any(overlaps(word.span(), one.span) for one in sentence.modifiers) for word in words)


def _qualified(finding: Finding, state: State, settings: Sequence[dict[str, Any]]) -> Choice:
    """Keep the qualifiers that the finding can have. A second side or place starts a second occurrence."""
    occurrences: list[dict[str, Any]] = [{}]
    for given in settings:
        sets = {key: value for key, value in given.items() if _can_have(finding, key)}
        detail, levels = sets.pop("detail", ""), set(sets.pop("levels", ())).intersection(levels_of(finding))
        if "degree" in sets:
            sets["degree"] = nearest_degree(finding, sets["degree"])
        if sets.get("change") and (sets["change"] == Change.RESOLVED) != (state == State.ABSENT):
            del sets["change"]
        last = occurrences[-1]
        if last.get("side") == Side.BILATERAL and "side" in sets:
            del sets["side"]
        if sets.get("side") == Side.BILATERAL and "place" in sets and "side" in last:
            del sets["side"]  # The plural in "left and right bases".
        differs = {key for key in (*LOCATION, "degree") if not agree(last, sets, key)}
        if differs - {"degree"} or (differs and "side" in last):
            occurrences.append({"side": last["side"]} if "side" in last and differs <= {"zone", "place"} else {})
        last = occurrences[-1]
        last |= {key: value for key, value in sets.items() if value and key not in last}
        if sets.get("tip") in finding.wrong_tips:
            last["tip"] = sets["tip"]
        if detail in finding.details:
            last["detail"] = joined_details([*last.get("detail", "").split(), detail])
        if levels:
            last["levels"] = in_order(levels.union(last.get("levels", ())))
        if not set(last.get("levels", ())).isdisjoint(RIBS):  # A rib's number says that it is a rib.
            last["detail"] = joined_details(set(last.get("detail", "").split()) - {"rib"})
    return joined_choice(state, [one for one in occurrences if one.keys() & set(LOCATION) or one is occurrences[0]])


def joined_choice(state: State, occurrences: list[dict[str, Any]]) -> Choice:
    """Two occurrences that differ only in their side are one bilateral one."""
    if len(occurrences) == 2 and {one.get("side") for one in occurrences} == {Side.LEFT, Side.RIGHT}:
        one, other = occurrences
        if "uncertain" not in other and all(agree(one, other, key) for key in one.keys() - {"side"}):
            occurrences = [one | other | {"side": Side.BILATERAL}]
    first, *others = occurrences or [{}]
    return Choice(state, **first, also=tuple(Qualifiers(**one) for one in others))


def _can_have(finding: Finding, qualifier: str) -> bool:
    allowed = {"side": finding.has_side, "zone": finding.has_zone, "place": finding.has_zone, "size": finding.has_size}
    return (allowed | {"multiple": bool(finding.plural)}).get(qualifier, True)


def agree(one: dict[str, Any], other: dict[str, Any], key: str) -> bool:
    return not one.get(key) or not other.get(key) or one[key] == other[key]
