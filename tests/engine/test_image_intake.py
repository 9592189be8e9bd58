import numpy as np
import pydicom
import pytest
from PIL import Image
from pydicom.data import get_testdata_file

from readroom.api import Film, InputError, join_studies, read_inputs, read_study_pixels
from readroom.intake.pixels import read_pixels

RAMP = np.arange(256, dtype=np.uint8).reshape(8, 32)


@pytest.fixture
def dicom(tmp_path):
    def save(name, pixels=RAMP, photometric="MONOCHROME2", preamble=True, **tags):
        dataset = pydicom.Dataset()
        dataset.SOPClassUID = pydicom.uid.ComputedRadiographyImageStorage
        dataset.set_pixel_data(pixels, photometric, 8 * pixels.itemsize)
        dataset.update({"StudyInstanceUID": "1.2.3", "PatientID": "A"} | tags)
        if not preamble:
            del dataset.file_meta
        dataset.save_as(tmp_path / name, enforce_file_format=preamble, implicit_vr=not preamble)
        return tmp_path / name

    return save


def pixels_of(path):
    return read_study_pixels(read_inputs([path])[0])[0]


@pytest.mark.parametrize("shape", [{}, {"PresentationLUTShape": "INVERSE"}])
def test_monochrome1_is_inverted_once(dicom, shape):
    assert (pixels_of(dicom("a.dcm", 255 - RAMP, "MONOCHROME1", **shape)) == RAMP).all()


def test_the_first_window_applies_after_the_modality_lut(dicom):
    tags = {"RescaleSlope": 2, "RescaleIntercept": 100, "WindowCenter": [200, 9], "WindowWidth": [100, 9]}
    shown = pixels_of(dicom("a.dcm", RAMP.astype(np.uint16), **tags)).ravel()
    assert (shown[:25] == 0).all()
    assert int(shown[50]) == pytest.approx(128, abs=2)
    assert (shown[75:] == 255).all()


def test_dicom_is_recognised_without_extension_or_preamble(dicom):
    assert (pixels_of(dicom("IM0001", preamble=False)) == RAMP).all()


@pytest.mark.parametrize("name", ["MR_small_RLE", "MR_small_jp2klossless", "MR_small_jpeg_ls_lossless"])
def test_lossless_syntaxes_decode_to_the_same_pixels(name):
    plain, packed = (get_testdata_file(f"{stem}.dcm", download=False) for stem in ("MR_small", name))
    assert (pixels_of(packed) == pixels_of(plain)).all()


@pytest.mark.parametrize("name", ["JPEG-LL", "vlut_04", "mlut_18", "examples_ybr_color", "examples_palette"])
def test_other_kinds_of_dicom_are_viewable(name):
    shown = pixels_of(get_testdata_file(f"{name}.dcm", download=False))
    assert (shown.ndim, shown.min(), shown.max()) == (2, 0, 255)


def test_files_group_by_study_and_never_across_patients(dicom, tmp_path):
    dicom("1", ReasonForStudy="Cough")
    dicom("2", PatientID="B")
    dicom("3")
    dicom("4", StudyInstanceUID="1.2.4")
    studies = read_inputs([tmp_path])
    assert [[film.path.name for film in study.films] for study in studies] == [["1", "3"], ["2"], ["4"]]
    assert studies[0].indication == "Cough"
    with pytest.raises(InputError, match="different patients"):
        join_studies(studies)


def test_a_japanese_name_keeps_its_three_forms(dicom):
    path = dicom("a", SpecificCharacterSet=["", "ISO 2022 IR 87"], PatientName="Yamada^Tarou=山田^太郎=やまだ^たろう")
    assert read_inputs([path])[0].identity.patient_name == "Yamada Tarou / 山田 太郎 / やまだ たろう"


@pytest.mark.parametrize("scale", [1, 16, 257])
def test_deep_grey_png_is_scaled_not_clipped(tmp_path, scale):
    Image.fromarray(RAMP.astype(np.uint16) * scale).save(tmp_path / "a.png")
    assert (pixels_of(tmp_path / "a.png") == RAMP).all()


def test_exif_mirroring_is_applied(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 2
    Image.fromarray(RAMP[:, ::-1]).convert("RGBA").save(tmp_path / "a.png", exif=exif)
    assert (pixels_of(tmp_path / "a.png") == RAMP).all()


def test_truncated_images_name_the_file_and_the_cause(write, dicom, tmp_path):
    Image.fromarray(np.tile(RAMP, (9, 9))).save(tmp_path / "whole.jpg")
    with pytest.raises(InputError, match=r"cut\.jpg: It is not a whole"):
        pixels_of(write("cut.jpg", (tmp_path / "whole.jpg").read_bytes()[:900]))
    with pytest.raises(InputError, match=r"cut\.dcm: .* cut short"):
        pixels_of(write("cut.dcm", dicom("whole.dcm").read_bytes()[:-60]))


def test_a_huge_image_is_refused_from_its_header(dicom):
    with pytest.raises(InputError, match="megapixels"):
        read_pixels(Film(dicom("a.dcm", Rows=20_000, Columns=20_000), is_dicom=True))


def test_a_file_replaced_after_opening_is_not_shown_as_the_old_study(dicom):
    (study,) = read_inputs([dicom("IM0001")])
    dicom("IM0001", PatientID="B")
    with pytest.raises(InputError, match="has changed"):
        read_study_pixels(study)


def test_studies_from_different_days_do_not_join(dicom):
    days = {"1.1": "20260101", "1.2": "20260101", "1.3": "20190101"}
    studies = read_inputs([dicom(uid, StudyInstanceUID=uid, StudyDate=day) for uid, day in days.items()])
    assert len(join_studies(studies[:2]).films) == 2
    with pytest.raises(InputError, match="different examinations"):
        join_studies(studies)


def test_age_comes_from_the_dates_when_it_is_not_stated(dicom):
    (study,) = read_inputs([dicom("a", PatientBirthDate="20220601", StudyDate="20260531")])
    assert study.identity.age_years == 3


def test_a_white_label_does_not_darken_a_12_bit_png(tmp_path):
    labelled = RAMP.astype(np.uint16) * 16
    labelled[0, 1] = 0xFFFF
    Image.fromarray(labelled).save(tmp_path / "a.png")
    assert (pixels_of(tmp_path / "a.png")[1:] == RAMP[1:]).all()
