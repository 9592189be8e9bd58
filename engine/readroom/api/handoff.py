"""Reports and tables for other systems."""

from readroom.saving import file_stem, save_bytes, save_text

__all__ = ["file_stem", "save_bytes", "save_text"]
