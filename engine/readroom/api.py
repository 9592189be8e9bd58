"""Readroom's public Python interface. The window uses nothing else of the engine."""

from readroom.chest.checklist import Checklist, Observation
from readroom.chest.draft import UNREVIEWED, Draft, fields_in, report_text
from readroom.chest.edits import contradictions, merge_edits
from readroom.chest.observations import FINDINGS, NO_FINDING, OBSERVATIONS, State, display_name
from readroom.chest.views import View
from readroom.document import Document, Entity, Relation
from readroom.echo.scores import Comparison, compare_graphs
from readroom.errors import DeviceError, InputError, PackError, ReadroomError, explain
from readroom.formats.jamie import jamie_losses, to_jamie_xml
from readroom.formats.saving import file_stem, save_text
from readroom.intake.files import SUFFIXES, read_inputs
from readroom.intake.inputs import Failure, Input
from readroom.intake.text import plain_document
from readroom.job import Job, Progress
from readroom.labels import LABEL_NAMES, is_doubted, is_negated
from readroom.study import Film, Identity, Study, join_studies
from readroom.workstation import Readroom, read_study_pixels, suggest_job

__all__ = [
    "FINDINGS",
    "LABEL_NAMES",
    "NO_FINDING",
    "OBSERVATIONS",
    "SUFFIXES",
    "UNREVIEWED",
    "Checklist",
    "Comparison",
    "DeviceError",
    "Document",
    "Draft",
    "Entity",
    "Failure",
    "Film",
    "Identity",
    "Input",
    "InputError",
    "Job",
    "Observation",
    "PackError",
    "Progress",
    "Readroom",
    "ReadroomError",
    "Relation",
    "State",
    "Study",
    "View",
    "compare_graphs",
    "contradictions",
    "display_name",
    "explain",
    "fields_in",
    "file_stem",
    "is_doubted",
    "is_negated",
    "jamie_losses",
    "join_studies",
    "merge_edits",
    "plain_document",
    "read_inputs",
    "read_study_pixels",
    "report_text",
    "save_text",
    "suggest_job",
    "to_jamie_xml",
]
