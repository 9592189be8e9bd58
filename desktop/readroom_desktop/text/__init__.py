"""The editor that Audit and Annotate share: annotated text, relation graph and timeline."""
