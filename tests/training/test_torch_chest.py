import random

import numpy as np
import pytest
import torch

from readroom.api import Job
from readroom.chest.mentions import read_states
from readroom.chest.observations import FINDINGS, State
from readroom.chest.pixels import FEATURES
from readroom.chest.vocabulary import Vocabulary
from readroom.runtime.network import Network
from readroom.runtime.pack import Pack
from readroom.training import jobs
from readroom.training.chest.attention import WIDTH
from readroom.training.chest.classifier import Classifier
from readroom.training.chest.corpus import Case
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.generator import LAYERS, Generator
from readroom.training.chest.mesh import mesh_labels
from readroom.training.chest.recombine import Recombiner
from readroom.training.chest.report_text import Report, clean_reports, usable_sentences
from readroom.training.chest.topics import adjacency
from readroom.training.chest.view_stage import ViewingEncoder
from readroom.training.compact import restore_weights
from readroom.training.export import as_graph
from readroom.training.records import read_records
from readroom.training.request import Request


def test_mesh_codes_become_observations_and_sides():
    labels = mesh_labels(["Pleural Effusion/bilateral/small", "Thickening/lung", "Cardiac Shadow/enlarged"])
    assert {label for label in labels if not label.startswith("mesh/")} == {
        *("pleural_effusion", "pleural_effusion/left", "pleural_effusion/right", "cardiomegaly")
    }


def test_training_text_loses_what_the_model_cannot_know():
    findings = "Stable mild cardiomegaly. There is a small left pleural effusion. A 5 mm nodule. The XXXX are intact."
    cases = [Case("a", "openi", "train", (), (), findings=findings)] * 2
    assert clean_reports(cases, usable_sentences(cases))[0].findings == (
        "cardiomegaly.",
        "there is a pleural effusion.",
    )


def test_a_recombined_report_says_exactly_its_states():
    report = Report(("the lungs are clear.", "no effusion or pneumothorax."), ("no acute disease.",))
    recombiner, rng = Recombiner([report]), random.Random(0)
    for _ in range(200):
        states = {name: rng.choice(list(State)) for name in FINDINGS}
        assert read_states(recombiner.fit(report, states, rng).text) == states


def test_topics_are_joined_when_they_co_occur_more_than_average():
    states = np.array([[3, 1, 0], [1, 3, 0], [3, 3, 0], [3, 0, 3]])
    assert adjacency(states).astype(int).tolist() == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]


def test_cached_decoding_equals_reading_the_whole_text():
    torch.manual_seed(0)
    generator, words, topics = Generator(20, 6).eval(), torch.randint(20, (2, 5)), torch.randn(2, LAYERS, 6, 2 * WIDTH)
    whole, past = generator(words, topics)[0], topics
    for step in range(5):
        next_words, past = generator(words[:, step : step + 1], past)
        assert torch.allclose(next_words[:, 0], whole[:, step], atol=1e-4)


@pytest.mark.parametrize("name", ["encoder", "classifier", "generator"])
def test_the_bundled_graphs_match_the_torch_networks_restored_from_them(name):
    pack, rng = Pack.open(Job.DRAFT), np.random.default_rng(0)
    settings, topics = pack.settings, len(pack.settings["topics"])

    def floats(*shape):
        return rng.random(shape, np.float32)

    module, inputs = {
        "encoder": (ViewingEncoder(FilmEncoder(len(settings["film_labels"]))), {"films": floats(1, 256, 256)}),
        "classifier": (
            Classifier(len(Vocabulary(settings["indication_words"]).words), torch.zeros(topics, topics)),
            {"features": floats(1, FEATURES), "film_logits": floats(1, 14), "indication": np.array([[2, 9, 30]])},
        ),
        "generator": (
            Generator(len(Vocabulary(settings["report_words"]).words), topics),
            {"words": np.array([[2], [9], [7]]), "past": floats(3, LAYERS, topics + 4, 2 * WIDTH)},
        ),
    }[name]
    graph = pack.read(f"{name}.onnx")
    restore_weights(module, graph)
    for shipped, original in zip(Network(graph, "cpu")(**inputs), as_graph(module.eval())(**inputs), strict=True):
        assert np.abs(shipped - original).mean() < 0.03


def test_every_stage_runs_from_the_bundled_pack_to_a_new_one(data, write, tmp_path):
    for folder in ("openi", "nih", "not_chest"):
        rows = read_records(data / folder / "studies.jsonl")
        few = [
            row | {"images": [str(data / folder / name) for name in row["images"]]} for row in rows[:: len(rows) // 40]
        ]
        splits = [{"split": split} if folder == "openi" else {} for split in ["train", "train", "val", "test"] * 20]
        write(f"data/{folder}/studies.jsonl", [row | split for row, split in zip(few, splits, strict=False)])
    base = Pack.open(Job.DRAFT)
    scores = jobs.train(Request(Job.DRAFT, tmp_path / "data", tmp_path / "pack", epochs=1, base=str(base.folder)))
    trained = Pack.open(Job.DRAFT, tmp_path / "pack")
    assert trained.manifest["training"]["base"] == base.id != trained.id
    assert scores["openi"]["studies"] == 10
    assert scores["refused"]["chest"] < 0.3
