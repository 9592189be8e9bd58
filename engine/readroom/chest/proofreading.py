"""Checks a report's words against each other, as a colleague would before it is signed."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from readroom.assertion import Span, overlaps, whole_words
from readroom.chest.checklist import Checklist, blank_checklist, positives, steer
from readroom.chest.lexicon import sizes_in
from readroom.chest.mentions import Mention, read_text, stated_choices
from readroom.chest.observations import NO_FINDING, SUPPORT_DEVICES, State
from readroom.chest.phrasing import impression_of, size_words
from readroom.chest.qualifiers import Change, Choice, Place, Qualifiers, Side, Zone
from readroom.chest.read_report import FINDINGS as FINDINGS
from readroom.chest.read_report import IMPRESSION as IMPRESSION
from readroom.chest.read_report import ReadReport, can_be_one
from readroom.chest.scheme import Degree, Urgency, chest_scheme
from readroom.errors import Message

ROUNDED_FROM = 30
"""From this many millimetres, an impression may round a size to whole centimetres."""
PLACEHOLDER = re.compile(
    r"\[[^\[\]\n]*\]|\{[^{}\n]*\}|<(?!(?i:br)>)[^\W\d][^<>\n]*>|<>|_{2,}|\*{3,}|\?{2,}|#{2,}"
    r"|\b(?:X{2,3}(?= ?[cm]m)|XXX|TODO|TBD)\b|(?i:\b(?:xx|dd|mm)[/.-](?:xx|dd|mm)[/.-][xy]{2,4}\b)"
    r"|(?i:(?<=measuring|measures.) *[cm]m\b|\((?:date|side|size|time|name)\)|\binsert \w+(?: \w+)? here\b)"
    r"|(?i:\b(?:left ?/ ?right|right ?/ ?left|small ?/ ?moderate ?/ ?large|mild ?/ ?moderate ?/ ?severe)\b)"
)
_HEADING = re.compile(
    r"(?:^[ \t]*|(?<=[.\s]))(findings?|report|impressions?|conclusions?|opinion|summary"
    r"|(?:clinical )?(?:history|indications?|information|details)|reason for \w+|comparisons?|technique"
    r"|exam(?:ination)?|recommendations?)"
    r"(?:[ \t]*:|[ \t]*\r?$)",
    re.IGNORECASE | re.MULTILINE,
)
_BESIDES_A_FIRST = whole_words(r"no (?:other|additional|second|contralateral|enlarging|worsening) $")
_ONLY_ACUTE = whole_words("acute|active|significant")
_OF_THE_CHEST = whole_words(r"\w*pulmonary|\w*thoracic|chest (?:disease|pathology|abnormality)|of the chest")
_OUTSIDE_THE_CHEST = ("diaphragm", "bones", "soft_tissues")
_RANGE_FROM = whole_words("(?a:(trace|small|mild|moderate))(?:ly)?[- ]to(?=[- ])")
_ADVICE = whole_words(r"withdraw\w*|advanc(?:e|ing|ement)|retract\w*|pull\w*")
_LOBES = {Place.UPPER_LOBE, Place.MIDDLE_LOBE, Place.LOWER_LOBE}
_DISPLACEMENTS = {"displaced", "non-displaced"}
_SIDED_TOGETHER = ("lungs", "pleura", "mediastinum")
_SAME_SIDE_TWICE = re.compile(
    r"\b(left|right) (?:(?:\w+ )?(?:greater|more|worse|larger) than|>) (?:on )?(?:the )?\1\b", re.I
)
_SIDED = whole_words(r"(?a:(left|right))(?:[- ]sided)?(?: lung(?= bas| ap))?(?=\W*(\w*))")
_HAS_NO_SUCH_SIDE = whole_words(r"left middle lobe|right lingula\w*|(left|right) (?:and|worse) \1(?= lungs|\W*$|\.)")
_WORSE_SIDE = whole_words(
    r"(left|right)[ -](?:(?:\w+ )?(?:greater|more|worse|larger)[ -]than|>)[ -](?:on )?(?:the )?(?:left|right)"
    r"|(?:greater|worse|larger|bigger|more \w+) on the (left|right)"
)
_DEGREE_RANKS = {
    Degree.TRACE: 1,
    Degree.SMALL: 1,
    Degree.MILD: 1,
    Degree.MODERATE: 2,
    Degree.LARGE: 3,
    Degree.SEVERE: 3,
}


class Kind(StrEnum):
    SIDE = "side"
    LOCATION = "location"
    SIZE = "size"
    DEGREE = "degree"
    CONTRADICTION = "contradiction"
    OMITTED = "omitted"
    PLACEHOLDER = "placeholder"
    UNREAD = "unread"
    SPELLING = "spelling"
    CHECKLIST = "checklist"


@dataclass(frozen=True)
class Conflict:
    """Something to settle before a report is signed."""

    kind: Kind
    observation: str
    message: Message
    section: str = ""
    """With `start` and `end`, the words at fault. It is empty when the fault is that there are none."""
    start: int = 0
    end: int = 0
    choice: Choice | None = None
    """The checklist choice that would settle it, if there is one."""

    def to_json(self) -> dict[str, Any]:
        place = {"section": self.section, "start": self.start, "end": self.end}
        return {"kind": self.kind.value, "message": str(self.message), **place}


@dataclass(frozen=True)
class Proofreading:
    """What a report says, and what is wrong with it."""

    observations: Checklist
    problems: list[Conflict]

    @property
    def critical(self) -> list[str]:
        return critical_findings(self.observations)

    @property
    def suggested_impression(self) -> str:
        """Empty when only the radiologist can say that the study is normal."""
        return impression_of(self.observations)

    def to_json(self) -> dict[str, Any]:
        stated = {name: item for name, item in self.observations.items() if item.state != State.UNMENTIONED}
        return {
            "observations": {name: {"state": item.state.value} | item.to_json() for name, item in stated.items()},
            "problems": [problem.to_json() for problem in self.problems],
            "critical": self.critical,
            "suggested_impression": self.suggested_impression,
        }


def proofread(findings: str, impression: str = "") -> Proofreading:
    """Read any chest report, and find what must be settled before it is signed."""
    read = {FINDINGS: read_text(findings), IMPRESSION: read_text(impression)}
    problems = find_problems({FINDINGS: findings, IMPRESSION: impression})
    # Where the sides differ the findings stand, since the two together would make it bilateral.
    disputed = {(one.observation, one.start) for one in problems if one.kind in (Kind.SIDE, Kind.LOCATION)}
    described = {one.observation for one in read[FINDINGS].mentions if one.state.is_positive}
    mentions = [*read[FINDINGS].mentions]
    mentions += [
        one
        for one in read[IMPRESSION].mentions
        if (one.observation, one.start) not in disputed or one.observation not in described
    ]
    if any(problem.kind == Kind.UNREAD for problem in problems):
        mentions = [mention for mention in mentions if mention.observation != NO_FINDING]
    return Proofreading(stated_checklist(mentions), problems)


def stated_checklist(mentions: Sequence[Mention]) -> Checklist:
    """Return what mentions say, with what follows for the coarser findings."""
    choices = stated_choices(mentions)
    denied = (name for one in mentions if one.state == State.ABSENT for name in one.finer)
    choices |= {name: Choice(State.ABSENT) for name in denied if name not in choices}
    is_cleared = choices.pop(NO_FINDING, None)
    for name in [name for name, choice in choices.items() if choice.state == State.ABSENT]:
        # A report that denies a rib fracture, and speaks of no other, denies a fracture.
        choices.setdefault(chest_scheme().finding(name).parent or name, Choice(State.ABSENT))
    observations = steer(blank_checklist(), choices)
    if is_cleared:  # An all-clear denies nothing that the text does not.
        observations[NO_FINDING] = steer(observations, choices | {NO_FINDING: Choice(State.PRESENT)})[NO_FINDING]
    return observations


def proofread_text(text: str) -> Proofreading:
    """Proofread a whole report with its headings. The problems' offsets are into `text`."""
    spans = _section_spans(text)
    read = proofread(text[slice(*spans[FINDINGS])], text[slice(*spans[IMPRESSION])])
    problems = [
        replace(one, start=one.start + spans[one.section][0], end=one.end + spans[one.section][0])
        for one in read.problems
    ]
    return replace(read, problems=problems)


def _section_spans(text: str) -> dict[str, Span]:
    """Find the findings and the impression of a whole report by their headings. Text under none is findings."""
    headings = [one for one in _HEADING.finditer(text) if ":" in one[0] or not text[: one.start()].rpartition("\n")[2]]
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    spans: dict[str, Span] = {}
    for heading, end in zip(headings, ends, strict=False):
        word = heading[1].lower()
        if word.startswith(("finding", "report", "impression", "conclusion", "opinion", "summary")):
            name = FINDINGS if word.startswith(("finding", "report")) else IMPRESSION
            spans[name] = spans.get(name, (heading.end(), 0))[0], end
    if FINDINGS not in spans:
        before = [heading for heading in headings if heading.end() < spans.get(IMPRESSION, (len(text) + 1,))[0]]
        end = next((one.start() for one in headings if one.end() == spans.get(IMPRESSION, (-1,))[0]), len(text))
        line_end = text.find("\n", before[-1].end(), end) if before else 0
        spans[FINDINGS] = (line_end if line_end >= 0 else before[-1].end()), end
    return {IMPRESSION: (len(text), len(text))} | spans


def critical_findings(checklist: Checklist) -> list[str]:
    finding = chest_scheme().finding
    return [name for name in positives(checklist) if checklist[name].urgency(finding(name)) == Urgency.CRITICAL]


def find_problems(sections: Mapping[str, str]) -> list[Conflict]:
    """Return what is wrong with a report's words, whatever its checklist says."""
    report = ReadReport(sections)
    checks = (_omissions, _contradictions, _mismatches, _unsupported, _unread, _unsure, _blanks, _slips)
    problems = list(dict.fromkeys(problem for check in checks for problem in check(report)))
    told = [(one.kind, (one.start, one.end)) for one in problems if one.section == IMPRESSION]
    return problems + [
        one
        for one in (*_swapped_sides(report), *_swapped_units(report))
        if not any(kind == one.kind and overlaps((one.start, one.end), span) for kind, span in told)
    ]


def at(section: str, mention: Mention, kind: Kind, message: Message, choice: Choice | None = None) -> Conflict:
    return Conflict(kind, mention.observation, message, section, mention.start, mention.end, choice)


def title_of(name: str) -> Message:
    return Message(chest_scheme().finding(name).title)


def denies(denial: Mention, name: str, claim: Choice) -> bool:
    """Say whether a mention rules out a positive finding. "No left effusion" can stand beside a right one."""
    finding, denied = map(chest_scheme().finding, (name, denial.observation))
    is_same_degree = (
        bool(claim.degree)
        and denial.choice.qualifiers.keys() <= {"side", "degree"}
        and denial.choice.degree == claim.degree
    )
    if denial.state != State.ABSENT or (denial.is_limited and not is_same_degree):
        return False
    if denial.side in (Side.LEFT, Side.RIGHT) and claim.sides not in (denial.side, Side.BILATERAL):
        return False
    # "The lungs are clear" rules out any serious lung disease.
    is_general = not denial.is_named and denied.lung_disease and bool(denied.normal)
    if denied.is_descriptive and denied.normal and denied.name in finding.explained_by:
        return True  # A consolidation is an opacity.
    if is_general and finding.lung_disease and finding.urgency.is_serious:
        return True
    return denied is finding or (
        denied.name == finding.parent and not finding.is_incidental and denied.name not in finding.explained_by
    )


def _omissions(report: ReadReport) -> Iterator[Conflict]:
    if not report.sections.get(IMPRESSION, "").strip():
        return
    is_normal = report.is_normal()
    is_called_normal = any(
        not one.is_limited and not _ONLY_ACUTE.search(report.words(IMPRESSION, one)) for one in report.all_clears
    )
    for mention in report.found:
        urgency = report.urgency(mention, report.found)
        is_needed = urgency == Urgency.CRITICAL or (
            urgency == Urgency.ACUTE
            and not report.is_as_before(mention)
            and (is_normal or not report.is_lesser(mention))
        )
        is_needed |= is_called_normal and urgency == Urgency.MINOR and mention.choice.degree == Degree.MODERATE
        if is_needed and not report.is_concluded(mention):
            message = Message("{finding} is in the findings, but not in the impression.", finding=_title(mention))
            yield at(FINDINGS, mention, Kind.OMITTED, message)


def _contradictions(report: ReadReport) -> Iterator[Conflict]:
    denials = [(name, one) for name, text in report.read.items() for one in text.mentions if one.state == State.ABSENT]
    for claimed_in, claims in ((FINDINGS, report.found), (IMPRESSION, report.concluded)):
        for claim in (one for one in claims if one.state == State.PRESENT and one.observation != SUPPORT_DEVICES):
            # An opacity that is put down to a scar can stand beside "the lungs are clear".
            is_played_down = report.urgency(claim, claims).rank < report.finding(claim).urgency.rank
            is_played_down |= any(not report.finding(one).lung_disease for one in report.diagnoses_of(claim))
            for section, denial in denials:
                is_direct = denial.is_named and denial.observation == claim.observation
                # "No infiltrate" does not deny an opacity that is put down to atelectasis.
                is_direct &= not report.finding(claim).is_descriptive or (
                    report.words(section, denial).split()[-1][:4].lower() in report.words(claimed_in, claim).lower()
                    or (section == IMPRESSION and "opacit" in report.words(section, denial).lower())
                )
                is_apart = (section, denial.start) != (claimed_in, claim.start)
                if is_apart and (is_direct or not is_played_down) and denies(denial, claim.observation, claim.choice):
                    message = Message("{finding} is denied here, but affirmed elsewhere.", finding=_title(claim))
                    yield at(section, denial, Kind.CONTRADICTION, message)
    for all_clear in report.all_clears:
        for claim in report.concluded if not all_clear.is_limited else ():
            finding = report.finding(claim)
            is_acute = finding.urgency == Urgency.ACUTE and finding.group in ("lungs", "pleura", "bones")
            is_acute &= finding.follow_up in ("", "resolution") and not finding.is_descriptive
            urgency = report.urgency(claim, report.concluded)
            if finding.group in _OUTSIDE_THE_CHEST and _OF_THE_CHEST.search(
                report.sections[IMPRESSION], all_clear.words[0], all_clear.words[1] + len(" of the chest")
            ):
                continue
            if claim.state == State.PRESENT and (urgency == Urgency.CRITICAL or (is_acute and urgency.is_serious)):
                message = Message("This calls the study normal, beside {finding}.", finding=_title(claim))
                yield at(IMPRESSION, all_clear, Kind.CONTRADICTION, message)


def _mismatches(report: ReadReport) -> Iterator[Conflict]:
    for section in report.read:
        for twice in _SAME_SIDE_TWICE.finditer(report.sections.get(section, "")):
            yield Conflict(Kind.SIDE, "", Message("A side is compared with itself."), section, *twice.span())
    for concluded in report.concluded:
        same = [one for one in report.found if one.observation in report.scheme.family(concluded.observation)]
        same = [one for one in same if one.observation == concluded.observation] or same
        # An opacity in the findings is often a pneumonia in the impression.
        group = report.finding(concluded).group
        nearby = [one for one in report.found if report.finding(one).group == group and group in _SIDED_TOGETHER]
        is_sided = any(one.side for one in same) and concluded.side != Side.BILATERAL
        is_sided &= concluded.state == State.PRESENT or not any(report.finding(one).is_descriptive for one in nearby)
        alike = same if is_sided else same + nearby
        yield from _places(report, concluded, alike)
        yield from _particulars(report, concluded, [one for one in same if can_be_one(one, concluded)])
        yield from _amounts(report, concluded, same, [one for one in nearby if report.finding(one).is_descriptive])


def _swapped_sides(report: ReadReport) -> Iterator[Conflict]:
    """Compare the words alone, since a side may be that of a place, or of something that the catalogue lacks."""
    findings, impression = (report.sections.get(name, "") for name in (FINDINGS, IMPRESSION))
    found, concluded = ({_sided(one) for one in _SIDED.finditer(text)} for text in (findings, impression))
    denials = [one for one in report.read[IMPRESSION].mentions if one.state == State.ABSENT and one.side]
    for words in _SIDED.finditer(impression):
        side, what = _sided(words)
        other = Side.RIGHT if side == Side.LEFT else Side.LEFT
        is_swapped = (other, what) in found - concluded and (side, what) not in found
        is_swapped &= not any(one.start <= words.start() < one.end for one in denials)
        if is_swapped or _HAS_NO_SUCH_SIDE.match(impression, words.start()):
            message = Message("The findings do not give this side.")
            yield Conflict(Kind.SIDE, "", message, IMPRESSION, *words.span())


def _swapped_units(report: ReadReport) -> Iterator[Conflict]:
    found = {size for _, size in sizes_in(report.sections.get(FINDINGS, ""))}
    for span, size in sizes_in(report.sections.get(IMPRESSION, "")):
        if size not in found and not found.isdisjoint((round(size * 10, 1), round(size / 10, 1))):
            yield Conflict(Kind.SIZE, "", Message("The findings give this size in another unit."), IMPRESSION, *span)


def _sided(words: re.Match[str]) -> tuple[Side, str]:
    return Side(words[1].lower()), words[2][:3].lower()


def _unsupported(report: ReadReport) -> Iterator[Conflict]:
    """Yield what the impression affirms although the findings describe a normal study."""
    read = report.read[FINDINGS]
    is_normal = not read.unread and all(report.urgency(one, report.found) == Urgency.INCIDENTAL for one in report.found)
    for claim in report.concluded if is_normal and any(one.state == State.ABSENT for one in read.mentions) else ():
        is_denied = any(denies(one, claim.observation, claim.choice) for one in read.mentions)
        if claim.state == State.PRESENT and report.urgency(claim, report.concluded).is_serious and not is_denied:
            message = Message("{finding} is in the impression, but not in the findings.", finding=_title(claim))
            yield at(IMPRESSION, claim, Kind.CONTRADICTION, message)


def _unread(report: ReadReport) -> Iterator[Conflict]:
    message = Message("Readroom did not understand this sentence. Check that the normal impression still holds.")
    signs = [report.scheme.pattern(sign) for one in report.concluded for sign in report.finding(one).signs]
    # "No other mass" speaks of a first one.
    besides = [
        (one.start, one.end)
        for one in report.read[FINDINGS].mentions
        if not report.found and report.finding(one).urgency.is_serious
        if _BESIDES_A_FIRST.search(report.sections[FINDINGS], one.start, one.words[0])
    ]
    for span in (*report.read[FINDINGS].unread, *besides) if report.is_normal() else ():
        if (span not in besides and report.repeats(span)) or any(
            sign.search(report.sections[FINDINGS], *span) for sign in signs
        ):
            continue
        if not any(one.start == span[0] and report.urgency(one, report.found).is_serious for one in report.found):
            yield Conflict(Kind.UNREAD, "", message, FINDINGS, *span)


def _unsure(report: ReadReport) -> Iterator[Conflict]:
    """Yield the sentences that no abnormal impression settles by speaking of other things."""
    if report.is_normal() or not report.sections.get(IMPRESSION, "").strip():
        return
    spoken_of = {one.observation for one in (*report.read[IMPRESSION].mentions, *report.found)}
    for span, name in report.read[FINDINGS].dismissed:
        if spoken_of.isdisjoint(report.scheme.family(name)):
            message = Message("Readroom is not sure that this sentence rules out {finding}.", finding=title_of(name))
            yield Conflict(Kind.UNREAD, name, message, FINDINGS, *span)
    if not report.read[IMPRESSION].unread:
        yield from _devices_astray(report)


def _devices_astray(report: ReadReport) -> Iterator[Conflict]:
    devices = [one for one in (*report.found, *report.concluded) if report.finding(one).group == "devices"]
    if not any(one.choice.urgency(report.finding(one)).is_serious for one in devices):
        message = Message(
            "Readroom did not understand where this device is. If it is misplaced, say so in the impression."
        )
        for span in report.read[FINDINGS].astray:
            yield Conflict(Kind.UNREAD, "", message, FINDINGS, *span)


def _blanks(report: ReadReport) -> Iterator[Conflict]:
    for section, text in report.sections.items():
        for blank in PLACEHOLDER.finditer(text):
            yield Conflict(Kind.PLACEHOLDER, "", Message("A field is not filled in."), section, *blank.span())


def _slips(report: ReadReport) -> Iterator[Conflict]:
    for section, text in report.read.items():
        for (start, end), word in text.slips:
            message = Message('"{typed}" was read as "{word}".', typed=report.sections[section][start:end], word=word)
            yield Conflict(Kind.SPELLING, "", message, section, start, end)


def _places(report: ReadReport, concluded: Mention, found: Sequence[Mention]) -> Iterator[Conflict]:
    sides = {one.side for one in found} - {Side.NONE}
    side = Side.BILATERAL if len(sides) > 1 else next(iter(sides), Side.NONE)
    concluded_sides = {one.side for one in report.concluded if one.observation == concluded.observation}
    is_halved = sides == {Side.BILATERAL} and len(concluded_sides) == 1 and not _are_in_lungs(report, concluded)
    is_halved &= all(one.observation == concluded.observation and not one.choice.also for one in found)
    same = [one for one in found if one.observation == concluded.observation]
    worse = _worse_sides(report, FINDINGS, same), _worse_sides(report, IMPRESSION, [concluded])
    is_reversed = all(worse) and worse[0].isdisjoint(worse[1])
    if is_reversed or (concluded.side and side and side != concluded.side and (side != Side.BILATERAL or is_halved)):
        message = Message("{finding}: the findings and the impression give different sides.", finding=_title(concluded))
        yield at(IMPRESSION, concluded, Kind.SIDE, message)
    zones = [{part.zone for one in some for part in one.choice.occurrences} for some in (found, [concluded])]
    is_same = any(one.observation == concluded.observation for one in found) or _are_in_lungs(report, concluded)
    lobes = [{part.place for one in some for part in one.choice.occurrences} for some in (found, [concluded])]
    is_other_lobe = bool(lobes[0]) and lobes[0] | lobes[1] <= _LOBES and lobes[0].isdisjoint(lobes[1])
    if is_same and (is_other_lobe or zones in ([{Zone.UPPER}, {Zone.LOWER}], [{Zone.LOWER}, {Zone.UPPER}])):
        message = Message("{finding}: the findings and the impression give different zones.", finding=_title(concluded))
        yield at(IMPRESSION, concluded, Kind.LOCATION, message)


def _worse_sides(report: ReadReport, section: str, mentions: Iterable[Mention]) -> set[str]:
    """Return the sides on which the sentences of bilateral findings say that something is worse."""
    spans = [(one.start, one.end) for one in mentions if one.side == Side.BILATERAL]
    return {(it[1] or it[2]).lower() for span in spans for it in _WORSE_SIDE.finditer(report.sections[section], *span)}


def _particulars(report: ReadReport, concluded: Mention, found: Sequence[Mention]) -> Iterator[Conflict]:
    """Compare levels, tips, change and displacement, wherever both sections give them."""

    def differs(values: Callable[[Qualifiers], Iterable[str]]) -> bool:
        known = {value for one in found for part in one.choice.occurrences for value in values(part) if value}
        return bool(known) and any(
            value and value not in known for part in concluded.choice.occurrences for value in values(part)
        )

    title = _title(concluded)
    if differs(lambda said: said.levels) or differs(
        lambda said: ["wrong" if said.tip in report.finding(concluded).wrong_tips else said.tip]
    ):
        message = Message("{finding}: the findings and the impression give different places.", finding=title)
        yield at(IMPRESSION, concluded, Kind.LOCATION, message)
    if differs(lambda said: [said.change.replace(Change.NEW, Change.WORSE)]) or differs(
        lambda said: _DISPLACEMENTS.intersection(said.details)
    ):
        message = Message("{finding}: the findings and the impression describe it differently.", finding=title)
        yield at(IMPRESSION, concluded, Kind.CONTRADICTION, message)


def _amounts(
    report: ReadReport, concluded: Mention, found: Sequence[Mention], alike: Sequence[Mention]
) -> Iterator[Conflict]:
    sizes = {size for one in found or alike for size in _sizes(report, FINDINGS, one)}
    given = _sizes(report, IMPRESSION, concluded)
    every_size = {size for _, size in sizes_in(report.sections.get(FINDINGS, ""))}
    every_size |= {round(size, -1) for size in every_size if size >= ROUNDED_FROM}
    if sizes and given and given.isdisjoint(every_size):
        message = Message(
            "{finding} is {one} in the findings, but {other} in the impression.",
            finding=_title(concluded),
            one=size_words(max(sizes)),
            other=size_words(max(given)),
        )
        yield at(IMPRESSION, concluded, Kind.SIZE, message)
    for said in concluded.choice.occurrences:
        parts = (part for one in found or alike for part in one.choice.occurrences if part.degree)
        ranks = {
            _DEGREE_RANKS[part.degree]
            for part in parts
            if not said.side or part.side.joined(said.side) in (part.side, said.side)
        }
        ranks |= {
            _DEGREE_RANKS[Degree(word.lower())]
            for one in found
            for word in _RANGE_FROM.findall(report.sections[FINDINGS], one.start, one.end)
        }
        if ranks and said.degree and _DEGREE_RANKS[said.degree] not in ranks:
            message = Message(
                "{finding}: the findings and the impression give different degrees.", finding=_title(concluded)
            )
            yield at(IMPRESSION, concluded, Kind.DEGREE, message)


def _sizes(report: ReadReport, section: str, mention: Mention) -> set[float]:
    sentence = report.sections[section][mention.start : mention.end]
    return {size for span, size in sizes_in(sentence) if not _ADVICE.search(sentence, 0, span[0])}


def _are_in_lungs(report: ReadReport, *mentions: Mention) -> bool:
    return all(report.finding(one).group == "lungs" for one in mentions)


def _title(mention: Mention) -> Message:
    return title_of(mention.observation)
