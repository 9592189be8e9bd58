"""Training and evaluation of the chest report model."""
