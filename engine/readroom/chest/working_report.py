"""A report as the radiologist has it: the latest draft, their choices, and their own words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from readroom.chest.checklist import Checklist, blank_checklist, positives, steer
from readroom.chest.draft import Draft, Field, fields_in
from readroom.chest.edits import merge_edits, subjects, with_item
from readroom.chest.intentions import Intention
from readroom.chest.mentions import Mention, find_mentions, sentence_spans, sentences, statements
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.occurrences import is_same
from readroom.chest.phrasing import compose, numbered
from readroom.chest.proofreading import (
    FINDINGS,
    IMPRESSION,
    PLACEHOLDER,
    Proofreading,
    proofread,
)
from readroom.chest.qualifiers import Change, Choice, parse_choices
from readroom.chest.quoting import as_item, with_conclusions, with_quotations
from readroom.chest.read_back import Changes, Claim, ReadBack, Text, claims, removal, typed_choices, with_changes
from readroom.chest.scheme import ChestScheme, Urgency, chest_scheme
from readroom.chest.second_look import is_understood

_PARTING = "\n\x1f\n"
"""Ends a sentence, and is white space that no report holds."""
TOLD = re.compile(
    r"(?<!not )(?<!be )\b(?:(?:communicated|(?:tele)?phoned|called|relayed|conveyed) (?:\w+ ){0,3}to"
    r"|discussed (?:\w+ ){0,3}with|(?:was|were|been) (?:notified|informed))\b",
    re.IGNORECASE,
)
"""Words that say that someone was told."""
_NOT_OWN_WORK = ("draft", "sections", "machine_texts", "typed", "from_text")


@dataclass(eq=False)
class WorkingReport:
    """A chest report that is being written."""

    draft: Draft
    sections: dict[str, str]
    """As they stand in the editor: the findings, the impression, and any technique and comparison."""
    machine_texts: list[dict[str, str]]
    """Every draft so far, to tell the machine's sentences from the radiologist's."""
    choices: dict[str, Choice] = field(default_factory=dict)
    """Those that `draft` was written with."""
    template: dict[str, str] = field(default_factory=dict)
    """The sections of the template that was last applied."""
    measurements: dict[str, list[list[float]]] = field(default_factory=dict)
    """The rulers on each film, as the viewer saves them."""
    typed: dict[str, list[str]] = field(default_factory=dict)
    """The sentences of each section that the radiologist wrote. They stay theirs, even in the machine's very words."""
    entered: list[str] = field(default_factory=list)
    """Those of them that were written out from shorthand. Removing their finding removes them."""
    from_text: ReadBack = field(default_factory=ReadBack)
    communications: dict[str, list[str]] = field(default_factory=dict)
    """The sentences that record who was told, each with the critical findings that there were then."""
    dismissed: list[str] = field(default_factory=list)
    """The findings that the radiologist has decided one by one, and not with others by one key."""
    unrecorded: str = ""
    """A name that is typed as who was told, but is not yet in the report."""
    indication_added: str = ""
    """The words that were typed into the indication, in a report that was stored without `intentions`."""
    intentions: list[Intention] = field(default_factory=list)
    """All that is abnormal which the radiologist has put in for the study, wherever it went. Undoing removes none."""
    unentered: str = ""
    """Shorthand that is still in the quick-entry line. The report cannot be signed with any."""

    def __post_init__(self) -> None:
        self.choices = parse_choices(self.choices)

    @classmethod
    def of(cls, draft: Draft) -> "WorkingReport":
        return cls(draft, draft.sections, [draft.sections])

    @property
    def is_edited(self) -> bool:
        """Whether it holds anything of the radiologist's, such as a ruler or shorthand that is not entered yet."""
        own = (value for name, value in vars(self).items() if name not in _NOT_OWN_WORK)
        return any(own) or self.sections != self.draft.sections

    def take_text(self, section: str, text: str, inserted: tuple[int, int] = (0, 0)) -> None:
        """Take a section as the radiologist has edited it. `inserted` is the span that they have just put in."""
        was, claimed = self.sections[section], self._given_claims(section)
        without = text[: inserted[0]] + text[inserted[1] :]
        written, latest = sentences(self._parted(section, text)), sentences(self._drafts_of(section)[-1])
        back = [one for one in written if one not in was and one not in latest]
        expected = self.from_text.struck.items() if section == FINDINGS else set()
        # Otherwise a finding that the machine has withdrawn can be back only because the radiologist wants it.
        own = [one for one in back if any(claim[1] for claim in claims([one]) - expected)]
        own += [one for one in written if text.count(one) > without.count(one)]
        kept = [one for one in self.typed.get(section, []) if one in written or (_is_ended(one) and one in text)]
        self.sections[section], self.typed = text, self.typed | {section: [*dict.fromkeys(kept + own)]}
        if section == FINDINGS:
            self._note_deletions(claimed, self._given_claims(section))

    def enter(self, sentence: str) -> None:
        """Add a sentence of the radiologist's to the findings, among those on the same part of the chest."""
        written, affirmed = sentences(self.sections[FINDINGS]), {name for name, is_so in claims([sentence]) if is_so}
        # The checklist cannot hold a finding both as present and as resolved elsewhere, so those words become theirs.
        taken = [
            text
            for text in written
            if text == sentence
            or any(one.observation in affirmed and one.choice.change == Change.RESOLVED for one in find_mentions(text))
        ]
        self.typed = self.typed | {FINDINGS: [*dict.fromkeys([*self.typed.get(FINDINGS, ()), *taken])]}
        self.entered = [*self.entered, *taken]
        if sentence not in written:
            self._insert(sentence, _place_of(sentence, self.sections[FINDINGS]))

    def note(self, intentions: Iterable[Intention]) -> None:
        self.intentions = [*dict.fromkeys([*self.intentions, *intentions])]

    def make_way(self, changes: Changes) -> None:
        """Bring sentences from shorthand into line with later choices, and add a change to any that was typed."""
        self.from_text.release(changes)
        choices = with_changes({}, changes)
        for sentence in self.own_in(FINDINGS):
            said = [one for one in find_mentions(sentence) if one.state.is_positive]
            for one, choice in ((one, choices[one.observation]) for one in said if one.observation in choices):
                is_kept = choice.state.is_positive and any(is_same(one.choice, part) for part in choice.occurrences)
                if not is_kept and len(said) == 1 and sentence in self.entered:
                    self.sections[FINDINGS] = _without(self.sections[FINDINGS], [sentence]).rstrip(" ")
                    self.from_text.heard = typed_choices(self.own_sentences()) | {
                        name: heard for name, heard in self.from_text.heard.items() if name != one.observation
                    }
                elif is_kept and choice.change and not one.choice.change:
                    subject = "This" if len(said) == 1 else f"The {chest_scheme().finding(one.observation).singular}"
                    end = self.sections[FINDINGS].index(sentence) + len(sentence)
                    self._insert(f"{subject} is {choice.change}.", end)

    def note_decisions(self, choices: Changes) -> None:
        """Note the findings that were decided one by one, which signing does not ask about again."""
        denied = [name for name, choice in choices.items() if choice and not choice.state.is_positive]
        self.dismissed = [name for name in self.dismissed if name not in choices] + denied

    def described(self) -> set[str]:
        """Return the findings that the radiologist's own sentences affirm."""
        return {name for name, is_affirmed in claims(self.own_in(FINDINGS)) if is_affirmed}

    def read_back(self, asked: Changes) -> Changes:
        """Return the choices that follow from the latest edits. `asked` are those that no draft has answered yet."""
        text = Text(self.own_sentences(), self._given_claims(FINDINGS), self._given_claims(IMPRESSION))
        changes = self.from_text.changes(text, self.draft.observations, with_changes(self.choices, asked))
        written = (self._as_written(self.draft, name) == self.machine_texts[-1][name] for name in self.draft.sections)
        if not (changes or asked or all(written)):
            self.take_draft(self.draft, self.choices)
        return changes

    def is_mid_sentence(self, section: str, position: int) -> bool:
        """Say whether what is typed up to `position` has no end yet. A number's full stop may be a decimal point."""
        before, after = self.sections[section][:position], self.sections[section][position:]
        if not before.rpartition("\n")[2].strip() or re.search(r"\D[.!?] *$|\d[.!?] +$", before):
            return False
        ahead = next(iter(sentences(after)), "")
        return not (_is_ended(ahead) and "\n" not in after.partition(ahead)[0]) or ahead[0].isupper()

    def end_sentences(self) -> None:
        """Give a full stop to what was typed before one of the machine's sentences, and left without one."""
        parted = self._parted(FINDINGS, self.sections[FINDINGS])
        ended = re.sub(rf"(?<=[\w)]) *{_PARTING}", ". ", parted).replace(_PARTING, "")
        typed = self.typed.get(FINDINGS, [])
        self.typed[FINDINGS] = [f"{one}." if f"{one}." in sentences(ended) else one for one in typed]
        self.sections[FINDINGS] = ended

    def take_draft(self, draft: Draft, choices: Mapping[str, Choice | str]) -> None:
        """Rewrite the machine's sentences, and leave the radiologist's."""
        chosen, typed = parse_choices(choices), self.typed
        self.typed = {name: [*dict.fromkeys([*typed.get(name, ()), *self.own_in(name)])] for name in draft.sections}
        insisted = {*positives(draft.observations)} & {*chosen, *self.choices} - self.from_text.struck.keys()
        written = {}
        for name in draft.sections:
            text = written[name] = self._as_written(draft, name)
            if (
                name == IMPRESSION
                and any(one not in self.communications for one in self.own_in(IMPRESSION))
                and self.choices.get(NO_FINDING) == chosen.get(NO_FINDING)
            ):
                text = _without_new_all_clear(text, self.sections[name])
            self.sections[name] = merge_edits(
                [_without(earlier, self.typed[name]) for earlier in self._drafts_of(name)],
                self._parted(name, self.sections[name]),
                text,
                [one for one in sentences(self.template.get(name, "")) if one not in self.typed[name]],
                insisted if name == FINDINGS else (),
            ).replace(_PARTING, "")
        if written != self.machine_texts[-1]:
            self.machine_texts.append(written)
        self.draft, self.choices = draft, chosen

    def confirm(self, changes: Changes) -> bool:
        """Take choices that agree with the draft, which needs no model. If any does not, it takes none."""
        together = with_changes(self.choices, changes)
        checklist = steer(self.draft.reading.proposed, together)
        if _claims(checklist) != _claims(self.draft.observations):
            return False
        self.take_draft(replace(self.draft, observations=checklist), together)
        return True

    def open_fields(self) -> list[Field]:
        """Return the machine's sentences still to confirm, and the template's blanks still to fill.

        Changing or deleting a sentence closes its field. Typing beside it does not.
        """
        fields = []
        for name, text in self.sections.items():
            written = {sentence for earlier in self._drafts_of(name) for sentence in sentences(earlier)}
            written.difference_update(self.typed.get(name, ()))
            parted = self._parted(name, text)
            found = [
                replace(one, start=_unparted(parted, one.start), end=_unparted(parted, one.end))
                for one in fields_in(name, parted, self.draft.observations)
                if any(old in parted[one.start : one.end] and one.observation in subjects(old) for old in written)
            ]
            blanks = set(PLACEHOLDER.findall(self.template.get(name, "")))
            found += [Field("", name, *one.span()) for one in PLACEHOLDER.finditer(text) if one[0] in blanks]
            fields += sorted(found, key=lambda one: one.start)
        return fields

    def affirmed(self) -> list[str]:
        """Return the findings that the text affirms or suspects, most urgent first."""
        return positives(_proofread(self.sections[FINDINGS], self.sections[IMPRESSION], chest_scheme()).observations)

    def critical(self) -> list[str]:
        """Return the findings in the text that someone must be told of."""
        return _proofread(self.sections[FINDINGS], self.sections[IMPRESSION], chest_scheme()).critical

    def the_rest(self, checklist: Checklist) -> dict[str, Choice]:
        """Return the choices that say that there is nothing more: no proposal, and nothing that the model doubts.

        Beside other findings, a critical proposal is left for the radiologist to decide by itself.
        """
        finding, found = chest_scheme().finding, positives(checklist)
        kept = [name for name in found if not checklist[name].needs_confirming]
        is_normal = all(checklist[name].urgency(finding(name)) == Urgency.INCIDENTAL for name in kept)
        # Beside a finding that stays, a proposal may have been the same shadow under another name. It is not denied.
        shadows = {cause for name in kept for cause in finding(name).explained_by}
        shadows |= {name for name in found for one in kept if one in finding(name).explained_by}
        if any(finding(name).group == "lungs" and not finding(name).is_incidental for name in kept):
            shadows |= {name for name in found if finding(name).group == "lungs"}
        choices = {name: item.choice for name, item in checklist.items() if item.needs_confirming and name not in found}
        choices |= {
            name: Choice(State.UNMENTIONED) if name in shadows and name != UNNAMED else removal(name)
            for name in found
            if name not in kept and (is_normal or finding(name).urgency != Urgency.CRITICAL)
        }
        return choices | ({NO_FINDING: Choice(State.PRESENT)} if is_normal else {})

    def is_communicated(self) -> bool:
        """Say whether the report records that someone was told of its critical findings, as they now stand."""
        written = [one for text in self.sections.values() for one in sentences(text) if TOLD.search(one)]
        told = {name for one in written for name in self.communications.get(one, ())}
        return bool(written) and (not self.communications.keys() >= {*written} or told >= {*self.critical()})

    def own_in(self, section: str) -> list[str]:
        """Return the sentences of a section that are neither the machine's nor the template's."""
        given = self._given(section).difference(self.typed.get(section, ()))
        return [one for one in sentences(self._parted(section, self.sections[section])) if one not in given]

    def own_sentences(self) -> list[str]:
        return [*self.own_in(FINDINGS), *self.own_in(IMPRESSION)]

    def apply_template(self, template: Mapping[str, str]) -> None:
        """Replace the machine's text with a template's. Findings take the place of its denials of them."""
        normal = compose(steer(blank_checklist(), {NO_FINDING: Choice(State.PRESENT)}))
        own = {name: self.own_in(name) for name in normal}
        self.template, self.typed = {name: template.get(name, "") for name in normal}, {}
        self.from_text.release(list(self.from_text.struck))
        self.sections = self.sections | dict(template)
        if positives(self.draft.observations):
            for name, text in self.template.items():
                drafted = self.machine_texts[-1][name]
                drafted = " ".join(one for one in sentences(drafted) if not claims([one]) & claims(own[name]))
                drafted = drafted if name == FINDINGS else self.machine_texts[-1][name]
                self.sections[name] = merge_edits([normal[name]], text, drafted, sentences(text))
        for sentence in own[FINDINGS]:
            if sentence not in self.sections[FINDINGS]:
                self._insert(sentence, _place_of(sentence, self.sections[FINDINGS]))
        for sentence in own[IMPRESSION]:
            if sentence not in self.sections[IMPRESSION]:
                self.add_to_impression(sentence)

    def add_to_impression(self, sentence: str) -> None:
        self.sections[IMPRESSION] = with_item(self.sections[IMPRESSION], sentence)

    def advise(self, sentence: str) -> None:
        """Add a sentence to the impression, in place of the machine's on the same findings. It answers for the rest."""
        items, own = sentences(self.sections[IMPRESSION]), self.own_in(IMPRESSION)
        if said := [one for one in items if one not in own and statements(one) & statements(sentence)]:
            self.sections[IMPRESSION] = numbered([one for one in items if one not in said])
        self.add_to_impression(sentence)
        self.entered = [*self.entered, sentence]

    def conclude(self, sentence: str) -> None:
        """Put a sentence of the findings in the impression, in place of an all-clear that is not the radiologist's."""
        items = sentences(self.sections[IMPRESSION])
        cleared = [one for one in items if NO_FINDING in subjects(one) and one not in self.own_in(IMPRESSION)]
        self.sections[IMPRESSION] = numbered(
            [as_item(sentence), *(one for one in items if one not in (*cleared, as_item(sentence)))]
        )
        self.entered = [*self.entered, as_item(sentence)]

    def record_communication(self, told: str, time: datetime) -> None:
        """Say in the impression who was told of a critical finding, and when."""
        record = f"Critical result communicated to {told} at {time:%H:%M} on {time:%Y-%m-%d}."
        for one in sentences(record):
            self.communications[one] = [*self.communications.get(one, ()), *self.critical()]
        self.unrecorded = ""
        self.add_to_impression(record)

    def _as_written(self, draft: Draft, section: str) -> str:
        if section == FINDINGS:
            chosen = {
                name for name, before in self.from_text.set_aside.items() if not (before and before.state.is_positive)
            }
            described = self.described()
            said = {(name, True) for name in chosen & described} | _called_normal(self.own_in(FINDINGS))
            findings = [one for one in sentences(draft.findings) if claims([one]) - said or not claims([one])]
            return with_conclusions(" ".join(findings), self.own_in(IMPRESSION), chosen - described)
        findings = sentences(self._parted(FINDINGS, self.sections[FINDINGS]))
        own = {*self.own_in(FINDINGS)} - {*sentences(draft.findings)} | {*self.typed.get(FINDINGS, ())}
        unknown = [one for one in findings if one in self.entered and not is_understood(one)]
        return with_quotations(draft.impression, findings, own, unknown)

    def _insert(self, sentence: str, at: int) -> None:
        before, after = self.sections[FINDINGS][:at].rstrip(" "), self.sections[FINDINGS][at:]
        before += "." * bool(re.search(r"[\w)]$", before)) + " " * bool(before[-1:].strip())
        text = before + sentence + " " * bool(after[:1].strip()) + after
        self.take_text(FINDINGS, text, (len(before), len(before) + len(sentence)))
        self.entered = [*self.entered, sentence]

    def _note_deletions(self, claimed: set[Claim], left: set[Claim]) -> None:
        gone = {claim for claim in claimed - left if claim[0] in self.draft.observations}
        if claimed and not left:
            # With the last of the machine's sentences go those that a finding was keeping out of the text.
            denied = [name for name, one in self.draft.reading.proposed.items() if one.state == State.ABSENT]
            hidden = {*denied, *self.from_text.set_aside} - {NO_FINDING, *dict(gone)}
            gone |= {(name, False) for name in hidden}
        self.from_text.note_edit(gone, left - claimed)

    def _given(self, section: str) -> set[str]:
        return {one for text in (*self._drafts_of(section), self.template.get(section, "")) for one in sentences(text)}

    def _given_claims(self, section: str) -> set[Claim]:
        return claims({*sentences(self._parted(section, self.sections[section]))}.difference(self.own_in(section)))

    def _parted(self, section: str, text: str) -> str:
        """Part a sentence that is still being typed from the machine's, which it runs into.

        Not in the impression, where a word before "Cardiomegaly." belongs to it.
        """
        given = self._given(section) if section == FINDINGS else set()
        for start, end in reversed(sentence_spans(text)):
            tails = [len(one) for one in given if one[0].isupper() and text.endswith(one, start + 1, end)]
            if tails and text[start:end] not in given:
                text = text[: end - max(tails)] + _PARTING + text[end - max(tails) :]
        return text

    def _drafts_of(self, section: str) -> list[str]:
        return [earlier.get(section, "") for earlier in self.machine_texts]


@lru_cache(8)
def _proofread(findings: str, impression: str, _scheme: ChestScheme) -> Proofreading:
    """The page and the worklist both ask after every change."""
    return proofread(findings, impression)


def _place_of(sentence: str, findings: str) -> int:
    """Return the end of the last sentence that the catalogue would put before this one."""
    scheme = chest_scheme()
    ranks = {name: rank for rank, name in enumerate(scheme.findings)}
    groups = {name: rank for rank, name in enumerate(scheme.groups)}

    def rank(mention: Mention) -> tuple[int, bool, int]:
        return (
            groups[scheme.finding(mention.observation).group],
            not mention.state.is_positive,
            ranks[mention.observation],
        )

    if not (said := find_mentions(sentence)):
        return len(findings.rstrip())
    firsts = {one.end: one for one in reversed(find_mentions(findings))}
    end = max((end for end, one in firsts.items() if rank(one) <= rank(said[0])), default=0)
    # What goes on from that sentence stays with it.
    return next((start for start, stop in sentence_spans(findings) if start >= end and stop in firsts), len(findings))


def _called_normal(own: list[str]) -> set[Claim]:
    """Return the denials that follow from sentences such as "Heart upper normal"."""
    said = (one for sentence in own for one in find_mentions(sentence))
    return {(one.observation, False) for one in said if one.state == State.ABSENT and not (one.is_named or one.side)}


def _unparted(parted: str, position: int) -> int:
    return len(parted[:position].replace(_PARTING, ""))


def _is_ended(sentence: str) -> bool:
    return sentence.endswith((".", "!", "?"))


def _without_new_all_clear(impression: str, shown: str) -> str:
    """The machine adds no all-clear, unasked, to an impression that the radiologist has written in."""
    return _without(
        impression, [one for one in sentences(impression) if NO_FINDING in subjects(one) and one not in shown]
    )


def _without(text: str, unwanted: list[str]) -> str:
    for start, end in reversed(sentence_spans(text)):
        if text[start:end] in unwanted:
            text = text[:start] + text[end:].lstrip(" ")
    return text


def _claims(checklist: Checklist) -> dict[str, Choice]:
    return {name: item.choice for name, item in checklist.items() if item.state != State.UNMENTIONED}
