"""What the model is shown of each term: its words and tags, its place in the layout, and what the rules made of it.

A number's figures are left out, so that a wrong value is named just as a right one is.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from readroom.echo.reading.grading import grade_of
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
_WORD = re.compile(r"[^\W\d_]+|[+~?]")


@lru_cache(maxsize=20_000)
def words_in(text: str, side: str = "") -> tuple[str, ...]:
    """Return the features of a text's words. `side` is < for words before a term, and > for words after."""
    return tuple(WORD + word + side for word in _WORD.findall(text.lower()))


def features_of(text: str, sentences: list[Sentence]) -> Iterator[list[str]]:
    """Yield the features of every term, in order."""
    for sentence in sentences:
        layout = [sentence.section.name, "cell" if sentence.parts else "title" if sentence.is_title else "prose"]
        layout += [f"topic={site}" for site in sites_of(sentence.topic[:1])]
        opening = "paragraph" if sentence.opens_paragraph else "line" if sentence.opens_line else "sentence"
        end = min((sentence.start, *(start for start, _ in sentence.parts)))
        for term in sentence.terms:
            skipped = (
                words_in(text[max(end, term.start - LONGEST_GAP) : term.start], "<") if term.start - end > 1 else ()
            )
            found = [*term.tags, *layout, *_read(term), *skipped[-4:]]
            if term.number:
                found.append("bounded" if None in (term.number.low, term.number.high) else "figure")
                found += ["extent"] * term.number.extent + ["decimal"] * ("." in text[term.start : term.end])
            else:
                found += words_in(text[term.start : term.end])
            if not term.place:
                found.append(f"opens_{opening}")
            if term is sentence.terms[-1] and not sentence.parts:
                found += words_in(text[term.end : sentence.end][:LONGEST_GAP], ">")[:3]
            end = term.end
            yield found


def _read(term: Term) -> list[str]:
    found = [GRAPH + term.label] if term.label else []
    for tie in term.ties:
        if tie.rank == BY_GRAPH:
            found += [f"{GRAPH}{tie.role.value}={name}" for other in tie.terms for name in (other.name, other.site)]
    if term.number or is_head(term):
        choice, grade = term.choice, None if term.number else grade_of(term, term.degrees)
        found += [f"{RULE}{name}" for name in (*choice.names, choice.rule)]
        found += [f"said={name}" for name in (term.assertion, term.assertion_rule, *term.marks.values()) if name]
        found.append(f"{RULE}grade={grade.name}" if grade else f"{RULE}named={bool(choice.names)}{choice.is_sure}")
    return found + [f"site={site}" for site in VOCABULARY.sites.get(term.site or term.name, ())]
