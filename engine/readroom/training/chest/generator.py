"""The paper's generator: a transformer whose words attend to the enriched topics and to the words before."""

import torch
from torch import nn

from readroom.chest.observations import STATES
from readroom.chest.vocabulary import LONGEST_REPORT
from readroom.training.chest.attention import WIDTH, Layer, feed_forward

LAYERS = 3


class Enricher(nn.Module):
    """Equations 10 and 11, as the keys and values that each generator layer starts from."""

    def __init__(self, topics: int, state_embedding: torch.Tensor) -> None:
        super().__init__()
        self.states = nn.Parameter(state_embedding.detach().clone())
        self.topics = nn.Parameter(torch.randn(topics, WIDTH) * 0.5)
        # A vector for each state of each topic makes the text follow the checklist after little training.
        self.topic_states = nn.Parameter(torch.randn(topics, len(STATES), WIDTH))
        self.evidence = nn.Parameter(torch.full((WIDTH,), 0.2))
        self.feed_forward = feed_forward()
        self.memory = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, LAYERS * 2 * WIDTH))

    def forward(self, topics: torch.Tensor, states: torch.Tensor) -> tuple[torch.Tensor]:
        state_vectors = (states.transpose(0, 1) @ (self.states + self.topic_states)).transpose(0, 1)
        enriched = state_vectors + self.topics + topics * self.evidence
        memory = self.memory(enriched + self.feed_forward(enriched))
        return (memory.unflatten(2, (LAYERS, 2 * WIDTH)).permute(0, 2, 1, 3),)


class Generator(nn.Module):
    def __init__(self, words: int, topics: int) -> None:
        super().__init__()
        self.topic_count = topics
        self.word = nn.Embedding(words, WIDTH)
        self.position = nn.Embedding(LONGEST_REPORT, WIDTH)
        nn.init.normal_(self.word.weight, std=0.3)
        nn.init.normal_(self.position.weight, std=0.1)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.predict = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, words))

    def forward(self, words: torch.Tensor, past: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Log probabilities of each next word, and `past` (batch, layer, step, width) grown by `words`."""
        steps = torch.arange(past.shape[2] + words.shape[1], device=words.device)
        new_steps = torch.arange(words.shape[1], device=words.device) + past.shape[2]
        hidden = self.word(words) + self.position(new_steps - self.topic_count)
        future = (steps > new_steps[:, None]) * -1e4
        memories = []
        for layer, layer_past in zip(self.layers, past.unbind(1), strict=True):
            hidden, memory = layer(hidden, future, layer_past)
            memories.append(memory)
        return self.predict(hidden).float().log_softmax(2), torch.stack(memories, 1)
