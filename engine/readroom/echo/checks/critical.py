"""Findings that the referring clinician should hear of at once. They are no fault, and cost nothing in themselves."""

from collections.abc import Iterator

from readroom.echo.audit import CONFLICT, CRITICAL, MISSING, NOT_COMMUNICATED, Flag
from readroom.echo.checks.case import Case
from readroom.echo.checks.consistency import SELF_CONTRADICTION
from readroom.echo.grades import GRADES, NONE
from readroom.echo.guidelines import has_any
from readroom.echo.reading.facts import Fact, Statement
from readroom.echo.reading.sentences import Stage
from readroom.echo.reading.sites import VALVES, site_name
from readroom.echo.reading.terms import FINDING
from readroom.echo.vocabulary import Mark, capitalised, pattern
from readroom.errors import Message

_MUST_BE_CONCLUDED = (
    "_stenosis",
    "_regurgitation",
    "effusion",
    "thrombus",
    "vegetation",
    "mass",
    "tamponade",
    "dissection",
)
_SAME_THING = ("mass", "thrombus", "vegetation", "abscess", "tamponade")
"""A conclusion often says what the body only describes."""


def critical_findings(case: Case) -> Iterator[Flag]:
    critical = case.guidelines.critical
    found: dict[str, Fact] = {}
    for name, lowest in critical.findings.items():
        for statement in case.statements.get(name, ()):
            is_todays = not statement.implied and Mark.UNSURE not in statement.terms[0].marks
            # A clot in doubt is still urgent, unless none was seen. A grade in doubt is not.
            is_denied = any(not other.grade.abnormal and not other.where for other in case.stated(name))
            is_todays &= not statement.doubted or (lowest == "present" and not is_denied)
            is_todays &= statement.is_sure or not is_denied
            if is_todays and GRADES.get(statement.grade.name, NONE).low >= GRADES[lowest].low:
                found.setdefault(name, statement)
    yield from _left_out_of_the_conclusion(case, found)
    for quantity, (low, high) in critical.values.items():
        for value in case.values.get(quantity, ()):
            # "Under 30%" is critical, though 30 is not.
            figure = value.middle + (value.high is None) - (value.low is None)
            if low <= figure <= high and value.sentence.stage is not Stage.AFTER:
                found.setdefault(case.guidelines.limits[quantity].finding or quantity, value)
    for name, fact in found.items():
        message = Message("{finding} should reach the referring clinician at once.", finding=capitalised(fact.said))
        yield case.flag(CRITICAL, f"critical.{name}", message, [fact], critical.guideline)
    if found and critical.communicated and not has_any(critical.communicated, _done(case.report.lower)):
        message = Message("The report does not say that its critical finding was communicated.")
        yield case.flag(MISSING, NOT_COMMUNICATED, message, [], critical.guideline)


def _done(text: str) -> str:
    """Without "was not communicated" and "will be notified"."""
    return pattern("not_done").sub("", text)


def _left_out_of_the_conclusion(case: Case, found: dict[str, Fact]) -> Iterator[Flag]:
    """Only where the conclusion names neither the finding nor its valve, so that no other wording of it is missed."""
    terms = [term for sentence in case.report.sentences if sentence.concludes for term in sentence.terms]
    named = {term.name for term in terms if term.kind == FINDING} | set(map(site_name, terms))
    if not any(fact.concluded for fact in (*case.report.values, *case.report.statements)):
        return
    for name, fact in found.items():
        valve = name.partition("_")[0]
        words = {valve, "prosthesis"} if valve in VALVES else {fact.terms[0].name, *_SAME_THING}
        is_firm = isinstance(fact, Statement) and fact.is_sure and not (fact.doubted or fact.concluded or fact.partial)
        is_firm = is_firm and len(fact.terms) > 1
        is_last = all(
            other.sentence.episode == fact.sentence.episode or other.concluded for other in case.statements[name]
        )
        if is_firm and is_last and name.endswith(_MUST_BE_CONCLUDED) and named.isdisjoint(words):
            message = Message("The body says {body}, but the conclusion leaves it out.", body=case.quote(fact))
            yield case.flag(CONFLICT, f"body_vs_conclusion.{name}", message, [fact], SELF_CONTRADICTION)
