"""A report as it was read: what each section affirms, how much each finding matters, and what accounts for it."""

import re
from collections.abc import Mapping, Sequence

from readroom.assertion import Span, overlaps, whole_words
from readroom.chest.attachment import PUT_DOWN_TO
from readroom.chest.mentions import Mention, ReadText, read_text
from readroom.chest.observations import MALPOSITIONED, NO_FINDING, UNNAMED, State
from readroom.chest.qualifiers import Change, Side
from readroom.chest.scheme import Degree, Finding, Urgency, chest_scheme

FINDINGS, IMPRESSION = "findings", "impression"
MASS_FROM = 30
"""In millimetres."""
STEM = 7
"""Words that share this many first letters count as one."""
# XXXX is a word that de-identification removed.
_IS_CAUSED_BY = re.compile(
    rf"{PUT_DOWN_TO.pattern}|xxxx|\b(?:caused by|attribut\w+ to|corresponds? to|which is)\b", re.I
)
_CAUSES = re.compile(
    r"\b(?:account\w* for|explain\w*|caus(?:es|ing)|produc\w+|with expected|giv(?:es|ing))\b", re.IGNORECASE
)
_OF_THE_AIR_SPACES = whole_words(r"air[- ]?space|alveolar|infiltrat\w+|patchy|streaky|opacification")
_IS_LIKELY = whole_words(r"probabl[ey]|likely|presum\w+")
_ONLY_MAY_BE = whole_words(r"possibl[ey]|may|might|could|perhaps|question\w*")
_IS_OMINOUS = whole_words(r"spiculated|(?<!non-)displaced|in the (?:\w+ ){0,2}(?:bronchus|trachea|o?esophagus|airway)")
_SEEN_BEFORE = whole_words(r"again|re-?demonstrat\w+|as before|long-?standing")
_IS_LASTING = whole_words(r"(?:background of|chronic|old|known|long-?standing)(?: (?!with|and)\w+){0,2} $")
_GOES_ON = whole_words(r"persist\w*|remains?|again|as before")
_NO_CHANGE = whole_words(r"stable|unchanged|(?:no|without|little) (?:\w+ ){0,2}change")
_WITH = whole_words("with|causing|associated")


class ReadReport:
    """`found` holds the positive mentions of the findings, and `concluded` those of the impression."""

    def __init__(self, sections: Mapping[str, str]) -> None:
        self.scheme, self.sections = chest_scheme(), sections
        self.read: dict[str, ReadText] = {name: read_text(sections.get(name, "")) for name in (FINDINGS, IMPRESSION)}
        self.found, self.concluded = (
            [one for one in text.mentions if one.state.is_positive and one.observation not in (NO_FINDING, UNNAMED)]
            for text in self.read.values()
        )
        self.all_clears = [one for one in self.read[IMPRESSION].mentions if one.observation == NO_FINDING]

    def is_normal(self) -> bool:
        """Whether the impression would reassure its reader."""
        if any(self.urgency(one, self.concluded).is_serious for one in self.concluded):
            return False
        is_incidental = all(self.finding(one).is_incidental for one in self.concluded)
        has_text = bool(self.sections.get(IMPRESSION, "").strip())
        return bool(self.all_clears) or (has_text and is_incidental and not self.read[IMPRESSION].unread)

    def is_as_before(self, mention: Mention) -> bool:
        """Say whether an impression that only calls the study unchanged is true of a finding."""
        is_unchanged = mention.choice.change == Change.UNCHANGED or (
            not mention.choice.change and _GOES_ON.search(self.sections[FINDINGS], mention.start, mention.end)
        )
        return bool(is_unchanged and not self.all_clears and _NO_CHANGE.search(self.sections[IMPRESSION]))

    def is_lesser(self, mention: Mention) -> bool:
        """Say whether an abnormal impression may leave out an acute finding, as a detail of what it does give."""
        if mention.state == State.UNCERTAIN or mention.choice.change in (Change.UNCHANGED, Change.IMPROVED):
            return True
        # A diagnosis that the catalogue lacks may account for a mere appearance.
        if self.finding(mention).is_descriptive and not mention.choice.size and self.read[IMPRESSION].unread:
            return True
        stated = {one.observation for one in self.concluded if self.urgency(one, self.concluded).is_serious}
        is_small = mention.choice.degree in (Degree.TRACE, Degree.SMALL) or "fissur" in self.words(FINDINGS, mention)
        if is_small and self.finding(mention).group == "pleura" and (stated or self.read[IMPRESSION].unread):
            return True
        return not mention.choice.size and any(
            one.start == mention.start
            and one is not mention
            and self.urgency(one, self.found).is_serious
            and self.is_concluded(one)
            and can_be_one(one, mention)
            and _WITH.search(self.sections[FINDINGS], one.words[1], mention.words[0])
            for one in self.found
        )

    def is_concluded(self, mention: Mention) -> bool:
        """Say whether the impression gives this finding, or a diagnosis that accounts for it."""
        finding = self.finding(mention)
        if mention.choice.tip in finding.wrong_tips or finding.name == MALPOSITIONED:
            devices = (one for one in self.concluded if self.finding(one).group == finding.group)
            return any(self.urgency(one, self.concluded) == Urgency.CRITICAL for one in devices)
        family, causes = self.scheme.family(finding.name), map(self.finding, self.concluded)
        return bool(self.diagnoses_of(mention)) or any(
            (cause.name in family or finding.name in cause.implies)
            and not (cause.is_incidental and cause is not finding and self.is_normal())
            for cause in causes
        )

    def diagnoses_of(self, mention: Mention) -> list[Mention]:
        """Return the impression's diagnoses that can stand for a finding."""
        finding = self.finding(mention)
        described = {one.observation for one in self.found if finding.is_descriptive or one.start != mention.start}
        elsewhere = described - {one.observation for one in self.found if one.start == mention.start}
        return [
            one
            for one in self.concluded
            if self.explains(self.finding(one), finding)
            and (finding.urgency != Urgency.CRITICAL or one.observation in finding.explained_by)
            # What the findings describe in its own right stands for no other, if it is incidental or on the other side.
            and (
                one.observation not in described
                or (can_be_one(one, mention) and not (self.finding(one).is_incidental and self.is_normal()))
            )
            and not (mention.choice.change == Change.NEW and one.observation in elsewhere and not one.choice.change)
        ]

    def repeats(self, sentence: Span) -> bool:
        """Say whether the impression itself affirms all the words for which a sentence of the findings is unread."""
        found, concluded = (
            {
                self.sections[section][start:end].lower()[:STEM]
                for start, end in self.read[section].unread_words
                if section == IMPRESSION or overlaps(sentence, (start, end))
            }
            for section in (FINDINGS, IMPRESSION)
        )
        return found <= concluded

    def words(self, section: str, mention: Mention) -> str:
        return self.sections[section][slice(*mention.words)]

    def urgency(self, mention: Mention, others: Sequence[Mention]) -> Urgency:
        """Return a finding's urgency as its sentence changes it. `others` is `found` or `concluded`."""
        finding, choice = self.finding(mention), mention.choice
        urgency = choice.urgency(finding)
        is_grave = choice.degree in (Degree.LARGE, Degree.SEVERE) or choice.change in (Change.NEW, Change.WORSE)
        text = self.sections[FINDINGS if others is self.found else IMPRESSION]
        is_lasting = not choice.change and _IS_LASTING.search(text, mention.start, mention.words[0])
        if finding.urgency == Urgency.MINOR and is_lasting:
            return Urgency.MINOR
        if urgency != Urgency.ACUTE or is_grave:
            return urgency
        # An opacity that its own sentence puts down to scarring is no more urgent than scarring.
        causes = [
            self.finding(one)
            for one in others
            if one.start == mention.start
            and (
                _IS_CAUSED_BY.search(text, mention.words[1], one.words[0])
                or _CAUSES.search(text, one.words[1], mention.words[0])
            )
        ]
        is_benign = any(self.explains(cause, finding) for cause in causes)
        is_benign &= not any(cause.urgency.is_serious and not cause.is_descriptive for cause in causes)
        # A nodule is not settled by what it only may be.
        is_benign &= (
            not finding.has_size
            or finding.is_descriptive
            or not _ONLY_MAY_BE.search(text, mention.words[1], mention.end)
        )
        is_benign &= (
            not choice.size or finding.is_descriptive or not _IS_LIKELY.search(text, mention.start, mention.end)
        )
        is_known = not finding.lung_disease and (is_lasting or _SEEN_BEFORE.search(text, mention.start, mention.end))
        is_air_space = finding.is_descriptive and _OF_THE_AIR_SPACES.search(text, mention.start, mention.words[1])
        is_ominous = choice.size >= MASS_FROM or _IS_OMINOUS.search(text, mention.start, mention.end)
        is_old = (
            finding.minor_if_unchanged
            and not (is_air_space or is_ominous)
            and choice.degree != Degree.MODERATE
            and (is_known or choice.change == Change.UNCHANGED)
        )
        is_slight = finding.is_descriptive and not choice.size and not any(cause.urgency.is_serious for cause in causes)
        is_slight &= any(self.scheme.details[one].harmless for one in choice.details) and not is_air_space
        # Vessels that are only prominent, and were so before or are concluded so, are less than congested.
        if (
            finding.lung_disease
            and choice.degree != Degree.MODERATE
            and "promin" in text[slice(*mention.words)].lower()
        ):
            is_slight |= others is self.concluded or bool(_NO_CHANGE.search(text, mention.start, mention.end))
        return Urgency.MINOR if is_benign or is_old or is_slight else urgency

    def explains(self, cause: Finding, finding: Finding) -> bool:
        listed = finding.explained_by + self.scheme.finding(finding.parent).explained_by
        return cause.name in listed or (finding.is_descriptive and cause.group == finding.group)

    def finding(self, mention: Mention) -> Finding:
        return self.scheme.finding(mention.observation)


def can_be_one(one: Mention, other: Mention) -> bool:
    """Say whether two mentions can be of the same thing, as far as their sides go."""
    return {one.side, other.side} != {Side.LEFT, Side.RIGHT}
