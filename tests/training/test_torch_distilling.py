import json
import random
import re
from dataclasses import replace

import pytest
import torch

from readroom.api import Document, Entity, InputError, Job
from readroom.extraction.extractor import Extractor
from readroom.extraction.scores import entity_items, overall_f1
from readroom.extraction.viterbi import tagged_spans
from readroom.runtime.pack import Pack
from readroom.training.echo.generated import generate_report
from readroom.training.echo.recipe import RECIPE
from readroom.training.extraction import distilling
from readroom.training.extraction.annotated_files import read_collections
from readroom.training.extraction.imitation import likeliest_spans
from readroom.training.extraction.remixing import Remixer
from readroom.training.request import Request


def test_a_student_is_smaller_and_finds_much_the_same_as_its_teacher(write, tmp_path, monkeypatch):
    monkeypatch.setattr(distilling.Pace, "of", lambda trainer: distilling.Pace(1, 384, 2e-4))
    rng, teacher = random.Random(0), Pack.open(Job.AUDIT)
    corpus = write("corpus.jsonl", [generate_report(rng).to_json() | {"id": str(number)} for number in range(13)])
    request = Request(Job.AUDIT, corpus, tmp_path / "pack", epochs=2, layers=3, width=704, teacher=teacher.folder)
    distilling.distil_extractor(request, replace(RECIPE, unlabelled=list), read_collections(corpus), teacher)
    student = Pack.open(Job.AUDIT, request.out)
    assert student.manifest.settings["encoder"].items() >= {"num_hidden_layers": 3, "intermediate_size": 704}.items()
    assert teacher.manifest.licence in student.manifest.licence
    first, second = json.loads((request.checkpoints / "student/scores.json").read_text())
    assert second > first
    unseen = [Document(str(number), generate_report(rng).text) for number in range(5)]
    taught, learned = (Extractor.load(pack, "cpu").extract(unseen) for pack in (teacher, student))
    assert overall_f1(taught, learned, entity_items) > 0.85


def test_a_retelling_swaps_an_entity_only_for_one_of_its_label():
    def report(site, finding):
        entities = Entity("T1", "site", 4, 6, site), Entity("T2", "finding", 10, 17, finding)
        return Document(site, f"The {site} is {finding}.", entities)

    remixer, rng = Remixer([report("LV", "dilated"), report("RA", "unclear")], {"site": ["IVC"]}), random.Random(0)
    texts = {text for _ in range(200) for text in remixer.texts(rng)}
    assert all(re.fullmatch(r"The (LV|RA|IVC) is (dilated|unclear)\.\n", text) for text in texts)
    assert len(texts) == 6


def test_the_spans_that_a_student_is_judged_on_are_those_that_decoding_gives():
    rng = random.Random(0)
    rows = [[0] * 30]
    for _ in range(50):
        row = []
        while len(row) < 30:
            label = rng.randrange(3)
            row += rng.choice([[0], [2 * label + 1] + [2 * label + 2] * rng.randrange(3)])
        rows.append(row[:30])
    spans, found = likeliest_spans(torch.tensor(rows))
    assert [list(map(tuple, one[real].tolist())) for one, real in zip(spans, found, strict=True)] == list(
        map(tagged_spans, rows)
    )


@pytest.mark.parametrize(("job", "options"), [(Job.DRAFT, {"teacher": "pack"}), (Job.AUDIT, {"width": 8})])
def test_an_option_that_would_do_nothing_is_refused(job, options, tmp_path):
    with pytest.raises(InputError, match="--teacher"):
        Request(job, tmp_path, tmp_path, **options)
