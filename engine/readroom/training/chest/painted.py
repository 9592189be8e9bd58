"""Nodules and catheters painted onto frontal films. The real ones are too few and too small to learn from alone."""

import math
import random

import numpy as np
import torch
from PIL import Image, ImageDraw
from torch.nn import functional

from readroom.chest.pixels import FILM_SIZE

_AXIS = (torch.arange(FILM_SIZE) + 0.5) / FILM_SIZE
_Y, _X = torch.meshgrid(_AXIS, _AXIS, indexing="ij")
_LUNG_ZONE = ((_X - 0.5).abs() > 0.07) & ((_X - 0.5).abs() < 0.33) & (_Y > 0.17) & (_Y < 0.72)


def nodules(film: torch.Tensor) -> torch.Tensor:
    """The shadows of one or a few lumpy spheres, over the darker parts of the chest, to add to `film`."""
    blurred = functional.interpolate(functional.avg_pool2d(film[None, None], 8), FILM_SIZE, mode="bilinear")[0, 0]
    lung = (_LUNG_ZONE & (blurred <= blurred[_LUNG_ZONE].quantile(0.55))).nonzero()
    shadow = torch.zeros_like(film)
    for _ in range(random.choice((1, 1, 1, 1, 2, 3, 7))):
        row, column = lung[random.randrange(len(lung))]
        radius = math.exp(random.uniform(math.log(0.012), math.log(0.075)))
        down, across = _Y - _AXIS[row], _X - _AXIS[column]
        angle = torch.atan2(down, across)
        lumps = sum(random.uniform(0, 0.3 / k) * (k * angle + random.uniform(0, math.tau)).sin() for k in (2, 3, 5))
        distance = torch.hypot(down, across) / (radius * (1 + lumps))
        depth = (1 - distance**2).clamp(min=0) ** random.uniform(0.5, 1.5)
        shadow += depth * random.uniform(0.7, 1.5) * (0.1 + 2.2 * radius) * (1.1 - blurred[row, column])
    return functional.avg_pool2d(shadow[None], 3, 1, 1)[0]


def catheter() -> torch.Tensor:
    """The shadow of a line from the neck, a shoulder or an arm to the superior vena cava, at times with a port."""
    side = random.choice((-1, 1))
    start = (0.5 + side * random.uniform(0.08, 0.48), random.uniform(0.02, 0.32))
    tip = (random.uniform(0.4, 0.49), random.uniform(0.33, 0.58))
    bends = (0.5 + side * random.uniform(0.05, 0.25), random.uniform(0.08, 0.22)), (tip[0], random.uniform(0.15, 0.3))
    along = np.linspace(0, 1, 40)[:, None]
    curve = sum(
        math.comb(3, k) * along**k * (1 - along) ** (3 - k) * point for k, point in enumerate((start, *bends, tip))
    )
    canvas = Image.new("L", (3 * FILM_SIZE,) * 2)
    pen = ImageDraw.Draw(canvas)
    pen.line((np.asarray(curve) * canvas.width).ravel().tolist(), 255, random.randint(3, 7))
    if start[1] > 0.2 and random.random() < 0.5:
        pen.circle((start[0] * canvas.width, start[1] * canvas.width), random.uniform(10, 26), 255)
    return torch.from_numpy(np.array(canvas.reduce(3))) / 255 * random.uniform(0.04, 0.17)
