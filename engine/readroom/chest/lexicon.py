"""Finds the words of a sentence that name a finding or qualify one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import msgspec

import readroom_resources
from readroom.assertion import Span, overlaps
from readroom.chest.levels import levels_in
from readroom.chest.observations import NO_FINDING, SUPPORT_DEVICES
from readroom.chest.qualifiers import PUT_THERE, Change, Place, Side, Zone
from readroom.chest.scheme import ChestScheme, Degree, Finding
from readroom.chest.spelling import Speller
from readroom.scheme import read_scheme

LOCATION = ("side", "zone", "place")
WORD = re.compile(r"[^\W\d_]+")
# As in "no effusion on the right, but a small one on the left".
_PRONOUN = re.compile(
    r"\b(?:an?|the) (?:[\w-]+ ){0,3}?(one)\b(?! (?:of|view|side|day|week|month|year|[cm]m)\b|-)"
    r"|\b(one)(?= (?:is |has |remains |persists )?(?:\w+ )?(?:on|in|at) the (?:left|right|other|opposite))"
    r"|(?:(?<=there is )|(?<=although )|(?<=but ))(one)\b(?! of)",
    re.IGNORECASE,
)
_OTHER_SIDE = re.compile(
    r"\b(?:(?P<same>ipsilateral(?:ly)?|(?:that|the same) side)|contralateral(?:ly)?"
    r"|the (?:other|opposite)(?= (?:side|lung|apex|base)))\b",
    re.I,
)
_PREFIX = re.compile(r"^(?:mid|post|pre|para|peri|sub|supra|infra|retro|inter|intra|juxta|bi|multi|non|re)(?=\w{4})")
_SUFFIX = re.compile(r"(?<=\w{4})(?:ion|ment|ness|ing|ed)$")
_OF_PLACE_OR_MANNER = re.compile(
    r"\w{3}(?:(?<!a)ly|ally|ular|erior|lateral|medial|costal|pulmonary|thoracic|vertebral|wards?)$"
)
_SIZE = re.compile(
    r"(?<![\w.])((?:\d*\.?\d+ ?(?:[cm]m)? ?(?:x|×|by) ?)*\d*\.?\d+)[ -]?(cm|mm|centim\w+|millim\w+)\b", re.I
)


class _Spelled(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    spellings: tuple[str, ...]
    side: Side = Side.NONE
    degree: Degree = Degree.NONE
    zone: Zone = Zone.NONE
    place: Place = Place.NONE
    change: Change = Change.NONE
    multiple: bool = False


class _Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    not_findings: tuple[str, ...]
    plain: str
    places: str
    describing: str
    spelt: str
    sound_alikes: dict[str, str]
    reassuring: tuple[str, ...]
    worrying: tuple[str, ...]
    grave: tuple[str, ...]
    uneventful: tuple[str, ...]
    harmless_things: tuple[str, ...]
    device_parts: tuple[str, ...]
    alarming: tuple[str, ...]
    fillers: str
    qualifiers: tuple[_Spelled, ...]


@dataclass(frozen=True)
class Term:
    """Words that name a finding."""

    finding: Finding
    span: Span
    letters: frozenset[int]
    """The offsets in `span` that belong to the spelling, and not to a gap in it."""
    covers: frozenset[int] = frozenset()
    """Those, and the offsets of the other spellings that it replaced."""
    finer: tuple[Finding, ...] = ()
    """Those of the replaced findings that are kinds of this one, as "nodule" is in "no nodule or mass"."""


@dataclass(frozen=True)
class Modifier:
    """Words that qualify a finding."""

    span: Span
    sets: dict[str, Any]
    """By the names of the fields of `Qualifiers`."""

    @property
    def is_location(self) -> bool:
        return not self.sets.keys().isdisjoint(LOCATION)

    @property
    def is_one_sided(self) -> bool:
        return self.sets.get("side") in (Side.LEFT, Side.RIGHT)


@dataclass(frozen=True)
class Scanned:
    """A sentence, with the words of it that the lexicon knows and those that it does not."""

    text: str
    lexicon: "Lexicon"
    terms: list[Term]
    all_clears: list[Term]
    modifiers: list[Modifier]
    unknown: list[Span]

    @property
    def locations(self) -> list[Modifier]:
        return [one for one in self.modifiers if one.is_location]


class Lexicon:
    """A scheme's spellings, compiled."""

    def __init__(self, scheme: ChestScheme) -> None:
        language = read_scheme(readroom_resources.SCHEMES / "chest_language.toml", _Language)
        self.scheme = scheme
        self.places = _with_plurals(language.places)
        self._plain = self.places | _with_plurals(language.plain)
        self._describing = _with_plurals(language.describing)
        self.grave = scheme.pattern(*language.grave)
        self.reassuring = scheme.pattern(*language.reassuring)
        self.worrying = scheme.pattern(*language.worrying)
        self.uneventful = scheme.pattern(*language.uneventful, *language.harmless_things)
        self.harmless_things = scheme.pattern(*language.harmless_things)
        self._device_parts = scheme.pattern(*language.device_parts)
        self.alarming = scheme.pattern(*language.alarming)
        self.fillers = frozenset(language.fillers.split())
        self._not_findings = scheme.pattern(*language.not_findings)
        nouns = {name: _nouns(finding) for name, finding in scheme.findings.items()}
        spellings = {
            name: ["|".join(map(re.escape, nouns[name])), *finding.spellings]
            for name, finding in scheme.findings.items()
        }
        # One search rules out most findings. Only the others' spellings are compiled and searched for one by one.
        self._findings = [(scheme.findings[name], scheme.pattern(*some), some) for name, some in spellings.items()]
        self._pattern = cache(scheme.pattern)
        self._tips = {name: scheme.pattern(*tip.spellings) for name, tip in scheme.tips.items()}
        self._details = {
            name: scheme.pattern(f"(?<!non-){name}", *one.spellings) for name, one in scheme.details.items()
        }
        self._modifiers = [
            (scheme.pattern(*one.spellings), {key: value for key, value in _settings(one).items() if value})
            for one in language.qualifiers
        ]
        self.normals = [
            (finding, scheme.pattern(subject), scheme.pattern(said))
            for finding in scheme.findings.values()
            for subject, said in finding.normal_spellings
        ]
        written = " ".join(noun for some in nouns.values() for noun in some).lower()
        clinical = {*WORD.findall(written), *Side, *Degree, *Change, "opacification", "infiltrate"} - {""}
        spelt = [*language.plain.split(), *language.places.split(), *language.spelt.split(), *scheme.details]
        spelt += [short for finding in scheme.findings.values() for short in finding.short + finding.also_written]
        self.speller = Speller(set(map(str, clinical)), spelt, language.sound_alikes)
        self.scan = lru_cache(1024)(self._scan)

    def describes(self, word: str) -> bool:
        """Say whether a word can only tell where or how something is, by the list or by its form."""
        word = word.lower()
        stems = {word, _PREFIX.sub("", word)}
        stems |= {_SUFFIX.sub(ending, word) for ending in ("", "e", "ed", "ing")}
        is_known = not (stems.isdisjoint(self._describing) and stems.isdisjoint(self._plain))
        return bool(is_known or _OF_PLACE_OR_MANNER.search(word)) and not self.alarming.fullmatch(word)

    def _scan(self, sentence: str) -> Scanned:
        named = self._terms(sentence)
        terms = [term for term in named if term.finding.name != NO_FINDING]
        modifiers = self._modifiers_in(sentence, terms)
        known = {offset for term in named for offset in term.letters | term.covers}
        known |= {offset for modifier in modifiers for offset in range(*modifier.span)}
        words = (word for word in WORD.finditer(sentence) if word.start() not in known)
        unknown = [word.span() for word in words if word[0].lower() not in self._plain]
        return Scanned(sentence, self, terms, [term for term in named if term not in terms], modifiers, unknown)

    def _terms(self, sentence: str) -> list[Term]:
        """Return the findings that a sentence names, in order. Of two names for the same words, the finer stands."""
        blocked = [match.span() for match in self._not_findings.finditer(sentence)]
        found = dict.fromkeys(
            _term(finding, match)
            for finding, any_spelling, spellings in self._findings
            if any_spelling.search(sentence)
            for spelling in spellings
            for match in self._pattern(spelling).finditer(sentence)
            if not any(start <= match.start() and match.end() <= end for start, end in blocked)
        )
        kept = []
        for term in (one for one in found if not any(_replaces(other, one) for other in found)):
            replaced = [other for other in found if _replaces(term, other)]
            finer = dict.fromkeys(one.finding for one in replaced if one.finding.parent == term.finding.name)
            kept.append(
                replace(term, covers=term.letters.union(*(one.letters for one in replaced)), finer=tuple(finer))
            )
        if not any(term.finding.group in PUT_THERE for term in kept):
            parts = [
                one
                for one in self._device_parts.finditer(sentence)
                if not any(overlaps(one.span(), it) for it in blocked)
            ]
            kept += [_term(self.scheme.finding(SUPPORT_DEVICES), part) for part in parts[:1]]
        kept.sort(key=lambda term: term.span)
        for pronoun in _PRONOUN.finditer(sentence):
            earlier = [term.finding for term in kept if term.span[1] < pronoun.start()]
            countable = [finding for finding in earlier if finding.plural] or earlier
            span = pronoun.span(pronoun.lastindex or 0)
            kept += [Term(finding, span, frozenset(range(*span))) for finding in countable[-1:]]
        return sorted(kept, key=lambda term: term.span)

    def _modifiers_in(self, sentence: str, terms: list[Term]) -> list[Modifier]:
        """Return the sides, places, degrees, sizes, changes and tips that a sentence gives, in order."""
        tips = {tip for term in terms for tip in term.finding.tips + term.finding.wrong_tips}
        found = [
            Modifier(match.span(), {"tip": name})
            for name, pattern in self._tips.items()
            if name in tips
            for match in pattern.finditer(sentence)
            if not any(match.end() - 1 in term.letters for term in terms)
        ]
        meaningless = [match.span() for match in self._not_findings.finditer(sentence)]
        found += [Modifier(span, {}) for span in meaningless if not any(span[0] in term.letters for term in terms)]
        found += [Modifier(span, {"size": size}) for span, size in sizes_in(sentence)]
        found += [Modifier(span, {"levels": levels}) for span, levels in levels_in(sentence)]
        found += [Modifier(m.span(), sets) for pattern, sets in self._modifiers for m in pattern.finditer(sentence)]
        kept: list[Modifier] = []
        for one in sorted(found, key=lambda one: one.span[0] - one.span[1]):
            if not any(overlaps(one.span, other.span) for other in kept):
                kept.append(one)
        for other in _OTHER_SIDE.finditer(sentence):
            sides = [
                one.sets["side"]
                for one in sorted(kept, key=lambda one: one.span)
                if "side" in one.sets and one.span < other.span()
            ]
            if sides and sides[-1] != Side.BILATERAL:
                is_left = (sides[-1] == Side.LEFT) == bool(other["same"])
                kept.append(Modifier(other.span(), {"side": Side.LEFT if is_left else Side.RIGHT}))
        details = dict.fromkeys(detail for term in terms for detail in term.finding.details)
        kept += [
            Modifier(match.span(), {"detail": one})
            for one in details
            for match in self._details[one].finditer(sentence)
            if not any(start == match.start() and match.end() < end for start, end in meaningless)
        ]
        return sorted(kept, key=lambda one: one.span)


@cache
def lexicon_of(scheme: ChestScheme) -> Lexicon:
    return Lexicon(scheme)


def sizes_in(text: str) -> Iterator[tuple[Span, float]]:
    """Yield each measurement's place and its longest dimension in millimetres."""
    for match in _SIZE.finditer(text):
        longest = max(map(float, re.findall(r"\d*\.?\d+", match[1])))
        yield match.span(), round(longest * (10 if match[2][0] in "cC" else 1), 1)


def _with_plurals(words: str) -> frozenset[str]:
    return frozenset(word + ending for word in words.split() for ending in ("", "s" * (len(word) > 3)))


def _nouns(finding: Finding) -> list[str]:
    nouns = {finding.singular, finding.plural, *(finding.located or ())} - {""}
    return sorted(nouns, key=lambda noun: (-len(noun), noun))


def _settings(spelled: _Spelled) -> dict[str, Any]:
    return msgspec.structs.asdict(spelled) | {"spellings": (), "zone": spelled.zone or spelled.place.zone}


def _term(finding: Finding, match: re.Match[str]) -> Term:
    gaps = {offset for group in range(1, len(match.regs)) for offset in range(*match.span(group))}
    letters = (offset for offset in range(*match.span()) if match.string[offset] != " ")
    return Term(finding, match.span(), frozenset(letters) - gaps)


def _replaces(one: Term, other: Term) -> bool:
    if one is other or one.letters.isdisjoint(other.letters):
        return False
    if one.finding is other.finding:
        return (len(one.letters), one.span) > (len(other.letters), other.span)
    if other.finding.name in one.finding.overrides or one.letters > other.letters:
        return one.finding.name not in other.finding.overrides
    return one.finding.parent == other.finding.name and not other.letters > one.letters
