"""Draft: chest X-ray study to checklist and report."""
