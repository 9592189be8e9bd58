"""Torch modules as ONNX graphs, and those graphs as a pack."""

import json
import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx_ir
import torch
from numpy.typing import NDArray
from onnx_ir.passes import common as passes
from onnxscript import optimizer
from torch import nn

from readroom.job import Job
from readroom.runtime.network import Graph
from readroom.runtime.pack import FORMAT_VERSION, MANIFEST, checksum
from readroom.training.compact import compacted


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
    stored = compacted(module)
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
    return bytes(onnx_ir.to_proto(model).SerializeToString())


def write_pack(folder: Path, job: Job, files: Mapping[str, bytes], **sections: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    checksums = {name: checksum(content) for name, content in files.items()}
    write_manifest(folder, {"format_version": FORMAT_VERSION, "job": job, "checksums": checksums, **sections})


def write_manifest(folder: Path, manifest: Mapping[str, Any]) -> None:
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=1, ensure_ascii=False).encode() + b"\n")
