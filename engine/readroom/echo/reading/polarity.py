"""Whether a finding is present, absent or in doubt, and its grade."""

from readroom.document import MODEL, PERSON
from readroom.echo.grades import AT_MOST_MILD, NONE, PRESENT, Grade
from readroom.echo.reading.links import Links
from readroom.echo.reading.terms import DEGREE, FINDING, MEASURE, MOD, SITE, Term


def is_absent(links: Links, term: Term) -> bool:
    """The entity's label says. The model's is overruled where the words beside it leave no room for it."""
    if term.entity and term.entity.origin != MODEL:
        return term.entity.label == "OBS-DA"
    if term.entity and term.entity.label == "OBS-DA":
        return links.sentence(term).has("no", "absent", "plan", "unseen") and not _denies_only_change(links, term)
    return _denied_before(links, term) or _denied_after(links, term)


def _denies_only_change(links: Links, term: Term) -> bool:
    """As in "no change in the effusion"."""
    cue = next((other for other in links.before(term) if other.is_cue("no", "compare")), None)
    return cue is not None and cue.name == "compare" and not links.sentence(term).has("absent")


def denial(links: Links, term: Term) -> list[Term]:
    """The word that denies an absent finding, so that a flag can quote it."""
    after = [other for other in links.after(term)[:3] if other.is_cue("absent")]
    return (after or [other for other in links.before(term) if other.is_cue("no")])[:1]


def _denied_before(links: Links, term: Term) -> bool:
    last, listed = term, any("alternative" in other.mods for other in links.after(term)[:1])
    for other in links.before(term):
        if last.gap:
            break
        if other.is_cue("no"):
            return True
        # "No" reaches through a list that has an "or".
        listed |= "alternative" in other.mods
        item = listed and (other.kind == FINDING or other.is_cue(",", "and"))
        if not (item or other.kind in (SITE, MOD) or other.name in ("significant", "of")):
            break
        last = other
    return False


def _denied_after(links: Links, term: Term) -> bool:
    after = [other for other in links.after(term)[:4] if not other.is_cue(":", "is", "was")]
    if not after or after[0].gap or not after[0].is_cue("absent"):
        return False
    return len(after) == 1 or after[1].kind not in (FINDING, SITE, MEASURE)


def is_doubted(links: Links, term: Term) -> bool:
    """The label is not enough: "consistent with moderate stenosis" is how a reader states a grade."""
    if term.entity and term.entity.origin != MODEL and term.entity.label != "OBS-UC":
        return False
    if term.entity and term.entity.label == "OBS-UC":
        return term.entity.origin == PERSON or links.sentence(term).has("doubt", "unseen")
    return any(other.is_cue("doubt") for other in links.before(term)[:1])


def level_of(degrees: list[Term]) -> Grade | None:
    """Words count before numerals, and either before "significant"."""
    graded = [term for term in degrees if term.grade and term.kind == DEGREE]
    graded.sort(key=lambda term: {"numeral": 1, "significant": 2}.get(term.name, 0))
    return graded[0].grade if graded else None


def finding_grade(head: Term, degrees: list[Term], absent: bool) -> Grade | None:
    """None where the words settle nothing."""
    level = level_of([term for term in degrees if term.name != "normal"])
    if head.grade:
        # The word holds its own grade, as "competent" does.
        if head.grade.abnormal:
            return None if absent else head.grade
        return PRESENT if absent and head.name == "regurgitation" else NONE
    if absent:
        return NONE if not level else AT_MOST_MILD if level.low <= 1 else Grade("", 0, level.low - 1)
    if any(term.name == "normal" for term in degrees) and not level:
        return None
    return level or PRESENT


def property_grade(degrees: list[Term], worse: str, absent: bool) -> Grade | None:
    """The grade of a size, function or pressure that is abnormal when it goes the way of `worse`, up or down."""
    level, names = level_of(degrees), {term.name for term in degrees}
    if not names.isdisjoint((worse, "abnormal")):
        if absent:
            return AT_MOST_MILD if level else NONE
        return level or PRESENT
    if absent or not level or not names.isdisjoint(("up", "down")):
        return None
    return level if not level.abnormal or worse == "down" else None
