"""Stage two: a probe on the encoder that tells frontal, lateral, misoriented and other pictures apart."""

import random

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn import functional
from tqdm import tqdm

from readroom.chest.film_reader import CHEST_VIEWS
from readroom.chest.pixels import FEATURES, FILM_SIZE
from readroom.chest.views import CORRECTIONS, VIEWS, View
from readroom.training.chest.augment import expose, reframe
from readroom.training.chest.corpus import Case
from readroom.training.chest.encoder_stage import ENCODED_AT_ONCE, encode
from readroom.training.chest.film_batches import load_films, source_number
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.made_pictures import made_pictures, other_parts
from readroom.training.chest.painted import nodules

FILMS_PER_KIND = 600
CHEST_DIRECTIONS = 32
STRANGE_FROM = 3.0
"""In multiples of the distance that 99 chests in 100 stay within. A very abnormal chest can near 2."""


class ViewingEncoder(nn.Module):
    """The film encoder with its view probe, as the pack holds it."""

    def __init__(self, encoder: FilmEncoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.view = nn.Linear(FEATURES, len(VIEWS))
        self.centre, self.scale = nn.Buffer(torch.zeros(FEATURES)), nn.Buffer(torch.zeros(FEATURES))
        self.directions = nn.Buffer(torch.zeros(CHEST_DIRECTIONS, FEATURES))
        self.other = nn.Buffer(torch.tensor([100.0 * (view == View.OTHER) for view in VIEWS]))

    def forward(self, films: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features, logits, maps = self.encoder(films)
        # A linear probe gives any answer, confidently, far from all that it has seen.
        views = self.view(features) + (self.strangeness(features) - STRANGE_FROM).relu() * self.other
        return features, logits, views.softmax(1), maps

    def strangeness(self, features: torch.Tensor) -> torch.Tensor:
        """The distance from the directions in which chests vary."""
        centred = (features - self.centre) * self.scale
        return (centred - centred @ self.directions.T @ self.directions).square().sum(1, keepdim=True).sqrt()


def view_examples(encoder: FilmEncoder, cases: list[Case], rng: random.Random) -> dict[str, torch.Tensor]:
    """Features of each kind of picture, keyed by view."""

    def films(view: View, from_nih: bool = False) -> torch.Tensor:
        chosen = [case for case in cases if bool(source_number(case)) == from_nih]
        paths = [path for case in chosen for path, seen in zip(case.images, case.views, strict=True) if seen == view]
        return (
            load_films(rng.sample(paths, min(len(paths), FILMS_PER_KIND)))
            if paths
            else torch.empty(0, FILM_SIZE, FILM_SIZE)
        )

    frontal = torch.cat([films(View.FRONTAL), films(View.FRONTAL, from_nih=True)])
    lateral, other = films(View.LATERAL), films(View.OTHER)
    # Hospitals differ in which way a lateral faces, and a mirrored frontal is still a chest.
    frontal[::5], lateral[::2] = frontal[::5].flip(2), lateral[::2].flip(2)
    # A chest full of masses must not be refused, and the data has none.
    for film in frontal[::7]:
        film.add_(sum(nodules(film) for _ in range(rng.randint(1, 8)))).clamp_(0, 1)
    made = torch.cat([made_pictures(len(frontal) // 3 + 1, rng), other_parts(frontal[::3], rng)])
    kinds = {
        View.FRONTAL: _varied(frontal),
        View.LATERAL: _varied(lateral),
        View.MISORIENTED: _misoriented(_varied(torch.cat([frontal[::2], lateral[::3]])), rng),
        View.OTHER: torch.cat([_varied(other), _misoriented(other[::2], rng), made]),
    }
    return {
        view.value: encode(encoder, pictures.split(ENCODED_AT_ONCE))[0]
        for view, pictures in tqdm(kinds.items(), "views")
        if len(pictures)
    }


def fit_view_probe(encoder: FilmEncoder, examples: dict[str, torch.Tensor]) -> ViewingEncoder:
    """A site with no laterals gets a probe that never names one."""
    features = torch.cat(list(examples.values())).numpy()
    views = np.concatenate([np.full(len(found), VIEWS.index(View(view))) for view, found in examples.items()])
    mean, spread = features.mean(0), features.std(0) + 1e-2
    probe = LogisticRegression(C=0.03, max_iter=500).fit((features - mean) / spread, views)
    weight, bias = np.zeros((len(VIEWS), FEATURES)), np.full(len(VIEWS), -1e4)
    weight[probe.classes_] = probe.coef_ / spread
    bias[probe.classes_] = probe.intercept_ - weight[probe.classes_] @ mean
    viewing = ViewingEncoder(encoder)
    viewing.view.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(bias)})
    if len(chests := torch.cat([examples[view] for view in CHEST_VIEWS if view in examples])) >= FILMS_PER_KIND:
        viewing.centre[:], viewing.scale[:] = chests.mean(0), 1 / (chests.std(0) + 1e-2)
        directions = torch.linalg.svd((chests - viewing.centre) * viewing.scale, full_matrices=False)[2]
        viewing.directions[:] = directions[:CHEST_DIRECTIONS]
        viewing.scale.div_(viewing.strangeness(chests).quantile(0.99))
    return viewing


def _varied(pictures: torch.Tensor) -> torch.Tensor:
    """Half are reframed, and some of those blurred, so that blur alone does not mark the enlarged parts of films."""
    if len(pictures) > 1:
        pictures = pictures.clone()
        pictures[1::2] = expose(reframe(pictures[1::2, None])[:, 0])
        small = functional.avg_pool2d(pictures[1::8, None], 2)
        pictures[1::8] = functional.interpolate(small, FILM_SIZE, mode="bicubic")[:, 0].clamp(0, 1)
    return pictures


def _misoriented(pictures: torch.Tensor, rng: random.Random) -> torch.Tensor:
    turned = [rng.choice(CORRECTIONS).apply(film) for film in (pictures * 255).byte().numpy()]
    return torch.from_numpy(np.stack(turned)) / 255 if turned else pictures
