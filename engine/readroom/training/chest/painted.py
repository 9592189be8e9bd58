"""Shadows painted onto frontal films.

Real nodules, clips and the like are too few and too small to learn from alone. Painted opacities give every collection
sick lungs, so that the encoder learns the disease and not the hospital. A painter returns what to add to the film.
"""

import math
import random

import numpy as np
import torch
from PIL import Image, ImageDraw
from torch.nn import functional

from readroom.chest.pixels import FILM_SIZE
from readroom.training.chest.augment import blurred

_AXIS = (torch.arange(FILM_SIZE) + 0.5) / FILM_SIZE
_Y, _X = torch.meshgrid(_AXIS, _AXIS, indexing="ij")
# The gall bladder, the stomach, the thyroid, the axillae, the hila and the left heart border.
_OPERATED = ((0.36, 0.92), (0.56, 0.8), (0.5, 0.08), (0.1, 0.38), (0.9, 0.38), (0.39, 0.42), (0.6, 0.4), (0.6, 0.52))


def nodules(film: torch.Tensor, lungs: torch.Tensor) -> torch.Tensor:
    """Paint one or a few lumpy spheres inside the mask `lungs`."""
    shadow = torch.zeros_like(film)
    for _ in range(random.choice((1, 1, 1, 1, 2, 3, 7))):
        radius = _log_uniform(0.014, 0.075)
        depth = (1 - _distance(_place(lungs), radius) ** 2).clamp(min=0) ** random.uniform(0.5, 1.5)
        shadow += depth * random.uniform(0.7, 1.5) * (0.1 + 2.2 * radius)
    return functional.avg_pool2d(shadow[None], 3, 1, 1)[0] * (1.1 - blurred(film[None], 8)[0])


def opacities(film: torch.Tensor, lungs: torch.Tensor) -> torch.Tensor:
    """Paint air-space disease, from a streaky patch to a white lung."""
    extent = torch.zeros_like(film)
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        extent += (1.2 - _distance(_place(lungs), _log_uniform(0.07, 0.32)) ** 2).clamp(0, 1)
    coarse, fine = _noise(random.randint(10, 28)), _noise(random.randint(40, 110))
    streaks = (1 - 2.5 * _noise(random.randint(20, 50)).abs()).relu()
    texture = random.uniform(0.2, 1) + random.uniform(0.1, 0.3) * coarse + random.uniform(0.05, 0.3) * fine
    texture = texture + random.uniform(-0.3, 0.4) * streaks
    density = (extent.clamp(max=1) * texture * random.uniform(0.45, 1.1)).clamp(0, 0.95)
    # Airless lung is as white as the heart beside it, and hides the vessels that it surrounds.
    tissue = film[FILM_SIZE // 2 : -FILM_SIZE // 4, FILM_SIZE // 2 :].quantile(0.8)
    detail = film - blurred(film[None], 8)[0]
    return density * blurred(lungs[None], 4)[0].clamp(0, 1) * ((tissue - film).relu() + 0.5 * detail)


def catheter() -> torch.Tensor:
    """Paint a line from the neck or an arm to the superior vena cava, at times with a port."""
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


def granulomas(film: torch.Tensor, lungs: torch.Tensor) -> torch.Tensor:
    """Paint specks that are too dense for their size to be anything but calcium."""
    specks = (
        (1 - _distance(_place(lungs), _log_uniform(0.006, 0.016)) ** 2).clamp(min=0).sqrt() * random.uniform(0.1, 0.3)
        for _ in range(random.choice((1, 1, 1, 2, 3, 6)))
    )
    return sum(specks, torch.zeros_like(film)) * (1.1 - blurred(film[None], 8)[0])


def clips(film: torch.Tensor, _lungs: torch.Tensor) -> torch.Tensor:
    """Paint a cluster of surgical clips where surgeons leave them, or a column of sternal wires."""
    canvas = Image.new("L", (4 * FILM_SIZE,) * 2)
    pen = ImageDraw.Draw(canvas)
    if random.random() < 0.3:
        x, top, step = random.uniform(0.46, 0.54), random.uniform(0.15, 0.28), random.uniform(0.04, 0.06)
        for wire in range(random.randint(4, 7)):
            corner = np.array([x + random.gauss(0, 0.006) - 0.018, top + wire * step]) * canvas.width
            pen.ellipse([*corner, *(corner + np.random.uniform((25, 8), (45, 30)))], outline=255, width=3)
    else:
        centre, spread = np.random.normal(random.choice(_OPERATED), 0.03), random.uniform(0.01, 0.035)
        for _ in range(random.randint(2, 9)):
            start, angle = np.random.normal(centre, spread) * canvas.width, random.uniform(0, math.tau)
            end = start + random.uniform(10, 28) * np.array([math.cos(angle), math.sin(angle)])
            pen.line([*start, *end], 255, random.randint(2, 4))
    return torch.from_numpy(np.array(canvas.reduce(4))) / 255 * random.uniform(0.3, 0.8) * (1.1 - film)


def pneumothorax(film: torch.Tensor, lungs: torch.Tensor) -> torch.Tensor:
    """Shrink one lung towards its hilum, leaving a pleural line with dark, featureless air beyond it."""
    side = random.choice((-1, 1))
    lung = ((lungs > 0.3) & (side * (_X - 0.5) > 0)).float()
    wider, taller = _log_uniform(0.04, 0.7), _log_uniform(0.12, 0.6)
    shrunk = _warped(lung, wider * (side * (_X - 0.5) - 0.08).relu() * side, -taller * (0.55 - _Y).relu())
    shrunk = functional.avg_pool2d(shrunk[None], 9, 1, 4)[0]
    air = functional.avg_pool2d((lung * (shrunk < 0.5))[None], 3, 1, 1)[0]
    line = (-(((shrunk - 0.5) / 0.1) ** 2)).exp() * functional.avg_pool2d(lung[None], 7, 1, 3)[0] ** 6
    markings = film - functional.avg_pool2d(film[None], 5, 1, 2)[0]
    darkening = random.uniform(0.08, 0.35) * film + random.uniform(0.3, 0.7) * markings
    return random.uniform(0.02, 0.07) * line - air * darkening


def scoliosis(film: torch.Tensor, _lungs: torch.Tensor) -> torch.Tensor:
    """Bend the spine, and the ribs beside it."""
    bend = (math.tau * _Y / random.uniform(0.7, 1.3) + random.uniform(0, math.tau)).sin() * random.uniform(0.015, 0.045)
    return _warped(film, bend * (-(((_X - 0.5) / 0.2) ** 2)).exp(), 0 * _Y) - film


def raised_diaphragm(film: torch.Tensor, _lungs: torch.Tensor) -> torch.Tensor:
    """Push one side of the diaphragm up into the lung."""
    dome = (-(((_X - random.choice((0.27, 0.27, 0.76))) / 0.2) ** 4)).exp() * ((_Y - 0.25) / 0.35).clamp(0, 1)
    return _warped(film, 0 * _X, dome * random.uniform(0.06, 0.14)) - film


def _warped(picture: torch.Tensor, across: torch.Tensor, down: torch.Tensor) -> torch.Tensor:
    """Each pixel is taken from this far across and down."""
    grid = torch.stack([_X + across, _Y + down], 2)[None] * 2 - 1
    return functional.grid_sample(picture[None, None], grid, "bicubic", "reflection", align_corners=False)[0, 0]


def _place(lungs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    row, column = divmod(int(torch.multinomial((lungs > 0.5).flatten() + 1e-6, 1)), FILM_SIZE)
    return _AXIS[row], _AXIS[column]


def _distance(centre: tuple[torch.Tensor, torch.Tensor], radius: float) -> torch.Tensor:
    """From `centre`, in multiples of a radius that varies with direction."""
    down, across = _Y - centre[0], _X - centre[1]
    angle = torch.atan2(down, across)
    lumps = sum(random.uniform(0, 0.4 / k) * (k * angle + random.uniform(0, math.tau)).sin() for k in (2, 3, 5))
    return torch.hypot(down, across) / (radius * (1 + lumps))


def _noise(cells: int) -> torch.Tensor:
    return functional.interpolate(torch.randn(1, 1, cells, cells), FILM_SIZE, mode="bicubic")[0, 0]


def _log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))
