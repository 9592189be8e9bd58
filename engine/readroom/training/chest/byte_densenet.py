"""DenseNet's blocks and transitions in 8-bit arithmetic, for export to the CPU.

Every tensor holds each channel as 0 to 255 over that channel's own range. A convolution's weights take over those
ranges and its batch norm, and the clamp at zero is its ReLU. What is left is integer convolutions and concatenations.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import torch
from torch import nn
from torch.nn import functional

from readroom.training.chest.densenet import DenseBlock
from readroom.training.compact import LARGEST_WEIGHT, rounded_together

LARGEST_BIAS = 2**30
HEADROOM = 2.0
"""The sickest chests reach well past any sample, and a clipped channel costs far more than a coarse one."""


@torch.no_grad()
def in_bytes(parts: Iterable[nn.Module], sample: torch.Tensor) -> nn.Sequential:
    """Return a copy of `parts` that is good only for exporting. `sample` is real, varied input to set the ranges."""
    held = _Held.covering(sample)
    converted: list[nn.Module] = [_Rounding(held)]
    for part in parts:
        if isinstance(part, DenseBlock):
            for layer in part.values():
                steps, added = _convert(held, layer)
                converted.append(_Appending(steps))
                held = held.joined(added)
        else:
            steps, held = _convert(held, part)
            converted += steps
    return nn.Sequential(*converted, _Widening(held))


@dataclass(frozen=True)
class _Held:
    """The sample at some depth, and what a byte stands for there in each channel: `low + byte * step`."""

    sample: torch.Tensor
    low: torch.Tensor
    step: torch.Tensor

    @classmethod
    def covering(cls, sample: torch.Tensor) -> "_Held":
        low = sample.amin((0, 2, 3)).clamp(max=0) * HEADROOM
        step = (sample.amax((0, 2, 3)).clamp(min=0) * HEADROOM - low) / 255
        # A channel that the sample leaves silent may speak on another film.
        return cls(sample, low, step.clamp(min=step.mean() / 8))

    def joined(self, other: "_Held") -> "_Held":
        samples = torch.cat([self.sample, other.sample], 1)
        return _Held(samples, torch.cat([self.low, other.low]), torch.cat([self.step, other.step]))


@dataclass(frozen=True)
class _Affine:
    """A convolution, or a batch norm or an average written as one."""

    weight: torch.Tensor
    bias: torch.Tensor
    stride: int = 1
    groups: int = 1

    def then(self, norm: nn.BatchNorm2d) -> "_Affine":
        assert norm.running_mean is not None and norm.running_var is not None
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        bias = (self.bias - norm.running_mean) * gain + norm.bias
        return replace(self, weight=self.weight * gain[:, None, None, None], bias=bias)

    @property
    def padding(self) -> int:
        return (self.weight.shape[-1] - 1) // 2

    def __call__(self, inputs: torch.Tensor) -> torch.Tensor:
        return functional.conv2d(inputs, self.weight, self.bias, self.stride, self.padding, groups=self.groups)


def _convert(held: _Held, layer: nn.Module) -> tuple[list[nn.Module], _Held]:
    """A dense layer or a transition. Each starts with a batch norm of its own, and each batch norm has a ReLU."""
    channels = len(held.low)
    steps: list[tuple[_Affine, bool]] = [(_average(channels, 1), False)]
    for part in layer.children():
        if isinstance(part, nn.BatchNorm2d):
            steps[-1] = steps[-1][0].then(part), True
        elif isinstance(part, nn.AvgPool2d):
            steps.append((_average(channels, 2), False))
        elif isinstance(part, nn.Conv2d):
            steps.append((_Affine(part.weight, torch.zeros(part.out_channels)), False))
    converted: list[nn.Module] = []
    for affine, rectifies in steps:
        result = affine(held.sample)
        given, held = held, _Held.covering(result.relu_() if rectifies else result)
        converted.append(_ByteConvolution(affine, given, held))
    return converted, held


def _average(channels: int, width: int) -> _Affine:
    return _Affine(torch.ones(channels, 1, width, width) / width**2, torch.zeros(channels), width, channels)


class _ByteConvolution(nn.Module):
    def __init__(self, affine: _Affine, given: _Held, result: _Held) -> None:
        super().__init__()

        def beside_weights(of_channels: torch.Tensor) -> torch.Tensor:
            return of_channels.view(affine.groups, -1, 1, 1)

        weight = affine.weight * beside_weights(given.step)
        scales = weight.abs().amax((1, 2, 3)) / LARGEST_WEIGHT
        bias = affine.bias + (affine.weight * beside_weights(given.low)).sum((1, 2, 3)) - result.low
        scales = scales.maximum(bias.abs() / LARGEST_BIAS).clamp(min=1e-20)
        codes = weight / scales[:, None, None, None]
        codes = codes.round() if affine.groups > 1 else _rounded_together(codes, given)
        # The bias makes up for what the rounding of the weights does to a usual input.
        usual = (given.sample.mean((0, 2, 3)) - given.low) / given.step
        bias += ((weight - codes * scales[:, None, None, None]) * beside_weights(usual)).sum((1, 2, 3))
        self.codes, self.bias = nn.Buffer(codes.to(torch.int8).contiguous()), nn.Buffer((bias / scales).round().int())
        self.scales = nn.Buffer(scales / result.step)
        self.stride, self.padding, self.groups = affine.stride, affine.padding, affine.groups

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        one, zero = torch.tensor(1.0), torch.tensor(0, dtype=torch.uint8)
        return torch.onnx.ops.symbolic(
            "QLinearConv",
            (inputs, one, zero, self.codes, self.scales, torch.tensor(0, dtype=torch.int8), one, zero, self.bias),
            {"strides": [self.stride] * 2, "pads": [self.padding] * 4, "group": self.groups},
            dtype=torch.uint8,
            shape=(inputs.shape[0], len(self.codes), *(size // self.stride for size in inputs.shape[2:])),
        )


def _rounded_together(weights: torch.Tensor, given: _Held) -> torch.Tensor:
    width = weights.shape[-1]
    some = given.sample / given.step[:, None, None]
    spread = functional.unfold(some, width, stride=min(width, 2)).transpose(0, 1).flatten(1).cov()
    return rounded_together(weights.flatten(1), spread).reshape(weights.shape)


class _Appending(nn.Module):
    def __init__(self, steps: list[nn.Module]) -> None:
        super().__init__()
        self.steps = nn.Sequential(*steps)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.cat([inputs, self.steps(inputs)], 1)


class _Rounding(nn.Module):
    def __init__(self, held: _Held) -> None:
        super().__init__()
        self.low, self.step = nn.Buffer(held.low[:, None, None]), nn.Buffer(held.step[:, None, None])

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        steps = (inputs - self.low) / self.step
        return torch.onnx.ops.symbolic(
            "QuantizeLinear", (steps, torch.tensor(1.0)), dtype=torch.uint8, shape=steps.shape
        )


class _Widening(_Rounding):
    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.low + inputs.float() * self.step
