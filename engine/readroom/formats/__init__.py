"""Annotated documents in files: one module for each format, and what reading and writing them share."""
