"""The arguments of `train`, `evaluate`, `recalibrate` and `benchmark`."""

from argparse import ArgumentParser
from pathlib import Path

from readroom.cli.grammar.shared import Commands, positive
from readroom.cli.grammar.workspace import add_workspace

BENCHMARK_PARTS = ("papers", "command-line", "window", "batch", "cores", "intake", "documents", "exports", "worklist")


def add_commands(commands: Commands) -> None:
    train = commands.add("train", "training", "train a model pack; run it again to resume", "data")
    train.add_argument("--out", type=Path, required=True, metavar="PACK", help="the folder to write")
    _add_recipe_options(train, "the bundled pack")
    train.add_argument(
        "--teacher",
        type=Path,
        metavar="PACK",
        help="make a quicker copy of this text pack, whose tagger the base imitates",
    )
    train.add_argument("--width", type=positive, help="with --teacher, keep this many feed-forward units in each layer")
    train.add_argument("--licence", default="Not stated.", metavar="TEXT", help="the terms to record in the manifest")
    train.add_argument("--keep-checkpoints", action="store_true", help="leave PACK.work in place afterwards")

    evaluate = commands.add("evaluate", "training", "score a model pack on held-out data", "data", "model")
    evaluate.add_argument("--folds", type=positive, metavar="K", help="train and score K packs, holding out by case")
    evaluate.add_argument("--curve", action="store_true", help="train and score packs on growing shares of the data")
    evaluate.add_argument(
        "--out",
        type=Path,
        default=Path("readroom-study"),
        metavar="DIR",
        help="where those packs are kept until the end, so that a run can resume (default: readroom-study)",
    )
    _add_recipe_options(evaluate, "the bundled pack's encoder, untrained")

    recalibrate = commands.add(
        "recalibrate", "recalibrate", "compare chest drafts with the signed reports, and fit a pack to them", "model"
    )
    recalibrate.add_argument("--out", type=Path, metavar="PACK", help="write the fitted pack to this new folder")
    add_workspace(recalibrate)

    benchmark = commands.add("benchmark", "benchmark", "time Readroom against the papers' networks and its budgets")
    benchmark.add_argument("data", type=Path, metavar="DATA", help="the data folder")
    benchmark.add_argument(
        "--only",
        action="append",
        choices=BENCHMARK_PARTS,
        metavar="PART",
        help=f"run this part alone, or repeat it for several: {', '.join(BENCHMARK_PARTS)}",
    )


def _add_recipe_options(command: ArgumentParser, default_base: str) -> None:
    command.add_argument(
        "--base", default="", help=f"a pack, or a Hugging Face name or folder, to start from (default: {default_base})"
    )
    command.add_argument("--layers", type=positive, help="keep only this many of a text encoder's layers")
    command.add_argument("--epochs", type=positive, help="epochs for every stage (default: those of the bundled pack)")
    command.add_argument("--seed", type=int, default=0, help="(default: 0)")
