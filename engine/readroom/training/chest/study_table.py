"""Studies as tensors, once the film encoder is fixed."""

from dataclasses import dataclass

import numpy as np
import torch
from tqdm import tqdm

from readroom.chest.heat_maps import left_leads
from readroom.chest.observations import OBSERVATIONS, STATES, State
from readroom.chest.views import View, pool_views
from readroom.chest.vocabulary import Vocabulary
from readroom.runtime.batching import padded
from readroom.training.chest.corpus import Case
from readroom.training.chest.encoder_stage import encode, films_of
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.topics import topic_states


@dataclass(frozen=True)
class StudyTable:
    cases: list[Case]
    features: torch.Tensor
    """Study, choice of views (all of them, or one alone), feature."""
    film_logits: torch.Tensor
    left_leads: torch.Tensor
    indications: torch.Tensor
    states: torch.Tensor

    def inputs(self) -> dict[str, torch.Tensor]:
        return {"features": self.features[:, 0], "film_logits": self.film_logits[:, 0], "indication": self.indications}


def encode_studies(encoder: FilmEncoder, cases: list[Case]) -> dict[str, torch.Tensor]:
    """Pooled over all views, and for the first film alone: many studies arrive as a single picture."""
    encoded = encode(encoder, tqdm(films_of(cases), "films"))
    features, logits, maps = (part.split([len(case.images) for case in cases]) for part in encoded)
    pooled = [
        [
            pool_views(own[:count].numpy(), scores[:count].numpy(), [View(view) for view in case.views[:count]])
            for count in (None, 1)
        ]
        for case, own, scores in zip(cases, features, logits, strict=True)
    ]
    leads = [
        left_leads(own[case.views.index(View.FRONTAL), : len(OBSERVATIONS)].numpy())
        if View.FRONTAL in case.views
        else np.zeros(len(OBSERVATIONS), np.float32)
        for case, own in zip(cases, maps, strict=True)
    ]
    return {
        "left_leads": torch.from_numpy(np.array(leads)),
        "features": torch.from_numpy(np.array([[choice[0] for choice in study] for study in pooled])),
        "film_logits": torch.from_numpy(
            np.array([[choice[1][: len(OBSERVATIONS)] for choice in study] for study in pooled])
        ),
    }


def tabulate(
    cases: list[Case], encoded: dict[str, torch.Tensor], vocabulary: Vocabulary, terms: list[str]
) -> StudyTable:
    indications = padded([vocabulary.encode_indication(case.indication) for case in cases])
    states = torch.tensor([coded_states(case, terms) for case in cases])
    return StudyTable(cases, indications=torch.from_numpy(indications), states=states, **encoded)


def coded_states(case: Case, terms: list[str]) -> list[int]:
    """The report's topic states, with its labels deciding which observations are present."""
    states = topic_states(case.report, terms)
    for row, name in enumerate(OBSERVATIONS):
        if name in case.labels:
            states[row] = STATES.index(State.PRESENT)
        elif STATES[states[row]] == State.PRESENT:
            states[row] = STATES.index(State.UNCERTAIN)
    return states
