"""Sets aside the size of a change since another study, which is neither today's value nor today's grade.

It runs after the network, which was not trained to tell them apart.
"""

from readroom.document import PERSON
from readroom.echo.reading.rules import BY_PERSON
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.terms import FINDING, Choice, Term
from readroom.echo.vocabulary import Mark, Role, lowered, pattern

SIZE_OF_A_CHANGE = "size_of_a_change"
LARGEST_LIKELY = 20
"""Above this, in %, mmHg or mm, "55 mmHg higher than before" is more often today's value that lacks its comma."""
_REACH = 80
"""How many characters before a number can say that it is a change."""


def set_aside_changes(text: str, sentences: list[Sentence]) -> None:
    """Take the name from the 5% of "EF is 5% lower", and the grade from "slightly decreased since May"."""
    lower = lowered(text)
    for sentence in sentences:
        if sentence.table_field or not pattern("direction").search(lower, sentence.start, sentence.end):
            continue
        words = lower[sentence.start : sentence.end].replace("\n", " ")
        compares = bool(pattern("other_time").search(words))
        grading = pattern("degree_of_a_change").finditer(words) if not pattern("still").search(words) else ()
        degrees = [found.span() for found in grading if compares or not found["if_compared"]]
        for term in sentence.terms:
            start, end = term.start - sentence.start, term.end - sentence.start
            if term.number:
                if term.choice.rule != PERSON and _is_a_difference(term, words, start, end, compares):
                    term.choice = Choice()
            elif term.degrees and not any(tie.rank == BY_PERSON for tie in term.tied(Role.GRADE)):
                for first, last in degrees:
                    if any(first <= word.start - sentence.start < last for word in term.degrees):
                        _ungrade(term, is_the_change=first <= start < last)


def _is_a_difference(term: Term, words: str, start: int, end: int, compares: bool) -> bool:
    before = pattern("before_a_difference").search(words, max(start - _REACH, 0), start)
    if before and (compares or not before["if_compared"]) and not pattern("from_a_value").match(words, end):
        return True
    if term.marks.get(Mark.PAST) == SIZE_OF_A_CHANGE:
        return True
    is_small = term.number is not None and (term.number.low or 0) <= LARGEST_LIKELY
    return is_small and bool(pattern("after_a_difference").match(words, end))


def _ungrade(head: Term, is_the_change: bool) -> None:
    """A leak that has grown is still a leak, but a chamber that has grown may be of normal size."""
    if head.kind == FINDING and not is_the_change:
        head.degrees = ()
    else:
        head.marks[Mark.UNGRADED] = SIZE_OF_A_CHANGE
