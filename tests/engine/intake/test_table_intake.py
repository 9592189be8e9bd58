"""CSV and Excel tables."""

import csv
import io
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from readroom.api import Document, InputError, read_inputs, table_preview
from readroom.cli.grammar import build_parser
from readroom.intake import sheets
from readroom.intake.dates import DAY_FIRST, MONTH_FIRST, to_iso

FIRST = 'The left ventricle is normal, with EF 60%; "trace" MR.\nAVA 2,5 cm². No effusion, no thrombus.'
SECOND = "The left atrium is severely dilated, and there is moderate mitral regurgitation."
HEADER = ["Accession #", "Study Date", "Reading Physician", "Sex", "Date of Birth", "MRN", "Report Text"]
ROWS = [
    ["A1", "03/04/2026", "Dr Müller", "M", "01/02/1950", "007", FIRST],
    ["A2", "25/04/2026", "Dr Roe", "Female", "01/02/1960", "008", SECOND],
]
TITLES = [["Echo lab export, first quarter"], ["Reader:", "All", "Date:", "2026-04-30"], []]


def stated(document):
    return {name: value for name, value in document.details.items() if name != "file"}


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("titles", [[], TITLES, [["Report"] + [""] * 6]])
def test_a_table_reads_the_same_however_it_was_saved(write, encoding, delimiter, titles):
    rows = [*titles, HEADER, ROWS[0], [], [""] * 7, HEADER, ROWS[1], ["Total: 2"]]
    inputs = read_inputs([write("t.csv", as_csv(rows, delimiter).encode(encoding))])
    assert inputs == [Document("A1", FIRST), Document("A2", SECOND)]
    details = {
        "date": "2026-04-03",
        "reader": "Dr Müller",
        "sex": "male",
        "patient_id": "007",
        "birth_date": "1950-02-01",
        "encoding": encoding,
    }
    assert stated(inputs[0]) == details


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
def test_a_japanese_table_is_read(write, encoding):
    rows = [["検査日", "性別", "所見", "診断"], ["令和8年3月4日", "女", "右肺上葉に結節を認めます。", "肺癌の疑い"]]
    (document,) = read_inputs([write("t.csv", as_csv(rows).encode(encoding))])
    assert document == Document("t:2", "所見:\n右肺上葉に結節を認めます。\n\n診断:\n肺癌の疑い")
    assert (document.details["date"], document.details["sex"]) == ("2026-03-04", "female")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('ab ,;"\t|\n肺𠮷', min_size=1).filter(str.strip), min_size=1), st.sampled_from(",;\t"))
def test_any_text_survives_a_csv(write, texts, delimiter):
    path = write("t.csv", as_csv([["id", "text"], *enumerate(texts)], delimiter))
    assert [item.text.strip() for item in read_inputs([path], "utf-8")] == [text.strip() for text in texts]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (as_csv([["Nr", "Inhalt", "Ort"], ["1", SECOND, "Ward 3"]], ";"), [SECOND]),
        (as_csv([["r1", SECOND], ["r2", FIRST]]), [SECOND, FIRST]),
        (as_csv([["r1", "Mild MR"], ["r2", SECOND]]), ["Mild MR", SECOND]),
        (as_csv([["Echo export"], ["Key", "Words"], ["r1", SECOND]]), [SECOND]),
        (as_csv([["Report", "Narrative"], ["Final", SECOND]]), [SECOND]),
        (as_csv([["Report", "Dictation"], ["R-17", SECOND]]), [SECOND]),
        (as_csv([["text", "summary"], ["Normal.", ""]]), ["Normal."]),
        (as_csv([["Report", "Conclusion"], [SECOND, "moderate mitral"]]), [SECOND]),
        (as_csv([["Report", "Conclusion"], [SECOND, "MR."]]), [f"Report:\n{SECOND}\n\nConclusion:\nMR."]),
        (
            as_csv([["Findings", "Room", "Impression:"], [SECOND, 5, "MR."]]),
            [f"Findings:\n{SECOND}\n\nImpression:\nMR."],
        ),
        (f"report\n{SECOND}\nMild MR, no AS, no TR.\n", [SECOND, "Mild MR, no AS, no TR."]),
        (f"{SECOND}\nNo effusion.\n", [SECOND, "No effusion."]),
        ("sep=;\r\nid;text\r\n1;Mild MR, no AS", ["Mild MR, no AS"]),
        ('id, text\n1, "Mild MR, no AS"', ["Mild MR, no AS"]),
        ('id\ttext\n1\t"Limited" study\n2\tMild MR', ['"Limited" study', "Mild MR"]),
    ],
)
def test_the_text_column_is_guessed(write, content, texts):
    assert [item.text for item in read_inputs([write("t.csv", content)])] == texts


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", "reference", "candidate"], [1, FIRST, SECOND]], 'could hold the reports: "reference", "candidate".'),
        ([["Dictation", "Conclusion"], [FIRST, "MR."]], 'could hold the reports: "Dictation", "Conclusion".'),
        ([["id", "EF"], [1, 55]], 'No column looks like report text. Its columns are "id", "EF".'),
        ([["id", "text"]], "a header but no rows"),
        ([["", ""]], "empty"),
    ],
)
def test_a_doubt_gets_a_message_naming_the_headers(write, rows, message):
    (failure,) = read_inputs([write("t.csv", as_csv(rows))])
    assert failure.error.startswith("t.csv: ")
    assert message in failure.error


def test_named_columns_win_and_the_rest_are_guessed(write):
    path = write("t.csv", as_csv([["Key", "Part A", "Part B", "Reader", "MRN"], ["k", FIRST, SECOND, "Roe", "7"]]))
    options = ["--column=text=part b", "--column=text=Part A", "--column=id=Key", "--column=patient_id="]
    columns = build_parser().parse_args(["open", *options]).columns
    (document,) = read_inputs([path], columns=columns)
    assert document == Document("k", f"Part B:\n{SECOND}\n\nPart A:\n{FIRST}")
    assert stated(document) == {"reader": "Roe", "encoding": "utf-8"}
    assert 'no column "Body". Its columns are "Key", ' in read_inputs([path], columns={"text": "Body"})[0].error
    assert build_parser().parse_args([]).columns is build_parser().parse_args(["open"]).columns is None


def test_a_bad_row_fails_alone(write):
    rows = ["id,text", "a,", "b,Mild MR, no AS", 'c,"Never closed', "d,Normal", f"e,{'x' * 1_000_001}", 'f,"No AS"']
    inputs = read_inputs([write("t.csv", "\n".join([*rows, f"g,{'y ' * 200_000}"]))])
    causes = {"a": "row 2: The text is empty", "b": "more cells", "t:4": "not closed", "e": "limit"}
    assert [item.id for item in inputs] == ["a", "b", "t:4", "d", "e", "f", "g"]
    assert all(causes[item.id] in item.error if item.id in causes else item.text for item in inputs)


def test_a_workbook_gives_the_reports_of_each_sheet(workbook):
    header = ["ID", "Exam date", "Signed", "Findings"]
    january = [*TITLES, header, [17, date(2026, 1, 2), datetime(2026, 1, 3, 9, 30), FIRST.replace("\n", "_x000D_\n")]]
    path = workbook(
        About=[["How to use"], ["Each sheet of this workbook lists the reports of one month."]],
        Jan=january,
        Feb=[header, [None, 46054, None, SECOND]],
        Totals=[["Reader", "Reports"], ["Roe", 2]],
        hidden=january,
    )
    notices = []
    first, second = read_inputs([path], notify=notices.append)
    assert (first, second) == (Document("17", FIRST), Document("t:Feb:2", SECOND))
    assert stated(first) == {"date": "2026-01-02", "signed": "2026-01-03T09:30:00"}
    assert stated(second) == {"date": "2026-02-01"}
    assert notices == ["t.xlsx: These sheets were not read as reports: About, Totals."]
    assert table_preview(path).sheet == "Jan"


def test_a_workbook_that_would_fill_memory_is_refused(workbook, write, tmp_path, monkeypatch):
    path = workbook(one=[["text"], [FIRST]])
    assert "cut short" in read_inputs([write("cut.xlsx", path.read_bytes()[:-200])])[0].error
    with ZipFile(path) as source, ZipFile(tmp_path / "far.xlsx", "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'r="A2"', b'r="Z1000000"'))
    assert "limit of 20,000,000 cells" in read_inputs([tmp_path / "far.xlsx"])[0].error
    monkeypatch.setattr(sheets, "LARGEST_TABLE_MB", 0.1)
    assert "over the limit" in read_inputs([workbook(one=[["text"], *[["x " * 10_000]] * 20])])[0].error
    assert "Unpacked" in read_inputs([workbook(one=[[f"{n} " * 10_000] for n in range(9)])])[0].error


def test_a_preview_gives_a_guess_that_reads_the_same(write):
    path = write("t.csv", as_csv([*TITLES, [*HEADER, "", "Sex"], *([*row, "", ""] for row in ROWS)], ";"))
    preview = table_preview(path)
    assert preview.headers == (*HEADER, "Column 8", "Sex (2)")
    assert (preview.rows[0][6], preview.row_count, preview.encoding, preview.doubt) == (FIRST, 2, "utf-8", "")
    assert preview.columns["text"] == ["Report Text"]
    assert read_inputs([path], columns=preview.columns) == read_inputs([path])
    in_doubt = table_preview(write("u.csv", as_csv([["A", "B"], [FIRST, SECOND]])))
    assert (in_doubt.columns["text"], '"A", "B"' in in_doubt.doubt) == ([], True)
    with pytest.raises(InputError, match=r"a\.txt: It is not a CSV"):
        table_preview(write("a.txt", FIRST))


@pytest.mark.parametrize(
    ("written", "order", "first"),
    [
        ([["03/04/2026", ""], ["13/04/2026", ""]], None, "2026-04-03"),
        ([["03/04/2026", ""], ["04/13/2026", ""]], None, "2026-03-04"),
        ([["03/04/2026", "03/14/2026"]], None, "2026-03-04"),
        ([["03/04/2026", "03/14/2026"], ["13/04/2026", ""]], None, "2026-04-03"),
        ([["03.04.2026", ""]], None, "2026-04-03"),
        ([["03/04/2026", ""]], MONTH_FIRST, "2026-03-04"),
        ([["03/04/2026", ""]], None, None),
        ([["03/04/2026", ""], ["13/04/2026", ""], ["04/13/2026", ""]], None, None),
    ],
)
def test_day_and_month_order_is_settled_for_the_column_or_left_out(write, written, order, first):
    path = write("t.csv", as_csv([["Date", "Signed", "Text"], *([*dates, SECOND] for dates in written)]))
    notices = []
    columns = build_parser().parse_args(["open", *(["--dates", order] if order else [])]).columns
    assert read_inputs([path], columns=columns, notify=notices.append)[0].details.get("date") == first
    assert ['"Date"' in notice and "day or the month" in notice for notice in notices] == ([] if first else [True])


@given(st.datetimes(datetime(1970, 1, 1), datetime(2060, 1, 1)))
def test_usual_ways_to_write_a_date_are_read(moment):
    days = ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d %B %Y", "%d-%b-%y", "%a, %b %d, %Y", "%d/%m/%y"]
    # On Windows, strftime cannot take Japanese.
    for day in (*map(moment.strftime, days), f"{moment:%Y}年{moment:%m}月{moment:%d}日"):
        assert to_iso(day, DAY_FIRST) == moment.date().isoformat()
        for clock in (" %H:%M:%S", " %I:%M:%S %p", "T%H:%M:%S.%f+09:00"):
            assert to_iso(day + moment.strftime(clock), DAY_FIRST) == moment.isoformat(timespec="seconds")


@pytest.mark.parametrize("written", ["pending", "31/02/2026", "2026", "Yes", "12:30"])
def test_what_is_no_date_is_not_made_one(written):
    assert to_iso(written, DAY_FIRST) == ""


def test_a_hospital_export_gives_its_times_staff_and_patient_class(write):
    rows = "Exam Begin,Final Signed,Performing Tech,Patient Class,Result Text\n2026-07-01,2026-07-02,Ito,ED,EF 55%\n"
    details = {"date": "2026-07-01", "signed": "2026-07-02", "sonographer": "Ito", "patient_class": "emergency"}
    assert stated(read_inputs([write("t.csv", rows)])[0]) == details | {"encoding": "utf-8"}


@pytest.mark.parametrize(("delimiter", "encoding"), [("\t", "utf-16"), ("\t", "cp1252"), (",", "utf-8")])
def test_a_table_that_is_saved_as_text_is_still_a_report_for_each_row(write, delimiter, encoding):
    reports = read_inputs([write("t.txt", as_csv([*TITLES, HEADER, *ROWS], delimiter).encode(encoding))])
    assert [(one.id, one.text) for one in reports] == [("A1", FIRST), ("A2", SECOND)]


@pytest.mark.parametrize("top", ["Name\tMRN\tDate\nLark\t7\t2026-03-04", "Findings, conclusion", "Sex\tF\tMRN\t7"])
def test_a_report_with_a_table_of_details_is_one_report(write, top):
    (report,) = read_inputs([write("t.txt", f"{top}\n{FIRST}\n{SECOND}\nLVIDd\t4.4\tcm\nNormal study.")])
    assert report.text.startswith(top)


def test_a_patient_id_keeps_the_zeros_that_its_format_shows(tmp_path):
    book = Workbook()
    for row in (["MRN", "Report"], [45001, FIRST], [45002, SECOND]):
        book.active.append(row)
    book.active["A2"].number_format = book.active["A9"].number_format = "0000000"
    book.save(tmp_path / "t.xlsx")
    assert [one.details["patient_id"] for one in read_inputs([tmp_path / "t.xlsx"])] == ["0045001", "45002"]


def test_numbered_lines_of_one_report_are_joined(write):
    rows = ["Accession,MRN,Line,Report", "E1,7,3,Mild MR.", "E1,7,1,LVEF 30%.", "E1,8,1,Normal.", "E1,7,2,"]
    assert [one.text for one in read_inputs([write("t.csv", "\n".join(rows))])] == ["LVEF 30%.\n\nMild MR.", "Normal."]


def test_measurements_in_columns_of_their_own_join_the_sections(write):
    path = write("t.csv", "ID,Indication,Conclusion,LVEF (%),RVSP,Room\nE1,Syncope,Normal LV function.,30,,4\n")
    text = "Measurements:\nLVEF (%): 30\n\nIndication:\nSyncope\n\nConclusion:\nNormal LV function."
    assert read_inputs([path])[0].text == text
