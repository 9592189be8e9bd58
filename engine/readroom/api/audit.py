"""Echo audits and comparisons."""

from readroom.echo.audit import EXAM_TYPES, FLAG_KINDS, Audit, Finding, Flag, Measurement
from readroom.echo.auditor import audit_graph
from readroom.echo.guidelines import Guidelines
from readroom.echo.scores import Comparison, Difference, compare_graphs

__all__ = [
    "EXAM_TYPES",
    "FLAG_KINDS",
    "Audit",
    "Comparison",
    "Difference",
    "Finding",
    "Flag",
    "Guidelines",
    "Measurement",
    "audit_graph",
    "compare_graphs",
]
