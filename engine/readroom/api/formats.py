"""Annotated documents in and out of files."""

from readroom.formats.jamie import jamie_losses, to_jamie_xml

__all__ = ["jamie_losses", "to_jamie_xml"]
