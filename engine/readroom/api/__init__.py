"""Readroom's public Python interface. The window uses nothing else of the engine."""

# ruff: noqa: F403
from readroom.api.audit import *
from readroom.api.core import *
from readroom.api.draft import *
from readroom.api.editing import *
from readroom.api.formats import *
from readroom.api.handoff import *
from readroom.api.intake import *
from readroom.api.workspace import *
