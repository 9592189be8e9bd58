"""Files and folders to studies and texts."""

from readroom.intake.files import SUFFIXES, read_inputs
from readroom.intake.inputs import Failure, Input
from readroom.intake.text import plain_document
from readroom.study import Film, Identity, Study, join_studies

__all__ = ["SUFFIXES", "Failure", "Film", "Identity", "Input", "Study", "join_studies", "plain_document", "read_inputs"]
