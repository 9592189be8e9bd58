"""`readroom benchmark`."""

from argparse import Namespace

from readroom.cli.scores import needing_train_extra, print_scores


def run(arguments: Namespace) -> int:
    with needing_train_extra():
        from readroom.training.benchmark import benchmark

    print_scores(benchmark(arguments.data), arguments.json)
    return 0
