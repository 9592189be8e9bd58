"""Stage two: a linear probe on the encoder that tells frontal, lateral, misoriented and other pictures apart."""

import random
import string
from collections.abc import Callable

import numpy as np
import torch
from PIL import Image, ImageDraw
from sklearn.datasets import load_sample_images
from sklearn.linear_model import LogisticRegression
from torch import nn
from tqdm import tqdm

from readroom.chest.pixels import FEATURES, FILM_SIZE, model_input
from readroom.chest.views import CORRECTIONS, VIEWS, View
from readroom.training.chest.augment import expose, reframe
from readroom.training.chest.corpus import Case
from readroom.training.chest.encoder_stage import encode
from readroom.training.chest.film_batches import load_films
from readroom.training.chest.film_encoder import FilmEncoder

FILMS_PER_KIND = 600


class ViewingEncoder(nn.Module):
    """The film encoder with its view probe, as the pack holds it."""

    def __init__(self, encoder: FilmEncoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.view = nn.Linear(FEATURES, len(VIEWS))

    def forward(self, films: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features, logits, maps = self.encoder(films)
        return features, logits, self.view(features).softmax(1), maps


def view_examples(encoder: FilmEncoder, cases: list[Case], rng: random.Random) -> dict[str, torch.Tensor]:
    """Features of each kind of picture, keyed by view."""

    def films(view: str, source: str = "") -> torch.Tensor:
        chosen = [case for case in cases if case.source.startswith(source)]
        paths = [path for case in chosen for path, seen in zip(case.images, case.views, strict=True) if seen == view]
        return load_films(rng.sample(paths, min(len(paths), FILMS_PER_KIND)))

    def varied(pictures: torch.Tensor) -> torch.Tensor:
        half = len(pictures) // 2
        return torch.cat([pictures[:half], expose(reframe(pictures[half:, None])[:, 0])])

    def misoriented(pictures: torch.Tensor) -> torch.Tensor:
        turned = [rng.choice(CORRECTIONS).apply(film) for film in (pictures * 255).byte().numpy()]
        return torch.from_numpy(np.stack(turned)) / 255

    frontal, lateral, other = (
        torch.cat([films("frontal", "openi"), films("frontal", "nih")]),
        films("lateral"),
        films("other"),
    )
    makers = _picture_makers(rng)
    made = torch.from_numpy(np.stack([model_input(np.asarray(rng.choice(makers)())) for _ in other])) / 255
    kinds = {
        View.FRONTAL: varied(frontal),
        # Hospitals differ in which way a lateral faces.
        View.LATERAL: varied(torch.cat([lateral[::2], lateral[1::2].flip(2)])),
        View.MISORIENTED: misoriented(varied(torch.cat([frontal[::2], lateral[::3]]))),
        View.OTHER: torch.cat([varied(other), misoriented(other), made]),
    }
    return {view.value: encode(encoder, pictures)[0] for view, pictures in tqdm(kinds.items(), "views")}


def fit_view_probe(encoder: FilmEncoder, examples: dict[str, torch.Tensor]) -> ViewingEncoder:
    features = torch.cat([examples[view] for view in VIEWS]).numpy()
    views = np.concatenate([np.full(len(examples[view]), number) for number, view in enumerate(VIEWS)])
    mean, spread = features.mean(0), features.std(0) + 1e-2
    probe = LogisticRegression(C=0.03, max_iter=500).fit((features - mean) / spread, views)
    viewing = ViewingEncoder(encoder)
    weight = probe.coef_ / spread
    viewing.view.load_state_dict(
        {"weight": torch.tensor(weight), "bias": torch.tensor(probe.intercept_ - weight @ mean)}
    )
    return viewing


def _picture_makers(rng: random.Random) -> list[Callable[[], Image.Image]]:
    """Pictures that are not radiographs at all."""
    photos = [Image.fromarray(photo).convert("L") for photo in load_sample_images().images]

    def photo() -> Image.Image:
        left, top, side = rng.randrange(300), rng.randrange(150), rng.randrange(60, 280)
        return rng.choice(photos).crop((left, top, left + side, top + side)).rotate(rng.choice((0, 90, 180)))

    def noise() -> Image.Image:
        side = rng.choice((1, 2, 3, 5, 8, 16, 64, FILM_SIZE))
        return Image.frombytes("L", (side, side), rng.randbytes(side * side))

    def page() -> Image.Image:
        paper = rng.choice((0, 30, 235, 255))
        sheet = Image.new("L", (2 * FILM_SIZE,) * 2, paper)
        size = rng.randint(9, 40)
        for top in range(10, rng.randint(60, 500), size * 3 // 2):
            line = "".join(rng.choices(string.ascii_letters + " " * 10, k=rng.randint(5, 90)))
            ImageDraw.Draw(sheet).text((20, top), line, 255 - paper, font_size=size)
        return sheet

    def sector() -> Image.Image:
        """Texture inside a disc or a fan, as in CT and ultrasound."""
        mask = Image.new("L", (FILM_SIZE,) * 2)
        outline, angles = rng.choice(
            (((-90, -190, 346, 246), (52, 128)), ((16, rng.randint(16, 60), 240, 230), (0, 360)))
        )
        ImageDraw.Draw(mask).pieslice(outline, *angles, fill=255)
        texture = Image.blend(noise().resize(mask.size), photo().resize(mask.size), rng.random())
        return Image.composite(texture, mask, mask)

    return [photo, noise, page, sector]
