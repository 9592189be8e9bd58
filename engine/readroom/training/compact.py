"""Weights as a pack stores them: 8-bit matrices and embeddings, 16-bit convolutions.

Each stored tensor keeps its torch name, so `restore_weights` can continue training from a pack.
"""

import copy

import onnx
import torch
from torch import nn

SMALLEST_COMPACTED = 16_384
INT8_ARITHMETIC = 4  # MatMulNBits' accuracy level: activations are rounded per block, so batching changes nothing.


def compacted(model: nn.Module) -> nn.Module:
    """A copy of `model` that is good only for exporting."""
    model = copy.deepcopy(model).cpu().eval()
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Conv2d):
                setattr(parent, name, _HalfConvolution(child))
            elif isinstance(child, nn.Linear | nn.Embedding) and child.weight.numel() >= SMALLEST_COMPACTED:
                if isinstance(child, nn.Embedding):
                    setattr(parent, name, _ByteEmbedding(child))
                elif child.in_features % 32 == 0:
                    setattr(parent, name, _ByteLinear(child))
    return model


def restore_weights(model: nn.Module, graph: bytes) -> None:
    """Load into `model` every weight that `graph` holds under the same name and shape."""
    stored = {
        tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor))
        for tensor in onnx.load_from_string(graph).graph.initializer
    }
    for name, target in model.state_dict().items():
        module = name.removesuffix(".weight")
        if name.endswith(".weight") and f"{module}.codes" in stored:
            codes = stored[f"{module}.codes"]
            weights = (codes.float() - 128) * stored[f"{module}.scales"].view(*codes.shape[:-1], 1)
            found: torch.Tensor | None = weights.flatten(1)
        else:
            found = stored.get(name)
        if found is not None and found.shape == target.shape:
            target.copy_(found)


def _to_bytes(blocks: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scales = blocks.abs().amax(-1, keepdim=True).clamp(min=1e-8) / 127
    return ((blocks / scales).round() + 128).to(torch.uint8), scales


class _HalfConvolution(nn.Module):
    def __init__(self, convolution: nn.Conv2d) -> None:
        super().__init__()
        self.weight, self.bias = nn.Buffer(convolution.weight.detach().contiguous().half()), convolution.bias
        self.stride, self.padding = convolution.stride, convolution.padding

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return nn.functional.conv2d(inputs, self.weight.float(), self.bias, self.stride, self.padding)


class _ByteEmbedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        self.codes, self.scales = map(nn.Buffer, _to_bytes(embedding.weight.detach()))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return (nn.functional.embedding(ids, self.codes).float() - 128) * nn.functional.embedding(ids, self.scales)


class _ByteLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        block = next(size for size in (128, 64, 32) if linear.in_features % size == 0)
        codes, scales = _to_bytes(linear.weight.detach().view(linear.out_features, -1, block))
        self.codes, self.scales, self.bias = nn.Buffer(codes), nn.Buffer(scales[..., 0].clone()), linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs, blocks, block = self.codes.shape
        product = torch.onnx.ops.symbolic(
            "com.microsoft::MatMulNBits",
            (inputs, self.codes, self.scales),
            {"K": blocks * block, "N": outputs, "bits": 8, "block_size": block, "accuracy_level": INT8_ARITHMETIC},
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], outputs),
            version=1,
        )
        return product if self.bias is None else product + self.bias
