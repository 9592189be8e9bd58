"""Chest reports."""

from readroom.chest.checklist import Checklist, Observation
from readroom.chest.conflicts import Conflict
from readroom.chest.draft import UNREVIEWED, Draft, Field
from readroom.chest.heat_maps import HeatMaps
from readroom.chest.observations import FINDINGS, NO_FINDING, OBSERVATIONS, State, display_name
from readroom.chest.qualifiers import DEGREES, SIDED, SIDES, Choice
from readroom.chest.topic_graph import Topic, TopicGraph
from readroom.chest.views import View
from readroom.chest.working_report import WorkingReport

__all__ = [
    "DEGREES",
    "FINDINGS",
    "NO_FINDING",
    "OBSERVATIONS",
    "SIDED",
    "SIDES",
    "UNREVIEWED",
    "Checklist",
    "Choice",
    "Conflict",
    "Draft",
    "Field",
    "HeatMaps",
    "Observation",
    "State",
    "Topic",
    "TopicGraph",
    "View",
    "WorkingReport",
    "display_name",
]
