"""A DICOM film's pixels: polarity, lookup tables, windows and transfer syntaxes."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pydicom
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydicom.data import get_testdata_file
from pydicom.encaps import encapsulate, get_frame
from pydicom.pixels import pixel_array

from readroom.api import POLARITY_IN_DOUBT, Film, InputError, read_display, read_inputs, read_study_pixels
from readroom.intake import dicom as opening
from readroom.intake.decoders import PLUGIN
from readroom.intake.dicom_pixels import VOI_UNUSABLE, WINDOW_UNUSABLE


def sample(name):
    return Path(get_testdata_file(f"{name}.dcm", download=False))


def lut(entries, first=0, bits=16, count=None, dtype="<u2"):
    item = pydicom.Dataset()
    item.add_new("LUTDescriptor", "US", [count or len(entries), first, bits])
    item.add_new("LUTData", "OW", np.asarray(entries).astype(dtype).tobytes())
    return [item]


@pytest.mark.parametrize(
    ("photometric", "shape", "inverts", "in_doubt"),
    [
        ("MONOCHROME1", None, True, False),
        ("MONOCHROME1", "INVERSE", True, False),
        ("MONOCHROME1", "IDENTITY", True, True),
        ("MONOCHROME2", "INVERSE", True, True),
        ("MONOCHROME2", "IDENTITY", False, False),
    ],
)
def test_polarity_is_set_once_and_can_be_overridden(dicom, ramp, photometric, shape, inverts, in_doubt):
    path = dicom("a.dcm", 255 - ramp if inverts else ramp, photometric, PresentationLUTShape=shape)
    (film,) = read_inputs([path])[0].films
    assert film.notices == read_display(film).notices == ((POLARITY_IN_DOUBT,) if in_doubt else ())
    assert (read_display(film).greys == ramp).all()
    assert (read_display(film).values == ramp).all()
    assert (read_display(replace(film, inverted=True)).greys == 255 - ramp).all()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    slope=st.sampled_from([1, 2, 0.5, -1]),
    intercept=st.sampled_from([0, 100, -1024]),
    lowest=st.sampled_from([0, 300, -2000]),
    width=st.integers(300, 3000),
    negative=st.booleans(),
    function=st.sampled_from(["LINEAR", "LINEAR_EXACT", "SIGMOID"]),
)
def test_the_order_is_modality_lut_then_window_then_inversion(
    dicom, ramp, image_of, slope, intercept, lowest, width, negative, function
):
    stored = (ramp.astype(np.int16) * 8 + lowest).astype(np.int16 if lowest < 0 else np.uint16)
    values = stored.astype(float) * slope + intercept
    center = float(values[2, 9])
    tags = {"RescaleSlope": slope, "RescaleIntercept": intercept, "WindowCenter": center, "WindowWidth": width}
    image = image_of(dicom("a", stored, f"MONOCHROME{2 - negative}", VOILUTFunction=function, **tags))
    expected = {
        "LINEAR": ((values - center + 0.5) / (width - 1) + 0.5).clip(0, 1),
        "LINEAR_EXACT": ((values - center) / width + 0.5).clip(0, 1),
        "SIGMOID": 1 / (1 + np.exp(-4 * (values - center) / width)),
    }[function]
    assert np.abs(image.render() - 255 * (1 - expected if negative else expected)).max() <= 0.51


def test_the_viewer_gets_every_window_at_full_depth_and_the_model_only_the_first(dicom, image_of):
    stored = np.arange(4096, dtype=np.uint16).reshape(64, 64)
    windows = {"WindowCenter": [2048, 128, 9], "WindowWidth": [4096, 256, 0], "WindowCenterWidthExplanation": "NORMAL"}
    image = image_of(dicom("a", stored, bits=12, **windows))
    assert [window.name for window in image.windows] == ["NORMAL", "Window 2"]
    assert image.window == image.windows[0]
    assert len(np.unique(image.render(image.windows[1]))) == 256
    assert (image.greys == image.render()).all()
    lung, mediastinum, _, full = image.presets
    assert lung.center < full.center < mediastinum.center


@pytest.mark.parametrize(
    "table",
    [
        {"bits": 16, "white": 65535},
        {"bits": 12, "white": 4095},
        {"bits": 16, "white": 4095},
        {"bits": 12, "white": 65535},
        {"bits": 8, "white": 255},
        {"bits": 8, "white": 255, "dtype": "u1"},
    ],
)
@pytest.mark.parametrize("negative", [False, True])
def test_a_voi_table_is_applied_at_its_own_depth(dicom, ramp, image_of, table, negative):
    curve = np.linspace(0, 1, 1021) ** 2
    voi = lut(np.rint(curve * table["white"]), 100, table["bits"], dtype=table.get("dtype", "<u2"))
    tags = {"VOILUTSequence": voi, "WindowCenter": 500, "WindowWidth": 900}
    image = image_of(dicom("a", ramp.astype(np.uint16) * 4 + 100, f"MONOCHROME{2 - negative}", **tags))
    expected = curve[ramp.astype(int) * 4]
    assert np.abs(image.render() - 255 * (1 - expected if negative else expected)).max() < 0.6
    assert image.notices == ()
    assert np.ptp(image.render(image.window)) == 255


@pytest.mark.parametrize(
    ("tags", "notice"),
    [
        ({"VOILUTSequence": lut(range(10), count=4096)}, VOI_UNUSABLE),
        ({"VOILUTSequence": lut([9] * 256)}, VOI_UNUSABLE),
        ({"VOILUTSequence": lut(range(256), first=5000)}, VOI_UNUSABLE),
        ({"VOILUTSequence": {"LUTExplanation": "no data"}}, VOI_UNUSABLE),
        ({"WindowCenter": 9000, "WindowWidth": 100}, WINDOW_UNUSABLE),
    ],
)
def test_an_unusable_table_or_window_falls_back_with_a_notice(dicom, ramp, image_of, tags, notice):
    image = image_of(dicom("a", **tags))
    assert image.notices == (notice,)
    assert (image.greys == ramp).all()


def test_a_12_bit_modality_table_applies(dicom, ramp, image_of):
    image = image_of(dicom("a", ModalityLUTSequence=lut(4080 - 16 * np.arange(256), bits=12)))
    assert (image.greys == 255 - ramp).all()


def test_padding_does_not_flatten_the_anatomy(dicom, ramp, image_of):
    path = dicom("a", np.pad(ramp.astype(np.uint16) + 9000, 1))
    tags = pydicom.dcmread(path)
    tags.add_new("PixelPaddingValue", "US", 0)
    tags.save_as(path)
    assert (image_of(path).greys == np.pad(ramp, 1)).all()


def test_dicom_is_read_without_extension_preamble_or_transfer_syntax(dicom, write, ramp, image_of):
    assert (image_of(dicom("IM0001", preamble=False)).greys == ramp).all()
    whole = dicom("whole").read_bytes()
    for start in (128, 132):
        assert (image_of(write("IM0002", whole[start:])).greys == ramp).all()


@pytest.mark.parametrize("name", ["RLE", "jp2klossless", "jpeg_ls_lossless", "bigendian", "implicit"])
def test_lossless_syntaxes_decode_to_the_same_pixels(image_of, name):
    assert (image_of(sample(f"MR_small_{name}")).values == image_of(sample("MR_small")).values).all()


@pytest.mark.parametrize(
    "name", ["JPEG-LL", "vlut_04", "mlut_18", "examples_ybr_color", "examples_palette", "image_dfl", "rtdose"]
)
def test_other_kinds_of_dicom_are_viewable(image_of, name):
    shown = image_of(sample(name)).greys
    assert (shown.ndim, shown.min(), shown.max()) == (2, 0, 255)


@pytest.mark.parametrize("name", ["JPEG2000", "J2K_pixelrep_mismatch", "US1_J2KI", "JPEG-LL", "SC_rgb_jpeg_gdcm"])
def test_the_decoder_agrees_with_pydicoms_own(name):
    ours, theirs = (pixel_array(sample(name), decoding_plugin=plugin) for plugin in (PLUGIN, "gdcm"))
    assert np.array_equal(ours, theirs)


def test_12_bit_jpeg_comes_close_to_its_lossless_original(image_of):
    lossy, original = (image_of(sample(name)).values.astype(int) for name in ("JPGExtended", "JPEG-LL"))
    assert np.corrcoef(lossy.ravel(), original.ravel())[0, 1] > 0.98
    assert lossy.max() == pytest.approx(original.max(), rel=0.1)


def test_a_syntax_that_cannot_be_decoded_is_named(image_of, tmp_path):
    tags = pydicom.dcmread(sample("JPEG-LL"))
    tags.file_meta.TransferSyntaxUID = pydicom.uid.MPEG2MPML
    tags.save_as(tmp_path / "a")
    with pytest.raises(InputError, match="MPEG2"):
        image_of(tmp_path / "a")


@pytest.mark.filterwarnings("ignore:End of file")
@pytest.mark.parametrize("name", ["MR_small", "MR_small_RLE", "MR_small_jpeg_ls_lossless", "JPEG-LL", "image_dfl"])
def test_a_truncated_file_names_itself_and_the_cause(write, name):
    whole = sample(name).read_bytes()
    with pytest.raises(InputError, match=r"cut\.dcm: .* cut short"):
        read_display(Film(write("cut.dcm", whole[: len(whole) * 3 // 4]), is_dicom=True))


@pytest.mark.parametrize("name", ["JPEG-LL", "MR_small_jp2klossless", "MR_small_jpeg_ls_lossless"])
def test_a_damaged_codestream_is_a_failure_not_a_crash(tmp_path, image_of, name):
    tags = pydicom.dcmread(sample(name))
    frame = get_frame(tags.PixelData, 0, number_of_frames=1)
    for damaged in (frame[:4] + bytes(60) + frame[64:], frame[:15] + b"ab" + frame[15:], frame[: len(frame) // 2]):
        tags.PixelData = encapsulate([damaged])
        tags.save_as(tmp_path / "a")
        with pytest.raises(InputError, match="cannot be decoded"):
            image_of(tmp_path / "a")


def test_an_odd_note_and_a_second_frame_are_passed_over(tmp_path, image_of):
    tags = pydicom.dcmread(sample("JPEG-LL"))
    frame = get_frame(tags.PixelData, 0, number_of_frames=1)
    later_jfif = b"\xff\xe0\x00\x10JFIF\0\x02\x01\0\0\x01\0\x01\0\0"
    tags.PixelData, tags.NumberOfFrames = encapsulate([frame[:2] + later_jfif + frame[2:], frame]), 2
    tags.save_as(tmp_path / "a")
    image = image_of(tmp_path / "a")
    assert (image.values == image_of(sample("JPEG-LL")).values).all()
    assert "only the first" in image.notices[0]


def test_what_is_too_large_is_refused_before_it_is_unpacked(dicom, monkeypatch):
    assert "megapixels" in read_inputs([dicom("a.dcm", Rows=20_000, Columns=20_000)])[0].error
    monkeypatch.setattr(opening, "LARGEST_FILE_MB", 0.1)
    assert "Unpacked, the file is over" in read_inputs([sample("image_dfl")])[0].error


def test_a_file_replaced_after_opening_is_not_shown_as_the_old_study(dicom):
    (study,) = read_inputs([dicom("IM0001")])
    dicom("IM0001", PatientID="B")
    with pytest.raises(InputError, match="has changed"):
        read_study_pixels(study)
