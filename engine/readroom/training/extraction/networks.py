"""The extractor's networks: a tagger (encoder and CRF) and a linker (modality and head selection)."""

import torch
from torch import nn
from torch.nn import functional
from torchcrf import CRF

from readroom.extraction.schema import Schema
from readroom.extraction.units import CHARACTER_BUCKETS, SHAPES

WIDTH = 256
PAIR_WIDTH = 128
NEIGHBOURS = 2
FARTHEST_NEIGHBOUR = 10
MOST_COUNTED = 3
GAP_BUCKETS = 10
NO_TARGET = -100


class Tagger(nn.Module):
    def __init__(self, encoder: nn.Module, encoder_width: int, schema: Schema) -> None:
        super().__init__()
        self.encoder = encoder
        self.project = nn.Linear(encoder_width, WIDTH)
        self.first_character = nn.Embedding(CHARACTER_BUCKETS, WIDTH // 2)
        self.last_character = nn.Embedding(CHARACTER_BUCKETS, WIDTH // 2)
        self.shape = nn.Embedding(SHAPES, WIDTH)
        # From zero, so that a character never seen in training adds nothing.
        nn.init.zeros_(self.first_character.weight)
        nn.init.zeros_(self.last_character.weight)
        nn.init.normal_(self.shape.weight, std=0.2)
        self.norm = nn.LayerNorm(WIDTH)
        self.context = nn.Linear((2 * NEIGHBOURS + 1) * WIDTH, WIDTH)
        self.dropout = nn.Dropout(0.15)
        self.emit = nn.Linear(WIDTH, schema.tag_count)
        self.crf = CRF(schema.tag_count, batch_first=True)

    @property
    def word_embeddings(self) -> nn.Module:
        table: nn.Module = self.encoder.get_input_embeddings()  # type: ignore[operator]
        return table

    def forward(
        self, token_ids: torch.Tensor, token_mask: torch.Tensor, units: torch.Tensor, unit_mask: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Returns unit vectors, tag emissions, and the CRF's scores as `best_tags` takes them."""
        tokens = self.project(self.dropout(self.encoder(token_ids, attention_mask=token_mask).last_hidden_state))
        spelling = torch.cat([self.first_character(units[..., 1]), self.last_character(units[..., 2])], 2)
        vectors = self.norm(_rows(tokens, units[..., 0]) + spelling + self.shape(units[..., 3])) * unit_mask[..., None]
        vectors = self.dropout(vectors + functional.gelu(self.context(_with_neighbours(vectors))))
        crf = self.crf
        transitions = torch.cat([crf.transitions, crf.start_transitions[None], crf.end_transitions[None]])
        return vectors.float(), self.emit(vectors).float(), transitions


class Linker(nn.Module):
    def __init__(self, schema: Schema) -> None:
        super().__init__()
        labels, modalities = len(schema.labels), schema.all_modalities
        allowed = [[modality in schema.modalities[label] for modality in modalities] for label in schema.labels]
        self.modality_penalty = nn.Buffer(torch.where(torch.tensor(allowed), 0.0, -1e4), persistent=False)
        self.label_count = labels
        self.span = nn.Linear(3 * WIDTH, WIDTH)
        self.label = nn.Embedding(labels, WIDTH)
        self.modality = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(modalities)))
        self.modality_embedding = nn.Linear(len(modalities), WIDTH, bias=False)
        self.source = nn.Linear(WIDTH, 2 * PAIR_WIDTH)
        self.target = nn.Linear(WIDTH, 2 * PAIR_WIDTH)
        self.between = nn.Linear(WIDTH, PAIR_WIDTH)
        self.order = nn.Embedding(2 * FARTHEST_NEIGHBOUR + 1, PAIR_WIDTH)
        self.gap = nn.Embedding(GAP_BUCKETS, PAIR_WIDTH)
        self.rivals = nn.Embedding(2 * (MOST_COUNTED + 1) ** 2, PAIR_WIDTH)
        self.label_pair = nn.Embedding(2 * labels**2, PAIR_WIDTH)
        for table in (self.label, self.order, self.gap, self.rivals, self.label_pair):
            nn.init.normal_(table.weight, std=0.3)
        self.relate = nn.Sequential(
            nn.GELU(), nn.Linear(PAIR_WIDTH, PAIR_WIDTH), nn.GELU(), nn.Linear(PAIR_WIDTH, len(schema.relations))
        )
        self.dropout = nn.Dropout(0.15)

    def forward(self, vectors: torch.Tensor, spans: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """`spans` holds first unit, last unit and label, in text order. Returns modality and relation logits."""
        first, last, labels = spans.unbind(2)
        sums = functional.pad(vectors.cumsum(1), (0, 0, 1, 0))
        inside = (_rows(sums, last + 1) - _rows(sums, first)) / (last + 1 - first)[..., None]
        ends = [_rows(vectors, first), _rows(vectors, last)]
        entities = self.dropout(self.span(torch.cat([*ends, inside], 2)) + self.label(labels))
        modalities = self.modality(entities).float() + functional.embedding(labels, self.modality_penalty)
        entities = entities + self.modality_embedding(modalities.softmax(2).detach())

        source, source_key = self.source(entities)[:, :, None].chunk(2, 3)
        target, target_key = self.target(entities)[:, None].chunk(2, 3)
        pairs = source + target + source_key * target_key + self._path(vectors, first, last, labels)
        return modalities, self.relate(pairs).float() - 4  # Most pairs are unrelated.

    def _path(
        self, vectors: torch.Tensor, first: torch.Tensor, last: torch.Tensor, labels: torch.Tensor
    ) -> torch.Tensor:
        """What lies between each two entities: text, distance, and nearer entities of their labels."""
        position = torch.arange(labels.shape[1], device=labels.device)
        order = position[None] - position[:, None]
        forward = (order > 0).long()
        gap = between_each_two(first[..., None].float(), last[..., None].float() + 1).clamp(min=0)
        sums = functional.pad(self.between(vectors).float().cumsum(1), (0, 0, 1, 0))
        words = between_each_two(_rows(sums, first), _rows(sums, last + 1)) / (gap + 1)
        path: torch.Tensor = (
            words
            + self.order(order.clamp(-FARTHEST_NEIGHBOUR, FARTHEST_NEIGHBOUR) + FARTHEST_NEIGHBOUR)
            + self.gap(((gap[..., 0] + 1).log() * 2).long().clamp(max=GAP_BUCKETS - 1))
            + self.rivals(2 * count_rivals(labels, self.label_count) + forward)
            + self.label_pair(2 * (labels[:, :, None] * self.label_count + labels[:, None]) + forward)
        )
        return path


class ExtractionObjective(nn.Module):
    """Trains all three tasks together. As in JaMIE, the later two see the true spans."""

    def __init__(self, tagger: Tagger, linker: Linker, perturbation: float = 0.0) -> None:
        super().__init__()
        self.tagger, self.linker, self.perturbation = tagger, linker, perturbation

    def forward(self, **batch: torch.Tensor) -> torch.Tensor:
        """With a `perturbation`, each passage's embeddings are first moved the way that most raises its loss.

        This is adversarial training. The move's length is that share of an embedding's.
        """
        if not self.perturbation:
            return self._loss(**batch)
        table = self.tagger.word_embeddings
        embeddings = table(batch["token_ids"]).detach()
        move = torch.zeros_like(embeddings, requires_grad=True)
        with table.register_forward_hook(lambda _module, _ids, output: output + move):
            (slope,) = torch.autograd.grad(self._loss(**batch), move)
            length = self.perturbation * embeddings.norm(dim=2)[batch["token_mask"].bool()].mean()
            move = length * functional.normalize(slope.flatten(1)).view_as(slope)
            return self._loss(**batch)

    def _loss(
        self,
        tags: torch.Tensor,
        spans: torch.Tensor,
        modalities: torch.Tensor,
        links: torch.Tensor,
        **inputs: torch.Tensor,
    ) -> torch.Tensor:
        vectors, emissions, _ = self.tagger(**inputs)
        modality_logits, link_logits = self.linker(vectors, spans)
        real = modalities != NO_TARGET
        pairs = real[:, :, None] & real[:, None]
        loss: torch.Tensor = (
            -self.tagger.crf(emissions, tags, inputs["unit_mask"].bool(), reduction="sum")
            + 0.5 * functional.cross_entropy(modality_logits[real], modalities[real], reduction="sum")
            + 0.7 * functional.binary_cross_entropy_with_logits(link_logits[pairs], links[pairs], reduction="sum")
        )
        return loss / inputs["unit_mask"].sum()


def between_each_two(before: torch.Tensor, after: torch.Tensor) -> torch.Tensor:
    """From running totals before and after each item of a row, the total strictly between each two."""
    position = torch.arange(before.shape[1], device=before.device)
    order = (position[None] - position[:, None])[..., None]
    ahead = before[:, None] - after[:, :, None]
    return torch.where(order > 0, ahead, ahead.transpose(1, 2)) * (order != 0)


def count_rivals(labels: torch.Tensor, label_count: int) -> torch.Tensor:
    """For each two items, one number for how many of the source's label and of the target's lie between them."""
    kinds = (labels[..., None] == torch.arange(label_count, device=labels.device)).float()
    counts = between_each_two(kinds.cumsum(1) - kinds, kinds.cumsum(1)).clamp(0, MOST_COUNTED)
    like_source, like_target = (counts * kinds[:, :, None]).sum(3).long(), (counts * kinds[:, None]).sum(3).long()
    return like_source * (MOST_COUNTED + 1) + like_target


def _with_neighbours(vectors: torch.Tensor) -> torch.Tensor:
    """Each unit's vector between those of its neighbours, so that a convolution is a product, and can be 8-bit."""
    padded = functional.pad(vectors, (0, 0, NEIGHBOURS, NEIGHBOURS))
    return torch.cat([padded[:, shift : shift + vectors.shape[1]] for shift in range(2 * NEIGHBOURS + 1)], 2)


def _rows(table: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    return table.gather(1, positions[..., None].expand(-1, -1, table.shape[2]))
