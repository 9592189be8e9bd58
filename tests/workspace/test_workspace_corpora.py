"""A corpus on its way into a workspace, out of it, and in again."""

from dataclasses import replace

import pytest

from readroom import api
from readroom.api import Destination, Document, InputError, Request, Status
from readroom.training.extraction.annotated_files import read_collections

FORMATS = ["jamie", "medtxt", "conll", "brat", "doccano", "json"]


def stone(id="2024/d1", side="左"):
    document = Document(id, f"{side}腎に結石なし", details={"case": "7", "patient_name": "Doe"})
    document = api.add_entity(api.add_entity(document, 0, 2, "a"), 3, 5, "d")
    return api.add_relation(document, "T1", "T2", "region")


@pytest.fixture
def reviewed(workspace, add):
    document = stone()
    key = add(document.id, document.text, **document.details)
    workspace.items.save(key, document)
    return workspace.items.review(key, "Reader A")


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_trains_by_case_and_changes_nothing_when_opened(format, workspace, reviewed, bring, tmp_path):
    workspace.export([reviewed], Destination(format, tmp_path))
    hidden = workspace.pseudonyms.document(reviewed.work, reviewed.key)
    (trained,) = read_collections(tmp_path).train
    assert (trained.id, trained.details["case"]) == (hidden.id, hidden.details["case"])
    assert not any(b"Doe" in path.read_bytes() for path in tmp_path.iterdir())
    assert bring(tmp_path) == [reviewed.key]
    assert workspace.items.get(reviewed.key).row.revision == reviewed.row.revision
    later = api.set_modality(reviewed.work, "T2", "negative")
    workspace.items.amend(reviewed.key), workspace.items.save(reviewed.key, later), bring(tmp_path)
    assert workspace.items.get(reviewed.key).work == later


def test_corrections_to_an_export_come_back_with_the_relations_kept(workspace, add, tmp_path):
    edited = workspace.items.save(add("d", stone().text), stone())
    (path, *_), _ = workspace.export([edited], Destination("medtxt", tmp_path))
    corrected = api.set_modality(edited.work, "T2", "negative")
    path.write_text(path.read_text("utf-8").replace("positive", "negative"), "utf-8")
    (notice,) = workspace.importer.finish(workspace.importer.begin(Request((tmp_path,)))).notices
    work = workspace.items.get(edited.key).work
    assert (work.entities[1].attributes, work.relations) == ({"certainty": "negative"}, corrected.relations)
    assert "replaced" in notice


def test_a_folder_may_mix_annotated_files_with_any_other_input(workspace, bring, write, picture, tmp_path):
    api.write_annotated([stone("a")], "brat", tmp_path)
    write("b/report.txt", "結節あり"), write("c/report.txt", "結節あり"), picture("d/film.png")
    write("e.csv", "id,patient id,text\ne1,P1,肝に腫瘤を認める。"), write("f.xml", '<a tid="T1">肺</a>に影')
    rows = workspace.worklist.rows(bring(tmp_path))
    assert [row.id for row in rows] == ["a", "b/report", "c/report", "d/film", "e1", "f"]
    assert [row.status for row in rows] == [Status.IMPORTED, *[Status.WAITING] * 4, Status.IMPORTED]
    assert rows[4].patient_id == "P1"


def test_every_file_of_a_brat_folder_can_be_chosen_at_once(workspace, bring, tmp_path):
    paths = api.write_annotated([stone()], "brat", tmp_path).paths
    assert [row.id for row in workspace.worklist.rows(bring(*paths))] == ["2024/d1"]


def test_an_empty_ann_goes_to_the_model_and_wipes_nothing(workspace, bring, run, write, tmp_path):
    write("a.txt", "肺に結節あり"), write("a.ann", "")
    (key,) = bring(tmp_path)
    (item,) = run()
    assert item.work.entities and bring(tmp_path) == [key]
    assert workspace.items.get(key).work == item.work


@pytest.mark.parametrize("format", FORMATS)
def test_the_texts_of_any_format_can_be_had_without_their_annotations(format, tmp_path):
    api.write_annotated([stone("d1")], format, tmp_path)
    assert api.read_mixed([tmp_path], annotations=False) == [Document("d1", stone().text)]


def test_the_listing_follows_later_exports_to_its_folder(write, tmp_path):
    for document in (stone("a"), stone("b", "右"), replace(stone("a"), details={})):
        api.write_annotated([document], "jamie", tmp_path, overwrite=True)
    assert [one.details.get("case") for one in api.read_annotated([tmp_path])] == [None, "7"]
    write("documents.conf", "{")
    assert all("documents.conf" in one.error for one in api.read_annotated([tmp_path]))


def test_an_export_of_no_items_says_so(workspace, tmp_path):
    with pytest.raises(InputError, match="nothing to export"):
        workspace.export([], Destination("brat", tmp_path))


def test_another_pack_leaves_a_reviewed_text_alone(workspace, add, run, scripted):
    key = add("a", "肺に結節あり")
    run()
    reviewed = workspace.items.review(key, "Reader A")
    workspace.batch.again([key])
    (item,) = run(scripted("two", ("あり",)))
    assert (item.work, item.row.status) == (reviewed.work, Status.REVIEWED)


def test_confidences_that_differ_in_the_last_digit_are_no_change(workspace, add, run, scripted):
    key, jittery = add("a", "Normal LV function. Mild MR."), scripted(words=("LV", "MR"))
    run(jittery)
    reviewed, found = workspace.items.review(key, "Reader A"), jittery._found
    jittery._found = lambda text: tuple(replace(one, confidence=one.confidence + 1e-4) for one in found(text))
    workspace.batch.again([key])
    (item,) = run(jittery)
    assert (item.row.revision, item.row.status) == (reviewed.row.revision, Status.REVIEWED)


@pytest.mark.parametrize(("shift", "revisions"), [(1e-4, 0), (0.3, 2)])
def test_a_study_read_again_gets_no_revision_if_only_last_digits_differ(
    workspace, bring, picture, run, confirm, scripted, shift, revisions
):
    def shifted(*arguments, **options):
        draft = scripted().draft(*arguments, **options)
        proposed = {name: replace(one, probability=0.1 + shift) for name, one in draft.reading.proposed.items()}
        reading = replace(draft.reading, proposed=proposed, features=draft.reading.features + shift)
        return models.redraft(replace(draft, reading=reading), {})

    (key,), models = bring(picture("a.png")), scripted()
    run(), confirm(key), workspace.batch.again([key])
    models.draft, before = shifted, len(workspace.history.revisions(key))
    run(models)
    assert len(workspace.history.revisions(key)) == before + revisions


@pytest.mark.parametrize(("stated", "known"), [("2024-03", "2024-03"), ("2024-03-02",) * 2, ("", ""), ("soon", "")])
def test_an_imported_signature_is_dated_no_more_exactly_than_its_file_says(workspace, tmp_path, stated, known):
    signed = replace(stone(), details={"status": "reviewed", "reviewer": "Sato", "reviewed_at": stated})
    item = workspace.items.get(*workspace.importer.add([signed]).keys)
    assert item.review.partial_time == workspace.history.revisions(item.key)[-1].partial_time == known
    workspace.export([item], Destination("json", tmp_path / "out", identifiers=True))
    (exported,) = api.read_annotated([tmp_path / "out"])
    assert exported.details.get("reviewed_at", "") == known
    workspace.items.amend(item.key)
    assert workspace.items.review(item.key, "Ito").review.partial_time is None


def test_another_annotators_version_takes_the_id_of_the_only_text_that_it_matches(workspace, add):
    mine = add("d1", stone().text)
    add("d2", stone(side="右").text), add("d3", stone(side="右").text)
    details = {"status": "reviewed", "reviewer": "Sato", "file": "sato/corpus.json"}
    theirs = [replace(stone(f"r16f62dd6afcee8{at}", side), details=details) for at, side in enumerate("左右")]
    keys = workspace.importer.add(theirs).keys
    assert workspace.importer.add(theirs).keys == keys and mine not in keys
    assert [workspace.items.get(key).row.id for key in keys] == ["d1", theirs[1].id]


@pytest.mark.parametrize("format", ["brat", "json"])
def test_a_header_is_masked_on_its_way_out_and_whole_when_it_comes_back(format, workspace, bring, run, write, tmp_path):
    text = "Name: LARK, UNA    MRN: 4471    DOB: 14/02/1950\nUna Lark の肺に結節あり。4471 mL"
    (key,), _ = bring(write("in/note.txt", text)), run()
    workspace.export([workspace.items.get(key)], Destination(format, tmp_path / "out"))
    (sent,) = api.read_annotated([tmp_path / "out"])
    assert sent.text == "Name: ■■■■■ ■■■    MRN: ■■■■    DOB: ■■■■■■■■■■\n■■■ ■■■■ の肺に結節あり。4471 mL"
    api.write_annotated([replace(sent, entities=sent.entities[1:])], format, tmp_path / "back")
    assert bring(tmp_path / "back") == [key]
    assert (workspace.items.get(key).work.text, len(workspace.items.get(key).work.entities)) == (text, 1)


def test_a_header_is_masked_even_where_the_columns_say_otherwise(workspace, bring, run, write, tmp_path):
    text = "Patient: Quill, Marnie   MRN: 5512907\n肺に結節あり。ACC70001を参照。"
    bring(write("a.csv", f'Accession,MRN,Patient name,Report\nACC70001,X1,"Quill, M","{text}"\n')), run()
    (written,) = workspace.export([workspace.items.get(1)], Destination("json", tmp_path / "out")).paths
    assert not [word for word in ("Marnie", "5512907", "ACC70001") if word in written.read_text("utf-8")]


@pytest.mark.parametrize(("id", "case"), [("r16f62dd6afcee80", "p0123456789abcde"), ("ris:2", "00999")])
@pytest.mark.parametrize("header", ["", "氏名：森 ミツ "])
def test_the_same_words_do_not_give_a_version_my_patient(id, case, header, workspace, bring, run, write, tmp_path):
    (mine,) = bring(write("ris.csv", f"患者ID,氏名,所見\n00123,森 ミツ,{header}{stone().text}\n"))
    run(), workspace.items.review(mine, "Reader A")
    workspace.export([workspace.items.get(mine)], Destination("json", tmp_path / "out"))
    (sent,) = api.read_annotated([tmp_path / "out"])
    details = {"status": "reviewed", "reviewer": "Sato", "file": "sato/corpus.json", "case": case}
    (key,) = workspace.importer.add([replace(sent, id=id, details=details)]).keys
    theirs = workspace.items.get(key)
    assert (theirs.row.id, theirs.row.patient_id, theirs.row.patient_name, theirs.work.text) == (id, "", "", sent.text)
    assert [row.key for row in workspace.may_be_theirs([workspace.items.get(mine).row])] == [key]


@pytest.mark.parametrize("case", ["p0123456789abcde", "00123"])
def test_another_annotators_version_belongs_to_the_patient(case, workspace, bring, run, write, tmp_path):
    table = write("ris.csv", f"患者ID,検査番号,検査日,所見\n00123,A1001,2026/12/1,{stone().text}\n")
    (mine,) = bring(table)
    run(), workspace.items.review(mine, "Reader A")
    details = {"status": "reviewed", "reviewer": "Sato", "file": "sato/corpus.json", "case": case}
    theirs = replace(stone("A1001"), details=details)
    (key,) = workspace.importer.add([theirs]).keys
    assert (workspace.importer.add([theirs]).keys, bring(table)) == ([key], [mine])
    items = [workspace.items.get(one) for one in (mine, key)]
    assert [(item.row.id, item.row.patient_id) for item in items] == [("A1001", "00123")] * 2
    for identifiers, told in ((True, "00123"), (False, workspace.pseudonyms.patient("00123"))):
        workspace.export(items, Destination("json", tmp_path / told, identifiers=identifiers))
        assert [one.details["case"] for one in api.read_annotated([tmp_path / told])] == [told] * 2


def test_a_folders_scheme_reaches_the_rows_of_a_table_below_it(write):
    scheme = write("study/scheme.toml", 'extends = "prism"\n[[labels]]\nname = "family"\n')
    write("study/tables/ris.csv", f"検査番号,所見\nA1001,{stone().text}\n")
    (row,) = api.read_mixed([scheme.parent])
    assert "family" in row.own_scheme.by_name


def test_an_export_keeps_a_scheme_that_grew_after_some_texts_were_reviewed(write, tmp_path):
    grown = api.load_label_scheme(write("grown.toml", 'extends = "prism"\n[[labels]]\nname = "family"\n'))
    other = api.load_label_scheme(write("other.toml", '[[labels]]\nname = "family"\n'))
    for scheme, is_saved in ((grown, True), (other, False)):
        later = api.add_entity(Document("later", "父", scheme=scheme), 0, 1, "family")
        paths, losses = api.write_annotated([stone(), later], "jamie", tmp_path / scheme.name)
        assert (tmp_path / scheme.name / "scheme.toml" in paths) == is_saved
        assert any("different label schemes" in loss for loss in losses) != is_saved


def test_the_folder_that_names_a_version_stays_out_of_an_export(workspace, bring, write, tmp_path):
    (key,) = bring(write("山田太郎/a.xml", '<d tid="T1" certainty="positive">結節</d>あり'))
    (written,) = workspace.export([item := workspace.items.get(key)], Destination("table", tmp_path / "out")).paths
    assert item.row.reader == "山田太郎" and "山田" not in written.read_text("utf-8")
