"""Training reports built from real sentences to fit any checklist, so that rare states are seen often."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib.resources import files

from readroom.chest.checklist import ALWAYS_STATED
from readroom.chest.mentions import read_states
from readroom.chest.observations import FINDINGS, LUNG_DISEASES, NO_FINDING, State, no_finding_state
from readroom.training.chest.report_text import Report, sentence_states

STEERED_SHARE = 0.55
FILL_CHANCE = 0.6
REAL_SENTENCE_CHANCE = 0.6
FEWEST_REAL_SENTENCES = 15
NORMAL_IMPRESSION = "no acute abnormality."

_Pools = dict[tuple[str, State], list[str]]


class Recombiner:
    def __init__(self, reports: Iterable[Report]) -> None:
        statements = tomllib.loads(files(__package__).joinpath("statements.toml").read_text("utf-8"))
        self._written = _written(statements["frames"], statements["names"])
        self._written_impressions = _written(statements["impression_frames"], statements["names"])
        self._real: _Pools = defaultdict(list)
        self._all_clear = [NORMAL_IMPRESSION]
        for report in reports:
            for sentence in report.findings:
                if len(states := sentence_states(sentence)) == 1:
                    self._real[next(iter(states.items()))].append(sentence)
            self._all_clear += filter(_is_all_clear, report.impression)

    @property
    def written_sentences(self) -> list[str]:
        return [sentence for pool in self._written.values() for sentence in pool] + [NORMAL_IMPRESSION]

    def vary(self, report: Report, rng: random.Random, wording: Report | None = None) -> Report:
        """The report as it stands, made consistent, or with a few states changed as a radiologist might.

        With `wording`, the report's positive findings are told in that other report's sentences.
        """
        states = read_states(report.text)
        if wording:
            states = read_states(wording.text) | {name: state for name, state in states.items() if state.is_positive}
        if rng.random() < STEERED_SHARE:
            for name in rng.sample(FINDINGS, rng.choice((1, 1, 2, 2, 3, 4, 6, 9))):
                states[name] = rng.choices(list(State), (1, 2, 3, 3))[0]
        unsaid = [name for name in FINDINGS if name in ALWAYS_STATED and states[name] == State.UNMENTIONED]
        states |= {name: State.ABSENT for name in unsaid if rng.random() < FILL_CHANCE}
        return self.fit(wording or report, states, rng)

    def fit(self, report: Report, states: Mapping[str, State], rng: random.Random) -> Report:
        """Keep the sentences that agree with `states`, and add one for each state left unsaid."""
        wanted = {**states, NO_FINDING: no_finding_state(states)}
        lung_disease = any(states[name].is_positive for name in LUNG_DISEASES)

        def agrees(sentence: str) -> bool:
            calls_lungs_clear = "lung" in sentence and "clear" in sentence
            return sentence_states(sentence).items() <= wanted.items() and not (lung_disease and calls_lungs_clear)

        findings = [
            s for s in report.findings or report.impression if agrees(s) and NO_FINDING not in sentence_states(s)
        ]
        said = {name for sentence in findings for name in sentence_states(sentence)}
        for name in FINDINGS:
            if name not in said and states[name] != State.UNMENTIONED:
                real = self._real[name, states[name]]
                use_real = len(real) >= FEWEST_REAL_SENTENCES and rng.random() < REAL_SENTENCE_CHANCE
                sentence = rng.choice(real) if use_real else ""
                if not (sentence and agrees(sentence)):
                    sentence = rng.choice(self._written[name, states[name]])
                findings.insert(_place(name, findings), sentence)

        impression = [
            rng.choice(self._written_impressions[name, states[name]]) for name in FINDINGS if states[name].is_positive
        ]
        if wanted[NO_FINDING] == State.PRESENT:
            impression.insert(0, next(filter(_is_all_clear, report.impression), rng.choice(self._all_clear)))
        return Report(tuple(findings), tuple(impression))


def _place(name: str, findings: list[str]) -> int:
    """After the sentence whose subject comes last before `name`, heart to bones."""
    subjects = [min(map(FINDINGS.index, sentence_states(sentence))) for sentence in findings]
    earlier = [(subject, place + 1) for place, subject in enumerate(subjects) if subject <= FINDINGS.index(name)]
    return max(earlier, default=(0, 0))[1]


def _is_all_clear(sentence: str) -> bool:
    return sentence.startswith(("no", "negative")) and sentence_states(sentence) == {NO_FINDING: State.PRESENT}


def _written(frames: Mapping[str, list[str]], names: Mapping[str, list[str]]) -> _Pools:
    return {
        (observation, State(state)): [
            frame.format(re.sub("^an? ", "", name), a=name) for frame in choices for name in names[observation]
        ]
        for observation in FINDINGS
        for state, choices in frames.items()
    }
