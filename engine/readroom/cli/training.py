"""`readroom train` and `readroom evaluate`."""

from argparse import Namespace

from readroom.cli.scores import needing_train_extra, print_scores


def run(arguments: Namespace) -> int:
    with needing_train_extra():
        from readroom.training import jobs
        from readroom.training.request import Request

    options = {name: getattr(arguments, name) for name in ("job", "data", "seed", "epochs", "base", "layers")}
    options["out"] = arguments.out.resolve()
    if arguments.command == "train":
        options |= {name: getattr(arguments, name) for name in ("licence", "teacher", "width")}
        scores = jobs.train(Request(**options), arguments.keep_checkpoints)
    elif arguments.folds or arguments.curve:
        scores = jobs.study(Request(**options), arguments.folds, arguments.curve)
    else:
        pack = arguments.model[-1] if arguments.model else None
        scores = jobs.evaluate(arguments.job, arguments.data, pack, arguments.device)
    if scores is not None:
        print_scores(scores, arguments.json)
    return 0
