"""The Audit and Annotate page: highlighted text and relation graph."""
