import gzip
import random

import numpy as np
import pytest
import torch
from PIL import Image

from readroom.api import OBSERVATIONS, Job, read_inputs, read_study_pixels
from readroom.chest.mentions import read_states
from readroom.chest.observations import FINDINGS, State
from readroom.chest.pixels import FEATURES
from readroom.chest.vocabulary import Vocabulary
from readroom.runtime.network import Network
from readroom.runtime.pack import Pack
from readroom.training import jobs
from readroom.training.chest import film_batches, writer_stages
from readroom.training.chest.attention import WIDTH
from readroom.training.chest.classifier import Classifier
from readroom.training.chest.corpus import Case, read_openi
from readroom.training.chest.film_encoder import FilmEncoder
from readroom.training.chest.generator import LAYERS, Generator
from readroom.training.chest.mesh import mesh_labels
from readroom.training.chest.recombine import Recombiner
from readroom.training.chest.report_text import Report, clean_reports, usable_sentences
from readroom.training.chest.site_corpus import read_site
from readroom.training.chest.styles import StyleChooser, StyledClassifier
from readroom.training.chest.topics import adjacency
from readroom.training.chest.view_stage import ViewingEncoder
from readroom.training.compact import restore_weights
from readroom.training.export import as_graph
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

    words = len(Vocabulary(settings["indication_words"]).words)

    def floats(*shape):
        return rng.random(shape, np.float32)

    module, inputs = {
        "encoder": (ViewingEncoder(FilmEncoder(len(settings["film_labels"]))), {"films": floats(1, 256, 256)}),
        "classifier": (
            StyledClassifier(Classifier(words, torch.zeros(topics, topics)), StyleChooser(words)),
            {"features": floats(1, FEATURES), "film_logits": floats(1, 14), "indication": np.array([[2, 9, 30]])},
        ),
        "generator": (
            Generator(len(Vocabulary(settings["report_words"]).words), topics),
            {"words": np.array([[2], [9], [7]]), "past": floats(3, LAYERS, topics + 4, 2 * WIDTH)},
        ),
    }[name]
    restore_weights(module, pack, name)
    for shipped, original in zip(Network(pack, name)(**inputs), as_graph(module.eval())(**inputs), strict=True):
        assert np.abs(shipped - original).mean() < 0.03


def test_a_site_s_reports_give_sections_labels_and_sides(write):
    write("site/a.png", b"x")
    report = "INDICATION: Cough.\nCOMPARISON: None.\nFINDINGS:\nLungs: Left\n effusion. No edema.\n"
    report += "IMPRESSION: Possible pneumonia."
    (case,) = read_site(write("site/studies.jsonl", [{"id": 1, "images": ["a.png"], "report": report}]).parent)
    assert (case.indication, case.findings) == ("Cough.", "Left effusion. No edema.")
    assert case.labels == {"pleural_effusion", "pleural_effusion/left", "pneumonia"}


def test_a_made_up_folder_in_mimic_s_layout_trains_a_pack(write, chest_dicom, tmp_path, monkeypatch):
    monkeypatch.setattr(writer_stages, "REPORTS_PER_EPOCH", 100)
    monkeypatch.setattr(writer_stages, "VALIDATION_REPORTS", 20)
    film = Image.fromarray(read_study_pixels(read_inputs([chest_dicom])[0])[0]).reduce(6)
    reports = [
        "The heart is normal. No effusion.\nIMPRESSION: No acute disease.",
        "Right effusion.\nIMPRESSION: Effusion.",
    ]
    splits = ["study_id,split"]
    for number, split in enumerate(["train"] * 4 + ["validate", "test"] * 2):
        folder = f"mimic/files/p10/p1000{number}"
        report = write(f"{folder}/s50{number}.txt", f" FINAL REPORT\n FINDINGS: {reports[number // 2 % 2]}")
        report.with_suffix("").mkdir()
        film.crop((number, number, *film.size)).save(report.with_suffix("") / f"image{number}.jpg")
        splits.append(f"50{number},{split}")
    write("mimic/mimic-cxr-2.0.0-split.csv.gz", gzip.compress("\n".join(splits).encode()))
    write("mimic/mimic-cxr-2.0.0-metadata.csv", "dicom_id,ViewPosition\nimage0,PA\n")
    scores = jobs.train(Request(Job.DRAFT, tmp_path / "mimic", tmp_path / "pack", epochs=1))
    trained = Pack.open(Job.DRAFT, tmp_path / "pack")
    assert trained.manifest["training"]["base"] == Pack.open(Job.DRAFT).id != trained.id
    assert trained.manifest["training"]["data"] == {"site": 4}
    assert (scores["site"]["studies"], scores["site"]["text_matches_checklist"], scores["refused"]["chest"]) == (
        2,
        1,
        0,
    )
    assert "macro_f1" in scores["before_and_after"]


def test_mirroring_swaps_the_half_that_holds_a_sided_finding(data, monkeypatch):
    case = next(
        case
        for case in read_openi(data)
        if "pleural_effusion/left" in case.labels and "pleural_effusion/right" not in case.labels
    )
    for chance, halves in ((0, [0, 1]), (1, [1, 0])):
        monkeypatch.setattr(film_batches, "MIRROR_CHANCE", chance)
        batch = film_batches.collate([(case, case.views.index("frontal"))], [*OBSERVATIONS, "mirrored"])
        assert batch["halves"][0, OBSERVATIONS.index("pleural_effusion")].tolist() == halves
        assert batch["targets"][0, -1] == chance
