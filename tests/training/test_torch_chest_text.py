"""The interpreter and the generator: their training, their exports, and what the bundled ones do."""

import random

import numpy as np
import pytest
import torch

from readroom.assertion import Assertion
from readroom.chest.interpreter import ANSWERS, NETWORK, bundled_interpreter
from readroom.chest.mentions import Reader
from readroom.chest.observations import State
from readroom.chest.qualifiers import parse_choice
from readroom.chest.scheme import chest_scheme
from readroom.chest.text_networks import Generator
from readroom.chest.writer import faithful_sentence, is_faithful
from readroom.job import Job
from readroom.runtime.network import Network
from readroom.runtime.pack import Pack
from readroom.training.chest.corpus import Case, in_split
from readroom.training.chest.generator import GeneratorNetwork
from readroom.training.chest.interpreter_examples import labelled_sentences, made_example, written_example
from readroom.training.chest.made_sentences import SentenceMaker
from readroom.training.chest.public_data import read_collection
from readroom.training.chest.text_evaluation import (
    ablation,
    catalogue_coverage,
    coded_f1,
    generator_scores,
    hard_scores,
    proofreading_scores,
    written_report_scores,
)
from readroom.training.chest.text_examples import real_sentences
from readroom.training.chest.train_interpreter import export_interpreter, fit_interpreter
from readroom.training.compact import restore_weights
from readroom.training.corpora import corpus_file
from readroom.training.export import as_graph, write_pack
from readroom.training.loop import Trainer
from readroom.training.records import read_records


@pytest.fixture(scope="module")
def pack():
    return Pack.open(Job.DRAFT)


@pytest.fixture(scope="module")
def validation(data):
    return in_split(read_collection(data / "openi"), "val")


def test_the_generators_graph_gives_what_its_torch_definition_gives(pack):
    bundled = Generator.of(pack)
    network = GeneratorNetwork(len(bundled.vocabulary.words))
    restore_weights(network, pack, "generator")
    words = np.random.default_rng(0).integers(5, len(bundled.vocabulary.words), (3, 11))
    expected = as_graph(network.eval())(words=words)[0]
    assert np.exp(bundled.graph(words=words)[0]) == pytest.approx(np.exp(expected), abs=0.02)


def test_the_exported_interpreter_agrees_with_the_trained_one_at_any_length(tmp_path):
    maker = SentenceMaker(random.Random(0))
    made = [made_example(maker.sample()) for _ in range(40)]
    meanings = dict(zip(("no", "vanished", "zebra"), torch.randn(3, 8), strict=True))
    features, network = fit_interpreter(Trainer(tmp_path / "work", 0), 1, {"made": made}, made[:5], meanings)
    write_pack(tmp_path, Job.DRAFT, export_interpreter(network), settings={})
    exported = Network(Pack.open(Job.DRAFT, tmp_path), NETWORK)
    for length in (2, 40):
        tokens, hints = (torch.randint(len(features), shape) for shape in ((length, 5), (len(ANSWERS), 3)))
        about, hints = torch.tensor([[1, 0]] * len(ANSWERS)), hints[:1].expand_as(hints).contiguous()
        each_answer = torch.eye(len(ANSWERS), dtype=torch.bool)
        wanted = network.likelihoods(tokens[None], about[:, 1], about, hints, each_answer).exp().detach()
        given = exported(tokens=tokens.numpy(), about=about.numpy(), hints=hints.numpy())[0][0]
        np.testing.assert_allclose(given, wanted, atol=0.01)


def test_the_generator_cannot_see_ahead():
    torch.manual_seed(0)
    network, words = GeneratorNetwork(20), torch.arange(5, 13)[None]
    assert torch.allclose(network(words)[0][:, :4], network(words[:, :4])[0], atol=1e-4)


def test_made_sentences_keep_no_markup_and_have_every_assertion():
    maker = SentenceMaker(random.Random(0))
    samples = [maker.sample() for _ in range(2000)]
    assert not [one.text for one in samples if set("{}[]<>|¶«") & set(one.text)]
    assert {mark.assertion for one in samples for mark in one.findings} == set(Assertion)


def test_a_written_sentence_teaches_its_labels_and_not_the_rules_verdicts():
    text = "No pneumothorax on the left, moderate on the right."
    example = written_example({"text": text, "states": {"pneumothorax": "present"}, "sides": {"pneumothorax": "right"}})
    state, left, right = (set(answers) for _, _, answers in example.questions)
    assert Assertion.PRESENT not in state | left and right == {Assertion.PRESENT}


def test_the_generator_learns_only_from_sentences_that_add_nothing_to_a_finding():
    findings = "The heart is mildly enlarged. Dextroscoliosis. Catheter in place. Left effusion and edema."
    assert [one.sentence for one in real_sentences([Case("a", "openi", "train", (), (), findings=findings)])] == [
        "The heart is mildly enlarged."
    ]
    effusion = chest_scheme().finding("pleural_effusion")
    for wrong in (
        "There is a right pleural effusion.",
        "Small left pleural effusion.",
        "Left left effusion.",
        "Left effusions.",
    ):
        assert not is_faithful(wrong, effusion, parse_choice("pleural_effusion", "left"))


def test_the_bundled_generator_writes_sides_and_zones(pack):
    opacity, said = chest_scheme().finding("lung_opacity"), parse_choice("lung_opacity", "right,lower")
    assert "right lower" in faithful_sentence(Generator.of(pack), opacity, State.PRESENT, said, True).lower()


def test_the_template_seldom_stands_in_for_the_generator(pack, validation):
    scores = generator_scores(Generator.of(pack), validation)
    assert scores["template_stands_in"] < 0.1 and scores["template_stands_in_over_catalogue"] < 0.25
    assert scores["bleu_4_generator"] > scores["bleu_4_template"]


def test_the_network_and_the_rules_together_read_unseen_sentences_better_than_the_rules():
    rules, _, both = ablation(bundled_interpreter(), [], labelled_sentences(held_out=True)).values()
    assert both["hard_states"] > rules["hard_states"] + 0.02 and both["hard_sides"] > rules["hard_sides"] + 0.1


def test_the_reader_keeps_its_scores(validation):
    reader, hard = (
        Reader(chest_scheme(), bundled_interpreter()),
        read_records(corpus_file("chest/hard_sentences.jsonl")),
    )
    assert coded_f1(reader, validation) > 0.92 and min(hard_scores(reader, hard).values()) > 0.95
    scores = proofreading_scores(validation)
    assert scores["stopped"] < 0.12 and scores["planted"]["omitted"]["found"] > 0.75


def test_proofreading_stops_what_it_should_of_the_written_reports():
    stopped = written_report_scores()
    assert stopped["serious"] >= 0.98 and stopped["incidental"] <= 0.1
    assert stopped["planted"] >= 0.9 and stopped["sound"] <= 0.06


def test_coverage_counts_a_code_in_full_only_if_every_part_can_be_stated():
    codes = ["normal", "Opacity/lung/base/left/patchy", "Cardiomegaly/left", "Hypovolemia", "Pleural Effusion/small"]
    assert catalogue_coverage(codes) == {"named": 0.75, "in_full": 0.5}
