"""Stored work."""
