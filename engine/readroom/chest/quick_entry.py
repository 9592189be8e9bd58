"""Turns a line of shorthand such as "sm L eff, RLL consol new" into findings, and loses none of its words."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from readroom.chest.checklist import Checklist, positives
from readroom.chest.levels import levels_in
from readroom.chest.lexicon import WORD, lexicon_of
from readroom.chest.mentions import Mention, find_mentions, sentences
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.occurrences import combined, is_covered, is_same, without_side
from readroom.chest.phrasing import article, as_sentence, noun_phrase
from readroom.chest.proofreading import title_of
from readroom.chest.qualifiers import Change, Choice, Side
from readroom.chest.scheme import Finding, chest_scheme
from readroom.chest.second_look import is_plainly_harmless
from readroom.chest.shorthand import SHORTEST_PREFIX, abbreviations, fitting, may_be_residual, with_verb, written_out
from readroom.errors import Message

_ALSO = re.compile(r"\balso\b", re.IGNORECASE)
# A comma goes on with the same finding between two numbers, and before a word such as "with".
_PART_END = re.compile(
    r"(?:;|(?<!\b\d)(?<!\b\d\d),|,(?! ?\d))"
    r"(?! *(?:with|w/|which|but|or|vs|versus|measuring|tip|previously|was)(?!\w))",
    re.IGNORECASE,
)
_DENIED_LIST = re.compile(r"(?i)\bno (?:[^,;]+, )*?[^,;]*\bn?or [^,;]+")
_PROSE = re.compile(r"(?:[A-Z][a-z]|A |\d)\S*(?: \S+){2,}[.!]")
_ADVICE = re.compile(
    r"(?i)(?:please )?(?:recommend|suggest|advise|consider|correlate|follow[- ]?up|repeat|retract|withdraw"
    r"|pull back|advance|reposition|refer|needs?)\b|.*\b(?:recommended|advised)$"
)
_FINDINGS, _IMPRESSION = re.compile(r"(?i)\bfindings *:"), re.compile(r"(?i)\b(?:impression|imp|conclusion) *:")
_GOES_ON = re.compile(
    r"(?i)(?:[\w-]+(?:ed|ing|ly)|possible|probable|not|and|as|now|still|it|its|this|they|both|one|some|more|less|most"
    r"|on|in|at|to|of|for|from|since|above|below|over|under|near|behind|within|without)\b"
)
_ADJECTIVE = re.compile(
    r"(?i)(?:(?:possible|probable|too|very|\w+ly) )*(?!hyper)(?:[\w-]+(?:ed|ary|ating)|low|high|deep)"
    r"(?:$| (?:(?:in|into|at|on|to|over|by|below|above)\b|\d))"
)
_OF_THE_FILM = re.compile(r"(?:\w+ly )?(?:rotated|lordotic|portable|supine|erect|\w*penetrated|\w*exposed)")
_REMARK = re.compile(
    r"(?i)(?:likely|probably|possibly|favou?r\w*|susp\w*|concerning|consistent|compatible|(?:left|right) greater)\b"
)
_NO_CHANGE = re.compile(r"(?i)(?:otherwise )?(?:no (?:significant |interval )*change|stable|unchanged)")
_SIGN = re.compile(r"^[+-](?=[A-Za-z])|[+-]$")
_LINKS = frozenset("a an the there is are of in at with its tip sided".split())
_UNDERSTOOD = frozenset("pleural pulmonary lung vertebral".split())
"""The scheme's wording may add these to what was typed."""


@dataclass
class Entry:
    """What a line says. Each of its parts is in exactly one of the first four."""

    choices: dict[str, Choice] = field(default_factory=dict)
    """The parts that the checklist can hold word for word."""
    sentences: list[str] = field(default_factory=list)
    """The parts that say more, written out for the findings."""
    advice: list[str] = field(default_factory=list)
    """What is for the impression: recommendations, "no change", and all that follows "Impression:"."""
    not_understood: list[str] = field(default_factory=list)
    """The parts that say nothing, hold an unknown word, or cannot be joined to what is set."""
    why: Message | None = None
    """What to do about one of those, if there is more to say."""


def read_entry(
    line: str, checklist: Checklist | None = None, described: Collection[str] = (), as_typed: bool = False
) -> Entry:
    """Read a line of findings with commas between them. A word can be cut short if only one finding fits it.

    What the line says of one side leaves what the `checklist` has on the other. `described` are the findings that the
    report gives in the radiologist's own words, to which only more words can add. With `as_typed`, a part that
    would be refused is written out with its words as they are.
    """
    entry, checklist = Entry(), checklist or {}
    findings, *concluded = _IMPRESSION.split(_FINDINGS.sub("", line))
    entry.advice += [_conclusion(one.rstrip(".")) for one in sentences("\n".join(concluded))]
    parts = _with_afterthoughts(_with_nouns(_parts(findings)))
    texts = [_text_of(part, as_typed) for part in parts]
    in_words = {*described, *(one.observation for text in texts if not _is_held(text) for one in _affirmed(text))}

    def is_in_words(text: str) -> bool:
        resolved = {one.observation for one in find_mentions(text) if one.choice.change == Change.RESOLVED}
        is_also_there = any(one.observation in resolved for other in texts for one in _affirmed(other))
        return is_also_there or not _is_held(text) or any(one.observation in in_words for one in _affirmed(text))

    def is_unspoken(said: Mention) -> bool:
        """Beside a finding in the lungs or the bones, the scheme's wording has no general denial of others."""
        finding, listed = chest_scheme().finding, positives(checklist)
        found = [*listed, *(one.observation for text in texts for one in _affirmed(text))]
        denied = finding(said.observation)
        is_general = denied.normal and denied.name not in listed and said.choice == Choice(State.ABSENT)
        others = [name for name in found if name not in checklist or not checklist[name].needs_confirming]
        return bool(is_general) and any(finding(name).group == denied.group for name in others)

    def is_set_otherwise(said: Mention, text: str) -> bool:
        """Words add to any finding but a tube or line, which ends in one place."""
        if not is_in_words(text):
            return _is_elsewhere(said, entry, checklist)
        has_tip = said.state.is_positive and bool(chest_scheme().finding(said.observation).tips)
        listed = checklist.get(said.observation) if said.observation in described else None
        return bool(has_tip and listed and is_same(listed, said.choice))

    for part, text, earlier in zip(parts, texts, ["", *texts], strict=False):
        said, is_second = find_mentions(text), as_typed or bool(_ALSO.search(part))
        is_all_clear = _PROSE.fullmatch(part) and [one.observation for one in said] == [NO_FINDING]
        if _NO_CHANGE.fullmatch(text) or (is_all_clear and not _is_held(text) and is_plainly_harmless(text)):
            entry.advice.append(as_sentence(text))
        elif may_be_residual(part) and not as_typed:
            entry.why = Message('Type "gone" for resolved, or "resid" for residual, in: {words}', words=part)
            entry.not_understood.append(part)
        elif not (_says_something(text) or _PROSE.fullmatch(part) or (as_typed and WORD.search(text))):
            entry.not_understood.append(part)
        elif not (as_typed or _PROSE.fullmatch(part)) and is_fragment(text):
            entry.why = Message("Name the finding that this describes: {words}", words=part)
            entry.not_understood.append(part)
        elif not _PROSE.fullmatch(part) and _missing_comma(text):
            entry.why = Message("Put a comma between the findings in: {words}", words=part)
            entry.not_understood.append(part)
        elif said and not as_typed and (_SIGN.search(part) or ("?" in part and not _affirmed(text))):
            entry.why = Message("Say whether this is there or not: {words}", words=part)
            entry.not_understood.append(part)
        elif _may_be_denied(said, earlier):
            entry.why = Message('Type "no {words}" to deny it too, or press Enter again to affirm it.', words=part)
            entry.not_understood.append(part)
        elif is_advice(text.partition(",")[0]):
            entry.advice.append(as_sentence(text))
        elif not is_second and (moved := [one.observation for one in said if is_set_otherwise(one, text)]):
            entry.why = Message(
                '{finding} is already set otherwise. Enter again adds this one. "no" removes the first.',
                finding=title_of(moved[0]),
            )
            entry.not_understood.append(part)
        elif is_in_words(text) or any(map(is_unspoken, said)):
            entry.sentences.append(_sentence(text))
        elif all(read := [_applied(one, entry, checklist, is_second) for one in said]):
            entry.choices |= {one.observation: choice for one, choice in zip(said, read, strict=True) if choice}
        else:
            entry.sentences.append(_sentence(text))
    return entry


def phrases_in(text: str) -> list[str]:
    """Return prose as its sentences, and shorthand as its findings written out, whether or not it could be entered."""
    phrases: list[str] = []
    for sentence in sentences(text):
        if not _is_shortened(sentence):
            phrases.append(sentence)
            continue
        for part in _with_afterthoughts(_with_nouns(_parts(_IMPRESSION.sub(",", sentence)))):
            written = _text_of(part, as_typed=True)
            cut = _missing_comma(written)
            phrases += [written[:cut], written[cut:]] if cut else [written]
    return phrases


def is_advice(sentence: str) -> bool:
    return bool(_ADVICE.match(sentence.rstrip(".")))


def is_fragment(text: str) -> bool:
    """Say whether words such as "small on the right" describe a finding without naming it."""
    is_sentence = re.search(r"\b(?:is|are|was|were|has|have)\b", text)
    return not (is_sentence or is_plainly_harmless(text)) and (_is_afterthought(text) or not _says_something(text))


def completions(line: str, ranked: Sequence[str] = ()) -> list[str]:
    """Return `line` with its last word finished in each way that names a finding. Those in `ranked` come first."""
    last = re.search(rf"{WORD.pattern}$", line)
    if not last or len(last[0]) < SHORTEST_PREFIX:
        return []
    word, order = last[0].lower(), {name: rank for rank, name in enumerate(ranked)}
    findings = sorted(fitting([word]), key=lambda one: (word not in one.short, order.get(one.name, len(order))))
    if word in abbreviations(chest_scheme()) and not any(word in one.short for one in findings):
        return []
    start = line[: last.start()]
    continued = [one for one in findings if _ending_with(start, one.singular) != start + one.singular]
    return [_ending_with(start, finding.singular) for finding in continued or findings]


def _parts(line: str) -> Iterator[str]:
    """A whole sentence, as dictation software writes it, is one part. So is a list such as "no ptx, eff or consol"."""
    for sentence in map(str.strip, re.split(r"\n|(?<=\.)(?<!\b[Dd]r\.)(?<!\bvs\.)(?<!approx\.)\s", line)):
        if _PROSE.fullmatch(sentence) and not _is_shortened(sentence):
            yield sentence
            continue
        lists = [range(*one.span()) for one in _DENIED_LIST.finditer(sentence) if not _affirmed(written_out(one[0]))]
        cuts = [cut.start() for cut in _PART_END.finditer(sentence) if not any(cut.start() in one for one in lists)]
        parts = (sentence[start + 1 : end].strip().rstrip(" .,") for start, end in pairwise([-1, *cuts, len(sentence)]))
        yield from filter(None, parts)


def _with_nouns(parts: Iterable[str]) -> list[str]:
    """In "RLL consol better, LLL worse" the second part is of the same finding, in another place."""
    named: list[str] = []
    for part in parts:
        text, last = _text_of(part), _text_of(named[-1]) if named else ""
        said, modifiers = find_mentions(last), lexicon_of(chest_scheme()).scan(text).modifiers
        sets = {key: value for one in modifiers for key, value in one.sets.items()}
        is_elided = "side" in sets and "detail" not in sets and sets.keys() & {"change", "degree", "size"}
        if is_elided and len(said) == 1 and said[0].is_named and not _says_something(text.replace("on the ", "")):
            finding, was = chest_scheme().finding(said[0].observation), said[0].choice
            here = Choice(State.PRESENT, side=sets["side"], zone=sets.get("zone", ""), place=sets.get("place", ""))
            if was.side and not is_same(was, here) and finding.has_side and not finding.is_incidental:
                noun = lexicon_of(chest_scheme()).scan(last).terms[0]
                words = "".join(last[at] if at in noun.letters else " " for at in range(*noun.span)).split()
                qualifiers = [text[slice(*one.span)] for one in modifiers if "change" not in one.sets]
                changes = [text[slice(*one.span)] for one in modifiers if "change" in one.sets]
                part = " ".join([*qualifiers, *words, *changes])
        named.append(part)
    return named


def _with_afterthoughts(parts: Sequence[str]) -> list[str]:
    """In "RUL nod, 8mm, ?calcified" the last two parts describe the first, and must not be parted from it."""
    joined: list[str] = []
    for at, part in enumerate(parts):
        text, last = _text_of(part), joined[-1] if joined else ""
        before = [chest_scheme().finding(one.observation) for one in _affirmed(_text_of(last))]
        is_last = not any(_affirmed(_text_of(later)) for later in parts[at + 1 :])
        is_comment = bool(before) and _is_comment(text, before, is_last)
        # After an old fracture, "new R 5th" is another finding, which must not pass for an incidental one.
        is_sided = any("side" in one.sets for one in lexicon_of(chest_scheme()).scan(text).modifiers)
        is_another = is_sided and before and all(one.is_incidental and one.group != "devices" for one in before)
        is_another = is_another or _lies_apart(text, _affirmed(_text_of(last)))
        if not (last and (is_comment or _is_afterthought(text))) or is_another or _PROSE.fullmatch(part):
            joined.append(part)
        else:
            is_word = " " not in text and not find_mentions(text)
            is_adjective = before and "?" not in part and (is_word or not (is_comment or _says_something(text)))
            joined[-1] = f"{last.removesuffix('.')}{'' if is_adjective else ','} {part}"
    return joined


def _lies_apart(text: str, before: Sequence[Mention]) -> bool:
    """Say whether a phrase starts with a place where the findings before it are not."""
    first = next((one.sets for one in lexicon_of(chest_scheme()).scan(text).modifiers if one.span[0] == 0), {})
    if "levels" in first:
        return not any(chest_scheme().finding(one.observation).group == "bones" for one in before)
    sides = {first.get("side"), *(one.side for one in before)} - {Side.NONE}
    return "side" in first and sides == {Side.LEFT, Side.RIGHT} and not _REMARK.match(text)


def _is_comment(text: str, before: Sequence[Finding], is_last: bool) -> bool:
    """Say whether a phrase remarks on the findings before it. Advice after the last finding is for the whole report."""
    said = find_mentions(text)
    if is_advice(text) or _NO_CHANGE.fullmatch(text):
        return not is_last
    if any(one.side for one in said):
        return False
    if _REMARK.match(text):
        return True
    if (remark := _REMARK.search(text)) and _affirmed(text[: remark.start()]):
        return False  # "Wide mediastinum likely adenopathy" has a subject of its own.
    if not any(one.is_named and chest_scheme().finding(one.observation).always_stated for one in said):
        is_denied = text.startswith("no ") and not any(one.observation == NO_FINDING for one in said)
        if is_denied or "exclud" in text:
            return True
    is_doubted = any(one.state == State.UNCERTAIN for one in said) or re.search(" (?:or|versus) ", text)
    causes = [chest_scheme().finding(one.observation) for one in _affirmed(text)]
    return bool(is_doubted) and any(
        cause.name in one.explained_by or cause.group == one.group == "lungs" for one in before for cause in causes
    )


def _is_afterthought(text: str) -> bool:
    """Say whether a phrase has no subject of its own. A side alone could as well belong to the next finding."""
    scanned = lexicon_of(chest_scheme()).scan(text)
    if not text or scanned.all_clears or text.startswith("no ") or is_advice(text) or _OF_THE_FILM.fullmatch(text):
        return False
    if scanned.terms:  # The reader takes some adjectives for findings.
        return bool(_ADJECTIVE.match(text))
    sides = [one.span for one in scanned.modifiers if "side" in one.sets]
    if not _says_something(text):
        return bool(scanned.modifiers) and not sides
    start = sides[0][1] + 1 if sides and sides[0][0] == 0 else 0
    is_describing = any(one.span[0] == start for one in scanned.modifiers) and not find_mentions(text)
    return bool(is_describing or _GOES_ON.match(text, start) or (" " not in text and not scanned.unknown))


def _is_shortened(sentence: str) -> bool:
    known = abbreviations(chest_scheme())
    return any(word not in known.get(word, word).lower().split() for word in re.findall(r"[^\s,.;]+", sentence.lower()))


def _text_of(part: str, as_typed: bool = False) -> str:
    return part.removesuffix(".") if _PROSE.fullmatch(part) else written_out(_ALSO.sub("", part), as_typed)


def _conclusion(words: str) -> str:
    pieces = (written_out(piece, as_typed=True) for piece in words.split(", "))
    return as_sentence(", ".join(pieces) if _is_shortened(words) else words)


def _sentence(text: str) -> str:
    """No sentence starts with a size."""
    text = with_verb(text)
    (first, *_), is_sized = find_mentions(text) or [None], re.match(r"[\d.x]+ [cm]m ", text)
    if first and is_sized and text[: first.words[1]].endswith("s") == text[: first.words[1]].endswith("ss"):
        text = text if re.search(r"\b(?:is|are)\b", text) else f"there is {article(text)}{text}"
    return as_sentence(text)


def _may_be_denied(said: Sequence[Mention], earlier: str) -> bool:
    """In "no ptx, eff" the effusion could be either."""
    is_bare = [one.choice for one in said] == [Choice(State.PRESENT)]
    finding = chest_scheme().finding(said[0].observation) if is_bare else None
    is_listed = earlier.lower().startswith("no ") and finding and finding.has_side and finding.urgency.is_serious
    return bool(is_listed) and all(one.observation != said[0].observation for one in find_mentions(earlier))


def _missing_comma(text: str) -> int:
    """Return its place, or 0. In "eff R ptx" the side could be either's, and in "no eff ptx" so could the denial."""
    scanned = lexicon_of(chest_scheme()).scan(text)
    for first, second in pairwise(scanned.terms):
        between = [one for one in scanned.modifiers if first.span[1] <= one.span[0] < second.span[0]]
        is_bare = len(text[first.span[1] : second.span[0]]) == 1 + sum(one.span[1] - one.span[0] + 1 for one in between)
        if is_bare and (text.startswith("no ") or any("side" in one.sets for one in between)):
            return first.span[1]
    return 0


def _affirmed(text: str) -> list[Mention]:
    return [one for one in find_mentions(text) if one.state.is_positive]


def _says_something(text: str) -> bool:
    """Qualifiers alone do not."""
    scanned = lexicon_of(chest_scheme()).scan(text)
    qualifying = {at for one in scanned.modifiers for at in range(*one.span) if one.sets}
    words = {word[0].lower() for word in WORD.finditer(text) if word.start() not in qualifying}
    is_field = any(term.finding.name == UNNAMED for term in scanned.terms)
    return not is_field and bool(scanned.terms or words - _LINKS - {"no", "possible", "probable"})


def _is_held(text: str) -> bool:
    """Say whether the scheme's wording of what a phrase sets has all of the phrase's words, and claims nothing more."""
    said, finding = find_mentions(text), chest_scheme().finding
    if [one.observation for one in said] == [NO_FINDING]:
        return text in ("normal", finding(NO_FINDING).singular)
    if not said or not all(one.is_named for one in said):
        return False
    phrases = [noun_phrase(finding(one.observation), part) for one in said for part in one.choice.occurrences]
    typed, written = _words(text), _words(" ".join(phrases))
    if not _affirmed(text) and said[0].choice.change != Change.RESOLVED:
        is_whole = not any(one.choice.qualifiers.keys() - {"side"} for one in said)
        return is_whole and typed - written - {"or"} == {"no"}
    state = {State.UNCERTAIN: {"possible"}, State.ABSENT: {"resolved"}}.get(said[0].state, set())
    return len(phrases) == 1 and typed - state <= written <= typed | _UNDERSTOOD


def _words(text: str) -> set[str]:
    """A range of ribs counts as each of them."""
    for (start, end), levels in reversed(list(levels_in(text))):
        text = f"{text[:start]}{' '.join(levels)}{text[end:]}"
    return {*re.findall(r"[\d.]+ [cm]m|[\w.]+|[^\w\s,-]", text.lower())} - _LINKS


def _is_elsewhere(said: Mention, entry: Entry, checklist: Checklist) -> bool:
    listed = checklist.get(said.observation)
    if said.observation in entry.choices:  # One line cannot both affirm a finding and deny it.
        return entry.choices[said.observation].state.is_positive and not (said.state.is_positive or said.side)
    if (
        not (listed and listed.state.is_positive and said.state.is_positive)
        or listed.needs_confirming
        or listed.implied
    ):
        return False
    return not any(is_same(old, new) for old in listed.occurrences for new in said.choice.occurrences)


def _applied(said: Mention, entry: Entry, checklist: Checklist, is_second: bool) -> Choice | None:
    """Return None if no one choice can hold both what is said and what stands."""
    name, listed = said.observation, checklist.get(said.observation)
    is_kept = listed and not (listed.implied or listed.needs_confirming) and name != NO_FINDING
    standing = entry.choices.get(name) or (listed.choice if listed and is_kept else None)
    is_resolved = said.choice.change == Change.RESOLVED
    if not (standing and standing.state.is_positive):
        if standing and standing.change == Change.RESOLVED:
            return None
        return said.choice if said.state.is_positive or is_resolved or not said.side else None
    if said.state.is_positive:
        return combined(standing, said.choice, corrects=not is_second and name not in entry.choices)
    if is_resolved and not is_covered(standing, said.choice):
        return None
    if said.side not in (Side.LEFT, Side.RIGHT):
        return said.choice if is_resolved else Choice(State.ABSENT)
    rest = without_side(standing, said.side)
    if standing.sides not in (said.side, Side.BILATERAL) or name in entry.choices or (rest and is_resolved):
        return None
    return rest or (said.choice if is_resolved else Choice(State.ABSENT))


def _ending_with(start: str, noun: str) -> str:
    """Join them without saying twice the words of the noun that are already typed."""
    words = noun.split()
    typed = next((n for n in range(len(words), 0, -1) if start.lower().endswith(f"{' '.join(words[:n])} ".lower())), 0)
    return start + " ".join(words[typed:])
