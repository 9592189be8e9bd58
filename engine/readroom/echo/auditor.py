"""Audits a report's graph, with no reference and no model."""

from readroom.document import Document
from readroom.echo.audit import Audit
from readroom.echo.guidelines import Guidelines


def audit_graph(document: Document, guidelines: Guidelines | None = None) -> Audit:
    return Audit(document.id, document.text, document.entities, document.relations, document.details)
