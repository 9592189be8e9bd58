"""Reads a report's graph and words as measurements and graded statements."""
