"""Training and evaluation: the only part of Readroom that imports torch."""
