"""Echo audits, comparisons and a lab's quality figures."""

from collections.abc import Iterable

from readroom.echo.audit import Audit, Difference, Element, Finding, Flag, Measurement
from readroom.echo.auditor import audit_graph
from readroom.echo.comparison import Comparison, compare_graphs
from readroom.echo.guidelines import Guidelines
from readroom.echo.rows import flag_rows, measurement_rows, report_row
from readroom.echo.summary import (
    QASummary,
    RuleCount,
    ScoreRow,
    Timeliness,
    TrendPoint,
    quarter_of,
    rule_title,
    summarise,
)
from readroom.review import Review

__all__ = [
    "Audit",
    "Comparison",
    "Difference",
    "Element",
    "Finding",
    "Flag",
    "Guidelines",
    "Measurement",
    "QASummary",
    "RuleCount",
    "ScoreRow",
    "Timeliness",
    "TrendPoint",
    "audit_graph",
    "compare_graphs",
    "flag_rows",
    "measurement_rows",
    "qa_summary_pdf",
    "quarter_of",
    "report_row",
    "rule_title",
    "summarise",
]


def qa_summary_pdf(
    rows: Iterable[ScoreRow], quarter: str = "", review: Review | None = None, guidelines: Guidelines | None = None
) -> bytes:
    """The figures for a quarter such as "2024 Q3", with the trend up to it; or, without one, for all the rows."""
    from readroom.handoff.qa_summary import summary_pdf

    return summary_pdf(rows, quarter, review, guidelines or Guidelines.load())
