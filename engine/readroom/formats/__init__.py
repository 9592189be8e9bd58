"""One module for each format that Readroom writes."""
