"""Runs the rules of `schemes/echo_terms.toml`: first those over a report's sentences, then those over their terms."""

from functools import lru_cache

from readroom.echo.reading.patterns import compiled, has_shape
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.terms import Tie, is_result
from readroom.echo.vocabulary import VOCABULARY, Mark, Rule, SentenceRule

BY_PERSON, BY_RULE, BY_GRAPH, BY_WEAK_RULE = range(4)
"""The ranks of ties."""
FEWEST_PRESENT = 3
"""How many more of a report's sentences must be headed or in the present tense than in the past, to be `present`."""
_NEEDS = [frozenset(rule.needs.split("|")) for rule in VOCABULARY.rules]
_NEEDED = frozenset[str]().union(*_NEEDS)
_joined = lru_cache(maxsize=20_000)(frozenset[str].union)


def apply_rules(sentences: list[Sentence]) -> None:
    """Mark and tie a report's terms by each rule in turn."""
    _tag(sentences)
    anywhere = frozenset[str]().union(*(sentence.tags for sentence in sentences))
    for over_sentences in VOCABULARY.sentence_rules:
        if not anywhere.isdisjoint(over_sentences.needs.split("|")):
            _apply_to_sentences(over_sentences, sentences)
    for sentence in sentences:
        context = [f"under_{site.name}" for site in sentence.heading] + ["headed"] * bool(sentence.heading)
        shared = frozenset(context + ["concluded"] * sentence.concludes)
        for term in sentence.terms:
            if shared or term.marks:
                term.tags = _joined(term.tags, shared, *(frozenset([mark.value]) for mark in term.marks))
        for rule in _rules_for((sentence.tags | shared) & _NEEDED):
            _apply(rule, sentence)


@lru_cache(maxsize=5000)
def _rules_for(tags: frozenset[str]) -> list[Rule]:
    return [rule for rule, needs in zip(VOCABULARY.rules, _NEEDS, strict=True) if not needs.isdisjoint(tags)]


def _tag(sentences: list[Sentence]) -> None:
    tense = sum(sentence.has("is") - sentence.has("was") for sentence in sentences)
    headed = sum(bool(sentence.heading or sentence.parts) for sentence in sentences)
    after_results = False
    for sentence in sentences:
        holds = {
            "any": True,
            "line": sentence.opens_line,
            "paragraph": sentence.opens_paragraph,
            "labelled": sentence.label,
            "concluded": sentence.concludes,
            "aside": sentence.is_aside,
            "after_results": after_results,
            "narrated": tense < 0,
            "present": tense + headed >= FEWEST_PRESENT,
        }
        sentence.tags = frozenset(tag for tag, is_true in holds.items() if is_true).union(
            [f"label_{term.name}" for term in sentence.label], *[term.tags for term in sentence.terms]
        )
        after_results = after_results or (not sentence.is_aside and any(map(is_result, sentence.terms)))


def _apply_to_sentences(rule: SentenceRule, sentences: list[Sentence]) -> None:
    pattern = compiled(rule.pattern)
    for shape in VOCABULARY.shapes.keys() & pattern.asked:
        for sentence in sentences:
            if has_shape(shape, sentence.terms):
                sentence.tags |= {shape}
    for sentence in [sentence for targets, _ in pattern.matches(sentences) for sentence in targets]:
        for term in sentence.terms:
            if rule.mark:
                term.marks.setdefault(rule.mark, rule.name)
            elif rule.needs in term.mods:
                term.name = rule.rename
                term.tag()
                sentence.tags |= term.tags
        sentence.hold(sentence.terms)


def _apply(rule: Rule, sentence: Sentence) -> None:
    for targets, sources in compiled(rule.pattern).matches(sentence.terms):
        tie = rule.tie and Tie(rule.tie, sources, rule.name, BY_WEAK_RULE if rule.is_weak else BY_RULE)
        for term in targets:
            if tie:
                term.ties.append(tie)
            if rule.mark:
                term.marks.setdefault(rule.mark, rule.name)
                term.tags |= {rule.mark.value}
    if rule.mark is Mark.IGNORED:
        sentence.hold([term for term in sentence.terms if Mark.IGNORED not in term.marks])
