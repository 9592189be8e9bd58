"""Reports and tables in the forms that other systems and people take."""
