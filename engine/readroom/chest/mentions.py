"""Reads report prose by rule, as CheXpert's labeller does: which observations it mentions, and in what state.

It shares nothing with the interpreter network, so it can check that network's work.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from readroom.chest.observations import FINDINGS, NO_FINDING, STATES, State


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_HEART = r"(?:heart(?! failure)|cardiac|cardio ?mediastinal)"
_MEDIASTINUM = r"(?:mediastinum|mediastinal)"
_GAP = r"(?: (?!with\b|and\b|no\b|aorta\b|normal\b)[\w-]+){0,5}? "
_NAMES = {
    "enlarged_cardiomediastinum": _words(
        rf"{_MEDIASTINUM}{_GAP}(?:widen\w+|enlarge\w+|prominen\w+)"
        rf"|(?:widen\w+|enlarge\w+|prominen\w+) (?:of the )?(?:superior |upper )?{_MEDIASTINUM}(?! lymph)"
    ),
    "cardiomegaly": _words(
        rf"cardiomegaly|{_HEART}{_GAP}(?:enlarge\w+|large)|(?:enlarge\w+|large) (?:of the )?{_HEART}"
        rf"|(?<=borderline )heart size"
    ),
    "lung_opacity": _words(r"opacit\w+|opacification|infiltrat\w+|air ?space (?:disease|process)"),
    "lung_lesion": _words(r"(?<!calcified )nodules?|mass(?:es)?(?! effect)|(?:lung|pulmonary|cavitary) lesions?"),
    "edema": _words(r"o?edema|congestion"),
    "consolidation": _words(r"consolidat\w+"),
    "pneumonia": _words(r"pneumonias?"),
    "atelectasis": _words(r"atelecta\w+"),
    "pneumothorax": _words(r"\w*pneumothora\w+|ptx|pleural air"),
    "pleural_effusion": _words(r"(?<!pericardial )effusions?|pleural fluid"),
    "pleural_other": _words(r"pleural (?:thickening|plaques?|scarring|capping)|fibrothorax"),
    "fracture": _words(r"fractur\w+"),
    "support_devices": _words(
        r"catheters?|tubes?|tubing|picc|pacemaker|pacer|defibrillator|a?icd|stents?|stimulator|port"
        r"|(?:central|venous) line|devices?|prosthe\w+"
    ),
}
_IS_NORMAL = _words(r"normal(?:ly)?|unremarkable")
# Ways to deny a finding without naming it: what the sentence is about, and what it says of it.
_IMPLIED_ABSENCE = {
    "cardiomegaly": (_words(_HEART), _IS_NORMAL),
    "enlarged_cardiomediastinum": (_words(rf"(?:cardio)?{_MEDIASTINUM}"), _IS_NORMAL),
    "lung_opacity": (_words("lungs?"), _words("clear(?! of)")),
    "edema": (_words("(?:pulmonary )?vascula(?:ture|rity)|pulmonary vascular"), _IS_NORMAL),
    "pleural_effusion": (_words("pleural spaces"), _words("clear")),
    "fracture": (_words("osseous|bony|bones?|skeletal"), _words("intact|normal|unremarkable|no acute|without acute")),
}
_ALL_CLEAR = _words(
    r"(?:no|without|negative for)(?: \w+){0,3} (?:acute|active)(?! (?:osseous|bon[ey]|displaced|rib))(?: \w+){0,3}"
    r" (?:abnormalit\w+|disease|findings?|process(?:es)?)|(?:normal|negative|unremarkable) (?:chest|exam\w*|study)"
)
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s|$)|$)", re.MULTILINE)
_NEW_CLAUSE = re.compile(r";|\b(?:but|however|although|except|there (?:is|are)(?! no))\b", re.IGNORECASE)
_SIDE = _words(r"(?:left|right)(?! (?:heart|atri|ventric))|bilateral(?:ly)?|bibasilar|biapical|both")
_NEW_PHRASE = re.compile(r"(?<!left)(?<!right)(?:,| and | or | with )(?! ?(?:left|right) (?:greater|more|worse))", re.I)
_DENIED_BEFORE = _words(
    r"no(?! (?:\w+ )?change)|not(?! exclude)|without|negative for|free of|clear of|resolution of|resolved|removal of"
)
_DENIED_AFTER = re.compile(r"(?: \w+){0,3} (?:resolved|removed|absent|not (?:seen|identified|present))\b", re.I)
_DOUBTED_BEFORE = _words(
    r"possibl[ey]|may|might|could|question\w*|suspect\w*|(?:suspicious|concerning|concern) for|versus|probabl[ey]"
    r"|suggest\w*|borderline|exclude|differential"
)
_DOUBTED_AFTER = re.compile(r" versus|(?: \w+){0,4} (?:excluded|suspected|possible|questioned|may be present)\b", re.I)


@dataclass(frozen=True)
class Mention:
    """`start` and `end` are those of the sentence."""

    observation: str
    state: State
    start: int
    end: int
    side: str = ""


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    return [sentence.span() for sentence in _SENTENCE.finditer(text)]


def statements(text: str) -> set[tuple[str, State]]:
    return {(mention.observation, mention.state) for mention in find_mentions(text)}


def find_mentions(text: str) -> list[Mention]:
    return [
        Mention(observation, state, *sentence.span(), side)
        for sentence in _SENTENCE.finditer(text)
        for observation, state, side in _read_sentence(sentence[0])
    ]


def read_states(text: str) -> dict[str, State]:
    """The state of each finding. Where mentions differ, the most positive stands."""
    states = dict.fromkeys(FINDINGS, State.UNMENTIONED)
    for mention in find_mentions(text):
        if mention.observation in states:
            states[mention.observation] = max(states[mention.observation], mention.state, key=STATES.index)
    return states


def state_at(clause: str, match: re.Match[str]) -> State:
    """What `clause` says of the term that `match` found in it."""
    so_far = clause[: match.end()]
    if _DENIED_BEFORE.search(so_far) or _DENIED_AFTER.match(clause, match.end()):
        return State.ABSENT
    if _DOUBTED_BEFORE.search(so_far) or _DOUBTED_AFTER.match(clause, match.end()):
        return State.UNCERTAIN
    return State.PRESENT


@lru_cache(4096)  # Decoding and typing both read the same sentences again and again.
def _read_sentence(sentence: str) -> tuple[tuple[str, State, str], ...]:
    return tuple(said for clause in _NEW_CLAUSE.split(sentence) for said in _read_clause(clause))


def _read_clause(clause: str) -> Iterator[tuple[str, State, str]]:
    for observation, name in _NAMES.items():
        if match := name.search(clause):
            yield observation, state_at(clause, match), _side_at(clause, match)
        elif observation in _IMPLIED_ABSENCE and all(part.search(clause) for part in _IMPLIED_ABSENCE[observation]):
            yield observation, State.ABSENT, ""
    if _ALL_CLEAR.search(clause):
        yield NO_FINDING, State.PRESENT, ""


def _side_at(clause: str, match: re.Match[str]) -> str:
    """The side named in the finding's own phrase: "left effusion and right atelectasis" is two phrases."""
    start = max((cut.end() for cut in _NEW_PHRASE.finditer(clause) if cut.end() <= match.start()), default=0)
    cut = _NEW_PHRASE.search(clause, match.end())
    words = {word.lower() for word in _SIDE.findall(clause[start : cut.start() if cut else None])}
    return "" if not words else words.pop() if words in ({"left"}, {"right"}) else "bilateral"
