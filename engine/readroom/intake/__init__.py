"""Files and folders to studies and texts."""
