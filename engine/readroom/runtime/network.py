"""One ONNX graph, loaded on a device."""

from collections.abc import Callable, Sequence
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from readroom.errors import DeviceError
from readroom.runtime.devices import CPU, DEVICE_NAMES, Provider, gpu_provider

Graph = Callable[..., Sequence[NDArray[Any]]]
"""Named arrays in, arrays out. Training passes torch modules in this form, to share the decoding."""


class Network:
    """`device` is `cpu`, `gpu`, or `auto`: a GPU if one works, otherwise the CPU."""

    def __init__(self, model: bytes, device: str) -> None:
        if device not in ("auto", "cpu", "gpu"):
            raise DeviceError(f"The device must be auto, cpu or gpu, not {device}.")
        session = None if device == "cpu" else _gpu_session(model)
        if session is None and device == "gpu":
            raise DeviceError("No GPU here can run the model. Use the device auto or cpu.")
        self._model_for_fallback = model if session and device == "auto" else None
        self._session = session or _session(model, None)

    @property
    def device(self) -> str:
        return _device_of(self._session)

    def __call__(self, **inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        try:
            return list(self._session.run(None, inputs))
        except Exception:  # ONNX Runtime's errors share no narrower base class.
            if self._model_for_fallback is None:
                raise
            self._session, self._model_for_fallback = _session(self._model_for_fallback, None), None
            return self(**inputs)


def _gpu_session(model: bytes) -> onnxruntime.InferenceSession | None:
    provider = gpu_provider()
    try:
        session = _session(model, provider) if provider else None
    except Exception:  # A driver can fail in any way, and each means the same: no usable GPU.
        return None
    return session if session and _device_of(session) != CPU else None


def _session(model: bytes, provider: Provider | None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # Graphs take turns, and an idle one's spinning threads would hold the cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if provider:
        provider(options)
    return onnxruntime.InferenceSession(model, options, providers=None if provider else ["CPUExecutionProvider"])


def _device_of(session: onnxruntime.InferenceSession) -> str:
    # Ask the session: a provider can be listed, fail to start, and leave the work to the CPU.
    provider: str = session.get_providers()[0]
    return DEVICE_NAMES.get(provider, provider)
