"""The list of everything in the workspace."""
