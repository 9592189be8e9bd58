"""Which processors can run a model here."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec

import onnxruntime

# Older Windows builds ignore the environment variable that the package sets.
onnxruntime.disable_telemetry_events()

RUNTIME_VERSION: str = onnxruntime.__version__
CPU = "CPU"
DEVICE_NAMES = {
    "CPUExecutionProvider": CPU,
    "CUDAExecutionProvider": "GPU (CUDA)",
    "WebGpuExecutionProvider": "GPU (WebGPU)",
}

Provider = Callable[[onnxruntime.SessionOptions], None]


@cache
def gpu_provider() -> Provider | None:
    """What to apply to session options to use a GPU: CUDA if that build is installed, else WebGPU."""
    if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        return lambda options: options.add_provider("CUDAExecutionProvider", {})
    if not find_spec("onnxruntime_ep_webgpu"):
        return None
    import onnxruntime_ep_webgpu as webgpu

    try:
        onnxruntime.register_execution_provider_library("webgpu", webgpu.get_library_path())
    except Exception:  # The library needs system files that a machine without a GPU may lack.
        return None
    found = [device for device in onnxruntime.get_ep_devices() if device.ep_name == webgpu.get_ep_name()]
    return (lambda options: options.add_provider_for_devices(found[:1], {})) if found else None
