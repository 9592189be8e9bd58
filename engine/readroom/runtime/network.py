"""One network of a pack, loaded on a device, and how `auto` chooses that device."""

import logging
import platform
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray
from platformdirs import user_cache_path

from readroom.errors import DeviceError, Message
from readroom.runtime import devices
from readroom.runtime.devices import CPU, device_of, trial_seconds
from readroom.runtime.pack import Pack, checksum

GPU_WINS_BELOW = 0.8
"""The share of the CPU's time that a GPU must beat, since it also takes longer to start."""
_ON_TRIAL = b"on trial"

Graph = Callable[..., Sequence[NDArray[Any]]]
"""Named arrays in, arrays out. Training passes torch modules in this form, to share the decoding."""


class Network:
    """A network that is ready to run. `device` is `cpu`, `gpu`, or `auto` for whichever proved faster here.

    One that runs `alone` has a single thread: it is too small to share out, or its caller runs several batches at once.
    """

    def __init__(self, pack: Pack, name: str, device: str = "cpu", alone: bool = False) -> None:
        if device not in ("auto", "cpu", "gpu"):
            raise DeviceError("The device must be auto, cpu or gpu, not {name}.", code="invalid_option", name=device)
        if device == "gpu" and not _has_gpu():
            raise DeviceError("No GPU here can run the model. Use the device auto or cpu.", code="no_gpu")
        self._pack, self._name = pack, name
        if device == "auto":
            device = _chosen_device(pack, name)
        if device == "cpu":
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = int(alone)
            # It keeps a plan of its memory for each shape of input, and only the shapes of films recur.
            options.enable_mem_pattern = name == "encoder"
            self._session = devices.open_session(pack.graph(name), None, options, pack.manifest.may_saturate)
        else:
            self._gpus = _gpu_sessions(pack, name)
            self._take_next_device()

    @property
    def device(self) -> str:
        """The name of the device that the network really runs on."""
        return device_of(self._session)

    def __call__(self, **inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        try:
            return list(self._session.run(None, inputs))
        except Exception:  # ONNX Runtime's errors share no narrower base class.
            if self.device == CPU:
                raise
        self._take_next_device()
        return self(**inputs)

    def _take_next_device(self) -> None:
        """Use CUDA, then WebGPU if that has failed, then the CPU."""
        self._session = next(self._gpus, None) or devices.open_session(self._pack.graph(self._name), None)
        if self.device == CPU:
            logging.getLogger(__name__).warning(Message("The GPU failed, so the work continues on the CPU."))


def time_devices(pack: Pack, name: str) -> dict[str, float]:
    """Return a network's seconds for one batch on the CPU and on the first GPU that works.

    From then on, `auto` uses the faster for this machine and pack.
    """
    on_cpu = trial_seconds(devices.open_session(pack.graph(name), None))
    seconds = {CPU: on_cpu}
    for session in _gpu_sessions(pack, name):
        with suppress(Exception):
            seconds[device_of(session)] = trial_seconds(session)
            break
    with suppress(OSError):
        path = _choice_file(pack, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"gpu" if min(seconds.values()) < GPU_WINS_BELOW * on_cpu else b"cpu")
    return seconds


def _chosen_device(pack: Pack, name: str) -> str:
    """Return `cpu` or `gpu`. Where no choice can be kept it is the CPU, so that no result depends on a race."""
    path = _choice_file(pack, name)
    try:
        if _kept_choice(path) not in (b"cpu", b"gpu") and _has_gpu():
            from filelock import FileLock

            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{path}.lock"):  # Whoever starts during the trial waits for its result.
                if not path.exists():
                    path.write_bytes(_ON_TRIAL)
                    time_devices(pack, name)
                elif path.read_bytes() == _ON_TRIAL:  # A driver that crashed the trial gets no second one.
                    path.write_bytes(b"cpu")
        return "gpu" if _kept_choice(path) == b"gpu" else "cpu"
    except OSError:
        return "cpu"


def _kept_choice(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _choice_file(pack: Pack, name: str) -> Path:
    machine = f"{platform.node()} {devices.RUNTIME_VERSION} {devices.has_cuda_build()}"
    folder = user_cache_path("Readroom", appauthor=False) / "devices"
    return folder / f"{pack.id}-{name}-{checksum(machine.encode())[:8]}"


def _has_gpu() -> bool:
    return any(devices.gpu_providers())


def _gpu_sessions(pack: Pack, name: str) -> Iterator[onnxruntime.InferenceSession]:
    for provider in devices.gpu_providers():
        path = pack.graph(name, for_gpu=True)
        try:
            session = devices.open_session(path, provider)
        except Exception:  # A driver can fail in any way, and each means the same: this GPU is of no use.
            continue
        if device_of(session) != CPU:
            yield session
