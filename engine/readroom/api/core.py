"""What every job shares."""

from readroom.document import MODEL, PERSON, Document, Entity, Relation
from readroom.errors import DeviceError, InputError, PackError, ReadroomError, explain
from readroom.job import Job, Progress
from readroom.review import Review
from readroom.workstation import Readroom, read_study_pixels, suggest_job

__all__ = [
    "MODEL",
    "PERSON",
    "DeviceError",
    "Document",
    "Entity",
    "InputError",
    "Job",
    "PackError",
    "Progress",
    "Readroom",
    "ReadroomError",
    "Relation",
    "Review",
    "explain",
    "read_study_pixels",
    "suggest_job",
]
