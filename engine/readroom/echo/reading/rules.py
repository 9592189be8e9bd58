"""Runs the rules of `schemes/echo_terms.toml`. Each is a pattern over a sentence's terms, and marks or ties some.

A pattern becomes a regular expression over a string that gives, for each term, which of the pattern's tests it passes.
"""

import re
from functools import cache, lru_cache
from operator import attrgetter

from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.terms import FINDING, MARK, OTHER, Term, Tie
from readroom.echo.vocabulary import VOCABULARY, Mark, Rule

BY_PERSON, BY_RULE, BY_GRAPH, BY_WEAK_RULE = range(4)
"""The ranks of ties."""
_PUNCTUATION = {",": "comma", ";": "semicolon", ":": "colon", "/": "slash", "(": "open", ")": "close"}
_TEST = re.compile(r"(!?)([A-Za-z_~][\w|&~]*)")
_TAGS = attrgetter("tags")
_RULES = [(rule, frozenset(rule.needs.split("|"))) for rule in VOCABULARY.rules]


class Pattern:
    """A rule's pattern, ready to run."""

    def __init__(self, written: str) -> None:
        for name, tags in reversed(VOCABULARY.classes.items()):
            written = re.sub(rf"\b{name}\b", tags, written)
        self._tests = list(dict.fromkeys(["open", "close", *(test for _, test in _TEST.findall(written))]))
        self.width = len(self._tests) + 1
        asked, code = frozenset(re.findall(r"\w+", " ".join(self._tests))), cache(self._code)
        self.code = lru_cache(maxsize=20_000)(lambda tags: code(tags & asked))
        groups = iter(range(len(written)))
        names = {"[": "target", "<": "source"}
        expression = re.sub(r"[\[<]", lambda sign: f"(?P<{names[sign[0]]}{next(groups)}>", self._expanded(written))
        self.expression = re.compile(expression, re.VERBOSE | re.DOTALL)

    def _expanded(self, written: str) -> str:
        return _TEST.sub(self._term, re.sub(r"[\]>]", ")", written))

    def _term(self, found: re.Match[str]) -> str:
        """One term that passes the test or, after !, one that fails it or a whole pair of brackets."""
        if not found[1]:
            return self._passing(found[2])
        inner = f"(?:@00.{{{self.width - 3}}})"
        return f"(?:(?!{self._passing(found[2])}){inner}|{self._passing('open')}{inner}*+{self._passing('close')})"

    def _passing(self, test: str) -> str:
        position = self._tests.index(test)
        return f"(?:@.{{{position}}}1.{{{self.width - position - 2}}})"

    def _code(self, tags: frozenset[str]) -> str:
        def passes(test: str) -> bool:
            return all(tags.isdisjoint(part.lstrip("~").split("|")) == (part[0] == "~") for part in test.split("&"))

        return "@" + "".join("01"[passes(test)] for test in self._tests)


compiled = cache(Pattern)


def apply_rules(sentence: Sentence) -> None:
    """Mark and tie the sentence's terms by each rule in turn."""
    context = frozenset([*(f"under_{site.name}" for site in sentence.heading), *["concluded"] * sentence.concludes])
    context |= {"headed"} if sentence.heading else set()
    for term in sentence.terms:
        number = term.number and (term.number.unit, term.number.low != term.number.high)
        term.tags = _tags(term.kind, term.name, term.site, term.mods, bool(term.grade), number, term.gap, context)
        if term.marks:
            term.tags |= {mark.value for mark in term.marks}
    present = set[str]().union(*map(_TAGS, sentence.terms))
    for rule, needs in _RULES:
        if not needs.isdisjoint(present):
            _apply(rule, sentence)


def _apply(rule: Rule, sentence: Sentence) -> None:
    pattern, terms = compiled(rule.pattern), sentence.terms
    for found in pattern.expression.finditer("".join(map(pattern.code, map(_TAGS, terms)))):
        targets: list[Term] = []
        sources: list[Term] = []
        for group in found.re.groupindex:
            start, end = found.span(group)
            (targets if group[0] == "t" else sources).extend(terms[start // pattern.width : end // pattern.width])
        tie = rule.tie and Tie(rule.tie, sources, rule.name, BY_WEAK_RULE if rule.is_weak else BY_RULE)
        for term in targets:
            if tie:
                term.ties.append(tie)
            if rule.mark:
                term.marks.setdefault(rule.mark, rule.name)
                term.tags |= {rule.mark.value}
    if rule.mark is Mark.IGNORED:
        sentence.hold([term for term in terms if Mark.IGNORED not in term.marks])


@lru_cache(maxsize=20_000)
def _tags(
    kind: str,
    name: str,
    site: str,
    mods: frozenset[str],
    is_graded: bool,
    number: tuple[str, bool] | None,
    gap: int,
    context: frozenset[str],
) -> frozenset[str]:
    holds = {
        f"of_{site}": site,
        "RESULT": number or is_graded or (kind == FINDING and name != OTHER),
        "RANGE": number and number[1],
        f"in_{number and number[0]}": number,
        "gap": gap,
        "apart": gap > 1,
        "far": gap > 3,
    }
    own = ["any", kind.upper(), _PUNCTUATION[name] if kind == MARK else name]
    return context.union(own, mods, (tag for tag, is_true in holds.items() if is_true))
