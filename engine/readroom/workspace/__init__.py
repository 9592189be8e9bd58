"""The SQLite file that holds a user's work."""
