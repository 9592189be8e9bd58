"""Times Readroom against the papers' networks and its budgets. docs/speed.md gives the method."""
