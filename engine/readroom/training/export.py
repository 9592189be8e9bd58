"""Torch modules as ONNX graphs, and those graphs as a pack."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import onnx_ir
import torch
from numpy.typing import NDArray
from onnx.external_data_helper import set_external_data
from onnx_ir.passes import common as passes
from onnxscript import optimizer
from torch import nn

from readroom.job import Job
from readroom.runtime.network import Graph
from readroom.runtime.pack import Manifest, checksum
from readroom.training.compact import FIXED_RANGE_ARITHMETIC, FLOAT_ARITHMETIC, INTEGER_ARITHMETIC, compacted

SMALLEST_EXTERNAL = 4096
ALIGNMENT = 64


def as_graph(module: nn.Module) -> Graph:
    """Lets the runtime's decoding run on a module that is still in training."""

    @torch.no_grad()
    def run(**inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        device = next(module.parameters()).device
        outputs = module(**{name: torch.tensor(array, device=device) for name, array in inputs.items()})
        return [output.detach().cpu().numpy() for output in outputs]

    return run


def export_graph(
    module: nn.Module, example: Mapping[str, torch.Tensor], free_axes: Mapping[str, Sequence[int]]
) -> bytes:
    """`example` needs a size above one along each free axis."""
    return _serialised(_traced(compacted(module), example, free_axes), FLOAT_ARITHMETIC)


def export_for_each_device(
    name: str,
    module: nn.Module,
    sample: Sequence[Mapping[str, torch.Tensor]],
    free_axes: Mapping[str, Sequence[int]],
    fixes_ranges: bool,
) -> dict[str, bytes]:
    """A graph for the CPU and one for GPUs, over one file of weights.

    `sample` is batches of real input. The first needs a size above one along each free axis.
    """
    model = _traced(compacted(module, sample), sample[0], free_axes)
    _share_rounding(model.graph)
    weights = bytearray()
    for tensor in model.graph.initializer:
        if len(tensor.raw_data) >= SMALLEST_EXTERNAL:
            weights += bytes(-len(weights) % ALIGNMENT)
            set_external_data(tensor, f"{name}.weights", len(weights), len(tensor.raw_data))
            weights += tensor.raw_data
            tensor.ClearField("raw_data")
    return {
        f"{name}.onnx": _serialised(model, FIXED_RANGE_ARITHMETIC if fixes_ranges else INTEGER_ARITHMETIC),
        f"{name}.gpu.onnx": _serialised(model, FLOAT_ARITHMETIC),
        f"{name}.weights": bytes(weights),
    }


def _serialised(model: onnx.ModelProto, arithmetic: str) -> bytes:
    function = onnx.parser.parse_function(arithmetic)
    versions = {used.domain: used.version for used in (*model.opset_import, *function.opset_import)}
    del model.functions[:], model.opset_import[:]
    model.functions.append(function)
    model.opset_import.extend(onnx.helper.make_opsetid(*used) for used in (versions | {function.domain: 1}).items())
    return bytes(model.SerializeToString())


def _share_rounding(graph: onnx.GraphProto) -> None:
    """Query, key and value have one input. With one name for each of its constants, ONNX Runtime rounds it once."""
    shared = (tensor for tensor in graph.initializer if tensor.name.endswith((".damping", ".step", ".zero")))
    contents = {tensor.name: tensor.raw_data for tensor in shared}
    names = {content: name for name, content in contents.items()}
    for node in graph.node:
        node.input[:] = [names[contents[name]] if name in contents else name for name in node.input]


def _traced(
    stored: nn.Module, example: Mapping[str, torch.Tensor], free_axes: Mapping[str, Sequence[int]]
) -> onnx.ModelProto:
    shapes = {name: dict.fromkeys(free_axes.get(name, []), torch.export.Dim.DYNAMIC) for name in example}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            stored, (), kwargs=dict(example), dynamic_shapes=shapes, opset_version=21, optimize=False, verbose=False
        )
    assert program is not None
    model = program.model
    weights = {name for name, tensor in stored.state_dict().items() if tensor.dtype != torch.int64}

    def keeps_weights(node: onnx_ir.Node) -> bool | None:
        # Folding would rename and widen the weights. ONNX Runtime folds them as it loads.
        return False if any(value is not None and value.name in weights for value in node.inputs) else None

    optimizer.inline(model)
    optimizer.fold_constants(model, should_fold=keeps_weights)
    passes.RemoveUnusedNodesPass()(model)
    # Node metadata holds stack traces, with the paths of the machine that trained.
    passes.ClearMetadataAndDocStringPass()(model)
    return onnx_ir.to_proto(model)


def write_pack(folder: Path, job: Job, files: Mapping[str, bytes], **sections: Any) -> None:
    """Write `files` into `folder`, with a manifest of their checksums and of `sections`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    checksums = {name: checksum(content) for name, content in files.items()}
    Manifest(job=job, may_saturate=False, checksums=checksums, **sections).save(folder)
