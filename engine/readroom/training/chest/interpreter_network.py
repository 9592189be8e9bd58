"""The paper's interpreter (equations 16 and 17), with an LSTM as its text encoder and a query for each mention."""

import copy

import torch
from torch import nn
from torch.nn import functional

from readroom.chest.interpreter import ANSWERS
from readroom.training.lstm import ExportedLSTM

WIDTH, MEMORY, LAYERS, HIDDEN = 64, 80, 2, 160
DROPOUT = 0.2


class InterpreterNetwork(nn.Module):
    def __init__(self, meanings: torch.Tensor) -> None:
        """`meanings` has a pretrained vector for each feature that is a word, and zeros for the others."""
        super().__init__()
        self.meanings = nn.Buffer(meanings, persistent=False)
        self.from_meaning = nn.Linear(meanings.shape[1], WIDTH, bias=False)
        self.embedding = nn.Embedding(len(meanings), WIDTH, padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.1)
        self.embedding.weight.data[meanings.any(1)] = 0
        self.norm = nn.LayerNorm(WIDTH)
        self.context = nn.LSTM(WIDTH, MEMORY, LAYERS, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.query = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(4 * MEMORY + WIDTH, 2 * MEMORY), nn.GELU())
        self.key = nn.Linear(2 * MEMORY, 2 * MEMORY, bias=False)
        self.answer = nn.Sequential(nn.Linear(4 * MEMORY, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, len(ANSWERS)))

    def forward(
        self,
        tokens: torch.Tensor,
        sentences: torch.Tensor,
        about: torch.Tensor,
        hints: torch.Tensor,
        allowed: torch.Tensor,
    ) -> torch.Tensor:
        """Return the loss for sentences of one length."""
        return -self.likelihoods(tokens, sentences, about, hints, allowed).mean()

    def likelihoods(
        self,
        tokens: torch.Tensor,
        sentences: torch.Tensor,
        about: torch.Tensor,
        hints: torch.Tensor,
        allowed: torch.Tensor,
    ) -> torch.Tensor:
        """Return, for each question, the log probability of the answers that its label allows."""
        # At this size bfloat16 saves no time.
        with torch.autocast(tokens.device.type, enabled=False):
            words = self.norm(self._summed(tokens.flatten(0, 1))).unflatten(0, tokens.shape[:2])
            context, _ = self.context(functional.dropout(words, DROPOUT, self.training))
            ends = context[sentences[:, None], about]
            shares = self.decide(context[sentences], ends, self._summed(hints)).log_softmax(1)
            return shares.masked_fill(~allowed, -1e4).logsumexp(1)

    def decide(self, context: torch.Tensor, ends: torch.Tensor, hints: torch.Tensor) -> torch.Tensor:
        """Return each question's logits, from the two tokens that it is about and its own summary of the sentence."""
        query = self.query(torch.cat([ends.flatten(1), hints], 1))
        weights = (context * self.key(query)[:, None]).sum(2, keepdim=True).mul(context.shape[2] ** -0.5).softmax(1)
        logits: torch.Tensor = self.answer(torch.cat([query, (weights * context).sum(1)], 1))
        return logits

    def _summed(self, features: torch.Tensor) -> torch.Tensor:
        is_set = features > 0
        counts = is_set.sum(1)
        numbers, starts = features[is_set], counts.cumsum(0) - counts
        own, meant = (
            functional.embedding_bag(numbers, one, starts, mode="sum") for one in (self.embedding.weight, self.meanings)
        )
        summed: torch.Tensor = own + self.from_meaning(meant)
        return summed


class ExportedInterpreter(nn.Module):
    """The network for one sentence."""

    def __init__(self, network: InterpreterNetwork) -> None:
        super().__init__()
        self.network = copy.deepcopy(network)
        self.table = nn.Buffer((network.embedding.weight + network.from_meaning(network.meanings)).detach().half())
        self.context = ExportedLSTM(network.context)

    def forward(self, tokens: torch.Tensor, about: torch.Tensor, hints: torch.Tensor) -> tuple[torch.Tensor]:
        """Return the probability of each answer to each question."""
        words, given = (functional.embedding(one, self.table.float()).sum(1) for one in (tokens, hints))
        context = self.context(self.network.norm(words))
        return (self.network.decide(context[None], functional.embedding(about, context), given).softmax(1),)
