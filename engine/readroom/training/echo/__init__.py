"""Training data for the echo extractor."""
