"""Files and folders to studies and texts."""

from readroom.intake.columns import DATE_ORDER, Columns
from readroom.intake.dates import DAY_FIRST, MONTH_FIRST
from readroom.intake.display import POLARITY_IN_DOUBT, DisplayImage, Window
from readroom.intake.files import PASSED_OVER, read_inputs
from readroom.intake.inputs import Failure, Input
from readroom.intake.kinds import SUFFIXES, TABLE_SUFFIXES
from readroom.intake.pixels import read_display, read_each_film, read_study_images
from readroom.intake.tables import TablePreview, table_preview
from readroom.intake.text import plain_document
from readroom.study import Film, Identity, Study, join_studies

__all__ = [
    "DATE_ORDER",
    "DAY_FIRST",
    "MONTH_FIRST",
    "PASSED_OVER",
    "POLARITY_IN_DOUBT",
    "SUFFIXES",
    "TABLE_SUFFIXES",
    "Columns",
    "DisplayImage",
    "Failure",
    "Film",
    "Identity",
    "Input",
    "Study",
    "TablePreview",
    "Window",
    "join_studies",
    "plain_document",
    "read_display",
    "read_each_film",
    "read_inputs",
    "read_study_images",
    "table_preview",
]
