"""The editor inside the window."""

import csv
import sys
import tempfile
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from readroom.api import Document, Job, to_svg
from readroom.workspace.batch import run_model
from readroom.workspace.exports import Destination
from readroom_desktop import dialogs
from readroom_desktop.text import editor, pack_run
from readroom_desktop.text.editor import Selection

NURSING = Path(__file__).parents[3] / "shared" / "cases" / "japanese" / "nursing_complaints.xml"


def test_the_keys_go_to_a_text_that_has_just_been_opened(qtbot, window, drop, write, settle):
    window.welcome.findChild(QPushButton).setFocus()
    drop(write("a.txt", "肺に結節あり"), write("b.txt", "結節なし"))
    qtbot.waitUntil(window.pages.text.text.hasFocus)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Right), settle()
    assert (window.session.current.item.row.id, window.session.current.item.row.job) == ("b", Job.ANNOTATE)


def test_the_worklist_keeps_the_keys_while_it_is_stepped_through(window, drop, write, settle):
    drop(write("a.txt", "肺に結節あり"), write("b.txt", "結節なし"))
    window.worklist.table.setFocus()
    QTest.keyClick(window.worklist.table, Qt.Key.Key_Down), settle()
    assert (window.session.current.item.row.id, window.focusWidget()) == ("b", window.worklist.table)


def test_a_search_of_the_worklist_is_found_in_the_opened_text(window, drop, write, settle, qtbot):
    drop(write("a.txt", "肺に異常なし。\n" * 200 + "結節あり"), write("b.txt", "肺と結節"))
    page, search = window.pages.text, window.worklist.search
    search.setFocus(), search.insert("あり 結節")
    qtbot.waitUntil(lambda: page.editor.selection.span == (1602, 1604))
    assert page.text.span_boxes((1602, 1604)) and window.focusWidget() is search
    search.selectAll(), search.del_()
    qtbot.waitUntil(page.find_bar.isHidden)
    assert page.find_bar.query.text() == ""


def test_an_echo_report_starts_compact_and_a_japanese_text_does_not(window, drop, write):
    drop(write("a.txt", "Mild mitral regurgitation."))
    assert window.pages.text.compact.isChecked()
    drop(write("b.txt", "肺に結節あり"))
    assert not window.pages.text.compact.isChecked()


def test_the_graph_exports_as_svg(window, drop, write, settle, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "choose_destination", lambda _, name: tmp_path / name)
    entry = drop(write("a.txt", "肺に結節あり"))
    window.pages.text.tabs.cornerWidget().click(), settle()
    assert (tmp_path / "graph.svg").read_bytes() == to_svg(
        window.session.workspace.pseudonyms.document(entry.work, 1)
    ).encode()


def test_a_correction_cannot_land_on_a_study_that_arrives_behind_its_dialog(window, drop, write, picture):
    drop(write("a.txt", "肺に結節あり"))
    page = window.pages.text
    page.select(["T1"]), page.menus.correct()
    assert page.menus.shown.isVisible()
    assert drop(picture("a.png")).report and page.menus.shown is None


def record(id, text, *spans, **more):
    entities = [
        {"label": label, "start": text.index(words), "end": text.index(words) + len(words), "attributes": values}
        for words, label, values in spans
    ]
    return {"id": id, "text": text, "entities": entities} | more


def effusion(id, certainty, **more):
    return record(id, f"{id}: 右に胸水", ("右", "a", {}), ("胸水", "d", {"certainty": certainty}), **more)


def keys(window, *pressed):
    for key in pressed:
        QTest.keyClick(window.pages.text.text, key)


@pytest.fixture
def corpus(window, settle):
    def open_dialog():
        window.pages.text.corpus.click(), settle()
        return window.pages.presenter.corpus

    return open_dialog


def cells(tab):
    return [tab.rows.cells(place) for place in range(tab.rows.count)]


def certainties(workspace):
    works = (workspace.items.get(key).work for key in workspace.worklist.find().tolist())
    return [work.entities[-1].attributes["certainty"] for work in works]


def test_a_reviewed_text_is_read_only_and_says_so(window, drop, write, settle):
    opened = drop(write("a.txt", "肺に結節あり"))
    keys(window, Qt.Key.Key_Return), settle()
    signed = opened.work
    keys(window, Qt.Key.Key_Tab, Qt.Key.Key_Delete, Qt.Key.Key_F), settle()
    assert (opened.work, opened.item.is_locked) == (signed, True)
    assert "Ctrl+E" in window.pages.text.inspector.detail.text()


def test_an_edit_to_the_hits_spares_signed_texts_and_can_be_undone(window, workspace, drop, write, settle, corpus):
    signed = effusion("c", "positive", status="reviewed", reviewer="Reader B")
    opened = drop(write("a.jsonl", [effusion("a", "positive"), effusion("b", "negative"), signed]))
    dialog = corpus()
    search = dialog.search
    search.modality.setCurrentIndex(search.modality.findData("positive"))
    search.words.setText("胸水"), settle()
    assert [row[1:3] for row in cells(search)] == [("a: 右に", "胸水"), ("c: 右に", "胸水")]
    search.table.selectAll()
    modalities = search.menu.actions()[1].menu()
    modalities.aboutToShow.emit()
    assert [one.text() for one in modalities.actions()] == ["positive", "negative", "suspicious", "general"]
    modalities.actions()[2].trigger(), settle()
    assert certainties(workspace) == ["suspicious", "negative", "positive"]
    assert (opened.work.entities[-1].attributes, "Reviewed" in dialog.news.text()) == (
        {"certainty": "suspicious"},
        True,
    )
    dialog.undo.click(), settle()
    assert certainties(workspace) == ["positive", "negative", "positive"]
    search.table.activated.emit(search.rows.index(1, 0)), settle()
    assert (window.session.current.row.id, window.pages.text.editor.entity.text, dialog.isVisible()) == (
        "c",
        "胸水",
        False,
    )


def test_two_annotators_versions_become_a_third_that_is_signed_once_settled(
    window, workspace, drop, write, settle, corpus
):
    for name, certainty in (("Reader B", "positive"), ("Reader C", "negative")):
        drop(write(f"{name}.jsonl", [effusion("a", certainty, status="reviewed", reviewer=name)]))
    dialog = corpus()
    assert [row[4] for row in cells(dialog.agreement) if row[1] == "All"] == ["1.000", "0.500", "–"]
    dialog.agreement.draft.click(), settle()
    listed = window.pages.text.disagreements
    assert (dialog.isVisible(), listed.isVisible(), listed.rows.headers) == (
        False,
        True,
        ["A: Reader B", "B: Reader C"],
    )
    assert cells(listed) == [["胸水 (Disease positive)", "胸水 (Disease negative)"]]
    keys(window, Qt.Key.Key_Return), settle()
    assert not window.session.current.item.is_locked
    keys(window, Qt.Key.Key_B, Qt.Key.Key_A, Qt.Key.Key_Return), settle()
    assert window.session.current.item.is_locked
    assert [one.label for one in window.session.current.work.entities] == ["a", "d"]
    corpus().agreement.draft.click(), settle()
    assert certainties(workspace) == ["positive", "negative", "negative"]
    rows = workspace.worklist.rows(workspace.worklist.find().tolist())
    assert [row.reader for row in rows] == ["Reader B", "Reader C", "Gold"]
    assert [text.version for text in dialog.corpus.to_train_on("")] == ["Gold"]


def tick(ticks, words):
    ticks.findItems(words, Qt.MatchFlag.MatchContains)[0].setCheckState(Qt.CheckState.Checked)


def start_from(tab, words):
    next(one for one in tab.starts.actions() if words in one.text()).trigger()


def test_a_scheme_made_in_the_form_builds_the_palette_and_guards_signing(window, drop, write, settle, corpus):
    wrong_way = [{"label": "in", "source": "T1", "target": "T2"}]
    opened = drop(write("a.jsonl", [effusion("a", "positive", relations=wrong_way)]))
    dialog = corpus()
    tab = dialog.scheme
    start_from(tab, "Nothing")
    assert "no name" in tab.verdict.text() and not tab.use.isEnabled()
    QTest.keyClicks(tab.form.name, "a")
    for kind, name in (("labels", "d"), ("relations", "in")):
        tab.add[kind].click(), QTest.keyClicks(tab.form.name, name)
    tick(tab.form.fields["sources"], "d"), tick(tab.form.fields["targets"], "a")
    tab.use.click(), settle()
    assert "forbids: 1" in dialog.news.text()
    dialog.reject()
    page = window.pages.text
    keys(window, Qt.Key.Key_Return), settle()
    assert (list(page.label_palette.buttons), opened.item.is_locked) == (["a", "d"], False)
    page.commands.reverse(page.editor.selection.relation)
    keys(window, Qt.Key.Key_Return), settle()
    assert opened.item.is_locked
    assert drop(write("later.txt", "肺に結節あり")).work.own_scheme == opened.work.own_scheme


def test_brats_configuration_loads_into_the_form_and_a_new_name_reaches_the_texts(
    window, workspace, drop, write, settle, corpus, monkeypatch
):
    opened = drop(write("a.jsonl", [record("a", "母に喘息", ("母", "Family", {}))]))
    conf = write("annotation.conf", "[entities]\nFamily\nDisease\n[relations]\nhas\tArg1:Family, Arg2:Disease\n")
    monkeypatch.setattr(dialogs, "choose_file", lambda *_: conf)
    dialog = corpus()
    tab = dialog.scheme
    start_from(tab, "annotation.conf"), settle()
    tab.select(tab.draft.entries["labels"][0])
    tab.form.name.selectAll(), QTest.keyClicks(tab.form.name, "kin")
    tab.use.click(), settle()
    assert (opened.work.entities[0].label, opened.work.own_scheme.suggest_relations("kin", "d")) == ("kin", ["has"])
    dialog.undo.click(), settle()
    assert (opened.work.entities[0].label, opened.work.own_scheme) == ("Family", None)
    assert workspace.importer.label_scheme() is None


def test_a_dictionary_codes_the_corpus_and_later_edits_and_is_remembered(
    window, workspace, drop, write, settle, corpus, monkeypatch
):
    opened = drop(write("a.jsonl", [record("a", "胸水あり、ふわふわ感なし、大むずむず", ("胸水", "d", {}))]))
    terms = write("terms.csv", "term,code,name\n胸水,J90,胸水貯留\nふわふわ感,R42,めまい\nむずむず,X-1,\n")
    monkeypatch.setattr(dialogs, "choose_file", lambda *_: terms)
    dialog = corpus()
    dialog.choose_dictionary.trigger(), settle(), dialog.reject()
    found = [(one.id, one.normal["code"], one.attributes) for one in opened.work.entities]
    assert found == [("T1", "J90", {}), ("T2", "R42", {"certainty": "negative"})]
    window.pages.text.editor.pick(Selection(span=(14, 18))), keys(window, Qt.Key.Key_D), settle()
    assert opened.work.entities[-1].normal == {"code": "X-1"}
    assert workspace.readroom().dictionary.look_up("ふわふわ感").code == "R42"
    window.session.use_models("cpu", {})
    assert window.session.models.readroom.dictionary.look_up("ふわふわ感").code == "R42"
    dialog.forget_dictionary.trigger(), settle()
    assert workspace.readroom().dictionary is None


def test_a_date_that_cannot_be_keeps_its_form_open_and_a_known_name_brings_its_code(window, drop, write):
    drop(write("a.jsonl", [record("a", "昨日から発熱", ("昨日", "timex3", {}), ("発熱", "d", {}))]))
    page = window.pages.text
    page.select(["T1"]), page.menus.normalise()
    form = page.menus.shown
    form.fields["date"].setText("2024/2/30"), form.accept()
    assert form.problem.isVisible() and "calendar" in form.problem.text()
    form.fields["date"].setText("２０２４年２月３日"), form.accept()
    page.select(["T2"]), page.menus.normalise()
    page.menus.shown.fields["name"].insert("心房細動"), page.menus.shown.accept()
    time, disease = page.editor.document.entities
    assert (time.normal["date"], disease.normal["code"]) == ("2024-02-03", "I48")


TRAINER = """
import pathlib, sys, time
out = pathlib.Path(sys.argv[sys.argv.index("--out") + 1])
out.with_name(out.name + ".work").mkdir()
print("extractor 2/4:  50%|#####", file=sys.stderr, flush=True)
sys.exit("readroom: The disk is full.") if out.name == "failing" else time.sleep(60)
"""


@pytest.mark.parametrize(("name", "news"), [("stopped", "Stopped."), ("failing", "It failed. The disk is full.")])
def test_a_run_that_does_not_finish_leaves_no_texts_or_pack_behind(
    qtbot, drop, write, settle, corpus, monkeypatch, tmp_path, name, news
):
    monkeypatch.setattr(pack_run, "PROGRAM", (sys.executable, "-c", TRAINER))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    drop(write("a.jsonl", [effusion(id, "positive") for id in "abc"]))
    tab = corpus().training
    tab.out.setText(str(scratch / name)), tab.train.click(), settle()
    if name == "stopped":
        qtbot.waitUntil(lambda: tab.progress.value() == 375, timeout=30_000)
        assert len(list(scratch.iterdir())) == 2
        tab.stop.click()
    qtbot.waitUntil(lambda: tab.run is None, timeout=30_000)
    assert (tab.news.text(), list(scratch.iterdir())) == (news, [])


def test_without_pytorch_the_window_says_how_to_get_it(drop, write, corpus, monkeypatch):
    monkeypatch.setattr(pack_run, "find_spec", lambda _: None)
    drop(write("a.txt", "肺に結節あり"))
    dialog = corpus()
    dialog.tabs.setCurrentWidget(dialog.training)
    assert dialog.training.explanation.isVisible() and not dialog.training.train.isVisible()


@pytest.mark.skipif(not (pack_run.can_train() and NURSING.exists()), reason="needs the train extra and the corpus")
def test_a_corpus_in_another_scheme_goes_from_import_to_a_trained_model(drop, settle, corpus, tmp_path, monkeypatch):
    """The model is tried as it stands in memory. Its export is slow, and the training tests cover that."""
    from transformers import BertConfig, BertModel, BertTokenizer

    from readroom.training.extraction import train
    from readroom.training.japanese import labelled, recipe
    from readroom.training.request import Request

    letters = sorted(set(NURSING.read_text("utf-8")))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer({piece: place for place, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(
        tmp_path / "tiny"
    )
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path / "tiny")
    drop(NURSING)
    dialog, copies = corpus(), []
    start_from(dialog.scheme, "these texts"), settle()
    dialog.scheme.use.click(), settle()
    dialog.corpus.copy_for_training(dialog.training.texts.currentData(), copies.append), settle()
    made, make = [], train.Extractor
    monkeypatch.setattr(train, "Extractor", lambda *parts: made.append(make(*parts)) or made[-1])
    monkeypatch.setattr(train, "export_extractor", lambda *_: {})
    monkeypatch.setattr(train, "write_pack", lambda *_, **__: None)
    with copies[0] as texts:
        request = Request(Job.ANNOTATE, Path(texts), tmp_path / "pack", epochs=2, base=str(tmp_path / "tiny"))
        train.train_extractor(request, recipe.recipe(request.data), labelled.read_corpus(request.data))
    (found,) = made[0].extract([Document("a", "頭が痛い。")])
    assert found.own_scheme == dialog.corpus.scheme
    assert "cc_p" in [entity.label for entity in found.entities]


def test_a_long_text_is_signed_with_the_dates_of_its_last_edit(window, drop, write, settle, monkeypatch):
    monkeypatch.setattr(editor, "LONG_FROM", 0)
    opened = drop(write("a.jsonl", [record("a", "2024年2月3日に発熱", ("発熱", "d", {}))]))
    window.pages.text.editor.pick(Selection(span=(0, 9)))
    keys(window, Qt.Key.Key_T, Qt.Key.Key_Return), settle()
    assert (opened.item.is_locked, opened.item.work.entities[0].normal) == (True, {"date": "2024-02-03"})


def test_a_text_in_which_an_annotator_found_nothing_stays_empty_and_counts(window, drop, write, corpus):
    found = record("a", "肺に結節あり", ("結節", "d", {}), status="reviewed", reviewer="Reader B")
    drop(write("b.jsonl", [found]))
    opened = drop(write("c.jsonl", [found | {"entities": [], "reviewer": "Reader C"}]))
    assert (opened.work.entities, opened.row.reviewer) == ((), "Reader C")
    assert cells(corpus().agreement)[0][2:5] == ("1", "0", "0.000")


def test_one_code_is_given_to_every_hit(workspace, drop, write, settle, corpus, answer):
    drop(write("a.jsonl", [effusion("a", "positive"), effusion("b", "negative")]))
    search = corpus().search
    search.words.setText("胸水"), settle(), search.table.selectAll()
    answer(lambda form: form.fields["code"].setText("Ｊ９１"))
    next(one for one in search.menu.actions() if "code" in one.text()).trigger(), settle()
    assert [row[-1] for row in cells(search)] == ["J91", "J91"]


def add_a_label(tab):
    tab.add["labels"].click(), QTest.keyClicks(tab.form.name, "kin")


def test_a_machine_draft_stays_one_until_a_person_has_changed_it(workspace, drop, write, settle, corpus):
    opened = drop(write("a.txt", "肺に結節あり"))
    dialog = corpus()
    add_a_label(dialog.scheme), dialog.scheme.use.click(), settle()
    assert (opened.row.status, "kin" in opened.work.own_scheme.by_name) == ("machine_draft", True)
    drafted, search = opened.work, dialog.search
    search.words.setText("結節"), settle(), search.table.selectAll()
    next(one for one in search.menu.actions() if one.text() == "Delete").trigger(), settle()
    assert opened.row.status == "edited"
    dialog.undo.click(), settle()
    assert (opened.row.status, opened.work, dialog.news.text()) == ("machine_draft", drafted, "Texts put back: 1.")


def test_texts_that_wait_for_the_model_take_the_scheme_and_join_the_search(
    window, workspace, drop, write, settle, corpus
):
    drop(write("a.txt", "肺に結節あり"))
    workspace.importer.add([Document("b", "左肺にも結節あり")])
    under_way = run_model(window.session.models.readroom, workspace.batch.next_step())
    dialog = corpus()
    dialog.search.words.setText("結節"), settle()
    assert (len(cells(dialog.search)), "left out" in dialog.news.text()) == (1, True)
    add_a_label(dialog.scheme)
    workspace.importer.set_label_scheme(dialog.scheme.draft.scheme())
    assert workspace.batch.keep(under_way) == []
    window.session.refresh(), settle(), settle()
    assert (len(cells(dialog.search)), dialog.news.text()) == (2, "")
    assert "kin" in dialog.corpus.texts[1].document.own_scheme.by_name


def test_agreement_starts_on_the_two_who_share_most_and_an_export_tells_versions_apart(
    workspace, drop, write, settle, corpus, tmp_path
):
    drop(write("other.jsonl", [effusion("z", "positive")]))
    for name in ("Reader B", "Reader C"):
        drop(write(f"{name}.jsonl", [effusion("a", "positive", status="reviewed", reviewer=name)]))
    tab = corpus().agreement
    assert (tab.first.currentText(), tab.second.currentText()) == ("Reader B", "Reader C")
    tab.draft.click(), settle()
    versions = map(workspace.items.get, workspace.worklist.find().tolist()[1:])
    (path,), notes = workspace.export(versions, Destination("table", tmp_path / "out"))
    readers = [row["reader"] for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())]
    assert readers[::2] == ["Reader B", "Reader C", "Gold"]
    assert any("more than one version: 1" in note for note in notes)


def test_a_disagreement_on_a_code_shows_both_codes(window, drop, write, settle, corpus):
    for name, normal in (("Reader B", {"code": "J90"}), ("Reader C", {"code": "J91", "origin": "person"})):
        text = effusion("a", "positive", status="reviewed", reviewer=name)
        text["entities"][1]["normal"] = normal
        drop(write(f"{name}.jsonl", [text]))
    corpus().agreement.draft.click(), settle()
    assert cells(window.pages.text.disagreements) == [["胸水 (Disease positive J90)", "胸水 (Disease positive J91)"]]


@pytest.mark.parametrize(("typed", "wanted"), [("ｊ18.9", {"code": "J18.9", "name": "肺炎"}), ("i50", {"code": "I50"})])
def test_a_code_that_is_typed_as_the_name_moves_to_its_field(window, drop, write, typed, wanted):
    text = record("a", "肺炎あり", ("肺炎", "d", {}))
    text["entities"][0]["normal"] = {"system": "ICD-10", "code": "J18", "name": "肺炎"}
    drop(write("a.jsonl", [text]))
    page = window.pages.text
    page.select(["T1"]), page.menus.normalise()
    form = page.menus.shown
    form.fields["name"].insert(typed), form.accept()
    assert form.problem.isVisible()
    form.accept()
    assert page.editor.document.entities[0].normal == wanted | {"system": "ICD-10", "origin": "person"}


def test_a_does_not_relabel_what_an_edit_has_just_settled(window, drop, write, settle, corpus):
    for name, certainty in (("Reader B", "positive"), ("Reader C", "negative")):
        text = record("a", "発熱と咳", *((words, "d", {"certainty": certainty}) for words in ("発熱", "咳")))
        drop(write(f"{name}.jsonl", [text | {"status": "reviewed", "reviewer": name}]))
    corpus().agreement.draft.click(), settle()
    keys(window, Qt.Key.Key_3, Qt.Key.Key_A), settle()
    page = window.pages.text
    assert (page.editor.entity.label, page.editor.entity.attributes) == ("d", {"certainty": "suspicious"})
    assert page.disagreements.standing.text() == "Left: 1. Q goes to the next."


def test_a_scheme_that_is_not_yet_used_comes_back_at_the_next_start(drop, write, settle, corpus, launch, qtbot):
    drop(write("a.txt", "肺に結節あり"))
    tab = corpus().scheme
    add_a_label(tab), tab.add["relations"].click(), settle()
    dialog = launch().pages._presenter_of("japanese").corpus
    dialog.open(), qtbot.waitUntil(lambda: not dialog.corpus.is_busy)
    assert dialog.scheme.draft.to_stored() == tab.draft.to_stored()
    dialog.scheme.select(dialog.scheme.draft.entries["relations"][-1]), dialog.scheme.remove.click()
    assert "kin" in dialog.scheme.draft.scheme().by_name


def test_a_gold_version_belongs_to_the_patient_and_the_figures_can_be_copied(workspace, drop, write, settle, corpus):
    details = {"patient_id": "00123", "status": "reviewed", "reviewer": "Reader A"}
    workspace.importer.add([Document("A1001", "A1001: 右に胸水", details=details)])
    drop(write("b.jsonl", [effusion("A1001", "negative", status="reviewed", reviewer="Reader B")]))
    tab = corpus().agreement
    tab.copy.click()
    assert QApplication.clipboard().text().splitlines()[1:3] == [
        "Measure\tLabel\tA\tB\tF1",
        "\t".join(cells(tab)[0][:5]),
    ]
    tab.draft.click(), settle()
    rows = workspace.worklist.rows(workspace.worklist.find().tolist())
    assert {row.reader: row.patient_id for row in rows} == dict.fromkeys(["Reader A", "Reader B", "Gold"], "00123")


def test_a_masked_version_is_adjudicated_and_its_gold_has_my_patient(workspace, drop, write, settle, corpus):
    details = {"patient_id": "00123", "status": "reviewed", "reviewer": "Reader B"}
    workspace.importer.add([Document("A1001", "森さんの右に胸水", details=details)])
    signed = {"status": "reviewed", "reviewer": "Reader A"}
    drop(write("b.jsonl", [record("r16f62dd6afcee80", "■さんの右に胸水", ("胸水", "d", {})) | signed]))
    for _ in range(2):
        corpus().agreement.draft.click(), settle()
    rows = workspace.worklist.rows(workspace.worklist.find().tolist())
    assert sorted((row.reader, row.id, row.patient_id, workspace.items.get(row.key).work.text[0]) for row in rows) == [
        ("Gold", "A1001 (gold)", "00123", "森"),
        ("Reader A", "r16f62dd6afcee80", "", "■"),
        ("Reader B", "A1001", "00123", "森"),
    ]
    assert [one.document.text[0] for one in corpus().agreement._corpus.to_train_on("")] == ["森"]


def test_lists_of_known_terms_are_split_all_at_once(window, workspace, drop, write, settle, corpus):
    lists = [(words, "d", {}) for words in ("発熱と咳嗽", "胃・十二指腸潰瘍", "頭痛とか嘔気")]
    text = "。".join(words for words, *_ in lists)
    drop(write("a.jsonl", [record("a", text, *lists), record("b", f"{text}。", *lists)]))
    window.pages.text.commands.select_all(), keys(window, Qt.Key.Key_B), settle()
    wanted = ["発熱", "咳嗽", "胃・十二指腸潰瘍", "頭痛", "嘔気"]
    assert [one.text for one in window.pages.text.editor.index.ordered] == wanted
    search = corpus().search
    search.label.setCurrentIndex(search.label.findData("d")), search.label.activated.emit(1), settle()
    search.table.selectAll()
    next(one for one in search.menu.actions() if "Split" in one.text()).trigger(), settle()
    assert [row[2] for row in cells(search)] == wanted * 2


def test_undo_in_a_text_leaves_it_the_studys_scheme(window, drop, write, settle, corpus):
    opened = drop(write("a.jsonl", [effusion("a", "positive")]))
    keys(window, Qt.Key.Key_Tab, Qt.Key.Key_Delete), settle()
    dialog = corpus()
    dialog.scheme.add["labels"].click(), QTest.keyClicks(dialog.scheme.form.name, "family")
    dialog.scheme.use.click(), settle()
    window.pages.text.editor.undo(), settle()
    assert "family" in opened.work.own_scheme.by_name
