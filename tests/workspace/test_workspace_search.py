from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.api import Document, InputError, Job, Query, Status, Workspace
from readroom.chest.reading import Triage
from readroom.study import same_patient

TEXTS = {
    "nodule": "右肺上葉に結節を認める。胸水なし。ｽﾘｶﾞﾗｽ影とＣＴ値３０。𠮷田",
    "clear": "両肺に異常を認めない。",
    "echo": "Mild mitral regurgitation (MR). Dr Müller's study; LVEF 55%.",
}


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("search") / "w.readroom") as workspace:
        workspace.importer.add([Document(id, text) for id, text in TEXTS.items()])
        yield lambda typed: [row.id for row in workspace.worklist.rows(workspace.worklist.find(Query(typed)))]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("肺", ["nodule", "clear"]),
        ("結節", ["nodule"]),
        ("節結", []),
        ("認めない", ["clear"]),
        ("肺　胸水", ["nodule"]),
        ("る胸", []),
        ("スリガラス", ["nodule"]),
        ("スリカラス", []),
        ("ct値30", ["nodule"]),
        ("𠮷", ["nodule"]),
        ("REGURG", ["echo"]),
        ('"regurg"', []),
        ('"mitral mild"', []),
        ("mr muller", ["echo"]),
        ("55%", ["echo"]),
        ("mitral OR 肺", []),
        ("*", []),
    ],
)
def test_search(find, typed, found):
    assert find(typed) == found


@given(st.data())
def test_any_stretch_of_japanese_is_found(find, data):
    text = TEXTS["nodule"][:17]
    start = data.draw(st.integers(0, len(text) - 1))
    assert "nodule" in find(text[start : data.draw(st.integers(start + 1, len(text)))])


@given(st.text(st.sampled_from("\"'*():^-+{}\\\0 aNEAR肺\udc80")))
def test_nothing_typed_is_syntax(find, typed):
    assert set(find(typed)) <= set(TEXTS)


def test_a_report_is_found_by_its_current_words_and_its_patient(workspace, bring, run, type_in, radiograph):
    (key,) = bring(radiograph("IM1"))
    run()
    report = type_in(key, "Sternotomy wires.").work
    assert [workspace.worklist.find(Query(typed)).size for typed in ("sternotomy", "zx-4471", "test patient")] == [
        1
    ] * 3
    report.sections["findings"] = "Normal."
    workspace.items.save(key, report)
    assert workspace.worklist.find(Query("sternotomy")).size == 0


def test_filters_and_orders(workspace, add, run):
    add("b", "ああ肺", reader="B", date="2025-03-31T23:59")
    add("A", "肺", reader="A", date="2025-04-01")
    add("c", "ああああ肺")
    run()
    add("d", "Mild MR.")

    def ids(**fields):
        return "".join(row.id for row in workspace.worklist.rows(workspace.worklist.find(Query(**fields))))

    assert [ids(quarter="2025-Q1"), ids(until="2025-03-31"), ids(since="2025-04-01")] == ["b", "b", "A"]
    assert [ids(reader="A"), ids(job=Job.AUDIT), ids(statuses=(Status.MACHINE,))] == ["A", "d", "bAc"]
    assert [ids(order="title"), ids(order="confidence"), ids(order="date", descending=True)] == ["Abcd", "cbAd", "Abcd"]
    values = workspace.worklist.filter_values()
    assert (values["reader"], values["quarter"]) == (["A", "B"], ["2025-Q1", "2025-Q2"])
    with pytest.raises(InputError, match="cannot be sorted"):
        ids(order="key; DROP TABLE items")


def test_earlier_studies_are_only_the_same_persons(workspace, bring, radiograph, picture):
    born = {"PatientBirthDate": "19600101"}
    now, renamed, other, unnamed = bring(
        radiograph("a", **born),
        radiograph("b", "1.2.4", StudyDate="20200101", PatientName="Test^Patient^Middle", **born),
        radiograph("c", "1.2.5", PatientName="Someone^Else"),
        picture("d.png"),
    )

    def related(key):
        return [row.key for row in workspace.worklist.same_patient(workspace.items.get(key).row)]

    assert [related(now), related(other), related(unnamed)] == [[now, renamed], [other], [unnamed]]


def test_a_finding_matches_only_the_reports_that_affirm_it(workspace, bring, run, confirm, radiograph):
    denied, affirmed = bring(radiograph("a"), radiograph("b", "1.2.4"))
    run(), confirm(denied), confirm(affirmed, "present")
    assert workspace.worklist.find(Query("pneumothorax")).size == 2
    assert workspace.worklist.find(Query(finding="pneumothorax")).tolist() == [affirmed]
    assert workspace.worklist.filter_values()["finding"] == ["pneumothorax"]


def test_studies_come_in_the_order_to_read_them(workspace, bring, run, sign, radiograph, scripted):
    class Triaging(scripted):
        def draft(self, study, *arguments, **options):
            draft = super().draft(study, *arguments, **options)
            triage = Triage(0.9, 0.8 if study.id == "worrying" else 0.1)
            return replace(draft, reading=replace(draft.reading, triage=triage))

    stat = {"RequestedProcedurePriority": "STAT"}
    tags = {"signed": stat, "late": {"StudyTime": "1500"}, "early": {"StudyTime": "0700"}, "worrying": {}, "stat": stat}
    tags["prior"] = stat | {"StudyDate": "20240102"}
    bring(*(radiograph(name, f"1.2.{number}", **more) for number, (name, more) in enumerate(tags.items())))
    run(Triaging()), sign(1)
    listed = workspace.worklist.rows(workspace.worklist.find(Query(order="urgency")))
    assert [row.id for row in listed] == ["stat", "worrying", "early", "late", "prior", "signed"]


def test_a_japanese_text_is_found_across_a_line_break_inside_a_latin_word(workspace, add):
    key = add("note", "同日に腹部C\nTを施行した。\nBT\nBP")
    assert [workspace.worklist.find(Query(words)).tolist() for words in ("腹部CT", "BP")] == [[key], [key]]


def test_twins_under_one_id_are_two_patients_and_any_other_name_is_told(workspace, bring, radiograph):
    names = ("LEE^ANNA", "LEE^ANN", "PARK^ANNA", "LEE^ANNA^M")
    bring(
        *(radiograph(name, f"1.2.{at}", PatientName=name, PatientBirthDate="20000101") for at, name in enumerate(names))
    )
    anna = workspace.items.get(1).row
    assert sorted(row.key for row in workspace.worklist.same_patient(anna)) == [1, 4]
    assert workspace.worklist.successors(anna).other_names == ("LEE ANN", "PARK ANNA")


def test_the_next_report_to_review_is_never_only_a_reference(workspace):
    workspace.importer.add([Document("report", "LVEF 60%."), Document("over-read", "LVEF 35%.")])
    workspace.worklist.note_reference(2)
    assert workspace.worklist.find(Query(job="echo", without_priors=True)).tolist() == [1]


@pytest.mark.parametrize(
    ("name", "born", "is_one"),
    [("UNKNOWN^MALE", "", False), ("DOE^JOHN", "", False), ("LEE^ANN", "", True), ("DOE^JOHN", "19600101", True)],
)
def test_an_id_that_is_only_a_word_needs_a_name_or_a_birth_date(workspace, bring, radiograph, name, born, is_one):
    who = {"patient": "TRAUMA", "PatientName": name, "PatientBirthDate": born}
    keys = bring(radiograph("a", **who), radiograph("b", "1.2.4", StudyDate="20200101", **who))
    later, earlier = map(workspace.items.get, keys)
    assert workspace.worklist.priors(later.row) == [earlier.row] * is_one
    assert len(workspace.worklist.find(Query(without_priors=True))) == 2 - is_one
    assert same_patient(later.source.identity, earlier.source.identity) == is_one
