"""The words round a finding that narrow it."""

from collections.abc import Iterator
from itertools import takewhile

from readroom.echo.reading.links import Links
from readroom.echo.reading.terms import DEGREE, MOD, OTHER, SITE, Term


def qualifiers(links: Links, head: Term) -> frozenset[str]:
    found = set(head.mods)
    for term in links.before(head):
        if term.kind not in (MOD, SITE, DEGREE) and term.name != OTHER:
            break
        found |= term.mods
    for term in links.after(head)[:2]:
        if term.kind != MOD:
            break
        found |= term.mods
    return frozenset(found)


def speaks_of_the_rest(links: Links, head: Term) -> bool:
    # "No effusion or other findings" still denies the effusion.
    own = takewhile(lambda term: term.place < head.place or not term.is_cue("and"), clause_of(links, head))
    return any("other" in term.mods for term in (*own, links.sentence(head).terms[0]))


def clause_of(links: Links, head: Term) -> Iterator[Term]:
    for side in (links.before(head), links.after(head)):
        for term in side:
            if term.is_cue(",", ";", "with") or (term.is_cue("no") and term.place > head.place):
                break
            yield term
