"""The arguments of `annotate`, `convert` and `agree`."""

from pathlib import Path

from readroom.cli.grammar.shared import Commands, known_encoding

FORMAT_NAMES = (
    "jamie",
    "medtxt",
    "conll",
    "brat",
    "doccano",
    "label-studio",
    "bio",
    "json",
    "echograph",
    "table",
    "svg",
)


def add_commands(commands: Commands) -> None:
    annotate = commands.add("annotate", "annotate", "annotate Japanese clinical text", "paths", "text", "model")
    convert = commands.add("convert", "annotate", "convert annotated documents to another format", "paths")
    agree = commands.add("agree", "annotate", "measure how far two annotators agree")
    for name in "AB":
        agree.add_argument(name.lower(), type=Path, metavar=name, help="one annotator's file or folder")
    agree.add_argument("--out", type=Path, metavar="DIR", help="also write drafts of the gold versions to this folder")
    for command in (convert, agree):
        command.add_argument("--encoding", type=known_encoding, help="the files' encoding (default: detected)")
    for command in (annotate, convert):
        required = command is convert
        default = "" if required else " (default with --out: jamie)"
        command.add_argument("--format", choices=FORMAT_NAMES, required=required, help=f"the format to write{default}")
        command.add_argument("--out", type=Path, required=required, metavar="DIR", help="the folder to write to")
        command.add_argument("--dictionary", type=Path, metavar="FILE", help="a table of terms, codes and names")
        command.add_argument("--identifiers", action="store_true", help="write real ids, not pseudonyms, to DIR")
    for command in (annotate, convert, agree):
        command.add_argument("--overwrite", action="store_true", help="replace files that are already in DIR")
        command.add_argument(
            "--scheme", type=Path, metavar="FILE", help="a label scheme (default: the folder's scheme.toml, if any)"
        )
