"""Files as other tools write them, and as people save them."""

import json

import pytest

from readroom.api import (
    Document,
    Entity,
    Failure,
    Relation,
    import_notes,
    is_annotated,
    read_annotated,
    write_annotated,
)

REPORT = Document(
    "d1",
    "左腎に結石なし。\n肝臓に①嚢胞を認めます。",
    (Entity("T1", "d", 3, 5, "結石", {"certainty": "negative"}), Entity("T2", "d", 13, 15, "嚢胞")),
)


@pytest.fixture
def read(write):
    """Reads one document. `text` is the .txt of a brat pair."""

    def one(name, content, text=None):
        if text is not None:
            write(name.replace(".ann", ".txt"), text)
        (result,) = read_annotated([write(name, content)])
        return result

    return one


def entities(document):
    return [(entity.label, entity.text, *entity.attributes.values()) for entity in document.entities]


def relations(document):
    named = document.entities_by_id()
    return [(named[link.source].text, link.label, named[link.target].text) for link in document.relations]


def test_the_published_radiology_corpus_is_the_one_in_json(data):
    published = read_annotated([data / "japanese/MedTxt-RR-JA-training.xml"])
    converted = read_annotated([data / "japanese/radiology.jsonl"])
    assert len(published) == 72
    assert [(one.text, one.entities, one.details["case"]) for one in published] == [
        (one.text, one.entities, one.details["case"]) for one in converted
    ]


@pytest.mark.parametrize("format", ["jamie", "medtxt", "conll", "brat", "doccano", "json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_saved_on_windows_reads_the_same(format, encoding, tmp_path):
    for path in write_annotated([REPORT], format, tmp_path).paths:
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert read_annotated([tmp_path]) == [REPORT]


def test_jamie_output_is_read_though_it_escapes_nothing(read):
    document = read(
        "a.xml",
        '<所見>径<5mm & <p> ]]> <Timex3 tid="T1" type="CC">術後</Timex3>の'
        '<D tid="T2" certainty="Negative">A<B&C</D>\n\n'
        '<brel rid="R1" arg1="T2" arg2="T1" reltype="timeOn" />\n',
    )
    assert document.text == "<所見>径<5mm & <p> ]]> 術後のA<B&C"
    assert entities(document) == [("timex3", "術後", "med"), ("d", "A<B&C", "negative")]
    assert relations(document) == [("A<B&C", "on", "術後")]


def test_colliding_jamie_ids_are_resolved_within_a_line(read):
    lines = '<a tid="T3">肝</a>に<d tid="T2">嚢胞</d>\n<a tid="T3">肺</a>には<d tid="T4">結節</d>\n\n'
    links = '<brel arg1="T3" arg2="T2" reltype="region" />\n<brel arg1="T3" arg2="T4" reltype="region" />\n'
    document = read("a.xml", lines + links)
    assert relations(document) == [("肝", "region", "嚢胞"), ("肺", "region", "結節")]
    assert not import_notes(document)
    link = '<brel arg1="T1" arg2="T2" reltype="region"/>\n'
    again = read(
        "b.xml", f'<a tid="T1">肝</a><d tid="T2">嚢胞</d>\n{link}<a tid="T1">肺</a><d tid="T2">結節</d>\n{link}'
    )
    assert relations(again) == relations(document)
    assert "fit several entities" in import_notes(again)[0]


def test_jamie_xml_with_a_declaration_a_root_and_no_ids(read):
    content = '<?xml version="1.0" encoding="Shift_JIS"?>\n<report>\n<a>肝</a>に<d>①</d><br/>\n</report>\n'
    document = read("a.xml", content.encode("cp932"))
    assert (document.text, entities(document)) == ("肝に①", [("a", "肝"), ("d", "①")])
    assert import_notes(document) == ["Tags with no text in them were left out (1 in all)."]


def test_a_case_reports_title_is_not_a_case(read):
    document = read(
        "a.xml", '<root><articles>\n  <article id="x" title="一例">\n<d>癌</d>\n  </article></articles></root>'
    )
    assert (document.id, document.text, document.details["title"]) == ("x", "癌", "一例")
    assert "case" not in document.details


def test_jamie_conll_by_sentence(write):
    rows = [
        "#doc data/a.xml",
        "0\t左\tB-a\t_\t['N']\t[0]",
        "1\t腎\tI-a\t_\t['region', 'region']\t[3, 2]",
        "2\t[JASP]\tO\t_\t['N']\t[2]",
        "3\t結石\tI-d\tnegative\t['on']\t[3]",
        "## line 2",
        "0\t術後\tB-TIMEX3\tCC\t['N']\t[0]",
        "#doc data/b.xml",
        "0\t肺\tO\t_\t__import__('os')\t[0]",
        "#doc data/c.xml",
        "0\t肺\tO\t_\t['N']\t[0]",
    ]
    first, second, third = read_annotated([write("dev.txt", "\n".join(rows))])
    assert (first.id, first.text, third.text) == ("data/a", "左腎\u3000結石\n術後", "肺")
    assert entities(first) == [("a", "左腎"), ("d", "結石", "negative", "on"), ("timex3", "術後", "med")]
    assert relations(first) == [("左腎", "region", "結石")]
    assert "in no entity" in import_notes(first)[0]
    assert second.error.startswith("dev.txt: Line 9 must end in a list")


def test_brat_notes_events_and_discontinuous_spans(read):
    lines = [
        "A1\tNegation E1",
        "T1\tDisease 0 1;3 4\t肺 癌",
        "T2\tRemedy 5 7\t切除",
        "T3\tanatomical 2 3\t肝",
        "E1\tRemedy:T2 Theme:T1",
        "R1\tsubRegion Arg2:T1 Arg1:T3\t",
        "*\tEquiv T1 T3",
        "N1\tReference T1 ICD:C34\tLung cancer",
        "#1\tAnnotatorNotes T2\t要 確認",
        "#2\tAnnotatorNotes R1\t?",
    ]
    document = read("a.ann", "\n".join(lines), "肺と肝癌を切除")
    assert entities(document) == [("d", "肺と肝癌", "ICD:C34"), ("r", "切除", "true", "要 確認"), ("a", "肝")]
    assert [label for _, label, _ in relations(document)] == ["Theme", "region", "Equiv"]
    assert document.relations[1] == Relation("region", "T3", "T1")
    assert [note.split()[0] for note in import_notes(document)] == ["Events", "Notes", "Discontinuous"]


@pytest.mark.parametrize("start", [3, 5, 4, 6, 7], ids=["LF", "CRLF", "UTF-16", "both", "and the BOM"])
def test_brat_offsets_however_they_were_counted(read, start):
    document = read("a.ann", f"T1\tDisease {start} {start + 2}\t肺炎\r\n", "\ufeff𠮷\r\n\r\n肺炎あり")
    assert document == Document("a", "𠮷\n\n肺炎あり", (Entity("T1", "d", 3, 5, "肺炎"),))


@pytest.mark.parametrize(
    "spans",
    [
        {"entities": [{"id": "T1", "label": "d", "start": 5, "end": 9, "attributes": {"certainty": "negative"}}]},
        {"entities": [{"id": 9, "label": "d_negative", "start_offset": 5, "end_offset": 9}], "relations": []},
        {"label": [[5, 9, "D-Negative"]], "Comments": []},
        {"labels": [[5, 9, "d:negative"]]},
    ],
)
def test_json_offsets_are_remapped_from_crlf(read, spans):
    assert read("a.jsonl", [{"id": 7, "text": "左\r\n\r\n肺\r\n炎なし"} | spans]) == Document(
        "7", "左\n\n肺\n炎なし", (Entity("T1", "d", 3, 6, "肺\n炎", {"certainty": "negative"}),)
    )


@pytest.mark.parametrize(
    ("text", "span", "others", "guessed"),
    [
        ("𠮷田は肺炎", [4, 6], {}, False),
        ("𠮷田は肺炎です", [4, 6], {}, True),
        ("𠮷田は肺炎です", [3, 5], {"Comments": []}, True),
        ("𠮷田氏肺炎治療中", [4, 6], {"Comments": []}, True),
        ("𠮷田氏肺炎治療中", [3, 5], {}, True),
        ("肺炎の𠮷田", [0, 2], {}, False),
    ],
)
def test_doccano_offsets_may_be_utf16(read, text, span, others, guessed):
    document = read("a.jsonl", [{"data": text, "label": [[*span, "d"]]} | others])
    assert entities(document) == [("d", "肺炎")]
    assert bool(import_notes(document)) == guessed


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": "0"}, 'Entity 1\'s "start" must be a whole number.'),
        ({"end": True}, 'Entity 1\'s "end" must be a whole number.'),
        ({"label": None}, 'Entity 1\'s "label" must be a string.'),
        ({"label": ""}, 'Entity 1\'s "label" is empty.'),
        ({"label": "\ud800"}, 'Entity 1\'s "label" holds binary data, not text.'),
        ({"attributes": {"certainty": 1}}, 'Entity 1\'s "certainty" must be a string.'),
        ({"attributes": ["negative"]}, 'Entity 1\'s "attributes" must be an object.'),
        ({"confidence": float("nan")}, 'Entity 1\'s "confidence" must be a number from 0 to 1.'),
        ({"text": "肝炎"}, "Entity T1 does not match the text at 0-2."),
    ],
)
def test_a_bad_json_value_fails_its_own_line(write, change, cause):
    entity = {"id": "T1", "label": "d", "start": 0, "end": 2}
    rows = [{"id": id, "text": "肺炎", "entities": [item]} for id, item in (("a", entity | change), ("b", entity))]
    bad, good = read_annotated([write("a.jsonl", rows)])
    assert (bad, entities(good)) == (Failure("a", f"a.jsonl, line 1: {cause}"), [("d", "肺炎")])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", '所見\n<d tid="T1">肺', "line 2"),
        ("a.xml", '所見<d tid="T1">肺</d>\n\n<brel rid="R1" arg1="T', "cut short"),
        ("a.xml", '<d tid="T1">肺</d><brel arg1="T1" arg2="T2" reltype="on"/>', "names T2"),
        ("a.xml", '<?xml version="1.0"?>\n<root><articles>\n<article id="1">\n肺', "line 4"),
        ("a.xml", '<!DOCTYPE r [<!ENTITY e SYSTEM "b.txt">]><r><article id="1">&e;</article></r>', "does not expand"),
        ("a.xml", '<?xml version="1.0"?><settings><size>3</size></settings>', "neither JaMIE's nor MedTxt's"),
        ("a.xml", "<d>" * 3000 + "肺" + "</d>" * 3000, "nested too deeply"),
        ("a.xml", "<root><articles/></root>", "no documents"),
        ("a.xml", "", "empty"),
        ("a.conll", "肺 B-d\n", "six columns"),
        ("a.ann", "T1\tDisease 0 1\t肺", "a.txt, is not beside it"),
        ("b.ann", "T1\tDisease 0 1\t肝", "T1 does not match the .txt"),
        ("b.ann", "T1 Disease 0 1 肺", "Line 1"),
        ("b.ann", "T1\tDisease 0 1\t肺\nR1\ton Arg1:T1 Arg2:T9", "Line 2 names an entity"),
        ("a.jsonl", '{"text": "肺", "label": [[1, 1, "d"]]}', "Entity 1 is empty"),
        ("a.jsonl", '{"id": "s", "images": ["a.png"]}', 'lacks the key "text"'),
        ("a.json", '{\n"text": "肺",\n', "not valid JSON"),
        ("a.png", b"\x89PNG\0", "It is not JaMIE"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_names_the_file_and_cause(read, write, name, content, cause):
    write("b.txt", "肺炎")
    error = read(name, content).error
    assert error.startswith(name) and cause in error


def test_a_folder_of_mixed_formats(write, tmp_path):
    for format in ("brat", "conll", "doccano", "echograph", "jamie", "json", "medtxt"):
        write_annotated([REPORT], format, tmp_path / format)
    write("medtxt/MedTxt.dtd", "<!ELEMENT root ANY>")
    write("plain/a.txt", "所見なし")
    write("plain/b.jsonl", [{"id": "b", "text": "所見なし", "case": 3, "split": "val"}])
    write("pretty.json", json.dumps([REPORT.to_json()], indent=1))
    documents = read_annotated([tmp_path])
    assert [(one.id, one.details["format"]) for one in documents] == [
        ("brat/d1", "brat"),
        ("d1", "conll"),
        ("d1", "doccano"),
        ("d1", "echograph"),
        ("jamie/d1", "jamie"),
        ("d1", "json"),
        ("d1", "medtxt"),
        ("plain/a", "text"),
        ("b", "text"),
        ("d1", "json"),
    ]
    assert {"case": "3", "split": "val"}.items() <= documents[-2].details.items()
    assert [is_annotated(one.details["file"]) for one in documents] == [True] * 7 + [False, False, True]
    assert [is_annotated(tmp_path / name) for name in ("brat/d1.txt", "brat", "plain", "gone")] == [
        True,
        True,
        False,
        False,
    ]
    assert read_annotated(sorted((tmp_path / "brat").iterdir())) == [REPORT]


def test_a_missing_path_and_an_empty_folder_are_failures(tmp_path):
    gone, empty = read_annotated([tmp_path / "gone.xml", tmp_path])
    assert "No such file" in gone.error and "no annotated files" in empty.error


def test_what_is_hidden_does_not_make_a_folder_annotated(write, tmp_path):
    write("texts/a.txt", "左腎に結石なし"), write("texts/.trash/a.ann", "")
    assert not is_annotated(tmp_path / "texts")
