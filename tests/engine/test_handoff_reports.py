import base64
import io
import json
import re
import shutil
import subprocess
import time
import warnings
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pydicom
import pypdfium2
import pytest
from fhir.resources.R4B.diagnosticreport import DiagnosticReport
from hl7apy.consts import VALIDATION_LEVEL
from hl7apy.parser import parse_message
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydicom.data import get_charset_files

from readroom.api import REPORT_FORMATS, Review, read_inputs, report_body, report_html
from readroom.chest.draft import Field
from readroom.chest.working_report import WorkingReport
from readroom.cli.grammar.draft import REPORT_FORMAT_NAMES
from readroom.errors import InputError
from readroom.handoff.characters import legible
from readroom.handoff.formats import save_reports
from readroom.handoff.report import ChestReport
from readroom.review import Change
from readroom.study import Film, Identity, Order

TAGS = {
    "PatientName": "Yamada^Tarou=𠮷田^太郎=やまだ^たろう",
    "PatientID": "H31-0042",
    "IssuerOfPatientID": "North & South",
    "PatientBirthDate": "19310302",
    "PatientSex": "M",
    "StudyInstanceUID": "1.2.840.99.1.2",
    "StudyDate": "20260304",
    "StudyTime": "101500.25",
    "StudyID": "7",
    "AccessionNumber": "A26|10931",
    "ReferringPhysicianName": "Dvořák^Łucja^^Dr",
}
NAME = "Yamada Tarou / 𠮷田 太郎 / やまだ たろう"
WHO = Identity("1.2.840.99.1.2", "H31-0042", NAME, "A26|10931", "2026-03-04", 95, "1931-03-02", "male", TAGS)
DRAFT = ChestReport(
    "Yamada/IM1",
    WHO,
    "咳嗽と発熱",
    "The heart is enlarged. No effusion or pneumothorax.\nClear lungs.",
    "Cardiomegaly.",
    to_confirm=(Field("pleural_effusion", "findings", 23, 51), Field("pneumothorax", "findings", 23, 51)),
    warnings=("Only a lateral view was given.",),
    pack="chest-1",
)
REVIEW = Review("Dr. O'Neil & <Co>^", datetime(2026, 3, 4, 14, 5, tzinfo=timezone(timedelta(hours=9))))
FINAL, AMENDED = (
    replace(DRAFT, review=REVIEW),
    replace(DRAFT, review=replace(REVIEW, reviewer="佐藤 花子", amends=True)),
)
PICTURE = replace(DRAFT, id="film", identity=Identity())
CR = "1.2.840.10008.5.1.4.1.1.1"
JOINED = replace(
    DRAFT,
    identity=replace(
        WHO,
        tags=TAGS | {"TimezoneOffsetFromUTC": "-0330", "InstitutionName": "St Brendan's"},
        orders=(Order("A26|10931", WHO.study_uid, "PL-1", "", "RP-1", "Chest PA"), Order("A26-LAT", "1.2.840.99.1.3")),
    ),
    films=(
        Film(Path("IM1"), True, instance_uid="1.2.9.1", series_uid="1.2.8.1", class_uid=CR, digest="pa"),
        Film(Path("IM2"), True, instance_uid="1.2.9.2", series_uid="1.2.8.2", class_uid=CR, study_uid="1.2.840.99.1.3"),
    ),
    review=replace(REVIEW, uid="0b9c3a52-6f0e-4a7b-8d11-52e0c6a1f001"),
    technique="PA and lateral views.",
    comparison="2025-11-02.",
)
CORRECTED = replace(
    JOINED,
    indication="",
    findings="The heart is enlarged. A 1.5 cm nodule.",
    review=Review(
        "Dr. Ito",
        REVIEW.time + timedelta(days=1),
        True,
        "7d41e6c0-2b5a-4c3e-9f77-0a8e4b2dc002",
        "Nodule seen at the meeting.",
        (
            Change("findings", DRAFT.findings, "The heart is enlarged. A 1.5 cm nodule."),
            Change("indication", DRAFT.indication, ""),
            Change("patient_id", "H31-0024", "H31-0042"),
        ),
        JOINED.review,
    ),
)
XHTML = "{http://www.w3.org/1999/xhtml}"


def write(format, report):
    return REPORT_FORMATS[format].write(report)


def dicom(format, report):
    return pydicom.dcmread(io.BytesIO(write(format, report)))


def pdf_pages(content):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(content)]


def sr_texts(item):
    inside = [text for child in item.get("ContentSequence", ()) for text in sr_texts(child)]
    return [item.TextValue.replace("\r\n", "\n")] if "TextValue" in item else inside


def hl7(report):
    message = parse_message(write("hl7", report).decode(), validation_level=VALIDATION_LEVEL.STRICT)
    assert message.validate()
    result = message.oru_r01_patient_result
    order = result.oru_r01_order_observation
    observations = [group.obx for group in order.oru_r01_observation]
    return SimpleNamespace(msh=message.msh, patient=result.oru_r01_patient, obr=order.obr, obx=observations)


def hl7_lines(content):
    def unescaped(found):
        return bytes.fromhex(found[1][1:]).decode() if found[1][0] == "X" else "|^~\\&"["FSRET".index(found[1])]

    rows = [segment.split("|") for segment in content.decode().split("\r") if segment.startswith("OBX")]
    lines = [line for row in rows if row[11] != "D" for line in row[5].split("~")]
    assert all(len(row) == 12 for row in rows) and all(line != '""' and not set(line) & set("^&") for line in lines)
    return [re.sub(r"\\(\w+)\\", unescaped, line) for line in lines]


def html_text(markup):
    root = ElementTree.fromstring(markup)
    for line_end in root.iter(f"{XHTML}br"):
        line_end.text = "\n"
    return "".join(root.itertext())


def fhir_texts(content):
    resource = DiagnosticReport.model_validate_json(content)
    attached = base64.b64decode(json.loads(content)["presentedForm"][0]["data"]).decode()
    return [attached, html_text(resource.text.div)]


READERS = {
    "text": lambda content: [content.decode()],
    "pdf": lambda content: ["\n".join(pdf_pages(content))],
    "dicom-pdf": lambda content: ["\n".join(pdf_pages(pydicom.dcmread(io.BytesIO(content)).EncapsulatedDocument))],
    "dicom-sr": lambda content: ["\n".join(sr_texts(pydicom.dcmread(io.BytesIO(content))))],
    "hl7": lambda content: ["\n".join(hl7_lines(content))],
    "fhir": fhir_texts,
}


def read_back(format, report):
    if format in READERS:
        return READERS[format](write(format, report))
    return [report_body(report) if format == "clipboard" else html_text(report_html(report))]


EVERY_WAY = [*REPORT_FORMATS, "clipboard", "print"]


def test_the_command_line_offers_every_format_and_no_two_share_a_file():
    assert tuple(REPORT_FORMATS) == REPORT_FORMAT_NAMES
    assert len({format.suffix for format in REPORT_FORMATS.values()}) == len(REPORT_FORMATS)


@pytest.mark.parametrize("format", EVERY_WAY)
def test_a_draft_is_marked_and_a_reviewed_report_names_its_reviewer(format):
    for text in read_back(format, DRAFT):
        assert "PRELIMINARY. Machine draft, not reviewed." in text
        assert "enlarged. [No effusion or pneumothorax.]" in text
        assert "Only a lateral view" in text
    for text in read_back(format, FINAL):
        assert "FINAL. Reviewed by Dr. O'Neil & <Co>^ on 2026-03-04 at 14:05 (UTC+09:00)." in text
        assert "enlarged. No effusion" in text
        assert not re.search(r"PRELIMINARY|not reviewed|\[", text)
    for text in read_back(format, AMENDED):
        assert "AMENDED. Replaces the earlier report. Reviewed by 佐藤 花子" in text


def test_a_draft_of_another_study_makes_no_report(readroom, chest_dicom):
    (study,) = read_inputs(str(chest_dicom))
    draft = readroom.draft(study)
    for work in (draft, WorkingReport.of(draft)):
        with pytest.raises(InputError, match="another study"):
            ChestReport.of(replace(study, id="other"), work)


def test_a_report_holds_the_text_as_edited_and_only_the_fields_still_open(readroom, chest_dicom):
    (study,) = read_inputs([chest_dicom])
    draft = readroom.draft(study)
    assert ChestReport.of(study, draft).to_confirm == tuple(draft.to_confirm) != ()
    work = WorkingReport.of(draft)
    work.sections = {"findings": "Many rounded nodules.", "impression": "Metastases."}
    report = ChestReport.of(study, work)
    assert (report.identity, report.pack, report.to_confirm) == (study.identity, draft.reading.pack, ())
    assert report_body(report).startswith("PRELIMINARY")
    assert report_body(report).endswith("FINDINGS\nMany rounded nodules.\n\nIMPRESSION\nMetastases.\n")


AWKWARD = [
    "<",
    ">",
    "&",
    "&amp;",
    "<b>",
    "|^~\\&",
    "\\F\\",
    '""',
    "{}",
    "%",
    "(",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\x00",
    "\x1b",
]
TEXTS = st.lists(
    st.sampled_from([*AWKWARD, "\x0c", "\x85", "\ud800", "\uffff", "肺炎。", "ｶﾞ①", "𠮷", "😀", "한", "ř≤µ", "word"]),
    max_size=40,
).map("".join)


@pytest.mark.parametrize("format", EVERY_WAY)
@settings(max_examples=25)
@given(text=TEXTS, marked=st.booleans())
@example(text='\n""\n', marked=False)
@example(text="".join(map(chr, [*range(0x3041, 0x3097), *range(0x30A1, 0x30FB), *range(0x100, 0x17F)])), marked=True)
def test_any_text_reads_back(format, text, marked):
    findings = f"From{text}to"
    report = replace(DRAFT, findings=findings, to_confirm=(Field("edema", "findings", 0, len(findings)),) * marked)
    expected = f"[{legible(findings)}]" if marked else legible(findings)
    for found in read_back(format, report):
        if "pdf" in format:
            # A page keeps no record of which gaps were typed.
            lacked = re.findall(r"<U\+(\w+)>", " ".join(REPORT_FORMATS["pdf"].notices(report)))
            assert {"1F600"} <= set(lacked) if "😀" in text else "1F600" not in lacked
            spelled = expected.replace("😀", "<U+1F600>").replace("한", "<U+D55C>")
            assert "".join(spelled.split()) in "".join(found.split())
        else:
            assert (expected.replace("\t", " ") if format == "dicom-sr" else expected) in found


def test_only_line_ends_and_control_characters_are_rewritten():
    assert legible("a\r\nb\x0cc\x1b[2J\x00\t<&|^~\\𠮷😀\ud800") == "a\nb\nc<U+001B>[2J<U+0000>\t<&|^~\\𠮷😀<U+D800>"


def test_a_pdf_embeds_every_font_and_draws_each_character_differently():
    def drawn(character):
        page = pypdfium2.PdfDocument(write("pdf", replace(PICTURE, impression=character)))[0]
        return page.render(1).to_pil().tobytes()

    content = write("pdf", DRAFT)
    assert content.count(b"/BaseFont") == content.count(b"/FontFile2") > 0
    assert len(content) < 60_000
    assert len({drawn(character) for character in "吉𠮷高髙ř😀😁"}) == 7
    assert REPORT_FORMATS["pdf"].notices(DRAFT) == []
    assert "<U+1F600>" in REPORT_FORMATS["dicom-pdf"].notices(replace(DRAFT, impression="😀"))[0]


def test_every_page_of_a_long_pdf_names_its_patient_and_is_marked():
    lines = [f"Line {number}." for number in range(60)]
    pages = pdf_pages(
        write("pdf", replace(DRAFT, findings="\n".join(lines), impression="肺炎。" * 1000, to_confirm=()))
    )
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert all(part in page for part in ("H31-0042", "𠮷田", "PRELIMINARY", f"Page {number} of {len(pages)}"))
    assert all(line in "".join(pages) for line in lines)
    assert "".join(pages).count("炎") == 1000


def test_a_pdf_holds_particulars_of_any_length():
    report = replace(DRAFT, identity=replace(WHO, patient_name="long name " * 800), warnings=("warning " * 900,))
    assert "".join(pdf_pages(write("pdf", report))).count("warning") == 900


@pytest.mark.parametrize("format", ["dicom-pdf", "dicom-sr"])
def test_dicom_is_a_new_series_of_the_source_study(format):
    first, second = dicom(format, DRAFT), dicom(format, FINAL)
    assert {name: str(first.get(name)) for name in TAGS} == TAGS
    assert first.SpecificCharacterSet == "ISO_IR 192"
    assert len({first.SeriesInstanceUID, first.SOPInstanceUID, second.SeriesInstanceUID, second.SOPInstanceUID}) == 4
    assert (first.VerificationFlag, second.VerificationFlag) == ("UNVERIFIED", "VERIFIED")
    assert "PRELIMINARY machine draft" in first.SeriesDescription
    assert REPORT_FORMATS[format].notices(DRAFT) == []


def test_a_structured_report_is_verified_by_its_reviewer_alone():
    draft, final = dicom("dicom-sr", DRAFT), dicom("dicom-sr", AMENDED)
    assert draft.SOPClassUID.name == "Basic Text SR Storage"
    assert (draft.PreliminaryFlag, "VerifyingObserverSequence" in draft) == ("PRELIMINARY", False)
    (verifier,) = final.VerifyingObserverSequence
    assert (final.PreliminaryFlag, verifier.VerificationDateTime) == ("FINAL", "20260304140500+0900")
    assert verifier.VerifyingObserverName.ideographic == "佐藤 花子^"


def test_a_japanese_name_survives_from_the_film_to_the_report():
    (path,) = get_charset_files("chrH32.dcm")
    (study,) = read_inputs([path])
    assert (
        str(dicom("dicom-sr", replace(DRAFT, identity=study.identity)).PatientName) == "ﾔﾏﾀﾞ^ﾀﾛｳ=山田^太郎=やまだ^たろう"
    )


def test_a_picture_becomes_a_study_of_its_own_and_says_so():
    first, signed = dicom("dicom-sr", PICTURE), dicom("dicom-sr", replace(PICTURE, review=REVIEW))
    other = dicom("dicom-sr", replace(PICTURE, films=(Film(Path("b/film.png"), digest="other"),)))
    assert signed.StudyInstanceUID == first.StudyInstanceUID != other.StudyInstanceUID
    assert (first.PatientID, str(first.PatientName)) == ("", "")
    assert "Study: film" in sr_texts(first)[0]
    assert "new study" in REPORT_FORMATS["dicom-sr"].notices(PICTURE)[0]
    assert "no patient ID" in REPORT_FORMATS["hl7"].notices(PICTURE)[0]
    assert not hl7(PICTURE).patient
    assert DiagnosticReport.model_validate_json(write("fhir", PICTURE)).subject is None


def test_malformed_tags_are_repaired_or_left_out_but_identifiers_never_change(caplog):
    identifiers = {"StudyInstanceUID": "1.2.003.4", "AccessionNumber": "A" * 20, "PatientName": "N" * 70}
    faults = {"StudyDate": "2026.03.04", "StudyTime": "10:15:00", "PatientBirthDate": "00000000", "PatientAge": "45y"}
    tags = TAGS | identifiers | faults | {"PatientSex": "unknown"}
    report = replace(DRAFT, identity=replace(WHO, sex="", tags=tags))
    with warnings.catch_warnings(action="error"):
        content = write("dicom-sr", report)
    assert "NNNN" not in caplog.text
    with pydicom.config.disable_value_validation():
        written = pydicom.dcmread(io.BytesIO(content))
        assert {name: str(written.get(name)) for name in identifiers} == identifiers
    assert [written.get(name) for name in faults] == ["20260304", "101500", "", "045Y"]
    dropped, copied = REPORT_FORMATS["dicom-sr"].notices(report)
    assert dropped.endswith("left out: PatientBirthDate, PatientSex.")
    assert all(name in copied for name in identifiers)
    assert DiagnosticReport.model_validate_json(write("fhir", report)).contained[0].birthDate is None


@pytest.mark.skipif(not (shutil.which("dciodvfy") and shutil.which("dsrdump")), reason="needs dicom3tools and dcmtk")
@pytest.mark.parametrize(
    "report", [replace(DRAFT, indication="a\tb\x1b\\\n😀"), FINAL, AMENDED, PICTURE, JOINED, CORRECTED]
)
def test_independent_validators_accept_the_dicom(report, tmp_path):
    def run(tool):
        done = subprocess.run([tool, tmp_path / "report.dcm"], capture_output=True, errors="replace", check=True)
        return done.stdout + done.stderr

    for format, kind in (("dicom-pdf", "EncapsulatedPDF"), ("dicom-sr", "BasicTextSR")):
        (tmp_path / "report.dcm").write_bytes(write(format, report))
        assert [line for line in run("dciodvfy").splitlines() if "to build DICOMDIR" not in line] == [kind]
    dump = run("dsrdump")
    assert "Cardiomegaly." in dump
    assert not re.search(r"^[EF]:|^W: (?!The VR checker)", dump, re.MULTILINE)


@pytest.mark.parametrize(("report", "status"), [(DRAFT, "P"), (FINAL, "F"), (AMENDED, "C")])
def test_hl7_parses_strictly_with_its_status_and_accession(report, status):
    message = hl7(report)
    assert (message.msh.msh_9.to_er7(), message.msh.msh_18.to_er7()) == ("ORU^R01^ORU_R01", "UNICODE UTF-8")
    assert message.obr.obr_18.to_er7() == "A26\\F\\10931"
    assert {message.obr.obr_25.to_er7(), *(obx.obx_11.to_er7() for obx in message.obx)} == {status}
    assert bool(message.obr.obr_32) == bool(report.review)
    pid = message.patient.pid
    assert pid.pid_3.to_er7() == "H31-0042^^^North \\T\\ South^MR"
    assert [(name.xpn_1.to_er7(), name.xpn_8.to_er7()) for name in pid.pid_5] == [
        ("Yamada", "A"),
        ("𠮷田", "I"),
        ("やまだ", "P"),
    ]


@pytest.mark.parametrize("lacking", ["PatientID", "PatientName"])
def test_hl7_is_valid_for_a_patient_with_only_a_name_or_only_a_number(lacking):
    identity = Identity(tags={name: value for name, value in TAGS.items() if name != lacking})
    assert hl7(replace(DRAFT, identity=identity)).patient.pid.pid_7.to_er7() == "19310302"


@pytest.mark.parametrize(("report", "status"), [(DRAFT, "preliminary"), (FINAL, "final"), (AMENDED, "amended")])
def test_fhir_parses_with_its_status_and_patient(report, status):
    resource = DiagnosticReport.model_validate_json(write("fhir", report))
    (patient,) = resource.contained
    assert (resource.status, resource.subject.reference) == (status, f"#{patient.id}")
    assert [name.family for name in patient.name] == ["Yamada", "𠮷田", "やまだ"]
    assert (patient.identifier[0].value, resource.identifier[0].value) == ("H31-0042", "A26|10931")
    assert resource.imagingStudy[0].identifier.value == "urn:oid:1.2.840.99.1.2"
    if report.review:
        assert (resource.issued, resource.resultsInterpreter[0].display) == (REVIEW.time, report.review.reviewer)
    assert resource.conclusion.startswith("Cardiomegaly." if report.review else "PRELIMINARY")


@pytest.mark.parametrize("format", EVERY_WAY)
def test_an_addendum_gives_its_reason_and_what_changed(format):
    for text in (" ".join(text.split()) for text in read_back(format, CORRECTED)):
        assert "Reason: Nodule seen at the meeting." in text
        assert 'Findings, withdrawn: "No effusion or pneumothorax. Clear lungs."' in text
        assert 'Findings, added: "A 1.5 cm nodule."' in text
        assert "Patient ID: was H31-0024, now H31-0042." in text
        assert "PA and lateral views." in text and "2025-11-02." in text


@pytest.mark.parametrize("format", REPORT_FORMATS)
def test_a_signed_revision_is_the_same_file_on_every_export(format, monkeypatch):
    first = write(format, CORRECTED)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert write(format, CORRECTED) == first
    assert b"20260305" in first or b"2026-03-05" in first


@pytest.mark.parametrize("format", ["dicom-pdf", "dicom-sr"])
def test_dicom_names_its_predecessor_and_a_changed_draft_is_another_object(format):
    final, amended = dicom(format, JOINED), dicom(format, CORRECTED)
    (study,) = amended.PredecessorDocumentsSequence
    (series,) = study.ReferencedSeriesSequence
    (named,) = series.ReferencedSOPSequence
    assert (study.StudyInstanceUID, series.SeriesInstanceUID) == (final.StudyInstanceUID, final.SeriesInstanceUID)
    assert (named.ReferencedSOPClassUID, named.ReferencedSOPInstanceUID) == (final.SOPClassUID, final.SOPInstanceUID)
    assert "PredecessorDocumentsSequence" not in final and amended.SOPInstanceUID != final.SOPInstanceUID
    assert (final.ContentDate, final.ContentTime, final.TimezoneOffsetFromUTC) == ("20260304", "013500", "-0330")
    drafts = [dicom(format, one).SOPInstanceUID for one in (DRAFT, DRAFT, replace(DRAFT, impression="Normal."))]
    assert drafts[0] == drafts[1] != drafts[2]


def test_dicom_names_every_image_and_order_of_a_joined_study():
    sr, pdf = dicom("dicom-sr", JOINED), dicom("dicom-pdf", JOINED)
    evidence = [
        (study.StudyInstanceUID, series.SeriesInstanceUID, image.ReferencedSOPInstanceUID)
        for study in sr.CurrentRequestedProcedureEvidenceSequence
        for series in study.ReferencedSeriesSequence
        for image in series.ReferencedSOPSequence
    ]
    assert evidence == [("1.2.840.99.1.2", "1.2.8.1", "1.2.9.1"), ("1.2.840.99.1.3", "1.2.8.2", "1.2.9.2")]
    assert [image.ReferencedSOPInstanceUID for image in pdf.SourceInstanceSequence] == ["1.2.9.1", "1.2.9.2"]
    for requests in (sr.ReferencedRequestSequence, pdf.RequestAttributesSequence):
        assert [request.AccessionNumber for request in requests] == ["A26|10931", "A26-LAT"]
    assert sr.SOPInstanceUID != pdf.SOPInstanceUID


@pytest.mark.parametrize("format", ["text", "pdf", "fhir", "print"])
def test_a_page_gives_every_accession_the_time_with_its_zone_the_referrer_and_the_institution(format):
    for text in read_back(format, JOINED):
        assert all(part in text for part in ("A26-LAT", "10:15 (UTC-03:30)", "Dr Dvořák Łucja", "St Brendan's"))


@pytest.mark.parametrize("format", ["dicom-sr", "hl7"])
def test_a_correction_that_is_filed_under_another_number_says_where_the_earlier_report_is(format):
    (notice,) = REPORT_FORMATS[format].notices(CORRECTED)
    assert "filed under H31-0024" in notice


@pytest.mark.parametrize("format", ["text", "hl7", "dicom-sr"])
def test_the_stated_views_stand_in_for_a_technique_that_nobody_wrote(format):
    def technique(*views, written=""):
        films = tuple(Film(Path("IM"), True, view_position=view) for view in views)
        return re.findall("Technique: (.*)", read_back(format, replace(FINAL, films=films, technique=written))[0])

    assert technique("PA", "LL") == ["PA, lateral"]
    assert technique("PA", "") == technique("PA", written="Portable, erect.") == []


def test_fhir_names_its_predecessor_orders_and_studies():
    final, amended = (DiagnosticReport.model_validate_json(write("fhir", one)) for one in (JOINED, CORRECTED))
    assert amended.extension[0].valueReference.identifier == final.identifier[-1] != amended.identifier[-1]
    assert [order.identifier.value for order in final.basedOn] == ["A26|10931", "A26-LAT", "PL-1"]
    assert (final.effectiveDateTime.isoformat(), len(final.imagingStudy)) == ("2026-03-04T10:15:00-03:30", 2)


def test_an_hl7_receiver_ends_with_only_the_corrected_words_under_each_order():
    filed = {}
    for report in (JOINED, CORRECTED):
        content = write("hl7", report).decode()
        assert parse_message(content, validation_level=VALIDATION_LEVEL.STRICT).validate()
        for row in (segment.split("|") for segment in content.split("\r")):
            if row[0] == "OBR":
                order = row[3]
                assert row[7] == "20260304101500-0330"
            elif row[0] == "OBX":
                filed[order, row[3].split("^")[1], row[4]] = None if row[11] == "D" else row[5]
    for order in ("A26\\F\\10931", "A26-LAT"):
        assert [text for key, text in filed.items() if key[:2] == (order, "Findings")] == [CORRECTED.findings]
        assert filed[order, "Indications for Procedure", "1"] is None


@pytest.mark.parametrize("format", ["dicom-pdf", "dicom-sr"])
@pytest.mark.parametrize("indication", ["Cough", "咳嗽"])
def test_a_name_in_an_undeclared_encoding_keeps_its_bytes(format, indication):
    name = "表^ソウ ".encode("cp932")  # Both have the byte that separates DICOM values.
    identity = Identity("1.2.3", "7", "?", tags={"PatientName": "?"}, name_bytes=name)
    report = replace(DRAFT, identity=identity, indication=indication)
    written = dicom(format, report)
    assert written.get_item("PatientName").value == name
    assert ("SpecificCharacterSet" in written) == (format == "dicom-sr" and indication == "咳嗽")
    assert "bytes were copied" in REPORT_FORMATS[format].notices(report)[-1]


def test_no_two_studies_or_signed_revisions_share_a_file_name(tmp_path):
    unnumbered = replace(JOINED, identity=replace(WHO, accession="", tags={}))
    picture = replace(PICTURE, films=(Film(Path("a/film.png"), digest="same"),))
    reports = [
        JOINED,
        CORRECTED,
        replace(JOINED, identity=replace(WHO, tags=TAGS | {"IssuerOfPatientID": "East"})),
        unnumbered,
        replace(unnumbered, identity=replace(unnumbered.identity, study_uid="1.2.4")),
        replace(unnumbered, films=JOINED.films[1:]),
        picture,
        replace(picture, films=(Film(Path("b/film.png"), digest="same"),)),
        *(replace(PICTURE, id="胸" * 90 + ending) for ending in "ab"),
    ]
    paths = [save_reports([report], "text", tmp_path)[0][0] for report in reports]
    assert len(set(paths)) == len(reports)
    assert paths[0].name.startswith("H31-0042-A26_10931-") and paths[1].stem == f"{paths[0].stem}-addendum1"


def test_a_report_that_cannot_be_written_is_named_and_stops_no_other(tmp_path):
    damaged = replace(FINAL, review=replace(REVIEW, uid="not a UUID"))
    paths, notices = save_reports([damaged, JOINED], "text", tmp_path)
    assert paths == list(tmp_path.iterdir()) == [tmp_path / f"{JOINED.file_stem}.txt"]
    assert notices[0].startswith(f"{damaged.file_stem}.txt was not written.")
