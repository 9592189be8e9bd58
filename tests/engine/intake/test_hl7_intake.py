"""HL7 result messages."""

import base64

import pytest

from readroom.intake.files import read_inputs


def message(*observations, order="E1", patient="7", status="F", issued="202603041000", kind="ORU^R01"):
    request = {1: "1", 3: order, 4: "93306^TTE", 7: "202603040900", 22: issued, 25: status, 32: "5&Marsh&Ivo"}
    lines = (one if "|" in one[:4] else f"TX|&GDT||{one}||||||{status}" for one in observations)
    return [
        f"MSH|^~\\&|LAB||||{issued}||{kind}|1|P|2.5",
        f"PID|1||{patient}^^^NORTH^MR||Lark^Una||19600305|F",
        "PV1|1|I",
        "|".join(["OBR", *(request.get(number, "") for number in range(1, 33))]),
        *(f"OBX|{number}|{line}" for number, line in enumerate(lines, start=1)),
    ]


@pytest.fixture
def read(write):
    return lambda *messages: read_inputs([write("a.hl7", "\r".join(line for one in messages for line in one))])


@pytest.mark.parametrize("name", ["a.hl7", "a.txt", "a.dat", "a"])
@pytest.mark.parametrize(
    ("end", "wrapping", "encoding"),
    [
        ("\r", "{}", "utf-8"),
        ("\r\n", "FHS|^~\\&\r\nBHS|^~\\&\r\n{}BTS|2\r\nFTS|1", "utf-8-sig"),
        ("\n", "\n{}", "utf-16"),
        ("\r", "\x0b{}\x1c\r", "cp1252"),
    ],
)
def test_a_batch_gives_one_report_for_each_order_however_it_was_saved(write, name, end, wrapping, encoding):
    lines = message("AVA 0.8 cm².", "", "Severe AS.") + message("Normal.", order="E2", patient="8")
    first, second = read_inputs([write(name, wrapping.format(end.join(lines) + end).encode(encoding))])
    assert (first.id, first.text, second.id, second.text) == ("E1", "AVA 0.8 cm².\n\nSevere AS.", "E2", "Normal.")
    assert (
        first.details.items()
        >= {
            "patient_id": "7",
            "patient_name": "Lark Una",
            "sex": "female",
            "age": "65",
            "patient_class": "inpatient",
            "accession": "E1",
            "date": "2026-03-04T09:00:00",
            "signed": "2026-03-04T10:00:00",
            "reader": "Marsh Ivo",
        }.items()
    )


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"No MR.\.br\\H\M\T\M\N\ 2 cm\S\2\.sp\End", "No MR.\nM&M 2 cm^2\nEnd"),
        ("No MR.~2. RAP ~3 mmHg", "No MR.\n2. RAP ~3 mmHg"),
        (r"E\A 0.8, no thrombus", r"E\A 0.8, no thrombus"),
        ("LVIDd|4.8 cm|no effusion", "LVIDd|4.8 cm|no effusion"),
        ("BSA 2 m^2 & no\neffusion", "BSA 2 m^2 & no\neffusion"),
    ],
)
def test_no_word_is_lost_to_an_escape_or_a_stray_mark(read, written, text):
    assert read(message(written))[0].text == text


def test_values_codes_sections_and_attachments_become_text(read, pdf):
    values = ("NM|1^LVEF^LN||32|%|52-72||||F", "SN|2^RVSP||>^60|mm[Hg]|||||F", "CWE|3^MR||9^Moderate||||||F")
    (report,) = read(message(*values, "NM|4^TAPSE||9|mm|||||W", "FT|&IMP||Dilated LV.||||||F"))
    assert report.text.split("\n")[:3] == ["LVEF: 32 % (Range: 52-72)", "RVSP: >60 mmHg", "MR: Moderate"]
    assert report.text.endswith("\nImpression:\nDilated LV.")
    assert "TAPSE" not in report.text
    attached = base64.b64encode(pdf(["Mild MR."])).decode()
    assert read(message(f"ED|PDF||^application^pdf^Base64^{attached}||||||F"))[0].text == "Mild MR."


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1)])
def test_the_latest_correction_stands_in_any_order_and_across_files(write, order):
    versions = [
        message("Draft.", status="P", issued="202603040930"),
        message("Mild AS.", "No MR."),
        message("Severe AS.", status="C", issued="202603050800"),
        message("Stray draft.", status="P", issued="202603060800"),
    ]
    (report,) = read_inputs([write(f"{number}.hl7", "\r".join(versions[number])) for number in order])
    assert (report.text, report.details["result_status"]) == ("Severe AS.", "corrected")
    assert report.details["signed"] == "2026-03-04T10:00:00"


def test_an_addendum_alone_does_not_erase_the_report(read):
    addendum = message("TX|&ADT||Discussed with the ward.||||||C", status="C", issued="202603050800")
    assert read(message("Mild AS."), addendum)[0].text == "Mild AS.\n\nAddendum:\nDiscussed with the ward."


@pytest.mark.parametrize("other", [{"patient": "8"}, {"order": "E2"}])
def test_only_the_same_order_of_the_same_patient_is_replaced(read, other):
    assert [one.text for one in read(message("One."), message("Two.", status="C", **other))] == ["One.", "Two."]


def test_messages_without_an_order_number_never_merge(read):
    assert [one.id for one in read(message("One.", order=""), message("Two.", order=""))] == ["a:1", "a:2"]


def test_a_bad_message_fails_alone_with_its_cause(read):
    cut = [*message("No MR.", order="E2"), "OBX|2|TX|&GDT||There is no"]
    cancelled = message(order="E3", status="X", issued="202603050800")
    good, bad, gone = read(message("Fine."), message(kind="ADT^A08"), cut, message("Old.", order="E3"), cancelled)
    assert (good.text, bad.error) == ("Fine.", "a.hl7, message 3: The message is cut short.")
    assert "cancelled" in gone.error
    assert "no result" in read(message(kind="ACK"))[0].error


def test_a_shorter_correction_keeps_no_retracted_line(read):
    first = message("TX|1^Text||The valve is calcified.||||||F", "TX|2^Text||Thrombus.||||||F")
    second = message("TX|1^Text||The valve is normal.||||||C", status="C")
    assert read(second, first)[0].text == "The valve is normal."


@pytest.mark.parametrize("order", ["ORC|OC||E1\rOBR|1||E1", "ORC|SC||E1||CA", "ORC|NW|P9\rOBR|1|P9\rORC|CA|P1"])
def test_an_order_message_cancels_its_report_and_no_other(read, order):
    report = [line.replace("OBR|1||", "OBR|1|P1|") for line in message("Normal.")]
    head = message(kind="ORM^O01", issued="202603051000")[0], "PID|1||7"
    cancelled, other = read(report, message("Mild MR.", order="E2"), [*head, order])
    assert (cancelled.code, other.text) == ("cancelled_result", "Mild MR.")


def test_a_correction_of_one_line_leaves_the_others_and_says_so(write):
    lines, notices = (
        [
            "LV size is normal. LVEF 60%.",
            "Severe aortic stenosis.",
            "No pericardial effusion.",
            "Mild mitral regurgitation.",
        ],
        [],
    )
    messages = message(*lines) + message("LV size is normal. LVEF 30%.", status="C", issued="202603050800")
    (report,) = read_inputs([write("a.hl7", "\r".join(messages))], notify=notices.append)
    assert (
        report.text.splitlines() == ["LV size is normal. LVEF 30%.", *lines[1:]] and "Check what stands" in notices[0]
    )


def test_a_log_of_messages_is_a_report_for_each(write):
    lines = ["12:00:00 received", *message("One."), "", "12:00:05 received", *message("Two.", patient="8"), "closed"]
    assert [one.text for one in read_inputs([write("engine.log", "\n".join(lines))])] == ["One.", "Two."]


def test_an_addendum_as_long_as_its_report_is_added_and_a_restated_report_replaces_it(read):
    report = message("LVEF 61%.", "Severe AS.")
    added, restated = "Addendum: LVEF is 55%, as discussed with the ward.", "ADDENDUM: mild MR. LVEF 61%. Severe AS."
    texts = [read(report, message(words, status="C", issued="202603050800"))[0].text for words in (added, restated)]
    assert texts == [f"LVEF 61%.\nSevere AS.\n{added}", restated]


def test_the_reason_for_a_study_is_kept_beside_its_text(read):
    lines = [line.replace("|5&Marsh", "R01.1^Murmur|5&Marsh") for line in message("EF 55%")]
    assert [(one.text, one.details["indication"]) for one in read(lines)] == [("EF 55%", "Murmur")]
