"""The arguments of `audit` and `compare`."""

from pathlib import Path

from readroom.cli.grammar.shared import Commands


def add_commands(commands: Commands) -> None:
    commands.add("audit", "audit", "extract the entities and relations of echo reports", "paths", "text", "model")

    compare = commands.add("compare", "compare", "score echo reports against references", "text", "model")
    compare.add_argument(
        "reference", type=Path, metavar="REFERENCE", help="a report, or a .jsonl file or folder of them"
    )
    compare.add_argument("candidate", type=Path, metavar="CANDIDATE", help="likewise; several are joined on id")
