"""Annotate: what is particular to Japanese clinical text."""
