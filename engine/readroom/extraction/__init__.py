"""Text to Document: one extractor for echo reports and Japanese alike."""
