"""The `readroom` command."""
