"""Pictures that are not chest radiographs, made for the view probe to learn from."""

import random
import string
from collections.abc import Callable

import numpy as np
import torch
from PIL import Image, ImageDraw
from sklearn.datasets import load_sample_images

from readroom.chest.pixels import FILM_SIZE, model_input

# Left, top, width and height of a shoulder, the neck, the abdomen, and the spine, in fractions of a frontal film.
OTHER_PARTS = ((0, 0, 0.42, 0.45), (0.3, 0, 0.4, 0.3), (0.1, 0.66, 0.8, 0.34), (0.36, 0.1, 0.28, 0.9))


def made_pictures(count: int, rng: random.Random) -> torch.Tensor:
    makers = _picture_makers(rng)
    return _stacked([rng.choice(makers)() for _ in range(count)])


def other_parts(frontals: torch.Tensor, rng: random.Random) -> torch.Tensor:
    """Parts of chest films that stand in for radiographs of the neighbouring anatomy."""

    def part(film: torch.Tensor) -> Image.Image:
        left, top, width, height = (edge * FILM_SIZE for edge in rng.choice(OTHER_PARTS))
        picture = Image.fromarray((film.flip(1) if rng.random() < 0.5 else film).mul(255).byte().numpy())
        return picture.crop((left, top, left + width * rng.uniform(0.8, 1), top + height * rng.uniform(0.8, 1)))

    return _stacked([part(film) for film in frontals])


def _stacked(pictures: list[Image.Image]) -> torch.Tensor:
    return torch.from_numpy(np.stack([model_input(np.asarray(picture)) for picture in pictures])) / 255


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
