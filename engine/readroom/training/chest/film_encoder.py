"""The image encoder that all views share, with a map of each label over the film."""

import math
from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional

from readroom.chest.observations import NO_FINDING
from readroom.chest.pixels import FEATURES
from readroom.training.chest.byte_densenet import in_bytes
from readroom.training.chest.densenet import DenseBlock, densenet121
from readroom.training.chest.lung_finder import standardised

FROZEN_PARTS = 6  # Through the first transition: edges and textures transfer as they are.
FLOAT_LAYERS = 3
GRID_SIZE = 16
GRID_WIDTH = 512
DETAIL_WIDTH = 96


class FilmEncoder(nn.Module):
    """DenseNet-121, with maps that also draw on the finer grid before its last block."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.features = densenet121()
        self.colours = 3
        self.label_maps = nn.Conv2d(FEATURES, len(labels), 1)
        self.context = nn.Conv2d(FEATURES, DETAIL_WIDTH, 1, bias=False)
        self.detail = nn.Conv2d(GRID_WIDTH, DETAIL_WIDTH, 1, bias=False)
        self.detail_maps = nn.Sequential(
            nn.BatchNorm2d(DETAIL_WIDTH),
            nn.ReLU(inplace=True),
            nn.Conv2d(DETAIL_WIDTH, DETAIL_WIDTH, 3, padding=1, bias=False),
            nn.BatchNorm2d(DETAIL_WIDTH),
            nn.ReLU(inplace=True),
            last := nn.Conv2d(DETAIL_WIDTH, len(labels), 1, bias=False),
        )
        nn.init.zeros_(last.weight)
        # The map of `no_finding` shows what is abnormal: one such place is enough, and one normal place is not.
        self.signs = nn.Buffer(torch.tensor([-1.0 if label == NO_FINDING else 1.0 for label in labels]))

    def forward(self, films: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        return self.head(self.trunk(films))

    def trunk(self, films: torch.Tensor) -> torch.Tensor:
        """Turn grey films (batch, height, width) into grids of features, through the third transition."""
        grids: torch.Tensor = self.features[:-3](_in_colour(films, self.colours))
        return grids

    def head(self, grids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Return pooled features, label logits and label maps."""
        coarse = self.features[-3:](functional.avg_pool2d(grids, 2))
        maps = self.detail_maps(self.detail(grids) + _doubled(self.context(coarse))) + _doubled(self.label_maps(coarse))
        # A soft maximum lets a small finding decide the film's score.
        logits = maps.float().flatten(2).logsumexp(2) - math.log(GRID_SIZE**2)
        return coarse.float().mean((2, 3)), logits * self.signs, maps.float()

    @torch.no_grad()
    def convert_to_bytes(self, films: torch.Tensor) -> None:
        """Put the dense blocks in 8-bit arithmetic for exporting, in the ranges that `films` reach.

        The first few layers stay as they are, because rounding there drowns the lungs' faint texture.
        """
        parts = list(self.features)
        stem, *entry, block = parts[: FROZEN_PARTS - 1]
        assert isinstance(stem, nn.Conv2d) and isinstance(block, DenseBlock)
        # A grey film's three colours are the same.
        stem.weight, self.colours = nn.Parameter(stem.weight.sum(1, keepdim=True)), 1
        early = DenseBlock(0, 0)
        early.update({name: block.pop(name) for name in list(block)[:FLOAT_LAYERS]})
        first, middle = nn.Sequential(stem, *entry, early), nn.Sequential(*parts[FROZEN_PARTS - 2 : -3])
        sample = torch.cat([first(_in_colour(some, self.colours)) for some in films.split(8)])
        grids = torch.cat([middle(some) for some in sample.split(8)])
        last = in_bytes(parts[-3:-2], functional.avg_pool2d(grids, 2))
        self.features = nn.Sequential(*first, in_bytes(middle, sample), last, *parts[-2:])


def _in_colour(films: torch.Tensor, colours: int) -> torch.Tensor:
    return torch.stack([standardised(films)] * colours, dim=3).permute(0, 3, 1, 2)


def _doubled(maps: torch.Tensor) -> torch.Tensor:
    return functional.interpolate(maps, scale_factor=2, mode="bilinear")
