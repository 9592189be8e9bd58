"""DICOM headers, studies, CDs and reports."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from pydicom import uid
from pydicom.data import get_charset_files, get_testdata_file

from readroom.api import Failure, InputError, Study, join_studies, read_inputs


def names(studies):
    return [[film.path.name for film in study.films] for study in studies]


def test_files_group_by_study_and_never_across_patients(dicom, tmp_path):
    dicom("1", ReasonForStudy="Cough")
    dicom("2", PatientID="B")
    dicom("3")
    dicom("4", StudyInstanceUID="1.2.4")
    studies = read_inputs([tmp_path])
    assert names(studies) == [["1", "3"], ["2"], ["4"]]
    assert studies[0].indication == "Cough"
    with pytest.raises(InputError, match="different patients"):
        join_studies(studies)


def test_patients_who_share_an_anonymous_name_are_told_apart_by_birth_date(dicom):
    studies = read_inputs([dicom(born, PatientName="ANON", PatientBirthDate=born) for born in ("19500101", "19710101")])
    with pytest.raises(InputError, match="different patients"):
        join_studies(studies)


def test_studies_from_different_days_do_not_join(dicom):
    days = {"1.1": "20260101", "1.2": "20260101", "1.3": "20190101"}
    studies = read_inputs([dicom(uid, StudyInstanceUID=uid, StudyDate=day) for uid, day in days.items()])
    assert len(join_studies(studies[:2]).films) == 2
    with pytest.raises(InputError, match="different examinations"):
        join_studies(studies)


def test_a_later_copy_of_a_film_replaces_the_earlier_and_keeps_its_override(dicom):
    views = {"cd": "PA", "side": "LL", "copy": "PA"}
    paths = [dicom(name, SOPInstanceUID="1.9", ViewPosition=view) for name, view in views.items()]
    assert names(read_inputs(paths)) == [["copy", "side"]]
    first, copy = (read_inputs([path])[0] for path in paths[::2])
    (film,) = join_studies([replace(first, films=(replace(first.films[0], inverted=True),)), copy]).films
    assert (film.path.name, film.inverted) == ("copy", True)


@pytest.mark.parametrize(
    ("file", "written"),
    [("chrH31", "Yamada^Tarou=山田^太郎=やまだ^たろう"), ("chrH32", "ﾔﾏﾀﾞ^ﾀﾛｳ=山田^太郎=やまだ^たろう")],
)
def test_a_japanese_name_keeps_its_three_groups(file, written):
    identity = read_inputs(get_charset_files(f"{file}.dcm"))[0].identity
    assert identity.tags["PatientName"] == written
    assert identity.patient_name == written.replace("^", " ").replace("=", " / ")


def test_the_patient_is_described(dicom):
    tags = {"PatientBirthDate": "20220601", "StudyDate": "20260531", "PatientSex": "F", "AccessionNumber": "X1"}
    identity = read_inputs([dicom("a", **tags)])[0].identity
    assert (identity.age_years, identity.birth_date, identity.sex) == (3, "2022-06-01", "female")
    assert identity.tags == tags | {"PatientID": "A", "StudyInstanceUID": "1.2.3"}


@pytest.mark.parametrize(
    "tags",
    [
        {"ReasonForTheRequestedProcedure": "咳嗽", "AdditionalPatientHistory": "Smoker"},
        {"AdmittingDiagnosesDescription": "咳嗽", "StudyDescription": "CHEST PA"},
        {"RequestAttributesSequence": {"ReasonForTheRequestedProcedure": "咳嗽"}},
        {"RequestAttributesSequence": {"ReasonForRequestedProcedureCodeSequence": {"CodeMeaning": "咳嗽"}}},
    ],
)
def test_the_indication_comes_from_the_tags(dicom, tags):
    assert read_inputs([dicom("a", SpecificCharacterSet=["", "ISO 2022 IR 87"], **tags)])[0].indication == "咳嗽"


@pytest.mark.parametrize(
    ("stated", "detector", "spacing", "at_detector"),
    [
        ([0.1, 0.2], None, (0.1, 0.2), False),
        ([0.13, 0.13], [0.14, 0.14], (0.13, 0.13), False),
        ([0.14, 0.14], [0.14, 0.14], (0.14, 0.14), True),
        ([0, 0], [0.14, 0.14], (0.14, 0.14), True),
        ([0, 0], None, None, False),
        ([140, 140], [-1, 1], None, False),
        (0.1, None, None, False),
    ],
)
def test_spacing_is_given_only_when_it_is_valid(dicom, stated, detector, spacing, at_detector):
    (film,) = read_inputs([dicom("a", PixelSpacing=stated, ImagerPixelSpacing=detector)])[0].films
    assert (film.spacing, film.spacing_at_detector) == (spacing, at_detector)


@pytest.fixture
def disc(dicom, write, tmp_path):
    dicom("cd/DICOM/p1/IM0001")
    dicom("cd/DICOM/p1/im0002.dcm")
    dicom("cd/DICOM/p1/PR0001", None, SOPClassUID=uid.GrayscaleSoftcopyPresentationStateStorage)
    dicom("cd/DICOM/p1/SR0001", None, SOPClassUID=uid.XRayRadiationDoseSRStorage)
    dicom("cd/DICOM/p2/IM0001", PatientID="B")
    write("cd/dicomdir", Path(get_testdata_file("DICOMDIR", download=False)).read_bytes())
    for name in ("AUTORUN.INF", "README.TXT", "INDEX.HTM", "viewer/run.exe", "viewer/LICENSE", "IHE_PDI/1.jpg"):
        write(f"cd/{name}", "Not an image")
    return tmp_path / "cd"


@pytest.mark.parametrize("opened", ["", "dicomdir", ".."])
def test_a_cd_gives_its_studies_and_one_notice(disc, opened):
    notices = []
    assert names(read_inputs([disc / opened], notify=notices.append)) == [["IM0001", "im0002.dcm"], ["IM0001"]]
    (notice,) = notices
    assert "8 in all" in notice
    assert "AUTORUN.INF" in notice


def test_a_damaged_image_on_a_cd_is_not_passed_over(disc, write):
    write("cd/DICOM/p1/IM0003", b"")
    write("cd/DICOM/p1/IM0004", (disc / "DICOM/p1/IM0001").read_bytes()[:400])
    write("cd/DICOM/p1/IM0005", bytes(4000))
    failures = [item.error for item in read_inputs([disc]) if isinstance(item, Failure)]
    assert [error[:6] for error in failures] == ["IM0003", "IM0004", "IM0005"]
    assert "cut short" in failures[1]


def test_a_header_cut_short_anywhere_is_a_failure_of_its_own(dicom, write, tmp_path):
    whole = dicom("films/good").read_bytes()
    cuts = range(1, whole.index(b"\x28\x00\x11\x00"))
    for cut in cuts:
        write(f"films/{cut}", whole[:cut])
    *failures, study = read_inputs([tmp_path / "films"])
    assert names([study]) == [["good"]]
    assert {int(item.id) for item in failures if isinstance(item, Failure)} == set(cuts)


def test_a_damaged_image_with_a_hexadecimal_name_is_not_taken_for_part_of_the_viewer(disc, write):
    write("cd/DICOM/p1/7F3A2B1C", bytes(4000))
    assert [item.id for item in read_inputs([disc]) if isinstance(item, Failure)] == ["DICOM/p1/7F3A2B1C"]


def test_a_real_dicomdir_folder_keeps_its_patients_apart():
    studies = read_inputs([get_testdata_file("DICOMDIR", download=False)])
    studies = [study for study in studies if isinstance(study, Study)]
    assert {"77654033", "98890234"} <= {study.identity.patient_id for study in studies}
    assert [len(study.films) for study in studies if study.films[0].modality == "CR"] == [3]


def test_what_has_no_image_says_so_when_it_is_all_there_is(disc, write):
    assert "Presentation State" in read_inputs([disc / "DICOM/p1/PR0001"])[0].error
    alone = write("other/PR0001", (disc / "DICOM/p1/PR0001").read_bytes())
    assert "Presentation State" in read_inputs([alone.parent])[0].error
    for name in ("no_meta", "ExplVR_BigEndNoMeta", "ExplVR_LitEndNoMeta"):
        assert "DICOM" in read_inputs([get_testdata_file(f"{name}.dcm", download=False)])[0].error


@pytest.fixture
def structured_report(dicom, item):
    def content(kind, name, relation="CONTAINS", **tags):
        return item(RelationshipType=relation, ValueType=kind, ConceptNameCodeSequence={"CodeMeaning": name}, **tags)

    def number(name, value, unit):
        measured = {"NumericValue": value, "MeasurementUnitsCodeSequence": {"CodeValue": unit}}
        return content("NUM", name, MeasuredValueSequence=measured)

    site = content("CODE", "Finding Site", "HAS CONCEPT MOD", ConceptCodeSequence={"CodeMeaning": "Aortic Valve"})
    sections = [
        content("TEXT", "Device Observer Name", "HAS OBS CONTEXT", TextValue="Cart 3"),
        content("CONTAINER", "Findings", ContentSequence=[site, number("Mean Gradient", "42", "mm[Hg]")]),
        content("CONTAINER", "Conclusions", ContentSequence=[content("TEXT", "Finding", TextValue="AS.\r\nNo AR.")]),
    ]
    return dicom(
        "cd/DICOM/p1/SR0002",
        None,
        SOPClassUID=uid.ComprehensiveSRStorage,
        ContentSequence=sections,
        PatientName="Doe^Jo",
        PatientSex="M",
        StudyDate="20260304",
        StudyTime="0930",
        VerifyingObserverSequence={"VerifyingObserverName": "Roe^Al", "VerificationDateTime": "20260305101500.5+0100"},
    )


def test_a_structured_report_is_read_as_text_with_its_details(structured_report, write):
    (document,) = read_inputs([structured_report])
    assert document.text == "Aortic Valve:\nMean Gradient: 42 mmHg\n\nConclusions:\nAS.\nNo AR."
    assert document.details == {
        "reader": "Roe Al",
        "date": "2026-03-04T09:30:00",
        "signed": "2026-03-05T10:15:00",
        "sex": "male",
        "patient_id": "A",
        "patient_name": "Doe Jo",
        "format": "DICOM",
    }
    assert "cut short" in read_inputs([write("cut", structured_report.read_bytes()[:-6])])[0].error


@pytest.mark.parametrize("name", ["reportsi", "test-SR"])
def test_other_writers_structured_reports_are_read(name):
    assert "text" in read_inputs([get_testdata_file(f"{name}.dcm", download=False)])[0].text.lower()


def test_an_encapsulated_pdf_is_read_as_text(dicom, pdf):
    path = dicom("a", None, SOPClassUID=uid.EncapsulatedPDFStorage, EncapsulatedDocument=pdf(["Mild MR."]))
    (document,) = read_inputs([path])
    assert (document.text, document.details["patient_id"]) == ("Mild MR.", "A")


def test_draft_takes_a_cd_in_order_and_passes_on_notices(cli, disc, structured_report, dicom, chest_dicom, image_of):
    film = image_of(chest_dicom).greys[::6, ::6].copy()
    dicom("cd/DICOM/p1/IM0001", 255 - film, "MONOCHROME1", PresentationLUTShape="IDENTITY")
    dicom("cd/DICOM/p2/IM0001", film, PatientID="B")
    done = cli("draft", disc, "--json", "--device", "cpu")
    assert done.returncode == 0
    assert [record["id"] for record in done.records] == ["DICOM/p1/IM0001", "DICOM/p2/IM0001"]
    assert ["tags disagree" in json.dumps(record["warnings"]) for record in done.records] == [True, False]
    assert "README.TXT" in done.stderr
