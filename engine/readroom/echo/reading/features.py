"""What the model is shown of each term: its words and tags, its place in the layout, and what the rules made of it.

A number's figures are left out, so that a wrong value is named just as a right one is.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from readroom.echo.grades import Grade
from readroom.echo.reading.grading import grade_of
from readroom.echo.reading.numbers import Number
from readroom.echo.reading.rules import BY_GRAPH
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import sites_of
from readroom.echo.reading.statements import is_head
from readroom.echo.reading.terms import Term
from readroom.echo.vocabulary import VOCABULARY

WORD, GRAPH, RULE = "word:", "graph:", "rule:"
"""How the features start that come from the text, from the graph and from the rules."""
UNKNOWN_WORD = f"{WORD}?"
LONGEST_GAP = 60
"""How many characters before a term are searched for the words that no term covers."""
Group = tuple[str, ...] | frozenset[str]
_WORD = re.compile(r"[^\W\d_]+|[+~?]")


@lru_cache(maxsize=20_000)
def words_in(text: str, side: str = "") -> tuple[str, ...]:
    """Return the features of a text's words. `side` is < for words before a term, and > for words after."""
    return tuple(WORD + word + side for word in _WORD.findall(text.lower()))


def features_of(text: str, sentences: list[Sentence]) -> Iterator[list[Group]]:
    """Yield the features of every term, in order. They come in groups that recur, so each is looked up once."""
    for sentence in sentences:
        layout = (
            sentence.section.name,
            "cell" if sentence.parts else "title" if sentence.is_title else "prose",
            *(f"topic={site}" for site in sorted(sites_of(sentence.topic[:1]))),
        )
        opening = "paragraph" if sentence.opens_paragraph else "line" if sentence.opens_line else "sentence"
        end = min((sentence.start, *(start for start, _ in sentence.parts)))
        for term in sentence.terms:
            found: list[Group] = [term.tags, layout, _of_its_kind(term.label, term.site or term.name)]
            if term.number:
                found += _of_a_number(text, term, term.number), _read(term, None)
            else:
                found.append(words_in(text[term.start : term.end]))
                if is_head(term):
                    found.append(_read(term, grade_of(term, term.degrees)))
            if term.start - end > 1:
                found.append(words_in(text[max(end, term.start - LONGEST_GAP) : term.start], "<")[-4:])
            for role, others, _, rank in term.ties:
                if rank == BY_GRAPH:
                    found += [(f"{GRAPH}{role}={one.name}", f"{GRAPH}{role}={one.site}") for one in others]
            if not term.place:
                found.append((f"opens_{opening}",))
            if term is sentence.terms[-1] and not sentence.parts:
                found.append(words_in(text[term.end : sentence.end][:LONGEST_GAP], ">")[:3])
            end = term.end
            yield found


@lru_cache(maxsize=2000)
def _of_its_kind(label: str, name: str) -> Group:
    return *[GRAPH + label] * bool(label), *(f"site={site}" for site in VOCABULARY.sites.get(name, ()))


def _of_a_number(text: str, term: Term, number: Number) -> Group:
    holds = {
        "bounded" if None in (number.low, number.high) else "figure": True,
        "negative": text[term.start - 2 : term.start] in (" -", " −"),
        "extent": number.extent,
        "decimal": "." in text[term.start : term.end],
    }
    return tuple(filter(holds.get, holds))


def _read(term: Term, grade: Grade | None) -> Group:
    names, _, rule, is_sure, _ = term.choice
    return _named(names, rule, is_sure, grade, term.assertion, term.assertion_rule, *term.marks.values())


@lru_cache(maxsize=5000)
def _named(names: tuple[str, ...], rule: str, is_sure: bool, grade: Grade | None, *said: str) -> Group:
    return (
        *(f"{RULE}{name}" for name in (*names, rule)),
        *(f"said={name}" for name in said if name),
        f"{RULE}grade={grade.name}" if grade else f"{RULE}named={bool(names)}{is_sure}",
    )
