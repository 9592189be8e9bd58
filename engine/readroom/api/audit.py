"""Echo audits, comparisons and a lab's quality figures."""

from readroom.echo.audit import EXAM_TYPES, FLAG_KINDS, Audit, Element, Finding, Flag, Measurement
from readroom.echo.auditor import audit_graph
from readroom.echo.comparison import Comparison, compare_graphs
from readroom.echo.differences import Difference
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

__all__ = [
    "EXAM_TYPES",
    "FLAG_KINDS",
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
    "quarter_of",
    "report_row",
    "rule_title",
    "summarise",
]
