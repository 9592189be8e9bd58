"""The loss by which a student tagger learns to read as its teacher does."""

import torch
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional

from readroom.training.extraction.networks import Linker, Tagger

TEMPERATURE = 2.0
LINKER_WEIGHT = 1.0
MOST_REPLACED = 0.25
LOOKALIKES = 48
LOOKALIKE_CHANCE = 0.7


class Imitation(nn.Module):
    """How far the student is from the teacher: in its vectors, its tags, and what the linker makes of them.

    In training, some tokens are replaced for both, so that the student also learns the words that the corpus lacks.
    """

    def __init__(self, student: Tagger, teacher: Tagger, linker: Linker, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.student = student
        # In a tuple they are left out of checkpoints, and stay in evaluation mode.
        self._fixed = teacher.eval().requires_grad_(False), linker.eval().requires_grad_(False)
        embeddings = teacher.word_embeddings.get_parameter("weight")
        table = functional.normalize(embeddings - embeddings.mean(0))
        nearest = torch.cat([(rows @ table.T).topk(LOOKALIKES).indices for rows in table.split(1024)])
        special = torch.tensor(list(tokenizer.get_added_tokens_decoder()), dtype=torch.long)
        self.lookalikes, self.special = nn.Buffer(nearest, persistent=False), nn.Buffer(special, persistent=False)

    def forward(self, **inputs: torch.Tensor) -> torch.Tensor:
        teacher, linker = self._fixed
        if self.training:
            inputs["token_ids"] = self._replaced(inputs["token_ids"])
        real = inputs["unit_mask"]
        vectors, emissions, _ = teacher(**inputs)
        # Dropout would only blur a target that is exact.
        own_vectors, own_emissions, _ = self.student.eval()(**inputs)
        by_unit = (own_vectors - vectors).square().mean(2) + _divergence(own_emissions, emissions)
        spans, found = likeliest_spans(emissions.argmax(2) * real)
        (modalities, links), (own_modalities, own_links) = linker(vectors, spans), linker(own_vectors, spans)
        by_pair = _divergence(*(torch.stack([one, torch.zeros_like(one)], 4) for one in (own_links, links))).sum(3)
        by_entity = _divergence(own_modalities, modalities) + (by_pair * found[:, None]).sum(2)
        loss: torch.Tensor = ((by_unit * real).sum() + LINKER_WEIGHT * (by_entity * found).sum()) / real.sum()
        return loss

    def _replaced(self, ids: torch.Tensor) -> torch.Tensor:
        lookalike = self.lookalikes[ids, torch.randint_like(ids, LOOKALIKES)]
        draws = torch.rand(3, *ids.shape, device=ids.device)
        other = torch.where(draws[0] < LOOKALIKE_CHANCE, lookalike, torch.randint_like(ids, len(self.lookalikes)))
        is_replaced = draws[1] < MOST_REPLACED * draws[2, :, :1]
        return torch.where(is_replaced & ~torch.isin(ids, self.special), other, ids)


def _divergence(own: torch.Tensor, taught: torch.Tensor) -> torch.Tensor:
    own, taught = ((scores.float() / TEMPERATURE).log_softmax(-1) for scores in (own, taught))
    return TEMPERATURE * (taught.exp() * (taught - own)).sum(-1)


def likeliest_spans(tags: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the spans of rows of tags, as the linker takes them, and which of them are not padding."""
    begins, places = tags % 2 == 1, torch.arange(tags.shape[1], device=tags.device)
    first = (~begins).byte().argsort(dim=1, stable=True)[:, : max(1, int(begins.sum(1).max()))]
    goes_on = functional.pad((tags[:, 1:] > 0) & ~begins[:, 1:], (0, 1))
    lasts = torch.where(goes_on, len(places), places).flip(1).cummin(1).values.flip(1)
    labels = ((tags - 1) // 2).clamp(min=0)
    return torch.stack([first, lasts.gather(1, first), labels.gather(1, first)], 2), begins.gather(1, first)
