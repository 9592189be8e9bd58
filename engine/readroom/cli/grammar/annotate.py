"""The arguments of `annotate` and `convert`."""

from pathlib import Path

from readroom.cli.grammar.shared import Commands


def add_commands(commands: Commands) -> None:
    annotate = commands.add("annotate", "annotate", "annotate Japanese clinical text", "paths", "text", "model")
    annotate.add_argument("--format", choices=["jamie"], help="write JaMIE XML")
    annotate.add_argument("--out", type=Path, metavar="DIR", help="the folder for one XML file a document")
    annotate.add_argument("--overwrite", action="store_true", help="replace files that are already in DIR")
