"""A person's corrections to an annotated document."""
