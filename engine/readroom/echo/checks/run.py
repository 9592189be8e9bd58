"""Runs every check on a report, and assembles the audit."""

from collections.abc import Iterator
from dataclasses import replace

from readroom.document import Document
from readroom.echo.audit import CONFLICT, FLAG_KINDS, FULL_MARKS, Audit, Finding, Flag, Measurement, Unread
from readroom.echo.checks import clinical
from readroom.echo.checks.arithmetic import arithmetic
from readroom.echo.checks.bands import number_against_grade, number_against_its_description, severe_without_a_grade
from readroom.echo.checks.cart import against_the_cart
from readroom.echo.checks.case import Case
from readroom.echo.checks.completeness import checklist
from readroom.echo.checks.consistency import statements_against_each_other, values_against_each_other
from readroom.echo.checks.critical import critical_findings
from readroom.echo.checks.plausibility import plausibility, unfilled_fields
from readroom.echo.guidelines import Guidelines
from readroom.echo.reading.language import require_english, require_heart
from readroom.echo.reading.report import EchoReport, read_report
from readroom.echo.reading.statements import WHOLLY_NORMAL
from readroom.echo.vocabulary import band_title, heading_of
from readroom.errors import Message

LEAKS = {"paravalvular", "central"}
CHECKS = (
    number_against_grade,
    statements_against_each_other,
    values_against_each_other,
    arithmetic,
    severe_without_a_grade,
    clinical.diastolic_algorithm,
    clinical.ivc_against_ra_pressure,
    clinical.wrong_wall,
    clinical.prostheses,
    clinical.stress_conclusion,
    clinical.change_called_none,
    number_against_its_description,
    against_the_cart,
    plausibility,
    unfilled_fields,
    critical_findings,
)


def check_report(document: Document, guidelines: Guidelines, rules_only: bool = False) -> Audit:
    """Audit a report's graph. `rules_only` leaves out the reader's model, to measure what it adds."""
    require_english(document.text)
    report = read_report(document, guidelines, rules_only)
    require_heart(report)
    case = Case(report, guidelines)
    elements = list(checklist(case))
    raised = [flag for check in CHECKS for flag in check(case)] + [flag for _, flag in elements if flag]
    distinct = _each_error_once(raised, guidelines)
    flags = _within_full_marks(sorted(distinct, key=lambda flag: FLAG_KINDS.index(flag.kind)))
    return Audit(
        document.id,
        document.text,
        document.entities,
        document.relations,
        document.details,
        tuple(_measurements(case)),
        tuple(_findings(case.report)),
        tuple(flags),
        FULL_MARKS - sum(flag.points for flag in flags),
        case.report.exam_type,
        guidelines.title,
        tuple(element for element, _ in elements),
        tuple(_unread(report)),
    )


def _each_error_once(raised: list[Flag], guidelines: Guidelines) -> list[Flag]:
    """Conflicts over one subject, or over the same words, are one error. The first speaks for the others."""
    kept: dict[str, Flag] = {}
    owners: dict[object, str] = {}
    for flag in raised:
        family, _, subject = flag.rule.partition(".")
        causes = [subject, *flag.spans] if flag.kind == CONFLICT else []
        if family == "body_vs_conclusion":
            # A conclusion that gets both the EF and its grade wrong has one error.
            causes.append((family, (subject in guidelines.limits and guidelines.limits[subject].finding) or subject))
        key = next((owners[cause] for cause in causes if cause in owners), flag.key)
        owners |= dict.fromkeys(causes, key)
        first = kept.setdefault(key, flag)
        if first.key != flag.key:
            is_said = flag.rule == first.rule and set(flag.spans) <= set(first.spans)
            quoted = dict(zip(first.spans + flag.spans, first.words + flag.words, strict=True))
            kept[key] = replace(
                first,
                message=first.message if is_said else Message.joined([first.message, flag.message]),
                entities=tuple(dict.fromkeys(first.entities + flag.entities)),
                points=max(first.points, flag.points),
                spans=tuple(quoted),
                words=tuple(quoted.values()),
            )
    return list(kept.values())


def _unread(report: EchoReport) -> Iterator[Unread]:
    """Not a count or an identifier, which has neither a unit nor decimals."""
    for value in report.unread:
        span, named = (value.terms[0].start, value.terms[0].end), value.sentence.table_field
        if named and (value.unit not in ("", "m") or "." in report.document.text[slice(*span)]):
            yield Unread(" ".join(named.label.split()), " ".join(report.document.text[slice(*span)].split()), span)


def _within_full_marks(flags: list[Flag]) -> list[Flag]:
    """Where the faults outweigh the whole report, each takes its share of the 100 points."""
    total = sum(flag.points for flag in flags)
    if total <= FULL_MARKS:
        return flags
    scaled, before = [], 0
    for flag in flags:
        after = before + flag.points
        scaled.append(replace(flag, points=after * FULL_MARKS // total - before * FULL_MARKS // total))
        before = after
    return scaled


def _measurements(case: Case) -> Iterator[Measurement]:
    """Each value once, however often the report repeats it."""
    seen = set()
    for value in case.report.values:
        if value.known and (key := (value.name, value.low, value.high)) not in seen:
            seen.add(key)
            limits = case.guidelines.limits[value.name]
            band = limits.band(value.middle, case.report.sex)
            # "Over 50%" lies in no one band.
            far_end = limits.plausible[value.high is None] if len(value.ends) == 1 else value.middle
            band = band_title(limits.finding, band if band == limits.band(far_end, case.report.sex) else "")
            yield Measurement(*key, value.unit, value.entity, heading_of(value.name), band, value.made_by)


def _findings(report: EchoReport) -> Iterator[Finding]:
    """Each grade once. A finding that is graded somewhere is not also listed as merely present."""
    stated = [item for item in report.statements if item.known and not item.implied and item.grade.name]
    # "No other effusion" and "no paravalvular leak" do not say that there is none.
    stated = [item for item in stated if item.grade.name != "none" or not (item.partial or item.where & LEAKS)]
    # "Normal left atrium" is all that some reports say of its size.
    named = {item.name for item in stated}
    stated += [item for item in report.statements if item.rule == WHOLLY_NORMAL and item.name not in named]
    graded = [item for item in stated if item.grade.name not in ("none", "present")]
    known = {(item.name, item.where - LEAKS) for item in graded}
    seen = set()
    for item in stated:
        outranked = item.grade.name == "present" and (item.name, item.where - LEAKS) in known
        if not outranked and (item.title, item.grade.name) not in seen:
            seen.add((item.title, item.grade.name))
            yield Finding(item.name, item.grade.name, item.entity, item.heading, item.doubted, item.made_by)
