"""The dialogs that ask for more than one thing."""
