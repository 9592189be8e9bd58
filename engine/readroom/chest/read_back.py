"""How a report's text sets its checklist: what is typed enters it, and what is deleted from the findings leaves it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from readroom.chest.attachment import agree
from readroom.chest.checklist import Checklist, state_of
from readroom.chest.mentions import Mention, find_mentions, stated_choices
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.occurrences import combined
from readroom.chest.qualifiers import Choice
from readroom.chest.scheme import chest_scheme

Changes = Mapping[str, Choice | None]
"""Choices by finding. None takes a choice back, which leaves the finding as the model proposed it."""
Claim = tuple[str, bool]
"""A finding, and whether it is affirmed."""
_LEFT_OUT = Choice(State.UNMENTIONED)


def with_changes(choices: Mapping[str, Choice], changes: Changes) -> dict[str, Choice]:
    return {name: choice for name, choice in {**choices, **changes}.items() if choice}


def removal(name: str) -> Choice:
    """Return the choice that takes a finding out. One that every report speaks of is then denied."""
    return Choice(State.ABSENT) if chest_scheme().finding(name).always_stated or name == UNNAMED else _LEFT_OUT


def claims(sentences: Iterable[str]) -> set[Claim]:
    """Return what some sentences say of named findings."""
    return {(one.observation, one.state.is_positive) for one in _named(sentences)}


@dataclass(frozen=True)
class Text:
    """A report's sentences, by who wrote them."""

    own: Collection[str]
    findings: set[Claim]
    """What the machine's sentences and the template's claim in the findings."""
    impression: set[Claim]


@dataclass
class ReadBack:
    """What the text has done to the checklist, so that undoing an edit also undoes its effect."""

    struck: dict[str, bool] = field(default_factory=dict)
    """The machine's claims that were deleted from the findings, or typed over."""
    heard: dict[str, Choice] = field(default_factory=dict)
    """What the text said when it was last read."""
    set_aside: dict[str, Choice | None] = field(default_factory=dict)
    """For each finding that the text now decides, the choice that stood before."""

    def note_edit(self, gone: set[Claim], back: set[Claim]) -> None:
        """Note which of the machine's claims an edit took out of the findings, and which it brought back."""
        self.struck = {name: one for name, one in (dict(gone) | self.struck).items() if (name, one) not in back}

    def release(self, names: Iterable[str]) -> None:
        """Leave these findings to the radiologist's latest choice, until the text says something new of them."""
        for name in names:
            self.set_aside.pop(name, None)
            self.struck.pop(name, None)
            if self.heard.get(name) == _LEFT_OUT:
                del self.heard[name]

    def changes(self, text: Text, checklist: Checklist, choices: Mapping[str, Choice]) -> Changes:
        """Return the choices that follow from how the text has changed since the last call."""
        earlier, self.heard = self.heard, dict.fromkeys(self.struck, _LEFT_OUT) | typed_choices(text.own)
        changes: dict[str, Choice | None] = {}
        for name in earlier | self.heard:
            if (now := self.heard.get(name)) == earlier.get(name):
                continue
            if now and self._is_news(name, now, checklist):
                before = self.set_aside.setdefault(name, choices.get(name))
                changes[name] = now if name in self.struck else _added(name, before, now, text)
            elif name in self.set_aside:
                changes[name] = self.set_aside.pop(name)
            elif not now and earlier[name].state.is_positive and (name, True) not in text.findings:
                changes[name] = _LEFT_OUT
        return changes

    def _is_news(self, name: str, said: Choice, checklist: Checklist) -> bool:
        """A denial of something that nobody has claimed or doubted would only be written a second time."""
        is_doubted = name in checklist and checklist[name].needs_confirming
        is_in_question = is_doubted or state_of(checklist, name).is_positive or name in self.struck | self.set_aside
        return said.state.is_positive or is_in_question


def typed_choices(sentences: Iterable[str]) -> dict[str, Choice]:
    """Return what some sentences say. A denial of only part of a finding is left out."""
    return stated_choices(
        [one for one in _named(sentences) if one.state.is_positive or not (one.is_limited or one.side)]
    )


def _added(name: str, chosen: Choice | None, typed: Choice, text: Text) -> Choice:
    """While a chosen finding's sentence stands, typing adds to it.

    An impression that is reworded to say otherwise may be a slip, so it is left for proofreading to flag.
    """
    if not (chosen and chosen.state.is_positive and (name, True) in text.findings):
        return typed
    if not typed.state.is_positive:
        return chosen
    if (name, True) in text.impression:
        return combined(chosen, typed)
    agrees = all(agree(chosen.qualifiers, typed.qualifiers, key) for key in typed.qualifiers)
    return combined(chosen, typed) if agrees and not chosen.also else chosen


def _named(sentences: Iterable[str]) -> list[Mention]:
    found = (mention for sentence in sentences for mention in find_mentions(sentence))
    return [mention for mention in found if mention.observation not in (NO_FINDING, UNNAMED)]
