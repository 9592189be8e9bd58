"""Choosing a device, against mock GPUs. test_webgpu.py runs the real provider."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace

import numpy as np
import pytest

from readroom.api import DeviceError, Job, Readroom
from readroom.cli.main import main
from readroom.runtime import devices, network
from readroom.runtime.pack import Pack

TEXT = ["Mild mitral regurgitation."]
CUDA, WEBGPU = "CUDAExecutionProvider", "WebGpuExecutionProvider"


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """A machine whose `gpus` compute on the CPU, fail at a step named in `faults`, and take `gpu_seconds`."""
    machine = SimpleNamespace(gpus=[WEBGPU], faults=set(), gpu_seconds=0.1, trials=0, cache=tmp_path / "cache")
    open_session = devices.open_session

    class Gpu:
        def __init__(self, path, name):
            self.name = name
            self.fail_at("load")
            self.session = open_session(path, None)

        def fail_at(self, step):
            if (self.name, step) in machine.faults:
                raise RuntimeError("device lost")

        def get_providers(self):
            return ["CPUExecutionProvider" if (self.name, "start") in machine.faults else self.name]

        def run(self, *arguments):
            self.fail_at("run")
            return self.session.run(*arguments)

    def trial_seconds(session):
        machine.trials += 1
        return machine.gpu_seconds if isinstance(session, Gpu) else 1.0

    monkeypatch.setattr(devices, "gpu_providers", lambda: iter(machine.gpus))
    monkeypatch.setattr(devices, "open_session", lambda path, on, *_: Gpu(path, on) if on else open_session(path, None))
    monkeypatch.setattr(network, "trial_seconds", trial_seconds)
    monkeypatch.setattr(network, "user_cache_path", lambda *_, **__: machine.cache)
    return machine


def device_after_work(device):
    readroom = Readroom(device)
    assert readroom.extract(Job.AUDIT, TEXT)[0].entities
    return readroom.device(Job.AUDIT)


def test_asking_for_a_gpu_where_there_is_none_is_an_error(machine):
    machine.gpus = []
    with pytest.raises(DeviceError):
        Readroom("gpu").device(Job.AUDIT)
    assert (device_after_work("auto"), machine.trials) == ("CPU", 0)


@pytest.mark.parametrize("step", ["load", "start", "run"])
def test_cuda_hands_over_to_webgpu_and_webgpu_to_the_cpu(machine, caplog, step):
    machine.gpus, machine.faults = [CUDA, WEBGPU], {(CUDA, step)}
    assert (device_after_work("gpu"), caplog.text) == ("GPU (WebGPU)", "")
    machine.faults.add((WEBGPU, step))
    assert device_after_work("gpu") == "CPU"
    assert "continues on the CPU" in caplog.text


@pytest.mark.parametrize(("seconds", "chosen", "other"), [(0.1, "GPU (WebGPU)", "CPU"), (0.9, "CPU", "GPU (WebGPU)")])
def test_auto_keeps_its_first_choice_until_the_devices_are_timed_again(machine, seconds, chosen, other):
    machine.gpu_seconds = seconds
    assert Readroom("auto").device(Job.AUDIT) == chosen
    machine.gpu_seconds = 1 - seconds
    assert (device_after_work("auto"), machine.trials) == (chosen, 2)
    assert network.time_devices(Pack.open(Job.AUDIT), "tagger") == {"CPU": 1, "GPU (WebGPU)": 1 - seconds}
    assert Readroom("auto").device(Job.AUDIT) == other


def test_a_copy_that_starts_during_the_trial_gets_the_same_device(machine, monkeypatch):
    pack, trial, others = Pack.open(Job.AUDIT), network.time_devices, []

    def start_another(*arguments):
        others.append(threads.submit(network._chosen_device, *arguments))
        wait(others, timeout=0.2)
        return trial(*arguments)

    monkeypatch.setattr(network, "time_devices", start_another)
    with ThreadPoolExecutor() as threads:
        assert [network._chosen_device(pack, "tagger"), *(other.result() for other in others)] == ["gpu", "gpu"]


def test_a_driver_that_crashes_the_trial_does_so_only_once(machine, monkeypatch):
    monkeypatch.setattr(network, "time_devices", lambda *_: sys.exit("crashed"))
    with pytest.raises(SystemExit):
        Readroom("auto").device(Job.AUDIT)
    assert Readroom("auto").device(Job.AUDIT) == "CPU"


def test_auto_stays_on_the_cpu_where_it_cannot_keep_a_choice(machine):
    machine.cache.write_bytes(b"a file in the folder's place")
    assert (device_after_work("auto"), machine.trials) == ("CPU", 0)


def test_doctor_fails_when_it_was_asked_for_a_gpu_and_none_ran(machine, capsys):
    machine.faults = {(WEBGPU, "load")}
    assert main(["doctor", "--device", "gpu", "--json"], None) == 1
    assert {pack["code"] for pack in json.loads(capsys.readouterr().out)["packs"].values()} == {"no_gpu"}


def test_doctor_times_each_packs_real_network(machine, monkeypatch, capsys):
    machine.gpus = []
    monkeypatch.setattr(network, "trial_seconds", devices.trial_seconds)
    assert main(["doctor", "--time", "--json"], None) == 0
    assert all(pack["milliseconds"]["CPU"] > 0 for pack in json.loads(capsys.readouterr().out)["packs"].values())


def test_eight_bit_products_do_not_saturate(tmp_path):
    """Two such products overflow the 16-bit sums of AVX2 without VNNI. CI also runs this as a Haswell processor."""
    onnx = pytest.importorskip("onnx")
    model = onnx.parser.parse_model("""<ir_version: 10, opset_import: ["": 21, "com.microsoft": 1]>
        product (uint8[2, 64] x) => (float[2, 16] y) <float one = {1}, uint8 middle = {128}> {
            y = com.microsoft.MatMulIntegerToFloat (x, codes, one, one, middle)
        }""")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.full((64, 16), 127, np.int8), "codes"))
    onnx.save(model, tmp_path / "product.onnx")
    (product,) = devices.open_session(tmp_path / "product.onnx", None).run(None, {"x": np.full((2, 64), 255, np.uint8)})
    assert (product == 64 * 127 * 127).all()


def test_a_pack_that_says_nothing_of_its_weights_gets_the_exact_product(tmp_path, monkeypatch):
    folder = shutil.copytree(Pack.open(Job.AUDIT).folder, tmp_path / "pack")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    del manifest["may_saturate"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    monkeypatch.setattr(devices, "_saturates", lambda: True)
    sessions = [network.Network(Pack.open(Job.AUDIT, one), "linker")._session for one in (folder, None)]
    exact = [one.get_session_options().get_session_config_entry("session.x64quantprecision") for one in sessions]
    assert exact == ["1", "0"]
