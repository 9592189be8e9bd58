import random
import string
from dataclasses import replace

import numpy as np
import onnx
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from readroom.api import Document, Entity, InputError, Job, Readroom, Relation, write_annotated
from readroom.extraction.confidence import chance
from readroom.extraction.extractor import Extractor
from readroom.extraction.scores import entity_errors, entity_items, relation_items, score
from readroom.extraction.units import read_passages, tagger_inputs
from readroom.runtime.pack import Pack
from readroom.training import jobs
from readroom.training.averaging import blend_with_start
from readroom.training.compact import LARGEST_WEIGHT, restore_weights
from readroom.training.echo.generated import generate_report
from readroom.training.echo.labelled import read_corpus
from readroom.training.export import as_graph
from readroom.training.extraction.annotated_files import read_collections
from readroom.training.extraction.calibration import regression
from readroom.training.extraction.evaluate import MEASURES_BY_LINE, score_documents
from readroom.training.extraction.outliner import Outliner
from readroom.training.extraction.studies import fold, training_share
from readroom.training.extraction.train import from_pack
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
    assert jobs.evaluate(Job.AUDIT, corpus, request.out, "cpu") == Pack.open(Job.AUDIT, request.out).manifest.scores
    assert not any(str(tmp_path).encode() in path.read_bytes() for path in request.out.iterdir())
    with pytest.raises(InputError, match="already exists"):
        jobs.train(request)


def dated_note(number):
    """Its finding is on the document's date, and lies in a site that is named on the line before."""
    text = f"{'肝腎肺脳'[number % 4]}を見た。\n{'腫瘤 結節 嚢胞'.split()[number % 3]}あり。{number}"
    finding = Entity("T2", "lesion", 6, 8, text[6:8], {"DCT-Rel": "on"})
    return Document(str(number), text, (Entity("T1", "a", 0, 1, text[0]), finding), (Relation("site", "T1", "T2"),))


def test_continuing_from_a_pack_learns_new_labels_links_across_lines_and_the_date(write, tiny_encoder, tmp_path):
    plain = [Document(str(n), f"肝{n}", (Entity("T1", "a", 0, 1, "肝"),)).to_json() for n in range(5)]
    jobs.train(Request(Job.ANNOTATE, write("plain.jsonl", plain), tmp_path / "first", epochs=1, base=tiny_encoder))
    write_annotated([dated_note(number) for number in range(90)], "brat", tmp_path / "brat")
    request = Request(Job.ANNOTATE, tmp_path / "brat", tmp_path / "second", epochs=30, base=str(tmp_path / "first"))
    scores = jobs.train(request)["before_and_after"]
    for measure in ("documents across_lines", "documents document_date"):
        assert scores[measure]["before"] == 0 and scores[measure]["after"] > 0.9
    found = Readroom("cpu", {Job.ANNOTATE: request.out}).annotate(dated_note(101).text)
    assert relation_items(found) == relation_items(dated_note(101))


def test_a_pack_trained_on_a_users_scheme_holds_it_and_learns_its_modality(write, tiny_encoder, tmp_path):
    plain = [Document(str(n), f"肝{n}", (Entity("T1", "a", 0, 1, "肝"),)).to_json() for n in range(5)]
    jobs.train(Request(Job.ANNOTATE, write("plain.jsonl", plain), tmp_path / "first", epochs=1, base=tiny_encoder))
    scheme = 'labels = [{name = "pain"}]\nattributes = [{name = "felt", labels = ["pain"], values = ["yes", "no"]}]'
    write("ward/scheme.toml", scheme)
    said = ('<pain felt="yes">痛い</pain>', '<pain felt="no">痛くない</pain>')
    write("ward/notes.xml", f"<notes>{''.join(f'<note>今日は{said[n % 2]}。{n}</note>' for n in range(60))}</notes>")
    request = Request(Job.ANNOTATE, tmp_path / "ward", tmp_path / "pack", epochs=25, base=str(tmp_path / "first"))
    jobs.train(request)
    found = Readroom("cpu", {Job.ANNOTATE: request.out}).annotate("今日は痛くない。")
    assert [(one.label, one.attributes) for one in found.entities] == [("pain", {"felt": "no"})]
    assert list(found.scheme.by_name) == ["pain"]


def test_cross_validation_trains_a_pack_for_each_fold(write, tiny_encoder, tmp_path):
    corpus = write("notes.jsonl", [dated_note(number).to_json() for number in range(6)])
    request = Request(Job.ANNOTATE, corpus, tmp_path / "study", epochs=1, base=tiny_encoder)
    assert list(jobs.study(request, 2, False)["cross_validation"]["notes"]) == ["fold 1", "fold 2", "mean", "deviation"]


def test_a_corpus_too_small_to_score_is_refused_before_training(write, tmp_path):
    corpus = write("notes.jsonl", [dated_note(number).to_json() for number in range(2)])
    with pytest.raises(InputError, match="three or more"):
        jobs.train(Request(Job.ANNOTATE, corpus, tmp_path / "pack"))


@pytest.mark.parametrize("job", TEXTS)
def test_the_bundled_graphs_match_the_torch_networks_restored_from_them(job):
    pack = Pack.open(job)
    shipped = Extractor.load(pack, "cpu")
    schema, tokenizer, tagger, linker = from_pack(pack, shipped.schema)
    original = Extractor(shipped.scheme, schema, tokenizer, as_graph(tagger.eval()), as_graph(linker.eval()))
    if schema.reads_outline:
        outliner = Outliner(schema).eval()
        restore_weights(outliner, pack, "outliner")
        original = replace(original, outliner=as_graph(outliner))
    inputs = tagger_inputs(read_passages(TEXTS[job], schema, tokenizer))
    assert np.abs(shipped.tagger(**inputs)[1] - original.tagger(**inputs)[1]).mean() < 0.1
    document = [Document("d", TEXTS[job])]
    for items in (entity_items, relation_items):
        assert items(*shipped.extract(document)) == items(*original.extract(document))


def test_descriptions_of_one_case_stay_on_one_side(write):
    rows = [
        {"id": f"{case}-{reader}", "case": case, "text": f"{case}{reader}", "entities": []}
        for case in range(20)
        for reader in "ab"
    ]
    corpus = read_collections(write("r.jsonl", rows))
    train, validation, test = (
        {d.id.split("-")[0] for d in part} for part in (corpus.train, corpus.validation, corpus.tests["r"])
    )
    assert (len(train), len(validation), len(test)) == (16, 1, 3)
    assert len(train | validation | test) == 20
    folds = [fold(corpus, number, 3) for number in range(3)]
    assert sorted(d.id for one in folds for d in one.tests["r"]) == sorted(row["id"] for row in rows)
    for one in folds:
        assert {d.details["case"] for d in one.train}.isdisjoint(d.details["case"] for d in one.tests["r"])
    assert len(training_share(corpus, 0.25).train) == 8


def test_a_case_in_two_files_stays_on_one_side(write):
    for name, cases in (("a", range(20)), ("b", range(10, 40))):
        file = write(
            f"{name}.jsonl", [{"id": f"{name}{n}", "case": n, "text": f"{name}{n}", "entities": []} for n in cases]
        )
    whole = read_collections(file.parent)
    for corpus in (whole, fold(whole, 0, 3)):
        tested = {document.details["case"] for documents in corpus.tests.values() for document in documents}
        assert tested.isdisjoint(document.details["case"] for document in corpus.train)


def test_echo_labels_fit_their_texts_and_split_by_source_document(data):
    source = {row["id"]: row["doc"] for row in read_records(data / "echo/reports.jsonl")}
    corpus = read_corpus(data)
    tested = {source[document.id] for documents in corpus.tests.values() for document in documents}
    assert tested and tested.isdisjoint(source[document.id] for document in corpus.train + corpus.validation)


@pytest.mark.parametrize(("best", "kept"), [(5.0, 6.0), (12.0, 10.0)])
def test_continued_weights_go_back_only_as_far_as_validates_better(best, kept):
    model = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.constant_(model.weight, 10)
    blend_with_start(model, {"weight": torch.zeros(1, 1)}, lambda: -abs(model.weight.item() - best))
    assert model.weight.item() == pytest.approx(kept)


def test_calibration_gives_the_share_that_is_right():
    outcomes = [({"bias": 1, "odds": odds}, n < right) for odds, right in ((2, 50), (8, 90)) for n in range(100)]
    weights = regression(outcomes)
    assert [chance(weights, {"bias": 1, "odds": odds}) for odds in (2, 8)] == pytest.approx([0.5, 0.9], abs=0.01)
    assert regression(outcomes[:55]) is None


def test_a_corpus_linked_only_within_lines_does_not_judge_further_links():
    entities = tuple(Entity(str(start), "d", start, start + 1, "癌") for start in (0, 1, 3))
    truth = Document("d", "癌癌\n癌", entities, (Relation("region", "0", "1"),))
    dated = (*entities[:2], replace(entities[2], attributes={"DCT-Rel": "on"}))
    found = replace(truth, entities=dated, relations=(*truth.relations, Relation("region", "0", "3")))
    scores = score_documents([truth], [found], MEASURES_BY_LINE)
    assert scores["relations"]["all"]["f1"] == 1 and not {"across_lines", "document_date"} & scores.keys()
    assert score_documents([found], [truth], MEASURES_BY_LINE)["across_lines"]["all"]["recall"] == 0


def test_scores_need_exact_spans():
    truth = Document(
        "d", "abc", (Entity("1", "a", 0, 1, "a"), Entity("2", "d", 1, 3, "bc")), (Relation("region", "1", "2"),)
    )
    found = Document("d", "abc", (truth.entities[0], Entity("2", "d", 1, 2, "b")), truth.relations)
    assert score([truth], [found], entity_items)["all"] == {"precision": 0.5, "recall": 0.5, "f1": 0.5, "support": 2}
    assert score([truth], [found], relation_items)["all"]["f1"] == 0
    assert entity_errors([truth], [found]) == {"span": 1, "label": 0, "missing": 0, "spurious": 0}


@pytest.mark.parametrize("job", list(Job))
def test_no_bundled_weight_is_large_enough_to_saturate(job):
    graph = onnx.load(Pack.open(job).graph("encoder" if job == Job.DRAFT else "tagger")).graph
    codes = [onnx.numpy_helper.to_array(one) for one in graph.initializer if one.data_type == onnx.TensorProto.INT8]
    assert max(abs(one.astype(int)).max() for one in codes) == LARGEST_WEIGHT
    assert not Pack.open(job).manifest.may_saturate
