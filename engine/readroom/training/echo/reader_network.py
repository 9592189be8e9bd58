"""The reader's network: a sum of each term's features, read in both directions by an LSTM."""

import torch
from torch import nn
from torch.nn import functional

from readroom.echo.reading.model import Outputs
from readroom.echo.vocabulary import QUANTITIES
from readroom.training.extraction.networks import NO_TARGET
from readroom.training.lstm import ExportedLSTM

WIDTH, MEMORY, LAYERS = 96, 64, 2
DROPOUT = 0.2


class ReaderNetwork(nn.Module):
    def __init__(self, outputs: Outputs) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(outputs.features), WIDTH, padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.1)
        self.norm = nn.LayerNorm(WIDTH)
        self.context = nn.LSTM(WIDTH, MEMORY, LAYERS, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.mix = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(WIDTH + 2 * MEMORY, 2 * WIDTH), nn.GELU())
        # A quantity's score adds those of its measure, site and qualifiers, so a rare one learns from its kin.
        words = [
            {name, *" ".join(QUANTITIES[name].measures[:1] if name else ()).split()} for name in outputs.quantities
        ]
        parts = sorted(set[str]().union(*words))
        self.parts = nn.Buffer(torch.tensor([[float(part in own) for own in words] for part in parts]))
        self.sizes = [len(parts), len(outputs.sites), len(outputs.grades), len(outputs.assertions)]
        self.score = nn.Linear(2 * WIDTH, sum(self.sizes))

    def forward(self, summed: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Return the logits of each term's quantity, sites, grade and assertion, from the sum of its features."""
        terms = functional.dropout(self.norm(summed), DROPOUT, self.training)
        return self.decide(terms, self.context(terms)[0])

    def decide(self, terms: torch.Tensor, context: torch.Tensor) -> tuple[torch.Tensor, ...]:
        parts, *others = self.score(self.mix(torch.cat([terms, context], -1))).split(self.sizes, -1)
        return parts @ self.parts, *others


class ExportedReader(nn.Module):
    """The network for one run of terms, with 16-bit weights."""

    def __init__(self, network: ReaderNetwork) -> None:
        super().__init__()
        self.network = network
        self.table = nn.Buffer(network.embedding.weight.detach().half())
        self.context = ExportedLSTM(network.context)

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Return probabilities."""
        terms = self.network.norm(functional.embedding(features, self.table.float()).sum(1))
        quantities, sites, grades, assertions = self.network.decide(terms, self.context(terms))
        return quantities.softmax(1), sites.sigmoid(), grades.softmax(1), assertions.softmax(1)


class ReaderObjective(nn.Module):
    def __init__(self, network: ReaderNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, features: torch.Tensor, starts: torch.Tensor, classes: torch.Tensor, sites: torch.Tensor
    ) -> torch.Tensor:
        """`features` holds every term's in one run, and `classes` each term's quantity, grade and assertion."""
        # At this size bfloat16 saves no time.
        with torch.autocast(features.device.type, enabled=False):
            summed = functional.embedding_bag(features, self.network.embedding.weight, starts, mode="sum")
            quantities, placed, *others = self.network(summed.unflatten(0, classes.shape[:2]))
            is_known = sites != NO_TARGET
            loss = functional.binary_cross_entropy_with_logits(
                placed[is_known], sites[is_known].float(), reduction="sum"
            )
            for logits, wanted in zip((quantities, *others), classes.unbind(2), strict=True):
                loss += functional.cross_entropy(logits.flatten(0, 1), wanted.flatten(), reduction="sum")
        return loss / len(starts)
