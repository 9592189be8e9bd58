"""The audit's rules. Each module yields the flags of one family."""
