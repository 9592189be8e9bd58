"""The command line's grammar. It imports nothing slow, so `--help` is instant."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from readroom import __version__
from readroom.job import Job


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="readroom",
        description="Draft chest X-ray reports, audit echo reports and annotate Japanese clinical text, offline. "
        "With no command, it opens the window.",
        epilog="Not cleared or validated for clinical use.",
    )
    parser.add_argument("--version", action="version", version=f"readroom {__version__}")
    parser.set_defaults(command="open", paths=[], model=[], device="auto", encoding=None, json=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *shared: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if "paths" in shared:
            added.add_argument(
                "paths", nargs="*" if name == "open" else "+", type=Path, metavar="PATH", help="a file or folder"
            )
        if "data" in shared:
            added.add_argument("job", type=Job, choices=list(Job))
            added.add_argument("data", type=Path, metavar="DATA", help="the data folder")
        if "text" in shared:
            added.add_argument("--encoding", type=_encoding, help="the text files' encoding (default: detected)")
        if "model" in shared:
            added.add_argument(
                "--model", action="append", default=[], type=Path, metavar="PACK", help="use this model pack"
            )
            added.add_argument("--device", choices=["auto", "cpu", "gpu"], default="auto", help="(default: auto)")
        if name != "open":
            added.add_argument("--json", action="store_true", help="print JSON Lines")
        return added

    command("open", "open the window on these files", "paths", "text", "model")

    draft = command("draft", "draft chest X-ray reports", "paths", "text", "model")
    draft.add_argument("--indication", metavar="TEXT", help="why the study was done")
    draft.add_argument("--one-study", action="store_true", help="treat all the images as one study")
    draft.add_argument(
        "--set",
        action="append",
        default=[],
        type=_choice,
        metavar="OBSERVATION=STATE",
        help="write the report with this state: present, absent, uncertain or unmentioned",
    )

    command("audit", "extract the entities and relations of echo reports", "paths", "text", "model")

    compare = command("compare", "score echo reports against references", "text", "model")
    compare.add_argument(
        "reference", type=Path, metavar="REFERENCE", help="a report, or a .jsonl file or folder of them"
    )
    compare.add_argument("candidate", type=Path, metavar="CANDIDATE", help="likewise; several are joined on id")

    annotate = command("annotate", "annotate Japanese clinical text", "paths", "text", "model")
    annotate.add_argument("--format", choices=["jamie"], help="write JaMIE XML")
    annotate.add_argument("--out", type=Path, metavar="DIR", help="the folder for one XML file a document")
    annotate.add_argument("--overwrite", action="store_true", help="replace files that are already in DIR")

    train = command("train", "train a model pack; run it again to resume", "data")
    train.add_argument("--out", type=Path, required=True, metavar="PACK", help="the folder to write")
    train.add_argument("--base", help="a Hugging Face name or folder to start from, or a pack to continue from")
    train.add_argument("--layers", type=_positive, help="keep only this many of a text encoder's layers")
    train.add_argument("--epochs", type=_positive, help="epochs for every stage (default: those of the bundled pack)")
    train.add_argument("--seed", type=int, default=0, help="(default: 0)")
    train.add_argument("--licence", default="Not stated.", metavar="TEXT", help="the terms to record in the manifest")
    train.add_argument("--keep-checkpoints", action="store_true", help="leave PACK.work in place afterwards")

    command("evaluate", "score a model pack on held-out data", "data", "model")
    benchmark = command("benchmark", "time the bundled packs beside the papers' networks")
    benchmark.add_argument("data", type=Path, metavar="DATA", help="the data folder")
    command("doctor", "show the device, packs and decoders, and run a self-test", "model")
    return parser


def _choice(argument: str) -> tuple[str, str]:
    observation, equals, state = argument.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as OBSERVATION=STATE, such as cardiomegaly=present")
    return observation.strip().lower(), state.strip().lower()


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ArgumentTypeError(f"there is no encoding {name}") from None


def _positive(argument: str) -> int:
    if not argument.isdecimal() or not int(argument):
        raise ArgumentTypeError("it must be a whole number above zero")
    return int(argument)
