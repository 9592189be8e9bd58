"""Writes shorthand such as "eff L mild" out in full, with every word that was typed."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

import readroom_resources
from readroom.chest.lexicon import WORD, Modifier, lexicon_of
from readroom.chest.mentions import find_mentions, unknown_words
from readroom.chest.observations import UNNAMED
from readroom.chest.phrasing import is_plural
from readroom.chest.scheme import ChestScheme, Finding, chest_scheme
from readroom.chest.spelling import SHORTEST_GUESSED, Speller
from readroom.scheme import read_scheme

SHORTEST_PREFIX = 2
SHORTEST_WORD = 4
"""The dictionary has so many shorter words that a slip is likely to be one."""
SHORTEST_TERM = 9
"""An unknown word this long is a term that the dictionary lacks, and no abbreviation."""
_ORDER = ("change", "multiple", "degree", "size", "detail", "side", "place", "zone", "levels")
_RANGE = r"\b(?:tr|sm|mod)(?=-)|(?<=-)(?:sm|mod|lg|sev)\b"
_PREPOSITION = r"(?:above|below|at|in|into|from|past|beyond|over|under|within|along|of|abutting|on|to)"
_AMOUNT = r"(?:\b(?:tr|trace|tiny|min|minimal|sm|small|mild|mod|moderate|lg|large)|\d ?[cm]m)\b"
_PART_OF_A_LUNG = r"(?:lung|apex|base|(?:upper|mid|middle|lower) (?:lobe|zone|lung))"
_ENDS_A_PHRASE = re.compile(rf"$|,| (?:\?|(?:{_PREPOSITION}|with|tip|ok|okay|good|satisfactory|suspicious|resolved)\b)")
_STATEMENT = re.compile(
    r"(?P<part>[a-z ]*?(?<!left)(?<!right)(?<!upper)(?<!lower)) "
    r"(?P<said>(?:\w+ly )?(?:[a-z]+ed|prominent|wide|flat|bulky|dense|tortuous)|(?:upper |top )?normal|clear"
    r"|(?P<size>[\d.]+ [cm]m))"
)
_SUBJECTS = {"hyperinflated": "the lungs are", "hyperexpanded": "the lungs are", "rotated": "the patient is"}
_ADJECTIVES = {"both bases": "bibasilar", "both apices": "biapical", "base": "basilar", "apex": "apical"}


@cache
def abbreviations(scheme: ChestScheme) -> dict[str, str]:
    """Return what each word of shorthand stands for."""
    nouns = {short: one.singular for one in scheme.findings.values() for short in one.short}
    return nouns | read_scheme(readroom_resources.SCHEMES / "chest_shorthand.toml", dict[str, str])


def written_out(part: str, as_typed: bool = False) -> str:
    """Return one finding's shorthand as a phrase.

    If a word of it means nothing, or too many things, the phrase is empty. With `as_typed`, that word stays as it is.
    """
    return _written_out(part, as_typed, chest_scheme())


def may_be_residual(part: str) -> bool:
    """Say whether "res" could as well mean that, as it can before a finding or beside its size."""
    return bool(re.search(rf"(?i)\bres\b(?: +(?!since|on|in|at)\w)|{_AMOUNT}.*\bres\b", part))


def is_word(letters: str) -> bool:
    """Return whether these letters are a word, an abbreviation or the start of a finding's name."""
    word, scheme = letters.lower(), chest_scheme()
    is_spelt = lexicon_of(scheme).speller.knows(word) and (len(word) >= SHORTEST_WORD or not unknown_words(word))
    return word in abbreviations(scheme) or word in ("c", "t", "nl") or is_spelt or bool(fitting([word]))


def with_verb(phrase: str) -> str:
    """Make a sentence of a phrase such as "right shoulder dislocated", if it then reads the same."""
    places = {*lexicon_of(chest_scheme()).places, "left", "right", "upper", "lower", "mid"}
    if phrase in _SUBJECTS:
        whole = f"{_SUBJECTS[phrase]} {phrase}"
    elif gone := re.fullmatch(r"((?:left|right|bilateral) [\w ]+?) resolved", phrase):
        whole = f"the {gone[1]} {'have' if _is_plural(gone[1]) else 'has'} resolved"
    elif (told := _STATEMENT.fullmatch(phrase)) and {*told["part"].split()} <= places:
        verb = ("measures", "measure") if told["size"] else ("is", "are")
        whole = f"the {told['part']} {verb[_is_plural(told['part'])]} {told['said']}"
    else:
        return phrase
    before, after = ([(one.observation, one.choice) for one in find_mentions(text)] for text in (phrase, whole))
    return whole if before == after and not re.search(r"\b(?:is|are|has|have|no|not)\b", phrase) else phrase


def fitting(starts: Sequence[str]) -> list[Finding]:
    """Return the findings that have a word beginning with each of `starts`."""

    def fits(finding: Finding) -> bool:
        words = [*WORD.findall(finding.singular.lower()), *finding.short]
        return all(any(word.startswith(start.lower()) for word in words) for start in starts)

    is_enough = all(len(start) >= SHORTEST_PREFIX for start in starts)
    return [one for one in chest_scheme().findings.values() if is_enough and one.name != UNNAMED and fits(one)]


@lru_cache(256)
def _written_out(part: str, as_typed: bool, scheme: ChestScheme) -> str:
    text = " ".join(part.replace("?", " ? ").split())
    text = text.lower() if text.isupper() else text
    text = re.sub(r"(?i)\b([rl]) ?> ?([rl])\b", r"\1>\2", text)
    # The unit is joined to its number meanwhile, since "cm" alone is cardiomegaly.
    text = re.sub(r"(?i)(?<=\d) ?([cm]m)\b", lambda unit: unit[1].lower(), text)
    text = re.sub(r"(?<![\d,])(\d+),(\d[cm]m)", r"\1.\2", text)
    text = re.sub(r"(?<!\S)(?=\.\d)", "0", re.sub(r"(?i)\bw/(?=\w\w)", "w/ ", text))
    if may_be_residual(text) and not as_typed:
        return ""
    meant = abbreviations(scheme) | ({"res": "res"} if may_be_residual(text) else {})
    text = _pattern(scheme).sub(lambda short: meant[short[0].lower()], text)
    text = re.sub(r"(?<=jugular) line(?= (?:\S+ ){0,2}(?:catheter|line|port|sheath|cannula|lead|wire|vein))", "", text)
    text = re.sub(r"(?<=\d)(?=[cm]m\b)", " ", text)
    text = re.sub(",? ,", ",", text).removeprefix(", ")
    text = re.sub(r"\b[ctl]\d\d?\b", lambda level: level[0].upper(), text)
    text = re.sub(r"(?<=\d wedge)(?=$| (?:new|unchanged|worsened)$)", " deformity", text)
    text = _completed(text) or text * as_typed
    text = re.sub(r"(?i)\b([a-z]+(?: [a-z]+){0,2}) \1\b", r"\1", text)  # As in "calcified gran".
    text = _in_order(text) if len(lexicon_of(scheme).scan(text).terms) == 1 else _each_in_order(text)
    return text and _with_articles(_with_doubt(_with_places(text)))


@cache
def _pattern(scheme: ChestScheme) -> re.Pattern[str]:
    shorts = sorted(abbreviations(scheme), key=len, reverse=True)
    return re.compile(
        rf"(?<![^\s(/])(?:(?:{'|'.join(map(re.escape, shorts))})(?![^\s,)/]))|{_RANGE}", re.IGNORECASE | re.ASCII
    )


def _completed(text: str) -> str:
    """Finish the words that start a finding's name, and mend slips. Any other must be a whole word or an acronym."""
    lexicon, unknown = lexicon_of(chest_scheme()), unknown_words(text)
    known = WORD.findall(" ".join(abbreviations(chest_scheme()).values()))
    is_acronym = re.compile("[A-Z]{2,}").fullmatch
    starts = [word for word in unknown if not (word in known or is_acronym(word) or lexicon.alarming.fullmatch(word))]
    named = [one.observation for one in find_mentions(text)]
    whole = [word for word in starts if len(word) >= SHORTEST_WORD and lexicon.speller.knows(word)]
    starts = [word for word in starts if word not in whole] or whole
    found = [one for one in fitting(starts) if not named or one.name in named] if starts else []
    found = found if len(found) == 1 else [one for one in found if one.learned]
    # In "RUL cv" a letter of "cav" may be missing, so two letters are never taken for something harmless.
    found = [one for one in found if not (one.is_incidental and max(map(len, starts)) <= SHORTEST_PREFIX)]
    # A whole word such as "thick" starts a finding's name only after the words that come before it there.
    if whole and starts == whole:
        found = [one for one in found if one.name in named or f"{one.singular.split()[0]} {whole[0]}" in text]
    if len(found) == 1:
        noun = found[0].singular
        finished = _replaced(
            text, {one: next((it for it in WORD.findall(noun) if it.startswith(one.lower())), noun) for one in starts}
        )
        is_named = found[0].name in [one.observation for one in find_mentions(finished)]
        return finished if is_named else _replaced(text, dict.fromkeys(starts, "") | {starts[-1]: noun})
    meant = {word: _meant(word, lexicon.speller) for word in starts}
    return _replaced(text, meant) if all(meant.values()) else ""


def _meant(word: str, speller: Speller) -> str:
    """A slip in a short word is too easily mended into another word."""
    if len(word) >= SHORTEST_WORD and speller.knows(word):
        return word
    mended = speller.correction(word, False, True) if len(word) >= SHORTEST_GUESSED else ""
    return mended or word * (len(word) >= SHORTEST_TERM and not fitting([word]))


def _replaced(text: str, words: dict[str, str]) -> str:
    return " ".join(WORD.sub(lambda word: words.get(word[0], word[0]), text).split())


def _each_in_order(text: str) -> str:
    """Order each phrase of several findings, and part a shadow from the diagnosis that follows it."""
    for shadow, cause in reversed(list(pairwise(lexicon_of(chest_scheme()).scan(text).terms))):
        if shadow.finding.is_descriptive and not cause.finding.is_descriptive and shadow.span[1] + 1 == cause.span[0]:
            text = f"{text[: shadow.span[1]]},{text[shadow.span[1] :]}"
    pieces = re.split(r"( (?:with|and|versus) |, )", text)
    return "".join(map(_in_order, pieces)) if all(map(find_mentions, pieces[::2])) else text


def _in_order(text: str) -> str:
    """Put the qualifiers that follow a lone finding before it, and a device's tip after "with its tip"."""
    scanned = lexicon_of(chest_scheme()).scan(text)
    if len(scanned.terms) != 1 or text[: scanned.terms[0].span[0]][-1:].strip():
        return text
    finding, (start, end) = scanned.terms[0].finding, scanned.terms[0].span
    moved, place = [], end
    for one in scanned.modifiers:
        is_completed = re.match(rf" (?:{_PREPOSITION}|than)\b", text[one.span[1] :])  # As in "7 cm above".
        is_next = one.span[0] == place + 1 and not (is_completed and one.sets.keys() & {"size", "change"})
        is_next &= not ("size" in one.sets and len(re.findall(r"(?<!\S)\d[\d.]* ", text)) > 1)
        is_last = "change" in one.sets and one.span[1] == len(text) and one.span[0] > place
        is_last &= not re.search(r"\b(?:is|are|not|has|have|\w+ly|,) ?$", text[: one.span[0]])
        is_last &= "," not in text[place : one.span[0]]  # It may be said of something else.
        is_word = "change" not in one.sets or " " not in text[slice(*one.span)]  # Not "doubled in size".
        if (is_next or is_last) and is_word and _rank(one) >= 0 and (finding.has_size or "size" not in one.sets):
            moved.append(one)
            place = one.span[1] if is_next else place
    rest = text[place : next((one.span[0] for one in moved if one.span[0] > place), len(text))].rstrip()
    tip = next((one for one in scanned.modifiers if "tip" in one.sets and one.span[0] >= place), None)
    if not (_ENDS_A_PHRASE.match(rest) or (tip and tip.span[0] == place + 1)):  # As in "haziness right lung".
        moved, rest = [], text[end:]
    ranks = {at: _rank(one) for one in scanned.modifiers for at in range(*one.span) if one.span[1] <= start}
    before = [(word[0], ranks.get(word.start(), -1)) for word in re.finditer(r"\S+", text[:start])]
    for one in moved:
        later = (number for number, (_, rank) in enumerate(before) if rank > _rank(one))
        at = int(before[:1] == [("?", -1)]) if "change" in one.sets else next(later, len(before))
        before.insert(at, (text[slice(*one.span)], _rank(one)))
    noun = text[start:end]
    singular, plural = (words.split()[-1:] for words in (finding.singular, finding.plural))
    said = find_mentions(" ".join([*(word for word, _ in before), noun]))  # What follows may be of another.
    if said and is_plural(finding, said[0].choice) and noun.split()[-1:] == singular:
        noun = noun.removesuffix(*singular) + plural[0]
    if finding.group == "devices":
        rest = re.sub(r"^ (?:ok|okay|good|satisfactory)$", " in satisfactory position", rest)
    if tip and re.fullmatch(rf" (?:tip )?(?:[\d.]+ [cm]m )?(?:{_PREPOSITION} (?:the )?)?", text[place : tip.span[0]]):
        rest = rest.removeprefix(" tip")
        lead = re.match(r"(?:in|at) the ", chest_scheme().tips[tip.sets["tip"]].wording)
        is_placed = re.search(rf"\b{_PREPOSITION}\b", text[place : tip.span[1]])
        rest = f" with its tip {lead[0] if lead and not is_placed else ''}{rest[1:]}" if lead or is_placed else rest
    return " ".join([*(word for word, _ in before), noun]) + rest


def _rank(modifier: Modifier) -> int:
    if any(chest_scheme().details[one].anatomy for one in modifier.sets.get("detail", "").split()):
        return len(_ORDER)  # As in "left breast clips".
    is_gone = modifier.sets.get("change") == "resolved"
    return next((rank for rank, key in enumerate(_ORDER) if key in modifier.sets and not is_gone), -1)


def _with_places(text: str) -> str:
    """Give "left mid granuloma" its zone, "left base scarring" an adjective, and "opacity left base" a preposition."""
    for term in reversed(lexicon_of(chest_scheme()).scan(text).terms):
        before, noun, after = text[: term.span[0]], text[slice(*term.span)], text[term.span[1] :]
        if term.finding.has_zone:
            before = re.sub(r"\b(?:left|right|bilateral) (?:upper|mid|lower) $", r"\g<0>zone ", before)
            before = re.sub(r"\b(both \w+|base|apex) $", lambda one: f"{_ADJECTIVES.get(one[1], one[1])} ", before)
            after = re.sub(rf"^(?: [\d.]+ [cm]m)?(?= (?:left|right) {_PART_OF_A_LUNG}\b)", r"\g<0> in", after)
        text = before + noun + after
    return text


def _is_plural(words: str) -> bool:
    return bool(re.search(r"(?:[^siu]s|hila)$", words))


def _with_doubt(text: str) -> str:
    """A question mark doubts the finding that follows it, or the last one if none does."""
    while (at := text.find("?")) >= 0:
        text = (text[:at] + text[at + 2 :]).rstrip()
        terms = [one.span for one in lexicon_of(chest_scheme()).scan(text).terms]
        earlier, later = [one for one in terms if one[0] < at], [one for one in terms if one[0] >= at]
        if not later and at >= len(text):
            at = earlier.pop()[0] if earlier else 0
        at = at if earlier else 0
        head = text[:at].rstrip(" ,")
        is_linked = re.search(r"\b(?:with|and|or|versus)$", head)
        text = f"{head}{',' * (not is_linked)} possible {text[at:]}" if head else f"possible {text}"
    return text


def _with_articles(text: str) -> str:
    places = {*lexicon_of(chest_scheme()).places, "left", "right", "superior"}
    return re.sub(rf"\b({_PREPOSITION} )(?=(\w+))", lambda word: word[1] + "the " * (word[2] in places), text)
