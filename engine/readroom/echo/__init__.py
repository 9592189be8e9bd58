"""Audit: echo reports as graphs, and the scores between two of them."""
