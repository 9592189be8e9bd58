"""One network of a pack, loaded on a device."""

import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from readroom.errors import DeviceError
from readroom.runtime.devices import CPU, DEVICE_NAMES, Provider, gpu_provider
from readroom.runtime.pack import Pack

GPU_TRIAL_AFTER = 1.5
"""Seconds of work on the CPU. Less would be over before a GPU had started."""

Graph = Callable[..., Sequence[NDArray[Any]]]
"""Named arrays in, arrays out. Training passes torch modules in this form, to share the decoding."""


class Network:
    """`device` is `cpu`, `gpu`, or `auto`: the CPU at first, then the GPU if it proves faster on the same input."""

    def __init__(self, pack: Pack, name: str, device: str = "cpu") -> None:
        if device not in ("auto", "cpu", "gpu"):
            raise DeviceError(f"The device must be auto, cpu or gpu, not {device}.")
        if device == "gpu" and not gpu_provider():
            raise DeviceError("No GPU here can run the model. Use the device auto or cpu.")
        self._pack, self._name = pack, name
        self._until_trial = GPU_TRIAL_AFTER if device == "auto" else float("inf")
        self._session = (device == "gpu" and self._on_gpu()) or self._on_cpu()

    @property
    def device(self) -> str:
        return _device_of(self._session)

    def __call__(self, **inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        try:
            outputs, seconds = _timed(self._session, inputs)
        except Exception:  # ONNX Runtime's errors share no narrower base class.
            if self.device == CPU:
                raise
            _say_gpu_failed()
            self._session = self._on_cpu()
            return self(**inputs)
        self._until_trial -= seconds
        if self._until_trial <= 0:
            self._until_trial = float("inf")
            self._session = (gpu_provider() and self._on_gpu((inputs, seconds))) or self._session
        return outputs

    def _on_cpu(self) -> onnxruntime.InferenceSession:
        return open_session(self._pack.graph(self._name), None)

    def _on_gpu(self, to_beat: tuple[dict[str, Any], float] | None = None) -> onnxruntime.InferenceSession | None:
        path = self._pack.graph(self._name, for_gpu=True)
        try:
            session = open_session(path, gpu_provider())
            if _device_of(session) != CPU:
                # The first run compiles the GPU's programs.
                is_faster = not to_beat or min(_timed(session, to_beat[0])[1] for _ in range(2)) < to_beat[1]
                return session if is_faster else None
        except Exception:  # A driver can fail in any way, and each means the same: no usable GPU.
            pass
        _say_gpu_failed()
        return None


def open_session(
    path: Path, provider: Provider | None, options: onnxruntime.SessionOptions | None = None
) -> onnxruntime.InferenceSession:
    options = options or onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # Graphs take turns, and an idle one's spinning threads would hold the cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # It would keep a plan for each shape of input, and few shapes recur.
    options.enable_mem_pattern = False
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


def _timed(session: onnxruntime.InferenceSession, inputs: dict[str, Any]) -> tuple[list[NDArray[Any]], float]:
    start = time.perf_counter()
    return list(session.run(None, inputs)), time.perf_counter() - start


def _say_gpu_failed() -> None:
    logging.getLogger(__name__).warning("The GPU failed, so the work continues on the CPU.")


def _device_of(session: onnxruntime.InferenceSession) -> str:
    # Ask the session: a provider can be listed, fail to start, and leave the work to the CPU.
    provider: str = session.get_providers()[0]
    return DEVICE_NAMES.get(provider, provider)
