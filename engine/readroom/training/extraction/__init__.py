"""Training and evaluation of the extractor that echo and Japanese share."""
