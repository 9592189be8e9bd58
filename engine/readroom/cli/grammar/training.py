"""The arguments of `train`, `evaluate` and `benchmark`."""

from pathlib import Path

from readroom.cli.grammar.shared import Commands, positive


def add_commands(commands: Commands) -> None:
    train = commands.add("train", "training", "train a model pack; run it again to resume", "data")
    train.add_argument("--out", type=Path, required=True, metavar="PACK", help="the folder to write")
    train.add_argument("--base", help="a Hugging Face name or folder to start from, or a pack to continue from")
    train.add_argument("--layers", type=positive, help="keep only this many of a text encoder's layers")
    train.add_argument("--epochs", type=positive, help="epochs for every stage (default: those of the bundled pack)")
    train.add_argument("--seed", type=int, default=0, help="(default: 0)")
    train.add_argument("--licence", default="Not stated.", metavar="TEXT", help="the terms to record in the manifest")
    train.add_argument("--keep-checkpoints", action="store_true", help="leave PACK.work in place afterwards")

    commands.add("evaluate", "training", "score a model pack on held-out data", "data", "model")
    benchmark = commands.add("benchmark", "training", "time the bundled packs beside the papers' networks")
    benchmark.add_argument("data", type=Path, metavar="DATA", help="the data folder")
