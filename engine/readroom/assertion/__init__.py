"""Whether an English sentence affirms a term, denies it, doubts it, or speaks of another time.

The rules are records in `schemes/assertion.toml`, and each verdict names the rule that gave it.
"""

import re
from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise

import readroom_resources
from readroom.scheme import read_scheme

Span = tuple[int, int]
_JOINT = r",\s*(?:and|n?or)|and/or|(?<!\d),|comma|and|n?or"
_PLURAL_VERB = r"are|aren['’]t|have|haven['’]t|were"
_VERB = rf"is|has|was|present|seen|noted|{_PLURAL_VERB}"
_HAS_ITS_OWN_VERB = re.compile(r"(?i) (?:persists|(?:is|are) (?:stable|unchanged|again|mild|moderate|small))\b")
_ADJECTIVES_ALONE = re.compile(r"(?i) (?:(?!(?:and|n?or|of|to|with|for|than|in|on|at|has|is)\b)[\w.-]+ ){0,5}")


class Assertion(StrEnum):
    PRESENT = "present"
    ABSENT = "absent"
    DOUBTED = "doubted"
    OTHER_TIME = "other_time"
    """In the history, in an earlier study, or in a question or condition."""
    UNASSESSED = "unassessed"


class Direction(StrEnum):
    FORWARD = "forward"
    BACKWARD = "backward"
    BOTH = "both"
    BETWEEN = "between"
    """Both ways, and only when it has a term on each side."""


@dataclass(frozen=True)
class Rule:
    name: str
    cue: str
    """A regular expression over whole words, in any case."""
    means: Assertion
    direction: Direction
    reach: int = 30
    """The most words between the cue and a term."""
    forward_reach: int | None = None
    """In place of `reach`, for a term after the cue."""
    lists: bool = True
    """Whether it reaches over commas, "and" and "or"."""
    through_affirmers: bool = False
    """Whether it reaches every item of a list, however it is worded."""
    yields: bool = False
    """Whether it counts only when no other cue reaches the term."""


@dataclass(frozen=True)
class Rules:
    barriers: str
    bridges: str
    affirmers: str
    weak_affirmers: str
    adjectives: str
    certainties: str
    rules: tuple[Rule, ...]

    def extended(self, rules: Iterable[Rule]) -> "Rules":
        """Return these rules with more. Of two cues with the same words, the added one stands."""
        return replace(self, rules=(*rules, *self.rules))


@dataclass(frozen=True)
class Verdict:
    assertion: Assertion = Assertion.PRESENT
    rule: str = ""
    """Empty when no cue reaches the term."""
    cue: Span | None = None


@cache
def english() -> Rules:
    """Return the bundled rules."""
    return read_scheme(readroom_resources.SCHEMES / "assertion.toml", Rules)


def assess(sentence: str, spans: Sequence[Span], rules: Rules | None = None) -> list[Verdict]:
    """Return a verdict for each term of a sentence. Pass all its terms at once, since lists depend on them."""
    scopes = _Scopes(sentence, spans, rules or english()) if spans else None
    return [scopes.verdict(span) for span in spans] if scopes else []


def cues_in(sentence: str, spans: Sequence[Span] = ()) -> list[Verdict]:
    """Return each cue of a sentence with what it means, whether or not it reaches one of the terms at `spans`."""
    return [Verdict(rule.means, rule.name, span) for span, rule in _Scopes(sentence, spans, english()).cues]


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that neither starts nor ends inside a word."""
    return re.compile(rf"(?!(?<=\w)\w)(?:{pattern})(?!(?<=\w)\w)", re.IGNORECASE)


@lru_cache(512)
def spans_of(pattern: str, text: str) -> tuple[Span, ...]:
    """Return where a pattern matches whole words. One sentence is searched for the same cues several times."""
    return tuple(match.span() for match in whole_words(pattern).finditer(text))


def overlaps(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


class _Scopes:
    def __init__(self, sentence: str, terms: Sequence[Span], rules: Rules) -> None:
        self._text, self._terms, self._rules = sentence, terms, rules
        found = [(span, rule) for rule in rules.rules for span in self._find(rule.cue)]
        self.cues: list[tuple[Span, Rule]] = []
        for span, rule in sorted(found, key=lambda cue: cue[0][0] - cue[0][1]):
            # "Prior" is no cue in the term "prior fracture", but "not" is one in "heart is not enlarged".
            is_part_of_term = any(overlaps(span, term) and not term[0] < span[0] < span[1] < term[1] for term in terms)
            if not is_part_of_term and not any(overlaps(span, taken) for taken, _ in self.cues):
                self.cues.append((span, rule))
        bridged = [*terms, *self._find(rules.bridges)]
        covered = [*bridged, *(span for span, _ in self.cues)]
        self._barriers = [one for one in self._find(rules.barriers) if not any(overlaps(one, it) for it in covered)]
        self._joints = [one for one in self._find(_JOINT) if not any(overlaps(one, it) for it in bridged)]
        # Dictated without commas: "no effusion mild edema".
        starts = whole_words(
            rf" (?!(?:is|are|has|have|present|noted|seen)\b)(?:{rules.affirmers}|{rules.weak_affirmers})"
        )
        for (_, start), (end, after) in pairwise(sorted(terms)):
            if (
                starts.match(sentence, start) or _HAS_ITS_OWN_VERB.match(sentence, after)
            ) and _ADJECTIVES_ALONE.fullmatch(sentence, start, end):
                insort(self._joints, (start, start + 1))

    def verdict(self, term: Span) -> Verdict:
        """Take the nearest cue that reaches the term."""
        reaching = []
        for cue, rule in self.cues:
            if self._reaches(cue, rule, term):
                gap = _gap(cue, term)
                is_shield = rule.means == Assertion.PRESENT and cue > term  # It loses in "no fluid remains".
                nearness = (rule.yields, len(_inside(self._joints, gap)), is_shield, gap[1] - gap[0])
                reaching.append((nearness, Verdict(rule.means, rule.name, cue)))
        return min(reaching, key=lambda one: one[0])[1] if reaching else Verdict()

    def _reaches(self, cue: Span, rule: Rule, term: Span) -> bool:
        if overlaps(cue, term):
            return rule.direction != Direction.BETWEEN
        is_forward = cue[1] <= term[0]
        if rule.direction == Direction.BETWEEN:
            near = [one for one in self._terms if self._is_near(cue, rule, one) and not self._joints_in(cue, one)]
            before, after = [one for one in near if one < cue], [one for one in near if one > cue]
            if not (before and after) or term not in (max(before), min(after)):
                return False
            if any(
                it.means == Assertion.PRESENT and at < max(before) and self._reaches(at, it, max(before))
                for at, it in self.cues
            ):
                return False  # "No change in A or B" offers no alternatives.
            return _inside((span for span, _ in self.cues), _gap(max(before), min(after))) == [cue]
        if rule.direction == (Direction.BACKWARD if is_forward else Direction.FORWARD):
            return False
        if not self._is_near(cue, rule, term):
            return False
        if self._is_about_another(cue, rule, term):
            return False
        joints = self._joints_in(cue, term)
        if not joints or not rule.lists:
            return not joints
        if not is_forward:
            return self._list_runs_back(cue, term, joints)
        if rule.direction == Direction.BOTH:
            return False
        return all(self._list_runs_on(cue, rule, joint) for joint in joints)

    def _is_near(self, cue: Span, rule: Rule, term: Span) -> bool:
        gap = _gap(cue, term)
        reach = rule.forward_reach if cue[1] <= term[0] and rule.forward_reach is not None else rule.reach
        return len(self._words(gap).split()) <= reach and not _inside(self._barriers, gap)

    def _is_about_another(self, cue: Span, rule: Rule, term: Span) -> bool:
        """In "A resolved B persists", and in "B near A, which has resolved", the cue is about A alone."""
        before = max((one for one in self._terms if one[1] <= cue[0]), default=None)
        if not before or before == term:
            return False
        if term < cue:
            return "which" in self._words(_gap(before, cue)).split()
        is_predicate = rule.direction == Direction.BOTH and rule.means == Assertion.ABSENT
        return is_predicate and self._reaches(cue, rule, before) and not self._joints_in(cue, before)

    def _list_runs_on(self, cue: Span, rule: Rule, joint: Span) -> bool:
        """Tell "no A, large B or C" from "no A, large B is present"."""
        if self._words(joint).endswith("or"):
            return True
        clause_end = min((start for start, _ in self._barriers if start >= joint[1]), default=len(self._text))
        later = _inside(self._joints, (joint[1], clause_end))
        item = self._words((joint[1], later[0][0] if later else clause_end))
        if rule.through_affirmers:
            if self._words(joint) == "," and not later and whole_words(rf"\s*(?:{self._rules.affirmers})").match(item):
                return False
            return not whole_words(f"{_VERB}|{self._rules.certainties}").search(item)
        if any(re.fullmatch(r",\s*n?or", self._words(one)) for one in later):
            return True
        if whole_words(rf"(?: (?:{self._rules.adjectives}),)+").fullmatch(self._text, cue[1], joint[1]):
            return True
        if whole_words(self._rules.affirmers).search(item):
            return False
        if "/" in item or any(self._words(one).endswith("or") for one in later):
            return True
        so_far = (cue[1], joint[0])
        is_whole_statement = not _inside(self._terms, so_far) and len(self._words(so_far).split()) > 1
        is_whole_statement |= bool(whole_words(_VERB).search(self._words(so_far)))
        return not is_whole_statement and not whole_words(self._rules.weak_affirmers).search(item)

    def _list_runs_back(self, cue: Span, term: Span, joints: Sequence[Span]) -> bool:
        """Tell "A and B have resolved" from "A is present and B has resolved"."""
        last = joints[-1]
        if whole_words(r"\s*(?:(?:would|may|is|are|be)\s+)*").fullmatch(self._text, last[1], cue[0]):
            return True  # The commas only enclose an aside: "A, such as B, cannot be excluded".
        if whole_words(_VERB).search(self._words((term[0], last[0]))) or self._words(last) == ",":
            return False
        is_plural = whole_words(_PLURAL_VERB).search(self._words((last[1], cue[1])))
        return bool(_inside(self._terms, (last[1], cue[0])) and (is_plural or self._words(last).endswith("or"))) or (
            not _inside(self._terms, (last[1], cue[0])) and len(self._words((last[1], cue[0])).split()) < 2
        )

    def _joints_in(self, cue: Span, term: Span) -> list[Span]:
        return _inside(self._joints, _gap(cue, term))

    def _find(self, pattern: str) -> tuple[Span, ...]:
        return spans_of(pattern, self._text)

    def _words(self, span: Span) -> str:
        return self._text[span[0] : span[1]].lower()


def _gap(one: Span, other: Span) -> Span:
    start, end = min(one[1], other[1]), max(one[0], other[0])
    return start, max(start, end)


def _inside(spans: Iterable[Span], outer: Span) -> list[Span]:
    return [span for span in spans if outer[0] <= span[0] and span[1] <= outer[1]]
