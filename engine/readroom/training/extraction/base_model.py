"""The pretrained encoder and tokenizer that training starts from."""

import json
from collections.abc import Iterable
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

from readroom.errors import InputError
from readroom.extraction.normalise import normalise

LONGEST_INPUT = 512
LARGEST_UNPRUNED_VOCABULARY = 100_000
COMMON_LATIN_PIECES = 2000


def load_base(name: str, layers: int | None, texts: Iterable[str]) -> tuple[Any, Tokenizer]:
    """A Hugging Face encoder, cut to its first `layers` and, if multilingual, to the pieces that `texts` may need."""
    encoder, tokenizer = _pretrained(name, layers)
    tokenizer.no_padding()
    tokenizer.enable_truncation(LONGEST_INPUT)
    description = json.loads(tokenizer.to_str())
    if description["model"]["type"] == "Unigram" and tokenizer.get_vocab_size() > LARGEST_UNPRUNED_VOCABULARY:
        used = {piece for text in texts for piece in tokenizer.encode(normalise(text).text).ids}
        tokenizer = _prune(encoder, description, used)
    return encoder, tokenizer


def load_base_with_pieces(name: str, tokenizer: Tokenizer) -> Any:
    """A Hugging Face encoder that takes the ids of `tokenizer`, whose pieces must all be among its own."""
    encoder, own = _pretrained(name, None)
    wanted, rows = tokenizer.get_vocab(), own.get_vocab()
    if wanted.keys() - rows.keys():
        raise InputError("{name} does not have the teacher's vocabulary.", code="wrong_input", name=name)
    _keep_pieces(encoder, [rows[piece] for piece in sorted(wanted, key=wanted.__getitem__)])
    return encoder


@torch.no_grad()
def cut_down(encoder: Any, layers: int | None, width: int | None) -> None:
    """Keep an encoder's first `layers`, and in each the `width` feed-forward units with the largest weights."""
    if not hasattr(getattr(encoder, "encoder", None), "layer"):
        raise InputError("A student's encoder must be built like BERT.", code="invalid_option")
    encoder.encoder.layer = encoder.encoder.layer[:layers]
    for layer in encoder.encoder.layer:
        up, down = layer.intermediate.dense, layer.output.dense
        kept = (up.weight.norm(dim=1) * down.weight.norm(dim=0)).argsort(descending=True)[:width]
        up.weight, up.bias, down.weight = map(nn.Parameter, (up.weight[kept], up.bias[kept], down.weight[:, kept]))
        up.out_features = down.in_features = encoder.config.intermediate_size = len(kept)
    encoder.config.num_hidden_layers = len(encoder.encoder.layer)


def describe_encoder(encoder: Any) -> dict[str, Any]:
    return {name: value for name, value in encoder.config.to_diff_dict().items() if not name.startswith("_")}


def blank_encoder(description: dict[str, Any]) -> Any:
    encoder = AutoModel.from_config(AutoConfig.for_model(**description), attn_implementation="eager")
    encoder.pooler = None
    return encoder


def _pretrained(name: str, layers: int | None) -> tuple[Any, Tokenizer]:
    logging.set_verbosity_error()  # It would list every layer that is cut.
    try:
        depth: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
        encoder = AutoModel.from_pretrained(name, attn_implementation="eager", **depth)
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, AttributeError) as error:
        raise InputError(
            "{name} cannot be loaded as a Hugging Face encoder with a fast tokenizer.", code="wrong_input", name=name
        ) from error
    encoder.pooler = None
    return encoder, tokenizer


def _keep_pieces(encoder: Any, rows: list[int]) -> None:
    table = encoder.get_input_embeddings()
    encoder.set_input_embeddings(nn.Embedding.from_pretrained(table.weight[rows], padding_idx=table.padding_idx))
    encoder.config.vocab_size = len(rows)


def _prune(encoder: Any, description: dict[str, Any], used: set[int]) -> Tokenizer:
    """Keep what Japanese text can hold, not just what the training text does. Special pieces keep their ids."""
    vocabulary = description["model"]["vocab"]
    first_ordinary = next(number for number, (_, score) in enumerate(vocabulary) if score)
    words = [piece.removeprefix("▁") for piece, _ in vocabulary]
    latin = [number for number, word in enumerate(words) if word.isascii()][:COMMON_LATIN_PIECES]
    japanese = [number for number, word in enumerate(words) if _suits_japanese(word)]
    kept = sorted({*range(first_ordinary), *used, *latin, *japanese})
    description["model"]["vocab"] = [vocabulary[number] for number in kept]
    description["added_tokens"] = [token for token in description["added_tokens"] if token["id"] < first_ordinary]
    _keep_pieces(encoder, kept)
    return Tokenizer.from_str(json.dumps(description))


def _suits_japanese(word: str) -> bool:
    on_japanese_windows = word.encode("cp932", "ignore").decode("cp932") == word
    return on_japanese_windows and (len(word) <= 1 or min(word) >= "\u3000")
