"""The checklist. Saying that something was not well seen is what a report should do, so it is not flagged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from readroom.echo.audit import MISSING, NOT_MENTIONED, NOT_WELL_SEEN, REPORTED, TTE, Element, Flag
from readroom.echo.checks.case import Case
from readroom.echo.guidelines import Requirement, has_any
from readroom.echo.reading.sentences import Sentence
from readroom.echo.reading.sites import GROUPS
from readroom.echo.reading.terms import MEASURE, SITE, Term
from readroom.errors import Message

_NOT_OF_THE_SITE = ("pressure", "filling_pressure")


def checklist(case: Case) -> Iterator[tuple[Element, Flag | None]]:
    named, unseen = _sites(case.report.sentences)
    # "Normal study" describes no structure.
    described = [one for one in case.report.statements if one.terms[0].name != "abnormality"]
    facts = {fact.name: fact.entities for fact in (*case.report.values, *described) if fact.known}
    # An HL7 order carries its indication outside the text.
    text = case.report.lower + "\nindication" * ("indication" in case.report.document.details)
    exam = _exam(case)
    for element, requirement in case.guidelines.checklist.elements.items():
        if exam not in requirement.exams or not _is_asked_for(case, requirement):
            continue
        title = case.guidelines.checklist.title(element)
        covering = next((entities for name, entities in facts.items() if name.startswith(requirement.facts)), None)
        hidden = [term for site in sorted(requirement.sites) for term in unseen.get(site, ())]
        shown = [term for site in sorted(requirement.sites) for term in named.get(site, ()) if requirement.by_site]
        if hidden and (requirement.by_site or not covering):
            yield Element(element, title, NOT_WELL_SEEN, _ids(hidden)), None
        elif covering or shown or has_any(requirement.words, text):
            yield Element(element, title, REPORTED, covering or _ids(shown)), None
        else:
            message = Message("{element}: not mentioned.", element=title)
            guideline = case.guidelines.checklist.guideline
            flag = Flag(MISSING, f"missing.{element}", message, (), guideline, requirement.points)
            yield Element(element, title, NOT_MENTIONED), flag


def _exam(case: Case) -> str:
    """A limited or paediatric TTE has a checklist of its own, if the guidelines give one."""
    report = case.report
    special = "limited" if report.is_limited else "pediatric" if report.child else ""
    is_listed = any(special in element.exams for element in case.guidelines.checklist.elements.values())
    return special if report.exam_type == TTE and is_listed else report.exam_type


def _is_asked_for(case: Case, requirement: Requirement) -> bool:
    return not requirement.when or any(
        statement.grade.name not in ("none", "trace", "") and not statement.doubted
        for statement in case.statements.get(requirement.when, ())
    )


def _sites(sentences: list[Sentence]) -> tuple[dict[str, list[Term]], dict[str, list[Term]]]:
    """The sites that today's results name, and those said to be out of view."""
    named: dict[str, list[Term]] = defaultdict(list)
    unseen: dict[str, list[Term]] = defaultdict(list)
    for sentence in sentences:
        hidden = set(_out_of_view(sentence) if sentence.has("unseen") else ())
        for term in [*sentence.terms, *hidden.intersection(sentence.heading)]:
            if term.kind == SITE and not term.past and (term in hidden or _is_described(sentence, term)):
                for site in GROUPS.get(term.name, (term.name,)):
                    (unseen if term in hidden else named)[site].append(term)
    return named, unseen


def _is_described(sentence: Sentence, site: Term) -> bool:
    """Not an empty heading, nor the "right atrial" of "right atrial pressure"."""
    following = [term for term in sentence.terms[site.place + 1 : site.place + 3] if term.kind != "mod"]
    if following and following[0].kind == MEASURE and following[0].name in _NOT_OF_THE_SITE:
        return False
    return site.entity is not None and any(term.kind != SITE and term.entity for term in sentence.terms)


def _out_of_view(sentence: Sentence) -> Iterator[Term]:
    for cue in sentence.terms:
        if not cue.is_cue("unseen") or cue.past:
            continue
        found: list[Term] = []
        for side in (sentence.terms[: cue.place][::-1], sentence.terms[cue.place + 1 :]):
            for term in side:
                if term.kind not in (SITE, "mod") and not term.is_cue("is", "was", "and", ",", ":", "of"):
                    break
                found += [term] if term.kind == SITE else []
            if found:
                break
        yield from found or (sentence.heading if cue.place == 0 else ())


def _ids(terms: Iterable[Term]) -> tuple[str, ...]:
    return tuple(term.entity.id for term in terms if term.entity)[:1]
