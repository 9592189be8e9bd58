"""Random changes of framing and exposure, so that the encoder copes with other hospitals' films."""

import torch
from torch.nn import functional


def reframe(pictures: torch.Tensor) -> torch.Tensor:
    """Zoom, shift and tilt (batch, channels, height, width)."""
    count = len(pictures)
    angle = _uniform(count, -0.14, 0.14)
    zoom = _uniform(count, 0.84, 1.08)
    wide, tall = zoom * _uniform(count, 0.95, 1.05), zoom * _uniform(count, 0.95, 1.05)
    rows = [wide * angle.cos(), -angle.sin(), _uniform(count, -0.08, 0.08)]
    rows += [angle.sin(), tall * angle.cos(), _uniform(count, -0.08, 0.08)]
    grid = functional.affine_grid(torch.stack(rows, 1).view(count, 2, 3), list(pictures.shape), align_corners=False)
    return functional.grid_sample(pictures, grid, align_corners=False)


def expose(films: torch.Tensor) -> torch.Tensor:
    """Change the tone curve, local contrast and noise of (batch, height, width) films in 0..1."""
    count = len(films)
    toned = films.clamp(0, 1) ** _uniform(count, -0.5, 0.5).exp().view(-1, 1, 1)
    coarse = functional.interpolate(functional.avg_pool2d(toned[:, None], 16), films.shape[1:], mode="bilinear")[:, 0]
    detailed = toned + _uniform(count, -0.2, 0.5).view(-1, 1, 1) * (toned - coarse)
    return (detailed + _uniform(count, -0.015, 0.015).relu().view(-1, 1, 1) * torch.randn_like(films)).clamp(0, 1)


def _uniform(count: int, low: float, high: float) -> torch.Tensor:
    return torch.empty(count).uniform_(low, high)
