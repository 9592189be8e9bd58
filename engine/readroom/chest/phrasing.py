"""Lays a checklist out as a report, in the scheme's own wording."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from readroom.chest.checklist import Checklist, Observation, positives, state_of
from readroom.chest.levels import RIBS
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.qualifiers import Change, Place, Qualifiers, Side, Zone
from readroom.chest.scheme import Degree, Finding, Urgency, chest_scheme

Phraser = Callable[[Finding, State, Qualifiers, bool], str]
"""Words one occurrence of a positive finding. The last argument says whether it is for the impression."""

PLACES = {
    Place.APEX: "apical",
    Place.UPPER_LOBE: "upper lobe",
    Place.MIDDLE_LOBE: "middle lobe",
    Place.LINGULA: "lingular",
    Place.HILUM: "perihilar",
    Place.LOWER_LOBE: "lower lobe",
    Place.BASE: "basilar",
    Place.RETROCARDIAC: "retrocardiac",
}
ZONES = {Zone.UPPER: "upper zone", Zone.MIDDLE: "mid zone", Zone.LOWER: "lower zone"}
_CHANGES = {Change.NEW: "new", Change.UNCHANGED: "unchanged", Change.IMPROVED: "improved", Change.WORSE: "worsened"}
_NEWS = {Change.NEW: 0, Change.WORSE: 0, Change.IMPROVED: 2, Change.UNCHANGED: 3}
"""The order of equally urgent findings. One with no change given comes second."""
_DEVICES = "devices"


def compose(checklist: Checklist, phrase: Phraser | None = None) -> dict[str, str]:
    """Return the findings and the impression that a checklist describes."""
    phrase = phrase or plain_sentence
    return {"findings": " ".join(_findings(checklist, phrase)), "impression": impression_of(checklist, phrase)}


def impression_of(checklist: Checklist, phrase: Phraser | None = None) -> str:
    """Return the numbered impression, most urgent first. Incidental findings need to be devices, or large."""
    scheme, phrase = chest_scheme(), phrase or plain_sentence
    found = [scheme.finding(name) for name in positives(checklist)]
    found.sort(key=lambda one: (-checklist[one.name].urgency(one).rank, _NEWS.get(checklist[one.name].change, 1)))
    all_clear = [as_sentence(scheme.finding(NO_FINDING).singular)] * state_of(checklist, NO_FINDING).is_positive
    listed = [
        one
        for one in found
        if checklist[one.name].urgency(one) != Urgency.INCIDENTAL
        or one.group == _DEVICES
        or checklist[one.name].degree in (Degree.LARGE, Degree.SEVERE)
    ]
    items = [
        phrase(finding, state, one, True)
        for finding in (listed if listed or all_clear else found)
        for state, one in _stated(checklist[finding.name])
    ]
    items += [
        _resolved(scheme.finding(name), item) for name, item in checklist.items() if item.change == Change.RESOLVED
    ]
    return numbered(all_clear + items) if items else "".join(all_clear)


def numbered(items: Sequence[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def plain_sentence(finding: Finding, state: State, said: Qualifiers, in_impression: bool) -> str:
    """Return the scheme's sentence for one occurrence of a positive finding."""
    if finding.fill_in:
        return finding.fill_in.format("".join(f"{word} " for word in location_words(said)))
    name = noun_phrase(finding, said)
    if state == State.UNCERTAIN and said.change in _CHANGES and said.change != Change.NEW:
        return as_sentence(name.replace(" ", " possible ", 1))
    if state == State.UNCERTAIN:
        return as_sentence(f"possible {name}")
    if in_impression:
        return as_sentence(name)
    if is_plural(finding, said):
        return f"There are {name}."
    return f"There is {article(name) * bool(finding.plural)}{name}."


def article(words: str) -> str:
    return "an " if re.match(r"[aeiou]|(?:8|1[18])(?:th)?\b|L\d", words) else "a "


def noun_phrase(finding: Finding, said: Qualifiers) -> str:
    """Return such words as "small left pleural effusion"."""
    nouns = finding.located if finding.located and said.zone else (finding.singular, finding.plural)
    words = [_CHANGES.get(said.change), "multiple" * said.multiple, said.degree, size_words(said.size)]
    noun, known = nouns[is_plural(finding, said)], chest_scheme().details
    at = max(0, noun.rfind(finding.located_before)) if finding.located_before else 0
    anatomy = [one for one in said.details if one in known and known[one].anatomy]
    looks = [one for one in said.details if one not in anatomy]
    is_rib = not set(said.levels).isdisjoint(RIBS)
    place = [one for one in anatomy if not (is_rib and one == "rib")] + [_listed(said.levels, "and")]
    words += [
        *looks,
        noun[:at].strip(),
        *location_words(said),
        *place,
        "rib" * (is_rib and "rib" not in noun),
        noun[at:],
    ]
    tip = chest_scheme().tips.get(said.tip)
    return " ".join(filter(None, [*words, f"with its tip {tip.wording}" if tip else ""]))


def location_words(said: Qualifiers) -> list[str]:
    if said.side == Side.BILATERAL and said.place in (Place.BASE, Place.APEX):
        return [f"bi{PLACES[said.place]}"]
    side = "" if said.place == Place.LINGULA and said.side == Side.LEFT else said.side
    return [word for word in (side, PLACES.get(said.place) or ZONES.get(said.zone)) if word]


def size_words(millimetres: float) -> str:
    return "" if not millimetres else f"{millimetres:g} mm" if millimetres < 10 else f"{millimetres / 10:g} cm"


def is_plural(finding: Finding, said: Qualifiers) -> bool:
    are_several = said.multiple or said.side == Side.BILATERAL or len(said.levels) > 1
    are_several |= any(detail.several for name, detail in chest_scheme().details.items() if name in said.details)
    return bool(finding.plural) and (are_several or finding.plural == finding.singular)


def _findings(checklist: Checklist, phrase: Phraser) -> Iterator[str]:
    scheme, affirmed = chest_scheme(), positives(checklist)
    names = [name for name in dict.fromkeys([*scheme.findings, *checklist]) if name in checklist and name != NO_FINDING]
    stated = [scheme.finding(name) for name in names]
    for group in dict.fromkeys(finding.group for finding in stated):
        members = [(finding, checklist[finding.name]) for finding in stated if finding.group == group]
        found = [(finding, item) for finding, item in members if finding.name in affirmed]
        for finding, item in found:
            yield from (phrase(finding, state, one, False) for state, one in _stated(item))
        denied = []
        for finding, item in members:
            if item.change == Change.RESOLVED:
                yield _resolved(finding, item)
            elif item.state == State.ABSENT and finding.normal and not found and UNNAMED not in affirmed:
                yield finding.normal
            elif item.state == State.ABSENT and "acute" in finding.normal and _are_old(found):
                yield finding.normal  # "No fracture" would say more, and clash with a wedged vertebra.
            elif "acute" in finding.normal and found:
                continue  # Nobody has said that there is no fracture beside a dislocation.
            elif (
                finding.normal
                and finding.lung_disease
                and any(one.lung_disease and one is not finding for one, _ in found)
            ):
                continue  # "No lung opacity" cannot stand beside a cavity.
            elif item.state == State.ABSENT and finding.normal and finding.lung_disease and _are_old(found):
                yield finding.normal.replace(" are ", " are otherwise ")
            elif finding.normal and finding.lung_disease and found:
                continue
            elif finding.normal and any(one.name in finding.explained_by and not one.is_incidental for one, _ in found):
                continue  # Nor can "no mediastinal widening" beside a goiter.
            elif item.state == State.ABSENT and not finding.fill_in:
                denied.append(finding.singular)
        if denied:
            yield f"No {_listed(denied, 'or')}."


def _are_old(found: Sequence[tuple[Finding, Observation]]) -> bool:
    return bool(found) and not any(item.urgency(finding).is_serious for finding, item in found)


def _stated(item: Observation) -> list[tuple[State, Qualifiers]]:
    return [
        (State.UNCERTAIN if one.uncertain else item.state, replace(one, uncertain=False)) for one in item.occurrences
    ]


def _resolved(finding: Finding, said: Qualifiers) -> str:
    gone = "been removed" if finding.group == _DEVICES else "resolved"
    return f"The {noun_phrase(finding, said)} {'have' if is_plural(finding, said) else 'has'} {gone}."


def _listed(items: Sequence[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def as_sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
