"""The window's side of `readroom benchmark`. The installers leave it out."""
