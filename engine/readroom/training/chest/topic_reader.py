"""The paper's text encoder (equations 1 and 2)."""

import torch
from torch import nn

from readroom.chest.vocabulary import LONGEST_REPORT, PAD
from readroom.training.chest.attention import WIDTH, Layer


class TopicReader(nn.Module):
    """A transformer over a text, from which each topic draws its own summary."""

    def __init__(self, words: int, topics: int, layers: int) -> None:
        super().__init__()
        self.word = nn.Embedding(words, WIDTH)
        self.position = nn.Embedding(LONGEST_REPORT, WIDTH)
        nn.init.normal_(self.position.weight, std=0.1)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.norm = nn.LayerNorm(WIDTH)
        self.queries = nn.Parameter(torch.randn(topics, WIDTH) / WIDTH**0.5)

    def forward(self, words: torch.Tensor) -> torch.Tensor:
        position = torch.arange(words.shape[1], device=words.device)
        hidden = self.word(words) + self.position(position)
        padding = (words == PAD)[:, None] * -1e4
        # A negation governs the words near it, so near words get a head start.
        nearness = (position[:, None] - position).abs() * -0.15
        for layer in self.layers:
            hidden, _ = layer(hidden, (padding + nearness)[:, None])
        hidden = self.norm(hidden)
        summaries: torch.Tensor = (self.queries @ hidden.transpose(1, 2) + padding).softmax(2) @ hidden
        return summaries
