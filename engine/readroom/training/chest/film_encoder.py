"""The image encoder that all views share, with a map of each label over the film."""

import math

import torch
from torch import nn

from readroom.chest.pixels import FEATURES
from readroom.training.chest.densenet import densenet121


class FilmEncoder(nn.Module):
    def __init__(self, labels: int) -> None:
        super().__init__()
        self.features = densenet121()
        self.label_maps = nn.Conv2d(FEATURES, labels, 1)

    def forward(self, films: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Grey films (batch, height, width) -> pooled features, label logits and label maps."""
        # Standardising each film makes the result independent of its brightness and contrast.
        centred = films - films.mean((1, 2), keepdim=True)
        standard = centred / ((centred * centred).mean((1, 2), keepdim=True).sqrt() + 1e-3)
        grid = self.features(torch.stack([standard] * 3, dim=3).permute(0, 3, 1, 2))
        maps = self.label_maps(grid).float()
        # A soft maximum lets a small finding decide the film's score.
        logits = maps.flatten(2).logsumexp(2) - math.log(maps.shape[2] * maps.shape[3])
        return grid.float().mean((2, 3)), logits, maps
