"""The processors that can run a model here, and ONNX Runtime's sessions on them."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from importlib.util import find_spec
from io import StringIO
from pathlib import Path

import numpy as np
import onnxruntime

from readroom_resources import BYTE_PRODUCT

# Older Windows builds ignore the environment variable that the package sets.
onnxruntime.disable_telemetry_events()

RUNTIME_VERSION: str = onnxruntime.__version__
CPU = "CPU"
_DEVICE_NAMES = {
    "CPUExecutionProvider": CPU,
    "CUDAExecutionProvider": "GPU (CUDA)",
    "WebGpuExecutionProvider": "GPU (WebGPU)",
}
_TRIAL_ROWS, _TRIAL_LENGTH, _TRIAL_RUNS = 2, 224, 3
_core_limit: int | None = None

Provider = Callable[[onnxruntime.SessionOptions], None]
"""Sets a session's options so that it runs on a GPU."""


def gpu_providers() -> Iterator[Provider]:
    """Yield each way to reach a GPU, best first. WebGPU is not loaded until it is asked for."""
    return filter(None, (find() for find in (_cuda, _webgpu)))


def has_cuda_build() -> bool:
    """Say whether `onnxruntime-gpu` is installed."""
    return "CUDAExecutionProvider" in onnxruntime.get_available_providers()


def usable_cores() -> int:
    """Count the logical processors that this process may use."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _core_limit or allowed or 1


@contextmanager
def one_core() -> Iterator[None]:
    """Give each session that opens meanwhile one thread, because other processes have the other cores."""
    global _core_limit
    _core_limit = 1
    try:
        yield
    finally:
        _core_limit = None


def open_session(
    path: Path, provider: Provider | None, options: onnxruntime.SessionOptions | None = None, may_saturate: bool = True
) -> onnxruntime.InferenceSession:
    """Load a graph on the provider's GPU, or without one on the CPU."""
    if options is None:
        options = onnxruntime.SessionOptions()
        options.enable_mem_pattern = False
    options.log_severity_level = 3
    if usable_cores() != os.cpu_count() and not options.intra_op_num_threads:
        # By itself it takes a thread for each physical core, whether or not it may use that core.
        options.intra_op_num_threads = usable_cores()
    # Graphs take turns, and an idle one's spinning threads would hold the cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The exact 8-bit products are slower to load and to run, so they are used only where they are needed.
    options.add_session_config_entry("session.x64quantprecision", str(int(may_saturate and _saturates())))
    # Each session would hold on to the most memory that it has ever needed.
    options.enable_cpu_mem_arena = False
    if provider:
        provider(options)
    return onnxruntime.InferenceSession(
        path,
        options,
        providers=None if provider else ["CPUExecutionProvider"],
        enable_fallback=False,
        # On the CPU the fused operator is several times slower than its two parts.
        disabled_optimizers=None if provider else ["SkipLayerNormFusion"],
    )


def device_of(session: onnxruntime.InferenceSession) -> str:
    """Name the device that a session really uses. A provider can be listed, fail, and leave the work to the CPU."""
    provider: str = session.get_providers()[0]
    return _DEVICE_NAMES.get(provider, provider)


def trial_seconds(session: onnxruntime.InferenceSession) -> float:
    """Time a session on a made-up batch of a usual size: two films, or two passages of 224 tokens."""
    inputs = {}
    for wanted in session.get_inputs():
        rest = (size if isinstance(size, int) else _TRIAL_LENGTH for size in wanted.shape[1:])
        rows = wanted.shape[0] if isinstance(wanted.shape[0], int) else _TRIAL_ROWS
        kind = wanted.type.removeprefix("tensor(").removesuffix(")")
        inputs[wanted.name] = np.ones((rows, *rest), "float32" if kind == "float" else kind)
    times = []
    for _ in range(_TRIAL_RUNS):  # The first also compiles a GPU's programs.
        start = time.perf_counter()
        session.run(None, inputs)
        times.append(time.perf_counter() - start)
    return min(times)


@cache
def _saturates() -> bool:
    """Whether the quickest 8-bit products overflow here, as they do on an x64 processor with AVX2 and no VNNI."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(BYTE_PRODUCT, options, providers=["CPUExecutionProvider"])
    (sums,) = session.run(None, {"x": np.full((4, 64), 255, np.uint8), "codes": np.full((64, 16), 127, np.int8)})
    return bool((sums != 64 * 255 * 127).any())


@cache
def _cuda() -> Provider | None:
    if not has_cuda_build():
        return None
    # It finds the CUDA libraries that pip installed. What it prints of missing ones would spoil a command's JSON.
    with redirect_stdout(StringIO()), suppress(OSError):
        onnxruntime.preload_dlls()
    return lambda options: options.add_provider("CUDAExecutionProvider", {})


@cache
def _webgpu() -> Provider | None:
    if not find_spec("onnxruntime_ep_webgpu"):
        return None
    import onnxruntime_ep_webgpu as webgpu

    try:
        onnxruntime.register_execution_provider_library("webgpu", webgpu.get_library_path())
    except Exception:  # The library needs system files that a machine without a GPU may lack.
        return None
    found = [device for device in onnxruntime.get_ep_devices() if device.ep_name == webgpu.get_ep_name()]
    return (lambda options: options.add_provider_for_devices(found[:1], {})) if found else None
