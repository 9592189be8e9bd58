"""Training data and recipe of the Japanese extractor."""
