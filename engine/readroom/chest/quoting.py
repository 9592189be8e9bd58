"""Puts the radiologist's own words in the impression, since a summary could say more, less or other than they did."""

import re
from collections.abc import Collection, Sequence

from readroom.chest.mentions import Mention, find_mentions, read_text, sentences
from readroom.chest.observations import NO_FINDING, UNNAMED
from readroom.chest.phrasing import as_sentence, numbered
from readroom.chest.qualifiers import Change
from readroom.chest.scheme import chest_scheme
from readroom.chest.second_look import is_understood

_THERE_IS = re.compile(r"(?i)^(?:(?:also|in addition|additionally),? )?(?:there (?:is|are) (?:also )?)?(?:an? )?")
_IS_SEEN = re.compile(r"(?i) (?:is|are) (?:also )?(?:seen|noted|present|identified|demonstrated|evident|visible)\b")
_VERB = re.compile(r"(?i)\b(?:is|are|was|were|has|have|may|could|which|that|no|not)\b")
_CLAUSE_END = re.compile(r"(?i); (?:(?:but|however,?) )?|,? (?:but|however,?) |, and (?=there\b)")
_GOES_ON = re.compile(
    r"(?i)(?:it|its|this|these|they|their|(?:the )?(?:appearances?|findings?|differential|tip|margins?)"
    r"|suspicious|concerning|worrisome|likely|probably|possibly|measur\w+|recommend|suggest)\b"
    r"|.*\b(?:recommended|advised)\b"
)


def with_quotations(impression: str, findings: Sequence[str], own: Collection[str], unknown: Sequence[str] = ()) -> str:
    """Replace the items of the machine's impression that sum up sentences of the `findings` which are in `own`.

    The `unknown` findings cannot be ranked, and go last. They do not join an all-clear, which they put in question.
    No all-clear stands beside a quotation that is not plainly harmless.
    """
    quotations = _quotations(findings, own)
    standing = {(one.observation, one.choice) for text in findings if text not in own for one in _affirmed(text)}
    items: list[str] = []
    for item in sentences(impression):
        said = _affirmed(item)
        quoted = [text for text, names in quotations.items() if names & {one.observation for one in said}]
        is_kept = not quoted or any((one.observation, one.choice) in standing for one in said)
        items += [item] * is_kept + quoted
    if not all(is_understood(item) for item in items if item in quotations):
        items = [item for item in items if item in quotations or not _is_all_clear(item)]
    others = [text for text in findings if text in own and _has_resolved(text)]
    others += [] if any(map(_is_all_clear, items)) else unknown
    items += [as_item(text) for text in others if items and not any(as_item(text)[1:-1] in item for item in items)]
    return impression if items == sentences(impression) else numbered([*dict.fromkeys(items)])


def with_conclusions(findings: str, impression: Sequence[str], names: Collection[str]) -> str:
    """Replace the machine's sentences on findings that the radiologist has given only in their own `impression`.

    Their words stand there too, unless the findings describe something of which they can be the diagnosis.
    """
    concluded = {one.observation: text for text in impression for one in _affirmed(text) if one.observation in names}
    if not concluded:
        return findings
    finding, written = chest_scheme().finding, []
    groups = {finding(one.observation).group for one in _affirmed(findings) if one.observation not in concluded}
    for text in sentences(findings):
        name = next((one.observation for one in _affirmed(text) if one.observation in concluded), "")
        written += [as_item(concluded[name])] * (finding(name).group not in groups) if name else [text]
    return " ".join(dict.fromkeys(written))


def as_item(sentence: str) -> str:
    """Return a sentence without what is normal before its finding, "there is" and "is seen", if it reads the same."""
    whole = as_sentence(" ".join(sentence.split()).rstrip(". "))
    short = whole
    while (cut := _CLAUSE_END.search(short)) and _is_normal(short[: cut.start()]):
        short = short[cut.end() :]
    short = short if re.match(r"(?i)there \w+ (?:now|again|still|no)\b", short) else _THERE_IS.sub("", short)
    bare = _IS_SEEN.sub("", short, count=1)
    short = as_sentence((short if _VERB.search(bare) else bare)[:-1])
    before, after = ([(one.observation, one.choice) for one in _affirmed(text)] for text in (whole, short))
    return short if before == after and bool(read_text(whole).unread) == bool(read_text(short).unread) else whole


def _quotations(findings: Sequence[str], own: Collection[str]) -> dict[str, set[str]]:
    """Return each item with its findings. A sentence such as "It is spiculated" joins the one that it goes on from."""
    items: list[tuple[str, set[str]]] = []
    is_open = False
    for text in findings:
        names = {one.observation for one in _affirmed(text)} if text in own else set()
        if is_open and text in own and _GOES_ON.match(text):
            start, earlier = items.pop()
            rest = " ".join(text.split()).rstrip(". ")
            items.append(
                (f"{start[:-1]}; {rest[0].lower() + rest[1:] if rest[1:2].islower() else rest}.", earlier | names)
            )
        elif is_open := bool(names):
            items.append((as_item(text), names))
    return dict(items)


def _affirmed(text: str) -> list[Mention]:
    return [
        one for one in find_mentions(text) if one.state.is_positive and one.observation not in (NO_FINDING, UNNAMED)
    ]


def _is_all_clear(text: str) -> bool:
    return any(one.observation == NO_FINDING for one in find_mentions(text))


def _has_resolved(text: str) -> bool:
    return any(one.choice.change == Change.RESOLVED for one in find_mentions(text))


def _is_normal(clause: str) -> bool:
    read = read_text(clause)
    return (
        bool(read.mentions) and not read.unread and not any(one.state.is_positive or one.side for one in read.mentions)
    )
