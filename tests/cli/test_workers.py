import os

import pytest

from readroom.cli import batch, workers
from readroom.cli.main import main
from readroom.errors import ReadroomError
from readroom.extraction import extractor
from readroom.runtime import devices
from readroom.workstation import Readroom

TEXTS = {
    "audit": ["LVEF 25%. Normal systolic function.", "Severe mitral regurgitation.", "", "胸水なし", "IVSd 31 cm {x}"],
    "annotate": ["右肺に結節を認める。", "胸水はない。", "", "2024年2月15日に心房細動と診断。", "肺炎の疑い。"],
}


@pytest.mark.parametrize("command", ["audit", "draft"])
def test_a_shared_batch_gives_the_same_results_in_the_same_order(
    command, write, chest_dicom, leg_dicom, tmp_path, monkeypatch, capsys
):
    if command == "draft":
        inputs = [tmp_path / "gone.png", write("a.txt", "EF 55%"), chest_dicom, leg_dicom]
    else:
        inputs = [write("in.jsonl", [{"id": n, "text": text} for n, text in enumerate(TEXTS[command] * 2)])]
    shared, share = [], workers._shared
    monkeypatch.setattr(workers, "_shared", lambda *given: shared.append(given) or share(*given))
    monkeypatch.setattr(batch, "TEXTS_PER_CHUNK", 1)
    monkeypatch.setattr(devices, "usable_cores", lambda: 2)

    def printed(seconds):
        monkeypatch.setattr(workers, "WORTH_SHARING_SECONDS", seconds)
        return main([command, *map(str, inputs), "--json", "--device", "cpu"], None), capsys.readouterr().out

    alone = printed(float("inf"))
    assert not shared and alone[1].count("\n") >= 4
    assert printed(0) == alone and shared


@pytest.mark.parametrize("command", TEXTS)
def test_the_number_of_threads_changes_no_result(command, write, monkeypatch, capsys):
    texts = [" ".join(TEXTS[command][: 1 + n % 3] * (1 + n % 7)) for n in range(24)]
    file, printed = write("in.jsonl", [{"id": n, "text": text} for n, text in enumerate(texts)]), []
    for cores in (1, 3):
        monkeypatch.setattr(extractor, "usable_cores", lambda cores=cores: cores)
        assert main([command, str(file), "--json", "--device", "cpu"], None) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1] and printed[0].count("\n") == len(texts)


def die(_readroom, status):
    os._exit(status)


def test_a_process_that_dies_stops_the_batch_with_its_cause():
    with pytest.raises(ReadroomError, match="Memory may have run out"):
        list(workers._shared(Readroom(), die, [1], 1))
