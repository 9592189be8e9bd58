"""The Draft page: films, checklist and report."""
