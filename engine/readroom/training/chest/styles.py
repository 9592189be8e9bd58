"""House styles: a few ways to word a normal report, and which one an indication calls for.

Left to itself the generator writes the shortest likely sentences. A style is a real report, chosen for the
wording that it is expected to share with the radiologist's own (minimum Bayes risk).
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from torch import nn

from readroom.chest.checklist import ALWAYS_STATED
from readroom.chest.observations import FINDINGS, OBSERVATIONS, State
from readroom.chest.vocabulary import words_of
from readroom.training.chest.attention import WIDTH
from readroom.training.chest.classifier import Classifier, word_bag
from readroom.training.chest.recombine import Recombiner
from readroom.training.chest.report_text import Report
from readroom.training.chest.study_table import StudyTable

STYLES = 24
CANDIDATES = 3000
MOST_STUDIES = 5000
COST_PER_WORD = 0.7
NORMAL = {name: State.ABSENT if name in ALWAYS_STATED else State.UNMENTIONED for name in FINDINGS}


class StyleChooser(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        self.overlap = nn.Linear(words, STYLES)
        self.vectors = nn.Buffer(torch.randn(STYLES, WIDTH) * 4)

    def forward(self, indication: torch.Tensor) -> torch.Tensor:
        """The number of each indication's style."""
        chosen: torch.Tensor = self.overlap(word_bag(indication, self.overlap.in_features)).argmax(1)
        return chosen

    def marked(self, topics: torch.Tensor, styles: torch.Tensor) -> torch.Tensor:
        """The mined terms' topic vectors carry the style to the generator."""
        observed, mined = topics[:, : len(OBSERVATIONS)], topics[:, len(OBSERVATIONS) :]
        return torch.cat([observed, mined + self.vectors[styles][:, None]], 1)


class StyledClassifier(nn.Module):
    """The classifier as the pack holds it."""

    def __init__(self, classifier: Classifier, chooser: StyleChooser) -> None:
        super().__init__()
        self.classifier, self.chooser = classifier, chooser

    def forward(
        self, features: torch.Tensor, film_logits: torch.Tensor, indication: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        topics, states, presence = self.classifier(features, film_logits, indication)
        return self.chooser.marked(topics, self.chooser(indication)), states, presence


@dataclass(frozen=True)
class Styles:
    reports: list[Report]
    chooser: StyleChooser


def fit_styles(
    table: StudyTable, reports: Sequence[Report], recombiner: Recombiner, words: int, rng: random.Random
) -> Styles:
    candidates = list(dict.fromkeys(recombiner.fit(rng.choice(reports), NORMAL, rng) for _ in range(CANDIDATES)))
    texts = [" ".join(report.impression + report.findings) for report in candidates]
    counter = CountVectorizer(analyzer=_numbered_ngrams, dtype=np.float32)
    candidate_grams = counter.fit_transform(texts)
    whole = [row for row, case in enumerate(table.cases) if case.findings][:MOST_STUDIES] or [0]
    written = counter.transform([f"{table.cases[row].impression} {table.cases[row].findings}" for row in whole])
    bags = word_bag(table.indications[whole], words).numpy()
    fit = Ridge(alpha=2.0).fit(bags, (written @ candidate_grams.T).toarray())
    intercepts = fit.intercept_ - COST_PER_WORD * np.array([len(words_of(text)) for text in texts])
    chosen = _best_cover(bags @ fit.coef_.T + intercepts)
    chooser = StyleChooser(words)
    chooser.overlap.load_state_dict(
        {"weight": torch.tensor(fit.coef_[chosen]), "bias": torch.tensor(intercepts[chosen])}
    )
    return Styles([candidates[number] for number in chosen], chooser.requires_grad_(False))


def _numbered_ngrams(text: str) -> list[str]:
    """Repeats are numbered, so that shared items count as BLEU counts them."""
    words = words_of(text)
    counts = Counter(" ".join(words[at : at + n]) for n in (1, 2, 3, 4) for at in range(len(words) - n + 1))
    return [f"{gram} {repeat}" for gram, count in counts.items() for repeat in range(count)]


def _best_cover(expected: NDArray[np.float32]) -> list[int]:
    """Greedily, the candidates of which the best for each study is as good as can be."""
    chosen: list[int] = []
    best = np.full((len(expected), 1), -np.inf)
    for _ in range(STYLES):
        chosen.append(int(np.maximum(expected, best).mean(0).argmax()))
        best = np.maximum(best, expected[:, chosen[-1:]])
    return chosen
