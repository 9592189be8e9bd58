import json
import shutil

import pytest

from readroom.api import DeviceError, Job, PackError, Readroom
from readroom.runtime import network
from readroom.runtime.pack import Pack
from readroom_resources import PACKS


@pytest.fixture
def echo_pack(tmp_path):
    return shutil.copytree(PACKS / "echo", tmp_path / "モデル")


def test_the_packs_are_within_their_size_limits():
    sizes = [path.stat().st_size for path in PACKS.rglob("*") if path.is_file()]
    assert sum(sizes) <= 140e6
    assert max(sizes) <= 95e6


@pytest.mark.parametrize("job", Job)
def test_each_pack_states_its_data_terms_and_scores(job):
    pack = Pack.open(job)
    assert pack.manifest["training"]["data"] and pack.manifest["scores"]
    assert "non-commercial" in pack.manifest["licence"].lower()
    assert {path.name for path in pack.folder.iterdir()} == {
        *pack.manifest["checksums"],
        "manifest.json",
        "MODEL_CARD.md",
    }


def test_a_pack_given_by_path_replaces_the_bundled_one(echo_pack):
    readroom = Readroom("cpu", {Job.AUDIT: echo_pack})
    assert readroom.pack(Job.AUDIT).folder == echo_pack
    assert readroom.audit("Mild mitral regurgitation.").entities


def test_a_damaged_file_is_named(echo_pack):
    with (echo_pack / "linker.onnx").open("ab") as file:
        file.write(b"x")
    with pytest.raises(PackError, match=r"linker\.onnx does not match"):
        Readroom("cpu", {Job.AUDIT: echo_pack}).audit("EF 55%")


def test_a_pack_for_another_job_or_a_later_release_is_refused(echo_pack):
    with pytest.raises(PackError, match="is for echo"):
        Pack.open(Job.DRAFT, echo_pack)
    (echo_pack / "manifest.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(PackError, match="format 2"):
        Pack.open(Job.AUDIT, echo_pack)


def test_a_gpu_that_fails_to_start_means_cpu_for_auto_and_an_error_for_gpu(monkeypatch):
    def broken(options):
        raise RuntimeError("no driver")

    monkeypatch.setattr(network, "gpu_provider", lambda: broken)
    assert Readroom("auto").device(Job.AUDIT) == "CPU"
    with pytest.raises(DeviceError):
        Readroom("gpu").device(Job.AUDIT)


def test_a_gpu_that_fails_mid_run_hands_over_to_the_cpu(monkeypatch):
    class FailingGpu:
        def get_providers(self):
            return ["WebGpuExecutionProvider"]

        def run(self, *arguments):
            raise RuntimeError("device lost")

    monkeypatch.setattr(network, "_gpu_session", lambda model: FailingGpu())
    readroom = Readroom("auto")
    assert readroom.device(Job.AUDIT) == "GPU (WebGPU)"
    assert readroom.audit("Mild mitral regurgitation.").entities
    assert readroom.device(Job.AUDIT) == "CPU"
