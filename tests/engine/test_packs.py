import io
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from readroom.api import Job, PackError, Readroom, read_inputs
from readroom.runtime.pack import Pack
from readroom.self_test import self_test
from readroom_resources import PACKS


@pytest.fixture
def echo_pack(tmp_path):
    return shutil.copytree(PACKS / "echo", tmp_path / "モデル")


@pytest.fixture(scope="module")
def format_1_packs(tmp_path_factory):
    """The packs of release 0.1.0, from the repository's history."""
    command = ["git", "archive", "d5bbe75:resources/readroom_resources/packs"]
    done = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[2]) if shutil.which("git") else None
    if not done or done.returncode:
        pytest.skip("needs the repository's history")
    folder = tmp_path_factory.mktemp("packs")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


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
    (echo_pack / "manifest.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(PackError, match="format 99"):
        Pack.open(Job.AUDIT, echo_pack)


@pytest.mark.parametrize("job", Job)
def test_a_format_1_pack_still_works(job, format_1_packs, chest_dicom):
    readroom = Readroom("cpu", {job: format_1_packs / job})
    assert readroom.pack(job).manifest["format_version"] == 1
    self_test(readroom, job)
    if job == Job.DRAFT:
        assert readroom.topic_graph(readroom.draft(read_inputs([chest_dicom])[0])).edges
