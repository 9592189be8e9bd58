"""Reads report prose: which findings it mentions, in what state, where, and which words it does not understand."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from readroom.assertion import Assertion, Span, Verdict, assess, overlaps, whole_words
from readroom.chest.attachment import agree, joined_choice, phrase_of, qualified_choices
from readroom.chest.interpreter import Opinion, bundled_interpreter
from readroom.chest.lexicon import WORD, Modifier, Scanned, Term, lexicon_of
from readroom.chest.observations import NO_FINDING, STATES, State
from readroom.chest.qualifiers import Change, Choice, Qualifiers, Side
from readroom.chest.scheme import ChestScheme, chest_scheme
from readroom.chest.spelling import SHORTEST_GUESSED
from readroom.chest.unread import astray_words, is_cue, unread_words

UNSURE_FROM = 0.1
"""From this probability that a serious finding is there, a sentence that seems to deny it counts as not understood."""
LONGEST_SENTENCE = 600
"""In characters. A longer run of words is read in parts."""

_NUMBER = r"\(?\d{1,2}[.)](?!\d)"
# A line was only wrapped if it is long or plainly unfinished, and the next goes on in lower case.
_WRAP = re.compile(
    r"(?:(?<=[^\n]{50})|(?<=,)|(?<=\b(?i:no|or|of|is))|(?<=\b(?i:and|the|not|nor))|(?<=without))"
    r"[ \t]*\r?\n(?=[ \t]*[a-z])|\n(?=[ \t]*n?or\b)"
)
_SENTENCE_END = re.compile(
    rf"(?:\s*\n|^)\s*(?:(?:{_NUMBER}|[-•*](?=\s))\s*)?"
    r"|(?<=[.!?])(?<!\b[DdMm]r\.)(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bapprox\.)"
    r"(?<!\b[RrLl]t\.)(?<!\b[Bb]ilat\.)(?!(?<=\b[RL]\.) [a-z])"
    r"(?<!\s\?)(?<!^\?)(?!(?<=\?)\s*(?i:no|none|yes)\b)"
    rf"(?:\s+(?:{_NUMBER}\s*)?|(?<!\d\.){_NUMBER}\s*|(?=[A-Z][a-z]))"
)
# "No large effusion" and "no other nodule" deny only some of a finding. XXXX is a word that de-identification removed.
_OTHERS = whole_words(r"other\w*|else\w*|additional|further|new|remain\w+|rest of|except|(?:aside|apart) from|xxxx")
_SOME = whole_words(
    r"acute|displaced|significant|size?able|overt|frank|suspicious|typical|alveolar|residual|recurrent|associated"
    r"|underlying|superimposed|xxxx|upper limits?|top normal|(?:other|new)(?! evidence| signs?)"
)
_ONLY_CLEAR_CUT = whole_words(r"focal|lobar|confluent|dense|definite|discrete|gross\w*|essentially|relatively")
_REFERS_BACK = whole_words(
    r"(?:this|these)(?! (?:study|exam\w*|film|radiograph|patient|report)\b)|it|they|both (?:are|have)|same|likewise"
    r"|(?:the )?(?:appearances?|findings?) (?:is|are|may|could|likely|suggests?)|(?:the )?differential|considerations"
    r"|(?:there is )?(?:adjacent|associated|underlying|superimposed)|the (?:left|right) (?:is|has|persists|remains)"
    r"|(?:none|not|another|(?:very )?(?:trace|tiny|small|mild|moderate|large)r?|new|present|unchanged),? (?:on|at) the"
    r"|.*\b(?:ipsilateral|contralateral|(?:other|opposite|same|that) side|a \w+ one)"
)
_IS_BACK = whole_words(
    r"(?:seen|visible|similar) (?:here|on this|in the (?:left|right))|given the|"
    r"(?<!no )(?<!without )(?<!of )(?:recur|reactivat|relaps)\w+|worse\w*|no better|positive|confirmed|yes|again|back"
    r"|(?:is|are) present|shows?|is high|persist\w*|still"
    r"|(?:now|today)(?! (?:\w+ )?(?:resolved|cleared|gone|clear|normal|no)\b)"
)
_IS_TAKEN_BACK = whole_words(
    r"(?<!no )(?<!not )(?:recurred|returned)|sorry|correction|scratch that|at the time|(?:seen|visible) (?:well|by)"
    r"|(?:resolved|cleared|gone) (?:\w+ ){0,3}only"
)
# "None of the nodules is calcified" denies only what is said of them.
_IS_SAID_TO_BE = whole_words(
    r" (?:is|are|was|were|ha(?:s|ve) been) (?:\w+ly |again |now )?+"
    r"(?!(?:not|limit|identif|visuali|demonstrat|appreciat|detect|observ|suspect|suggest)\w*"
    r"|develop|reveal|perce|discern|seen|present|evident|visible|apparent|found|shown|made out"
    r"|confirmed|there|(?:left|in|on|to|xxxx)\b)\w+"
)
_SIDE_OF_A_PART = whole_words(r"(?a:(left|right))(?= (?:lung|pleural|costophrenic|ribs))")
_NO_WORD = re.compile(r"(?i)(?<=\bdr )|(?<=\bdr\. )|(?<=[\d'’])|[^\W\d]+[\d'’]")
_STATES = {Assertion.PRESENT: State.PRESENT, Assertion.ABSENT: State.ABSENT, Assertion.DOUBTED: State.UNCERTAIN}


@dataclass(frozen=True)
class Mention:
    """What one sentence says of one finding. `start` and `end` are those of the sentence."""

    observation: str
    choice: Choice
    start: int
    end: int
    words: Span
    """The words that name the finding."""
    is_limited: bool = False
    """Whether a denial covers only some of the finding, as in "no large effusion" or "otherwise clear"."""
    is_named: bool = True
    """False for a denial such as "the lungs are clear"."""
    finer: tuple[str, ...] = ()
    """The finer findings that its words also name, as "nodule or mass" does."""

    @property
    def state(self) -> State:
        return self.choice.state

    @property
    def side(self) -> Side:
        return self.choice.sides


@dataclass(frozen=True)
class ReadText:
    mentions: tuple[Mention, ...] = ()
    unread: tuple[Span, ...] = ()
    """Sentences with a word that may be a finding which the catalogue lacks."""
    slips: tuple[tuple[Span, str], ...] = ()
    """Misspelt words, each with the word that it was read as."""
    astray: tuple[Span, ...] = ()
    """Those of the unread sentences that put a device somewhere unexpected."""
    dismissed: tuple[tuple[Span, str], ...] = ()
    """Those in which a serious finding is taken away on weak evidence, each with the finding's name."""
    unread_words: tuple[Span, ...] = ()
    """The words for which the sentences are unread."""


def sentence_spans(text: str) -> list[Span]:
    """Return where each sentence is, without the number or bullet before it."""
    return list(_sentence_spans(text))


@lru_cache(256)
def _sentence_spans(text: str) -> list[Span]:
    text = _WRAP.sub(lambda wrap: " " * len(wrap[0]), text)
    edges = [0, *(edge for cut in _SENTENCE_END.finditer(text) for edge in cut.span()), len(text)]
    parts = re.compile(rf"\S(?:.{{0,{LONGEST_SENTENCE}}}\S(?!\S)|\S{{0,{LONGEST_SENTENCE}}})", re.DOTALL)
    return [part.span() for span in zip(edges[::2], edges[1::2], strict=True) for part in parts.finditer(text, *span)]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def read_text(text: str) -> ReadText:
    """Read a section of a report."""
    return _reader(chest_scheme()).read(text)


def prepare_reader() -> None:
    """Load the lexicon, the interpreter and the dictionary, so that the first keystroke does not wait for them."""
    read_text("No effusion, but a smal tube in the stomach or a posible nodule.")


def find_mentions(text: str) -> tuple[Mention, ...]:
    return read_text(text).mentions


def unknown_words(sentence: str) -> list[str]:
    """Return the words of a sentence that are no finding, qualifier, cue or plain word."""
    spans = lexicon_of(chest_scheme()).scan(sentence).unknown
    return [sentence[slice(*span)] for span in spans if not is_cue(sentence, span, list(Assertion))]


def statements(text: str) -> set[tuple[str, State]]:
    return {(mention.observation, mention.state) for mention in find_mentions(text)}


def stated_choices(mentions: Sequence[Mention]) -> dict[str, Choice]:
    """Sum up mentions as one choice for each finding. Where they differ, the most positive stands."""
    choices: dict[str, Choice] = {}
    for name in dict.fromkeys(mention.observation for mention in mentions):
        said = [mention.choice for mention in mentions if mention.observation == name]
        state = max((choice.state for choice in said), key=STATES.index)
        occurrences: list[dict[str, Any]] = []
        for choice in sorted((one for one in said if one.state.is_positive), key=lambda one: one.state != state):
            for one in choice.occurrences:
                if same := [known for known in occurrences if _is_same(known, one)]:
                    same[0] |= one.qualifiers | same[0]
                else:
                    occurrences.append(one.qualifiers | ({"uncertain": True} if choice.state != state else {}))
        choices[name] = joined_choice(state, occurrences)
    return choices


def _is_same(known: dict[str, Any], other: Qualifiers) -> bool:
    is_among = not known.get("levels") or set(other.levels) <= set(known["levels"])
    return is_among and all(agree(known, other.qualifiers, key) for key in ("side", "zone", "size"))


def state_at(clause: str, match: re.Match[str]) -> State:
    """Return what `clause` says of the term that `match` found in it."""
    return _STATES.get(assess(clause, [match.span()])[0].assertion, State.UNMENTIONED)


class Reader:
    """Finds a scheme's spellings in text, and has the interpreter say what the text asserts of each, and where."""

    def __init__(self, scheme: ChestScheme, interpreter: Callable[[Scanned, Sequence[Verdict]], list[Opinion]]) -> None:
        self._interpreter = interpreter
        self._lexicon = lexicon_of(scheme)
        # Writing and typing both read the same sentences again and again.
        self._passage = lru_cache(8192)(self._read_passage)
        self.read = lru_cache(256)(self._read)

    def _read(self, text: str) -> ReadText:
        mentions: list[Mention] = []
        unread: list[Span] = []
        astray: list[Span] = []
        slips: list[tuple[Span, str]] = []
        words: list[Span] = []
        dismissed: list[tuple[Span, str]] = []
        for passage in _passages(text):
            offset = passage[0][0]
            read = self._passage(text[offset : passage[-1][1]])
            for start, end in passage:
                inside = range(start - offset, end - offset)
                mentions += [
                    replace(one, start=start, end=end, words=_moved(one.words, offset))
                    for one in read.mentions
                    if one.words[0] in inside
                ]
                unread += [(start, end)] * any(span[0] in inside for span in read.unread)
                astray += [(start, end)] * any(span[0] in inside for span in read.astray)
                dismissed += [((start, end), name) for span, name in read.dismissed if span[0] in inside]
            words += [_moved(span, offset) for span in read.unread]
            slips += [(_moved(span, offset), word) for span, word in read.slips]
        return ReadText(tuple(mentions), tuple(unread), tuple(slips), tuple(astray), tuple(dismissed), tuple(words))

    def _read_passage(self, written: str) -> ReadText:
        copy = _Copy.of(written, {})
        sentence = self._lexicon.scan(copy.text)
        slips = {copy.original(span): word for span, word in _slips(sentence) if word}
        if slips:
            copy = _Copy.of(written, slips)
            sentence = self._lexicon.scan(copy.text)
        ruled = assess(sentence.text, [term.span for term in sentence.terms])
        opinions = self._interpreter(sentence, ruled)
        verdicts = [replace(one, assertion=it.assertion) for one, it in zip(ruled, opinions, strict=True)]
        mentions = [replace(one, words=copy.original(one.words)) for one in _mentions(sentence, verdicts, opinions)]
        astray = astray_words(sentence, verdicts)
        stated = {one.observation for one in mentions if one.state.is_positive}
        gone = [
            (term, rule, opinion)
            for term, rule, opinion in zip(sentence.terms, ruled, opinions, strict=True)
            if term.finding.urgency.is_serious and term.finding.name not in stated
        ]
        weak = [term for term, rule, opinion in gone if _is_weakly_dismissed(sentence, term, rule, opinion)]
        unsure = [term.span for term, _, one in gone if term in weak or one.assertion == Assertion.UNASSESSED]
        return ReadText(
            tuple(mentions),
            tuple(map(copy.original, astray + unread_words(sentence, verdicts) + unsure)),
            tuple(slips.items()),
            tuple(map(copy.original, astray)),
            tuple((copy.original(term.span), term.finding.name) for term in weak),
        )


def _passages(text: str) -> list[list[Span]]:
    """Return the sentences, with one that refers back, as "This may be pneumonia" does, beside the one before it."""
    passages: list[list[Span]] = []
    for start, end in sentence_spans(text):
        if passages and len(passages[-1]) == 1 and _REFERS_BACK.match(text, start, end):
            passages[-1].append((start, end))
        else:
            passages.append([(start, end)])
    return passages


@cache
def _reader(scheme: ChestScheme) -> Reader:
    return Reader(scheme, bundled_interpreter())


def _is_weakly_dismissed(sentence: Scanned, term: Term, ruled: Verdict, opinion: Opinion) -> bool:
    """Say whether a finding may be there, although the sentence was not read as stating it.

    It is surely gone only if a cue of the shared rules reaches it, the network agrees, and nothing brings it back.
    """
    text = sentence.text
    if ruled.assertion in (Assertion.PRESENT, Assertion.DOUBTED):
        # A slash may also part the items of a list, and "no effusion is suggested" is no doubt.
        plainer = text[: term.span[1] if ruled.rule == "is suspected" else None].replace(" / ", ",  ")
        before = [one.span for one in sentence.terms if one.span[1] <= len(plainer)]
        if assess(plainer, before)[before.index(term.span)].assertion != Assertion.ABSENT:
            return True
    afterwards = _IS_BACK if opinion.assertion == Assertion.OTHER_TIME else _IS_TAKEN_BACK
    if term is sentence.terms[-1] and afterwards.search(text, term.span[1]):
        return True
    if ruled.cue and ruled.cue < term.span and _IS_SAID_TO_BE.match(text, term.span[1]):
        return True
    # A degree or change beside a side that is not the finding's own may affirm it again: "and new on the right".
    phrases = (phrase_of(sentence, one) for one in sentence.locations if "side" in one.sets)
    loose = [one for one in phrases if term.span[1] <= one[0] and term is sentence.terms[-1]]
    is_described = any(
        one.sets.keys() & {"degree", "size", "change"} and one.sets.get("change") != Change.RESOLVED
        for phrase in loose
        for one in sentence.modifiers
        if overlaps(phrase, one.span)
    )
    return is_described or opinion.chance >= UNSURE_FROM


@dataclass(frozen=True)
class _Copy:
    """A sentence with single spaces and its slips corrected, and the way back to its own offsets."""

    text: str
    sources: list[Span]

    @classmethod
    def of(cls, written: str, corrections: dict[Span, str]) -> "_Copy":
        text, sources = "", []
        for piece in re.finditer(rf"\s+|{WORD.pattern}|.", written):
            words = " " if piece[0].isspace() else corrections.get(piece.span(), piece[0])
            text += words
            sources += [piece.span()] * len(words)
        return cls(text, sources)

    def original(self, span: Span) -> Span:
        return self.sources[span[0]][0], self.sources[span[1] - 1][1]


def _slips(sentence: Scanned) -> Iterator[tuple[Span, str]]:
    """Yield each word that may be misspelt, with its correction if it is. A spelling's open end can hide a slip."""
    text = sentence.text
    for word in WORD.finditer(text):
        is_open = len(word[0]) > SHORTEST_GUESSED and any(word.start() in term.letters for term in sentence.terms)
        if (is_open or word.span() in sentence.unknown) and not _NO_WORD.match(text, word.start()):
            is_short_capitals = word[0].isupper() and len(word[0]) < SHORTEST_GUESSED and not text.isupper()
            is_name = is_short_capitals or (word.start() > 0 and word[0].istitle())
            yield word.span(), sentence.lexicon.speller.correction(word[0], is_name, is_open)


def _mentions(sentence: Scanned, verdicts: Sequence[Verdict], opinions: Sequence[Opinion]) -> Iterator[Mention]:
    text = sentence.text
    said: dict[Term, tuple[Verdict, list[Modifier]]] = {}
    for term, verdict, opinion in zip(sentence.terms, verdicts, opinions, strict=True):
        for assertion in Assertion:
            locations = [location for location, its in opinion.locations if its == assertion]
            if assertion == verdict.assertion:
                said[term] = verdict, locations
            elif locations:  # The side stands for the finding, whose name is not said again.
                said[Term(term.finding, locations[0].span, frozenset())] = Verdict(assertion), locations
    terms = sorted(said, key=lambda term: term.span)
    states = [(_STATES.get(said[term][0].assertion, State.UNMENTIONED), said[term][1]) for term in terms]
    for term, choice in zip(terms, qualified_choices(replace(sentence, terms=terms), states), strict=True):
        if choice.state != State.UNMENTIONED:
            is_limited = choice.state == State.ABSENT and _is_limited(text, term, choice, said[term][0])
            finer = tuple(finding.name for finding in term.finer)
            yield Mention(term.finding.name, _counted(text, term, choice), 0, 0, term.span, is_limited, finer=finer)
    yield from _implied_denials(sentence)
    for term in sentence.all_clears:
        if not re.search(r"(?i)\b(?:not|n't)\W+(?:an? )?$", text[: term.span[0]]):
            yield Mention(NO_FINDING, Choice(State.PRESENT), 0, 0, term.span, bool(_OTHERS.search(text)))


def _counted(text: str, term: Term, choice: Choice) -> Choice:
    """Keep a plural that no sides or levels account for: "granulomas" are multiple, and "effusions" bilateral."""
    finding, words = term.finding, text[slice(*term.span)].lower().split()
    plurals = set(finding.plural.split()) - set(finding.singular.split())
    is_counted = choice.also or choice.multiple or choice.levels or choice.side == Side.BILATERAL
    if is_counted or plurals.isdisjoint(words) or not choice.state.is_positive:
        return choice
    if finding.paired:
        return replace(choice, side=choice.side or Side.BILATERAL)
    return (
        replace(choice, multiple=True) if finding.group in ("lungs", "bones") and not finding.is_descriptive else choice
    )


def _is_limited(text: str, term: Term, denial: Choice, verdict: Verdict) -> bool:
    """A word such as "new" limits a whole list, and one such as "displaced" only its own item."""
    lead_in = text[min(verdict.cue or term.span) : term.span[1]]
    item = re.split(r",| or | and ", lead_in)[-1]
    is_named_so = lead_in.lower().endswith(term.finding.singular) and _ONLY_CLEAR_CUT.match(term.finding.singular)
    is_vague = term.finding.is_descriptive and _ONLY_CLEAR_CUT.search(lead_in) and not is_named_so
    is_qualified = denial.qualifiers.keys() - {"side", "change", "detail"} or set(denial.details) - {"focal", "pleural"}
    return bool(
        _OTHERS.search(lead_in.split(",")[0].split(" or ")[0]) or _SOME.search(item) or is_vague or is_qualified
    )


def _implied_denials(sentence: Scanned) -> Iterator[Mention]:
    text = sentence.text
    edges = [0, *(cut.start() for cut in whole_words(r";|but|however|although").finditer(text)), len(text)]
    named = {name for term in sentence.terms for name in (term.finding.name, term.finding.parent)}
    for finding, subject, normal in sentence.lexicon.normals:
        for clause in pairwise(edges) if finding.name not in named else ():
            about, said = subject.search(text, *clause), normal.search(text, *clause)
            if about and said and assess(text, [said.span()])[0].rule != "not":
                sides = {Side(one.lower()) for one in _SIDE_OF_A_PART.findall(text, clause[0], about.end())}
                side = sides.pop() if len(sides) == 1 else Side.NONE
                is_limited = any(words.search(text, *clause) for words in (_OTHERS, _SOME, _ONLY_CLEAR_CUT))
                yield Mention(finding.name, Choice(State.ABSENT, side=side), 0, 0, about.span(), is_limited, False)
                break


def _moved(span: Span, by: int) -> Span:
    return span[0] + by, span[1] + by
