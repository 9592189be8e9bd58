import random
import string

import numpy as np
import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from readroom.api import Document, Entity, InputError, Job, Relation
from readroom.extraction.extractor import Extractor
from readroom.extraction.units import read_passages, tagger_inputs
from readroom.runtime.pack import Pack
from readroom.training import jobs
from readroom.training.echo.generated import generate_report
from readroom.training.echo.labelled import read_corpus
from readroom.training.export import as_graph
from readroom.training.extraction.annotated_files import read_annotated
from readroom.training.extraction.scores import entity_items, relation_items, score
from readroom.training.extraction.train import _from_pack
from readroom.training.records import read_records
from readroom.training.request import Request

TEXTS = {
    Job.AUDIT: "The left atrium is mildly dilated. No thrombus or vegetation.",
    Job.ANNOTATE: "３日前から発熱があり，胸部ＣＴで左下葉に浸潤影を認めた．\n胸水なし．",
}


@pytest.fixture
def tiny_encoder(tmp_path):
    letters = string.ascii_lowercase + string.digits + string.punctuation
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer({piece: number for number, piece in enumerate(pieces)}).save_pretrained(tmp_path / "tiny")
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path / "tiny")
    return str(tmp_path / "tiny")


def test_training_writes_a_pack_that_evaluates_to_its_own_scores(write, tiny_encoder, tmp_path):
    rng = random.Random(0)
    corpus = write("corpus.jsonl", [generate_report(rng).to_json() | {"id": str(number)} for number in range(40)])
    request = Request(Job.AUDIT, corpus, tmp_path / "pack", epochs=4, base=tiny_encoder)
    scores = jobs.train(request)
    assert scores["corpus"]["entities"]["all"]["f1"] > 0.05
    assert jobs.evaluate(Job.AUDIT, corpus, request.out, "cpu") == Pack.open(Job.AUDIT, request.out).manifest["scores"]
    assert not any(str(tmp_path).encode() in path.read_bytes() for path in request.out.iterdir())
    with pytest.raises(InputError, match="already exists"):
        jobs.train(request)


@pytest.mark.parametrize("job", TEXTS)
def test_the_bundled_graphs_match_the_torch_networks_restored_from_them(job):
    pack = Pack.open(job)
    shipped = Extractor.load(pack, "cpu")
    schema, tokenizer, tagger, linker = _from_pack(pack, shipped.schema)
    original = Extractor(schema, tokenizer, as_graph(tagger.eval()), as_graph(linker.eval()))
    inputs = tagger_inputs(read_passages(TEXTS[job], schema, tokenizer))
    assert np.abs(shipped.tagger(**inputs)[1] - original.tagger(**inputs)[1]).mean() < 0.05
    document = [Document("d", TEXTS[job])]
    assert shipped.extract(document) == original.extract(document)


def test_descriptions_of_one_case_stay_on_one_side(write):
    rows = [
        {"id": f"{case}-{reader}", "case": case, "text": "a", "entities": []} for case in range(20) for reader in "ab"
    ]
    corpus = read_annotated(write("r.jsonl", rows))
    train, validation, test = (
        {d.id.split("-")[0] for d in part} for part in (corpus.train, corpus.validation, corpus.tests["r"])
    )
    assert (len(train), len(validation), len(test)) == (16, 1, 3)
    assert len(train | validation | test) == 20


def test_echo_labels_fit_their_texts_and_split_by_source_document(data):
    source = {row["id"]: row["doc"] for row in read_records(data / "echo/reports.jsonl")}
    corpus = read_corpus(data)
    tested = {source[document.id] for documents in corpus.tests.values() for document in documents}
    assert tested and tested.isdisjoint(source[document.id] for document in corpus.train + corpus.validation)


def test_scores_need_exact_spans():
    truth = Document(
        "d", "abc", (Entity("1", "a", 0, 1, "a"), Entity("2", "d", 1, 3, "bc")), (Relation("region", "1", "2"),)
    )
    found = Document("d", "abc", (truth.entities[0], Entity("2", "d", 1, 2, "b")), truth.relations)
    assert score([truth], [found], entity_items)["all"] == {"precision": 0.5, "recall": 0.5, "f1": 0.5, "support": 2}
    assert score([truth], [found], relation_items)["all"]["f1"] == 0
