"""The transformer layer that the indication encoder and the generator share."""

import torch
from torch import nn

WIDTH = 128
HEADS = 4


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.query = nn.Linear(WIDTH, WIDTH)
        self.key_value = nn.Linear(WIDTH, 2 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.feed_forward = feed_forward()

    def forward(
        self, hidden: torch.Tensor, bias: torch.Tensor, past: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Attends to `past` keys and values and then to `hidden`. Also returns all those keys and values."""
        normal = self.norm(hidden)
        memory = self.key_value(normal) if past is None else torch.cat([past, self.key_value(normal)], 1)
        query, key, value = (
            part.unflatten(2, (HEADS, WIDTH // HEADS)).transpose(1, 2)
            for part in (self.query(normal), *memory.chunk(2, 2))
        )
        weights = (query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5 + bias).softmax(3)
        hidden = hidden + self.mix((weights @ value).transpose(1, 2).flatten(2))
        return hidden + self.feed_forward(hidden), memory


def feed_forward() -> nn.Sequential:
    return nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH), nn.GELU(), nn.Linear(3 * WIDTH, WIDTH))
