"""Audits a report's graph, with no reference and no model."""

from readroom.document import Document
from readroom.echo.audit import Audit
from readroom.echo.guidelines import Guidelines


def audit_graph(document: Document, guidelines: Guidelines | None = None) -> Audit:
    """Quick enough to run again after each correction of the graph."""
    # The reader compiles its patterns as it is imported.
    from readroom.echo.checks.run import check_report

    return check_report(document, guidelines or Guidelines.load())
