import json
import weakref
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from readroom.api import Document, Entity, Failure, InputError, Job, read_inputs
from readroom.cli.batch import TEXTS_PER_CHUNK, as_extracted, extract_all
from readroom.intake.limits import LONGEST_TEXT
from readroom.intake.text import plain_document
from readroom.label_scheme import load_label_scheme
from readroom.workstation import suggest_job

JAPANESE = "右肺上葉に結節を認めます。\n胸水はありません。\n"
ENGLISH = "Aortic valve area 0.8 cm².\nEF 55–60%.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(JAPANESE, name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp", "iso2022_jp")]
    + [(ENGLISH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")],
)
def test_a_text_reads_the_same_however_it_was_saved(write, text, encoding, line_end):
    path = write("報告.txt", text.replace("\n", line_end).encode(encoding))
    (document,) = read_inputs([path])
    assert document == Document("報告", text)
    assert document.details["encoding"][:5] == encoding[:5]
    record = json.dumps({"id": "a", "text": text.replace("\n", line_end)}, ensure_ascii=False) + line_end
    assert read_inputs([write("a.jsonl", (record * 2).encode(encoding))]) == [Document("a", text)] * 2


def test_nothing_but_line_ends_changes(write):
    assert read_inputs([write("a.txt", "𠮷田\xa0ｶﾞ 3㎝\x0c①\r\n肺炎")])[0].text == "𠮷田\xa0ｶﾞ 3㎝\x0c①\n肺炎"
    assert read_inputs([write("a.txt", "①右肺に3㎝の結節。".encode("cp932"))])[0].text == "①右肺に3㎝の結節。"


@pytest.mark.parametrize(("start", "end", "words"), [(1, 1, ""), (2, 1, ""), (0, 2, "肺癌"), (0, 9, "肺炎")])
def test_an_empty_or_misplaced_span_cannot_reach_an_export(start, end, words):
    with pytest.raises(InputError, match="does not match"):
        Document("d", "肺炎", (Entity("T1", "d", start, end, words),))


@pytest.mark.parametrize(("order", "date"), [("day-first", "2026-04-03"), ("month-first", "2026-03-04")])
def test_a_records_date_is_read_in_the_order_that_is_given(write, order, date):
    path = write("a.jsonl", json.dumps({"text": "EF 55%", "date": "03/04/2026"}))
    assert read_inputs([path], columns={"date_order": order})[0].details["date"] == date


def test_json_holds_one_record_or_a_list_with_details(write):
    record = {"text": "EF 55%", "sex": "F", "date": "25/03/2026", "patient_id": 7, "case": "c1", "other": "x"}
    (one,) = read_inputs([path := write("one.json", json.dumps(record, indent=2))])
    assert one.details.pop("file") == str(path)
    assert one == Document("one", "EF 55%")
    assert one.details == {"sex": "female", "date": "2026-03-25", "patient_id": "7", "case": "c1", "encoding": "utf-8"}
    first, bad, last = read_inputs([write("all.json", json.dumps([record, 3, record | {"id": "z"}], indent=2))])
    assert (first.id, bad.error, last.id) == ("all:1", "all.json, record 2: It is not a JSON object.", "z")


def test_a_batch_holds_one_chunk_at_a_time_and_names_an_unusual_encoding_once(capsys):
    class Echo:
        def extract(self, _job, texts):
            return [Document(text.id, text.text) for text in texts]

        def device(self, _job):
            return "none"

    inputs = (Document(str(number), "EF 55%", details={"encoding": "cp932"}) for number in range(10_000))
    seen = weakref.WeakValueDictionary()
    for result in extract_all(Echo(), Job.AUDIT, inputs, as_extracted):
        seen[result.id] = result
        assert len(seen) <= 2 * TEXTS_PER_CHUNK
    assert result.id == "9999"
    assert capsys.readouterr().err.count("cp932") == 1


def test_a_named_encoding_is_obeyed_and_a_wrong_one_is_explained(write):
    path = write("a.txt", "① Ελληνικά".encode("cp932", "ignore"))
    assert read_inputs([path], "cp932")[0].text.startswith("①")
    assert "not valid utf-8" in read_inputs([path], "utf-8")[0].error


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("blank.txt", b" \r\n", "empty"),
        ("binary.txt", bytes(range(256)) * 4, "binary"),
        ("report.pdf", b"%PDF-1.7 ...", "cut short"),
        ("renamed.txt", b"PK\x03\x04 a Word file", "cut short"),
        ("rich.txt", b"{\\rtf1 EF 55%}", "none of them"),
        ("old.doc", b"\xd0\xcf\x11\xe0 Word 97", "Save it as DOCX"),
        ("text.docx", b"EF 55%", "not in that format"),
        ("page.xls", b"<html><table>", "not in that format"),
        ("cut.txt", JAPANESE.encode()[:-3], "not valid utf-8"),
        ("cut.json", b'[\n{"id": 1, "text": "EF 55%"},\n{"id', "not valid JSON"),
        ("none.json", b"[]", "empty"),
        ("prose.dcm", b"This is plain English, not DICOM. " * 9, "DICOM"),
    ],
)
def test_an_unusable_file_gets_its_name_and_the_cause(write, name, content, cause):
    (failure,) = read_inputs([write(name, content)])
    assert failure.error.startswith(f"{name}: ")
    assert cause in failure.error


def test_a_missing_file_and_an_empty_folder_are_failures(tmp_path):
    missing, empty = read_inputs([tmp_path / "gone.txt", tmp_path])
    with pytest.raises(FileNotFoundError) as system:  # Each system has its own words for it.
        (tmp_path / "gone.txt").stat()
    assert system.value.strerror in missing.error
    assert "no files" in empty.error


def test_a_folder_is_read_in_order_without_housekeeping_files(write, tmp_path):
    for name in ("b.txt", "a/c.txt", ".DS_Store", "Thumbs.db", ".git/config", "~$b.docx", "viewer.exe"):
        write(name, "EF 55%")
    assert [item.id for item in read_inputs([tmp_path])] == ["a/c", "b"]


def test_a_bad_line_fails_alone(write):
    lines = '{"id": "a", "text": "x\u2028y"}\nnot json\n\n[1]\n{"id": "b"}\n{"id": 7, "text": "\\ud800"}\n{"text": "z"}'
    inputs = read_inputs([write("in.jsonl", lines)])
    assert [item.id for item in inputs] == ["a", "in:2", "in:4", "b", "7", "in:7"]
    assert [isinstance(item, Failure) for item in inputs] == [False, True, True, True, True, False]
    assert inputs[0].text == "x\u2028y"


def test_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        plain_document("long", "a" * (LONGEST_TEXT + 1))


@pytest.mark.parametrize(
    ("text", "job"),
    [
        (JAPANESE, Job.ANNOTATE),
        ("CTでS6にconsolidationあり", Job.ANNOTATE),
        ("Patient 山田. " + ENGLISH * 2, Job.AUDIT),
    ],
)
def test_a_text_lands_in_the_job_for_its_language(text, job):
    assert suggest_job(Document("d", text)) == job


def test_a_text_under_a_scheme_with_no_echo_label_goes_to_annotate_in_any_language(write):
    scheme = load_label_scheme(write("scheme.toml", '[[labels]]\nname = "Fall"'))
    assert suggest_job(Document("d", "He fell in the bathroom.", scheme=scheme)) == Job.ANNOTATE


def test_a_bad_byte_fails_only_its_line(write):
    good, bad = read_inputs(
        [write("in.jsonl", '{"text": "1 cm²"}\n'.encode() + '{"text": "2 cm²"}'.encode("cp1252"))], "utf-8"
    )
    assert good.text == "1 cm²"
    assert "line 2: It is not valid utf-8" in bad.error


@pytest.mark.parametrize("text", ["異常なし", "胸水あり", "著変なし。", "心拡大", "浮腫(-)", "r/o 肺結核"])
@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
def test_a_very_short_japanese_report_is_decoded(write, text, encoding):
    assert read_inputs([write("a.txt", text.encode(encoding))])[0].text == text


@pytest.mark.parametrize("text", ["AVA 0.8 cm²", "LVEF 55 ± 5 %", "Dr. Müller: EF 55%", "E/e’ 14", "• No effusion."])
def test_a_very_short_western_report_is_decoded(write, text):
    assert read_inputs([write("a.txt", text.encode("cp1252"))])[0].text == text


@pytest.mark.parametrize(
    ("text", "details"),
    [
        (
            "Name: LARK, UNA    Study Date: 03/24/2026 02:10 PM\nMRN: 4471 Sex: F\nAccession #: E77\nEF 55%.\n"
            "Electronically signed by Ivo Marsh, MD on 03/25/2026 08:00",
            {
                "patient_name": "LARK, UNA",
                "date": "2026-03-24T14:10:00",
                "patient_id": "4471",
                "sex": "female",
                "accession": "E77",
                "reader": "Ivo Marsh, MD",
                "signed": "2026-03-25T08:00:00",
            },
        ),
        (
            "Name: LARK, UNA Study Date: 03/24/2026\nMRN: 4471 Patient Location: Outpatient\nEF 55%.\n"
            "Confirmed by MARSH, IVO (2231) on 03/25/2026 2:15 PM",
            {
                "patient_name": "LARK, UNA",
                "date": "2026-03-24",
                "patient_id": "4471",
                "patient_class": "outpatient",
                "reader": "MARSH, IVO",
                "signed": "2026-03-25T14:15:00",
            },
        ),
        (
            "Patient: Dent, Roy Hospital No: Z88003 Sex: M\nEF 55%",
            {"patient_name": "Dent, Roy", "patient_id": "Z88003", "sex": "male"},
        ),
        *(
            (f"EF 55%\n{line}", {"reader": "Dr R Menon", "signed": "2026-10-15"})
            for line in (
                "Verified by Dr R Menon 15/10/2026",
                "Signed by Dr R Menon on Thursday October 15, 2026",
                "Reported by: Dr R Menon on 15/10/2026",
                "Reported by Dr R Menon, 15-Oct-2026",
                "Authorised by: Dr R Menon (15/10/2026)",
                "Reported by: Dr R Menon (GMC 1234567) 15/10/2026",
                "Reported by: Dr R Menon (BSE accredited) Date reported: 15/10/2026",
                "Reported by: Dr R Menon on 14/10/2026\nSigned: 15/10/2026",
                "Reporting physiologist: Dr R Menon Reported on: 15/10/2026",
            )
        ),
        ("EF 55%\nReported by the patient since 15/10/2026", {}),
        ("EF 55%\nSigned: I. Marsh MD 03/25/2026", {"reader": "I. Marsh MD", "signed": "2026-03-25"}),
        ("EF 55%\nRead by: Dr Ng   Signed 03/25/2026", {"reader": "Dr Ng", "signed": "2026-03-25"}),
        ("EF 55%\nSigned: March 25, 2026", {"signed": "2026-03-25"}),
        (
            "This is an echo on Una Lark, medical record number 44710, date of service March 24, 2026. EF 55%.",
            {"patient_id": "44710", "date": "2026-03-24"},
        ),
        (
            "Quality: good Prior Study Date: 03/24/2020\nLocation: Room 4\nConfirmed by TEE.\nConfirmed by CT in 2019.",
            {},
        ),
        ("Patient ID\t12\tRead by:\tDr Ng\nEF 55%", {"patient_id": "12", "reader": "Dr Ng"}),
        ("患者ID：0012　検査日：令和8年3月4日\n胸水なし。", {"patient_id": "0012", "date": "2026-03-04"}),
        ("EXAM: XR CHEST 2 VIEWS\nClear lungs.", {"exam_type": "XR CHEST 2 VIEWS", "subject": "chest"}),
        ("Exam: Echo for chest pain\nEF 55%", {"exam_type": "Echo for chest pain"}),
        (
            "Referring physician: Dr Ng\nPrior study date: 2020-01-02\nBirth date: 1950-01-02\nEF 55%",
            {"birth_date": "1950-01-02"},
        ),
        (
            "氏名　佐藤　花子　様　ＩＤ：９９８８７７６\n結節あり",
            {"patient_name": "佐藤 花子", "patient_id": "9988776"},
        ),
        ("ID:11223344 氏名:木村 愛 様 (キムラ アイ)\n結節あり", {"patient_name": "木村 愛", "patient_id": "11223344"}),
        ("MR#: 1122334 Acct#: 99887766\nEF 55%", {"patient_id": "1122334"}),
        ("Patient: 67 year old with dyspnea\nMRN: [number]\nName:      Date:\nEF 55%", {}),
    ],
)
def test_a_header_gives_the_details_that_it_labels(write, text, details):
    path = write("a.txt", text)
    assert read_inputs([path])[0].details == details | {"encoding": "utf-8", "file": str(path)}


def test_a_header_date_that_reads_two_ways_is_not_guessed(write):
    path, notices = write("a.txt", "Study date: 03/04/2026\nEF 55%"), []
    assert "date" not in read_inputs([path], notify=notices.append)[0].details
    assert "day or the month" in notices[0]
    assert read_inputs([path], columns={"date_order": "day-first"})[0].details["date"] == "2026-04-03"


def test_a_column_outranks_the_header_and_can_leave_its_role_out(write):
    path = write("t.csv", 'MRN,Text\n1,"Name: Una Lark\nMRN: 2\nSex: F\nEF 55%"\n')
    details = read_inputs([path], columns={"patient_name": ""})[0].details
    assert (details["patient_id"], details["sex"], details.get("patient_name")) == ("1", "female", None)


@pytest.mark.parametrize("name", ["work.readroom", "work", "work.txt"])
def test_a_workspace_is_never_opened_as_an_input(write, tmp_path, monkeypatch, name):
    files = [write(name + ending, "SQLite format 3") for ending in ("", "-lock", "-wal", "-shm")]
    write("autorun.inf", "A disc's files are all looked into.")
    report, opened, real_open = write("report.txt", "EF 55%"), set(), Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *given, **named: opened.add(path) or real_open(path, *given, **named)
    )
    found, *refused = read_inputs([tmp_path, *files])
    assert found.text == "EF 55%"
    assert ["workspace" in failure.error for failure in refused] == [True] * 4
    assert report in opened
    assert not opened & set(files)


def test_one_report_in_a_folder_settles_the_order_of_the_others_dates(write, tmp_path):
    write("a.txt", "Study\xa0date:\xa003/04/2026\nEF 55%\nSigned\xa0by\xa0Ivo\xa0Marsh")
    write("b.txt", "Study date: 03/24/2026\nEF 55%")
    details = read_inputs([tmp_path])[0].details
    assert (details["date"], details["reader"]) == ("2026-03-04", "Ivo Marsh")


@pytest.mark.parametrize("stray", [b"\x96", b"\xa0", b"\xff"])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_utf8_with_a_stray_byte_is_refused_at_its_line(write, mark, stray):
    text, table = (
        mark + ENGLISH.encode() + b"RVSP 35" + stray + b"mmHg",
        mark + b"id,text\n1,0.8 cm\xc2\xb2\n2,a" + stray,
    )
    for failure in read_inputs([write("a.txt", text), write("a.csv", table)]):
        assert failure.code == "wrong_encoding" and "line 3: It is not valid utf-8" in failure.error
    (failure,) = read_inputs([write("j.txt", mark + JAPANESE.encode() + stray + JAPANESE.encode())])
    assert "stray byte" in failure.error


def test_windows_1252_that_could_pass_for_utf8_in_places_is_read(write):
    text = "„Fuß“, «\xa0dilaté\xa0», JOSÉ’S valve, Ø\xa05 mm, 0.8 cm² ± 0.1."
    assert read_inputs([write("a.txt", text.encode("cp1252"))]) == [Document("a", text)]


@pytest.mark.parametrize(
    ("header", "name", "born"),
    [
        ("患者氏名：山田　太郎　様　性別：男\n生年月日：昭和25年3月4日", "山田 太郎", "1950-03-04"),
        ("Last name: FOX   First name: GIL", "FOX, GIL", None),
        ("Patient Name\tMRN\tDOB\nCRANE, IRIS\t6600772\t1945-07-08\n", "CRANE, IRIS", "1945-07-08"),
        ("Patient Name:\nROOK, EDNA\nDate of Birth:\n1945-07-08", "ROOK, EDNA", "1945-07-08"),
        ("氏名　山田太郎　男", "山田太郎", None),
        ("Name: HALL, TOM   DOB: 14 Feb 1944", "HALL, TOM", "1944-02-14"),
        ("Name: HALL, TOM   DOB: 03/04/1944", "HALL, TOM", None),
    ],
)
def test_a_header_gives_the_whole_name_and_a_birth_date_that_is_certain(write, header, name, born):
    notices = []
    (text,) = read_inputs([write("a.txt", f"{header}\n{JAPANESE}")], notify=notices.append)
    assert (text.details["patient_name"], text.details.get("birth_date"), notices) == (name, born, [])


def test_a_printout_of_several_patients_is_split_at_its_pages_or_refused(write, tmp_path):
    pages = [
        "Name: ADAMS, AL   MRN: 111222\nLVEF 60%.",
        "MRN: 0111222   NHS No: 9434765919\nMild MR.",
        "MRN: 333444\nEF 20%.",
    ]
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for page in pages:
        (words := canvas.beginText(50, 700)).textLines(page), canvas.drawText(words), canvas.showPage()
    canvas.save()
    for path in (write("a.txt", "\n\f".join(pages)), tmp_path / "a.pdf"):
        first, second = read_inputs([path])
        assert [(one.id, one.details["patient_id"]) for one in (first, second)] == [
            ("a:1", "111222"),
            ("a:2", "333444"),
        ]
        assert "Mild MR" in first.text and "20%" not in first.text
    for text in ("\n".join(pages), "Patient: Adams, Al\nEF 60%.\nPatient: Baker, Bo\nEF 20%."):
        assert read_inputs([write("b.txt", text)])[0].code == "different_patients"
