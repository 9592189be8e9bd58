"""Choosing a device, against a mock GPU. test_webgpu.py runs the real provider."""

import time

import pytest

from readroom.api import DeviceError, Job, Readroom
from readroom.runtime import network

TEXT = ["Mild mitral regurgitation."]


@pytest.fixture
def gpu(monkeypatch):
    """Installs a GPU that computes on the CPU once, and afterwards calls `each_run` and repeats that answer."""
    open_session = network.open_session

    def install(each_run=lambda: None, on_load=lambda: None):
        class Gpu:
            def __init__(self, path):
                on_load()
                self.session, self.answer = open_session(path, None), None

            def get_providers(self):
                return ["WebGpuExecutionProvider"]

            def run(self, *arguments):
                each_run()
                self.answer = self.answer or self.session.run(*arguments)
                return self.answer

        monkeypatch.setattr(network, "gpu_provider", lambda: object)
        monkeypatch.setattr(network, "open_session", lambda path, on: Gpu(path) if on else open_session(path, None))

    return install


def fail():
    raise RuntimeError("device lost")


def test_asking_for_a_gpu_where_there_is_none_is_an_error(monkeypatch):
    monkeypatch.setattr(network, "gpu_provider", lambda: None)
    with pytest.raises(DeviceError):
        Readroom("gpu").device(Job.AUDIT)


@pytest.mark.parametrize("when", ["on_load", "each_run"])
def test_a_gpu_that_fails_hands_over_to_the_cpu_and_says_so(gpu, caplog, when):
    gpu(**{when: fail})
    readroom = Readroom("gpu")
    assert readroom.extract(Job.AUDIT, TEXT)[0].entities
    assert readroom.device(Job.AUDIT) == "CPU"
    assert "continues on the CPU" in caplog.text


@pytest.mark.parametrize(("each_run", "kept"), [(lambda: None, "GPU (WebGPU)"), (lambda: time.sleep(0.5), "CPU")])
def test_auto_moves_to_the_gpu_only_if_it_is_faster(gpu, monkeypatch, each_run, kept):
    gpu(each_run)
    monkeypatch.setattr(network, "GPU_TRIAL_AFTER", 0)
    readroom = Readroom("auto")
    assert readroom.device(Job.AUDIT) == "CPU"
    readroom.extract(Job.AUDIT, TEXT)
    assert readroom.device(Job.AUDIT) == kept
