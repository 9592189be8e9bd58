"""Scores of a chest pack on the test splits, measured through the same path that users run."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics.bleu import BLEU
from sklearn.metrics import f1_score
from tqdm import tqdm

from readroom.chest.completion import disagreements
from readroom.chest.draft import Draft
from readroom.chest.mentions import read_states
from readroom.chest.observations import OBSERVATIONS, with_no_finding
from readroom.errors import InputError
from readroom.training.chest.auc import mean, observation_aucs, truth_table
from readroom.training.chest.corpus import Case, in_split, read_nih, read_not_chest, read_openi
from readroom.workstation import Readroom

NIH_HEADLINE = ("cardiomegaly", "pleural_effusion", "atelectasis", "pneumothorax")
CONSTANT_REPORT = (
    "No acute cardiopulmonary abnormality. The heart is normal in size. The lungs are clear. "
    "There is no pleural effusion or pneumothorax."
)


def evaluate_chest(readroom: Readroom, data: Path) -> dict[str, Any]:
    studies = in_split(read_openi(data), "test")
    films = in_split(read_nih(data), "test")
    others = in_split(read_not_chest(data), "test")
    drafts, film_drafts, other_drafts = (_draft_all(readroom, cases) for cases in (studies, films, others))
    aucs, film_aucs = _aucs(studies, drafts), _aucs(films, film_drafts)
    written = [f"{draft.impression} {draft.findings}" if draft else "" for draft in drafts]
    references = [f"{case.impression} {case.findings}" for case in studies]
    truth = truth_table(studies)
    per_observation = f1_score(truth, _labels(written), average=None, zero_division=0)
    return {
        "openi": {
            "studies": len(studies),
            "macro_auc": mean(aucs.values()),
            "text_matches_checklist": mean(
                not disagreements(d.findings, d.impression, d.observations) for d in drafts if d
            ),
            "reports": {
                "drafted": _text_scores(studies, written, references),
                "constant_normal": _text_scores(studies, [CONSTANT_REPORT] * len(studies), references),
                "radiologists_own": _text_scores(studies, references, references),
            },
            "observations": {
                name: {
                    "cases": int(truth[:, column].sum()),
                    "auc": aucs.get(name),
                    "text_f1": float(per_observation[column]),
                }
                for column, name in enumerate(OBSERVATIONS)
            },
        },
        "nih": {
            "films": len(films),
            "mean_auc": mean(film_aucs[name] for name in NIH_HEADLINE if name in film_aucs),
            "auc": film_aucs,
        },
        "refused": {
            "not_chest_films": len(others),
            "not_chest": mean(draft is None for draft in other_drafts),
            "chest": mean(draft is None for draft in drafts + film_drafts),
        },
    }


def _draft_all(readroom: Readroom, cases: Sequence[Case]) -> list[Draft | None]:
    def draft(case: Case) -> Draft | None:
        try:
            return readroom.draft(case.study)
        except InputError:
            return None

    return [draft(case) for case in tqdm(cases, "evaluating")]


def _aucs(cases: Sequence[Case], drafts: Sequence[Draft | None]) -> dict[str, float]:
    """A refused study scores zero throughout, so refusing never helps."""
    scores = [[draft.observations[name].probability if draft else 0.0 for name in OBSERVATIONS] for draft in drafts]
    return observation_aucs(cases, np.array(scores)) if cases else {}


def _labels(texts: Iterable[str]) -> list[list[bool]]:
    """Uncertain counts as present, as it does in the MeSH codes."""
    found = (
        with_no_finding({name for name, state in read_states(text).items() if state.is_positive}) for text in texts
    )
    return [[name in positives for name in OBSERVATIONS] for positives in found]


def _text_scores(cases: Sequence[Case], texts: list[str], references: list[str]) -> dict[str, float]:
    truth, labels = truth_table(cases), _labels(texts)
    bleu = BLEU(lowercase=True, tokenize="intl")
    rouge = RougeScorer(["rougeL"], tokenizer=_Tokens(bleu))
    return {
        "macro_f1": float(f1_score(truth, labels, average="macro", zero_division=0)),
        "micro_f1": float(f1_score(truth, labels, average="micro", zero_division=0)),
        "bleu_4": bleu.corpus_score(texts, [references]).score / 100,
        "rouge_l": mean(rouge.score(*pair)["rougeL"].fmeasure for pair in zip(references, texts, strict=True)),
    }


class _Tokens:
    """Gives ROUGE the tokens that BLEU sees: lower case, with punctuation."""

    def __init__(self, bleu: BLEU) -> None:
        self._bleu = bleu

    def tokenize(self, text: str) -> list[str]:
        return str(self._bleu.tokenizer(text.lower())).split()
