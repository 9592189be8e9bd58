"""What the radiologist has put in for a study by any route, so that signing can ask about what the report lacks."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from readroom.assertion import whole_words
from readroom.chest.lexicon import WORD, lexicon_of, sizes_in
from readroom.chest.mentions import Mention, find_mentions, read_text, sentence_spans
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.phrasing import noun_phrase
from readroom.chest.qualifiers import Change, Choice
from readroom.chest.quick_entry import phrases_in
from readroom.chest.scheme import Urgency, chest_scheme
from readroom.chest.second_look import is_of_an_examination, is_plainly_harmless

FEWEST_WORDS = 4
"""Of a sentence."""
_DESCRIBING = {"side", "size", "degree", "zone", "place"}
_IN_A_LIST = re.compile(r"(?i)^\W*(?:n?or|and)\b|\b(?:n?or|and)\W*$|^ *,|, *$")
_ASKS = re.compile(r"(?i)\w.*\?|\b(?:r/o|rule out|exclude|eval\w*|assess\w*|check|query|suspected|known|for)\b")
_SYMPTOM = whole_words(r"pains?|\w*ache|swelling|cough\w*|fever|\w+pno?ea|breath\w*|sob|tender\w*|wheez\w+|weak\w*")
_LEADS_ON = re.compile(r"(?i)\b(?:no|n?or|of|for|out|r/o|h/o) *$")
_RATIO = re.compile(r"(?i)ratio\D{0,12}(?:0?\.(?:5[1-9]|[6-9])|(?:5[1-9]|[6-9]\d)(?!\d))")


class Box(Enum):
    """Where words were put."""

    REPORT = auto()
    """The findings, the impression or the shorthand line."""
    INDICATION = auto()
    SEARCH = auto()
    """A search that was used to open another study."""
    OTHER = auto()


@dataclass(frozen=True)
class Insertion:
    """Words that were typed, pasted or dictated in one place, between `before` and `after`."""

    box: Box
    words: str
    before: str = ""
    after: str = ""
    left: str = ""
    """What was left of them, if the radiologist then deleted some. A later insertion answers for that part."""


@dataclass(frozen=True)
class Intention:
    """Something abnormal that the radiologist has put in. Without a `finding`, its `words` are not understood."""

    words: str
    finding: str = ""
    choice: Choice | None = None
    is_astray: bool = False
    """Whether it was put where it could not reach the findings."""

    def __deepcopy__(self, _: object) -> "Intention":
        return self

    @property
    def urgency(self) -> Urgency:
        return self.choice.urgency(chest_scheme().finding(self.finding)) if self.choice else Urgency.ACUTE


def chosen(choices: Mapping[str, Choice | None]) -> list[Intention]:
    """Return the serious findings among some choices."""
    found = (one for name, choice in choices.items() if choice for one in _intentions(name, choice))
    return [one for one in found if one.urgency.is_serious]


def inserted(insertion: Insertion) -> list[Intention]:
    """Return what is abnormal in an insertion, read both where it landed and by itself."""
    box, words = insertion.box, insertion.words
    head, tail = _neighbours(insertion)
    in_place, alone = _mentions(head + words + tail), _mentions(words)
    known = {(one.observation, one.choice) for one in _mentions(head + tail)}
    found = [(one, box != Box.REPORT) for one in in_place if (one.observation, one.choice) not in known]
    affirmed = {one.observation for one in in_place if one.state.is_positive}
    # A name that is added to a denial, as in "No effusion or pneumothorax", affirms nothing.
    is_meant = not _runs_on(head + words + tail) and (box == Box.REPORT or not head or _LEADS_ON.search(head))
    denied = {one.observation for one in in_place if is_meant}
    found += [
        (one, True)
        for one in alone
        if one.observation not in affirmed
        if one.observation not in denied or (one.choice.qualifiers and not _IN_A_LIST.search(words))
    ]
    if box == Box.REPORT:
        found += [(one, True) for one in _described_in_a_denial(in_place, _mentions(head + tail), alone)]
    kept = {one.observation for one in _mentions(insertion.left)}
    intentions = [
        replace(one, is_astray=is_astray)
        for said, is_astray in found
        if said.observation not in kept and not _is_a_question(said, insertion)
        for one in _intentions(said.observation, said.choice)
        if one.urgency.is_serious or (box != Box.REPORT and one.urgency == Urgency.MINOR)
    ]
    worries = {*_worries(words, box)} - {*_worries(insertion.left, box)}
    return intentions + [Intention(one, is_astray=box != Box.REPORT) for one in sorted(worries)]


def telling_words(text: str) -> set[str]:
    """Return the words by which a sentence can be known again after it is reworded."""
    fillers = lexicon_of(chest_scheme()).fillers
    return {word for word in WORD.findall(" ".join(phrases_in(text)).lower()) if len(word) > 3 and word not in fillers}


def _intentions(name: str, choice: Choice) -> Iterator[Intention]:
    for part in choice.occurrences if choice.state.is_positive and name not in (NO_FINDING, UNNAMED) else ():
        doubt = "possible " * (part.uncertain or choice.state == State.UNCERTAIN)
        words = doubt + noun_phrase(chest_scheme().finding(name), part)
        yield Intention(words, name, Choice(choice.state, **part.qualifiers))


def _described_in_a_denial(now: list[Mention], before: list[Mention], alone: list[Mention]) -> Iterator[Mention]:
    """Yield, as present, each denied finding that gained a side, size, degree or place from words that do not name it.

    Whoever types "small left" into "No effusion or pneumothorax" has probably overlooked the "No".
    """
    denied = {one.observation: one.choice for one in before if one.state == State.ABSENT and one.is_named}
    for one in now:
        was = denied.get(one.observation)
        if not was or one.state != State.ABSENT or one.choice.change == Change.RESOLVED:
            continue
        gained = {key for key, value in one.choice.qualifiers.items() if value != was.qualifiers.get(key)}
        if gained & _DESCRIBING and all(other.observation != one.observation for other in alone):
            yield replace(one, choice=replace(one.choice, state=State.PRESENT))


def _mentions(text: str) -> list[Mention]:
    return [one for phrase in phrases_in(text) for one in find_mentions(phrase)]


def _neighbours(insertion: Insertion) -> tuple[str, str]:
    """Return the rest of the sentences that an insertion landed in."""
    start, end = len(insertion.before), len(insertion.before + insertion.words)
    text = insertion.before + insertion.words + insertion.after
    edges = [edge for span in sentence_spans(text) if span[0] < end and start < span[1] for edge in span]
    return text[min([start, *edges]) : start], text[end : max([end, *edges])]


def _is_a_question(said: Mention, insertion: Insertion) -> bool:
    """An indication such as "Cough, ?pneumonia" claims nothing, and nor does a search for a finding."""
    if said.choice.qualifiers:
        return False
    return insertion.box == Box.SEARCH or (insertion.box == Box.INDICATION and bool(_ASKS.search(insertion.words)))


def _runs_on(text: str) -> bool:
    """Say whether one finding's name follows another's with nothing between them."""
    terms = lexicon_of(chest_scheme()).scan(text).terms
    return any(not text[one.span[1] : other.span[0]].strip() for one, other in pairwise(terms))


def _worries(text: str, box: Box) -> Iterator[str]:
    """Yield the phrases that name nothing serious, but may describe it.

    They are sentences that are not understood, or have a measurement, an alarming word or a place in a lung.
    """
    lexicon = lexicon_of(chest_scheme())
    for phrase in phrases_in(text):
        sets = {key for one in lexicon.scan(phrase).modifiers for key in one.sets}
        is_marked = sets & {"degree", "zone", "place"} or any(sizes_in(phrase)) or lexicon.alarming.search(phrase)
        if _SYMPTOM.search(phrase) or any(chosen({one.observation: one.choice}) for one in find_mentions(phrase)):
            continue
        is_sentence = len(WORD.findall(phrase)) >= FEWEST_WORDS and (box == Box.REPORT or not _is_routine(phrase, box))
        is_doubted = (is_sentence and phrase.endswith(".")) or (is_marked and _says_more(phrase))
        is_unread = is_sentence and read_text(phrase).unread
        if is_unread or _RATIO.search(phrase) or (is_doubted and not is_plainly_harmless(phrase)):
            yield phrase.rstrip(".")


def _is_routine(phrase: str, box: Box) -> bool:
    """Outside the report, prose is expected in the indication, and about an examination."""
    return box == Box.INDICATION or is_of_an_examination(phrase)


def _says_more(phrase: str) -> bool:
    """Qualifiers alone are the start of something that was then thought better of."""
    phrase = re.sub(r"\(.*?\)", "", phrase)
    qualifying = {at for one in lexicon_of(chest_scheme()).scan(phrase).modifiers for at in range(*one.span)}
    return " " in phrase and bool(
        telling_words("".join(" " if at in qualifying else one for at, one in enumerate(phrase)))
    )
