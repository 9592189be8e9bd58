"""What is particular to training the echo extractor."""
