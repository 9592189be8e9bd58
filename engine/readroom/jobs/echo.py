"""The rules of Audit."""

from collections.abc import Callable
from dataclasses import replace

from readroom.document import Document
from readroom.echo.audit import Audit, set_aside_as
from readroom.echo.auditor import audit_graph
from readroom.echo.case_review import KEY, answers_in
from readroom.echo.facts import facts_of
from readroom.echo.guidelines import Guidelines
from readroom.echo.rows import Row, flag_rows, measurement_rows, report_row, study_row
from readroom.formats.catalogue import FORMATS
from readroom.job import Job
from readroom.jobs.rules import Case, Summary, Work, changed
from readroom.jobs.texts import TextRules, document
from readroom.review import Change

TABLES: dict[str, Callable[[Audit, Case, bool], list[Row]]] = {
    "reports-csv": lambda audit, case, identifiers: [
        report_row(audit, case.dismissed, identifiers, answers_in(case.decisions))
    ],
    "flags-csv": lambda audit, case, identifiers: flag_rows(audit, case.dismissed, identifiers, case.accepted),
    "measurements-csv": lambda audit, case, identifiers: measurement_rows(audit, identifiers, case.dismissed),
    "studies-csv": lambda audit, case, identifiers: [study_row(audit, identifiers, case.dismissed)],
}
"""The rows that an audit gives each table, with or without identifiers."""
_TABLE_TITLES = {name: f"CSV of {name.removesuffix('-csv')}" for name in TABLES}
REFERENCE = "reference"
"""The `result_status` of a text that was added only to compare a report with."""


def is_cart(text: Document) -> bool:
    """Return whether a text is an ultrasound machine's measurements, which nobody has verified."""
    return text.details.get("result_status") == "cart"


class EchoRules(TextRules):
    job, formats = Job.AUDIT, _TABLE_TITLES | {name: one.title for name, one in FORMATS.items()}

    def audit(self, work: Work, guidelines: Callable[[], Guidelines]) -> Audit:
        return audit_graph(document(work), guidelines())

    def summarise(self, case: Case) -> Summary:
        summary, audit = super().summarise(case), case.audit
        if audit is None:
            return summary
        undecided = sum(flag.key not in case.decisions for flag in audit.standing(case.dismissed))
        quality = audit.quality_without(case.dismissed)
        is_aside = is_cart(audit) or set_aside_as(audit.details) or audit.details.get("result_status") == REFERENCE
        return replace(
            summary,
            open_count=0 if is_aside else undecided,
            quality=quality,
            exam_type=audit.exam_type,
            facts=tuple(facts_of(audit, case.dismissed)),
        )

    def changes(self, before: Case, after: Case) -> tuple[Change, ...]:
        was, now = (
            {flag: f"{'accepted' if one.accepted else 'dismissed'} {one.reason}".strip() for flag, one in decided}
            for decided in (before.decisions.items(), after.decisions.items())
        )
        return super().changes(before, after) + changed(was, now)

    def to_json(self, case: Case) -> dict[str, object]:
        if case.audit is None:
            return super().to_json(case)
        decisions = {
            flag: vars(one) | {"time": one.time.isoformat()}
            for flag, one in case.decisions.items()
            if not flag.startswith(KEY)
        }
        return case.audit.to_json() | {"decisions": decisions, "case_review": answers_in(case.decisions)}
