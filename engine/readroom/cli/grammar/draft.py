"""The arguments of `draft`."""

from argparse import ArgumentTypeError

from readroom.cli.grammar.shared import Commands


def add_commands(commands: Commands) -> None:
    draft = commands.add("draft", "draft", "draft chest X-ray reports", "paths", "text", "model")
    draft.add_argument("--indication", metavar="TEXT", help="why the study was done")
    draft.add_argument("--one-study", action="store_true", help="treat all the images as one study")
    draft.add_argument(
        "--set",
        action="append",
        default=[],
        type=_choice,
        metavar="OBSERVATION=STATE",
        help="write the report with this state: present, absent, uncertain or unmentioned. "
        "Add a side and degree as in pleural_effusion=present,left,small",
    )


def _choice(argument: str) -> tuple[str, str]:
    observation, equals, state = argument.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as OBSERVATION=STATE, such as cardiomegaly=present")
    return observation.strip().lower(), state.strip().lower()
