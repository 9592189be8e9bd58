"""Weights as a pack stores them: 8-bit matrices and embeddings, 16-bit convolutions.

Each stored tensor keeps its torch name, so `restore_weights` can continue training from a pack.
"""

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence

import onnx
import torch
from torch import nn

from readroom.runtime.pack import Pack

SMALLEST_COMPACTED = 16_384
LARGEST_WEIGHT = 64
"""Two products of a byte and such a weight fit the 16 bits in which a processor without VNNI adds them."""
_ROUNDED_AT_ONCE = 64

_SIGNATURE = """<domain: "readroom", opset_import: ["": 21, "com.microsoft": 1]>
ByteMatMul (x, damping, step, zero, codes, scales, bias) => (y)"""
# ONNX Runtime widens the weights once, as it loads. Every provider can run this.
FLOAT_ARITHMETIC = f"""{_SIGNATURE} {{
    wide = Cast <to = 1> (codes)
    last = Constant <value_ints = [-1]> ()
    down = Unsqueeze (damping, last)
    damped = Mul (wide, down)
    weights = Mul (damped, scales)
    product = MatMul (x, weights)
    y = Add (product, bias)
}}"""
# Quicker, but for the CPU alone. Each token has its own range, so its batch mates do not affect it.
INTEGER_ARITHMETIC = f"""{_SIGNATURE} {{
    last = Constant <value_ints = [-1]> ()
    least = Constant <value_float = 1e-12> ()
    own_step = Constant <value_float = {1 / 127}> ()
    middle = Constant <value = uint8 {{128}}> ()
    damped = Mul (x, damping)
    sizes = Abs (damped)
    largest = ReduceMax (sizes, last)
    peak = Max (largest, least)
    scaled = Div (damped, peak)
    rounded = QuantizeLinear (scaled, own_step, middle)
    product = com.microsoft.MatMulIntegerToFloat (rounded, codes, own_step, scales, middle)
    widened = Mul (product, peak)
    y = Add (widened, bias)
}}"""
# Quicker again, and coarser: all tokens share the range that the sample reached.
FIXED_RANGE_ARITHMETIC = f"""{_SIGNATURE} {{
    damped = Mul (x, damping)
    rounded = QuantizeLinear (damped, step, zero)
    y = com.microsoft.MatMulIntegerToFloat (rounded, codes, step, scales, zero, "", bias)
}}"""


def compacted(model: nn.Module, sample: Sequence[Mapping[str, torch.Tensor]] = ()) -> nn.Module:
    """A copy of `model` that is good only for exporting. Integer arithmetic needs a `sample` of real batches."""
    model = copy.deepcopy(model).cpu().eval()
    seen = _inputs_seen(model, sample)
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Conv2d):
                setattr(parent, name, _HalfConvolution(child))
            elif isinstance(child, nn.Linear | nn.Embedding) and child.weight.numel() >= SMALLEST_COMPACTED:
                if isinstance(child, nn.Embedding):
                    setattr(parent, name, _ByteEmbedding(child))
                else:
                    setattr(parent, name, _ByteLinear(child, seen.pop(child, None)))
    return model


def rounded_together(weights: torch.Tensor, spread: torch.Tensor) -> torch.Tensor:
    """Round weights (output, input) to whole numbers within `LARGEST_WEIGHT`. `spread` is the inputs' covariance.

    Each weight's rounding error passes to those whose inputs vary with its own (GPTQ; Frantar et al., 2023).
    """
    spread = spread + torch.eye(len(spread)) * (0.05 * spread.diag().mean() + 1e-3)
    # This is the Cholesky factor of its inverse.
    factor = torch.linalg.cholesky(spread.flip(0, 1)).flip(0, 1)
    passing = torch.linalg.solve_triangular(factor, torch.eye(len(spread)), upper=True)
    passing /= passing.diag()[:, None]
    left = weights.detach().T.contiguous()
    for start in range(0, len(left), _ROUNDED_AT_ONCE):
        stop = start + _ROUNDED_AT_ONCE
        errors = torch.zeros_like(left[start:stop])
        for at, (row, error) in enumerate(zip(left[start:stop], errors, strict=True), start):
            error[:] = row.round().clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT) - row
            left[at:stop].addr_(passing[at, at:stop], error)
        left[stop:].addmm_(passing[start:stop, stop:].T, errors)
    return left.round().T


@torch.no_grad()
def _inputs_seen(model: nn.Module, sample: Sequence[Mapping[str, torch.Tensor]]) -> dict[nn.Module, torch.Tensor]:
    """For each linear layer, its input on the sample, one row a position."""
    seen = defaultdict[nn.Module, list[torch.Tensor]](list)

    def keep(linear: nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        seen[linear].append(inputs[0].flatten(0, -2))

    hooks = [part.register_forward_pre_hook(keep) for part in model.modules() if isinstance(part, nn.Linear)]
    for batch in sample:
        model(**batch)
    for hook in hooks:
        hook.remove()
    return {linear: torch.cat(seen.pop(linear)) for linear in list(seen)}


def restore_weights(model: nn.Module, pack: Pack, network: str) -> None:
    """Load every weight that the pack holds under the same name. One that has grown keeps its new part."""
    stored = _stored_tensors(pack, network)
    for name, target in model.state_dict().items():
        module = name.removesuffix(".weight")
        found = stored.get(name)
        if name.endswith(".weight") and f"{module}.codes" in stored:
            found = _widened(
                *(stored.get(f"{module}.{part}", torch.ones(1)) for part in ("codes", "scales", "damping"))
            )
        if found is not None:
            if found.dim() > target.dim():  # Older packs hold a window over a sequence as a convolution.
                found = found.transpose(1, 2).flatten(1)
            shared = tuple(slice(min(sizes)) for sizes in zip(found.shape, target.shape, strict=True))
            target[shared] = found[shared]


def _stored_tensors(pack: Pack, network: str) -> dict[str, torch.Tensor]:
    graph = onnx.load(pack.graph(network, for_gpu=True)).graph
    return {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}


def _widened(codes: torch.Tensor, scales: torch.Tensor, damping: torch.Tensor) -> torch.Tensor:
    if codes.dtype == torch.int8:
        return (codes * scales).T * damping
    return (codes.float() - 128) * scales


def _rounded(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scales = rows.detach().abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (rows.detach() / scales).round(), scales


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
        codes, scales = _rounded(embedding.weight)
        self.codes, self.scales = nn.Buffer((codes + 128).to(torch.uint8)), nn.Buffer(scales)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return (nn.functional.embedding(ids, self.codes).float() - 128) * nn.functional.embedding(ids, self.scales)


class _ByteLinear(nn.Module):
    """A few huge channels would leave the rest few of the 256 steps, so the weights take over part of their size.

    This is SmoothQuant (Xiao et al., 2023).
    """

    def __init__(self, linear: nn.Linear, inputs: torch.Tensor | None) -> None:
        super().__init__()
        input_range = torch.ones(2, linear.in_features) if inputs is None else torch.stack(inputs.aminmax(dim=0))
        peaks = input_range.abs().amax(0)
        damping = (peaks / peaks.median().clamp(min=1e-8)).clamp(min=1).rsqrt()
        low, high = (input_range * damping).min().clamp(max=0), (input_range * damping).max().clamp(min=1e-8)
        self.damping, self.step = nn.Buffer(damping), nn.Buffer((high - low) / 255)
        self.zero = nn.Buffer((-low / self.step).round().to(torch.uint8))
        weights = linear.weight.detach() / damping
        bias = torch.zeros(len(weights)) if linear.bias is None else linear.bias.detach()
        codes, scales = _rounded(weights)
        if inputs is not None:
            steps, scales = inputs * (damping / self.step), scales * 127 / LARGEST_WEIGHT
            codes = rounded_together(weights / scales, steps.T.cov())
            # The bias makes up for what the rounding does to a usual input.
            bias = bias + (weights - codes * scales) @ steps.mean(0) * self.step
        self.codes, self.scales = nn.Buffer(codes.T.to(torch.int8).contiguous()), nn.Buffer(scales[:, 0].clone())
        self.bias = nn.Buffer(bias)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.onnx.ops.symbolic(
            "readroom::ByteMatMul",
            (inputs, self.damping, self.step, self.zero, self.codes, self.scales, self.bias),
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], len(self.scales)),
            version=1,
        )
