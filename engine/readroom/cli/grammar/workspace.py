"""The commands that open the window or act on a workspace."""

from readroom.cli.grammar.shared import Commands


def add_commands(commands: Commands) -> None:
    commands.add("open", "", "open the window on these files", "paths", "text", "model")
