import shutil
from pathlib import Path

import pydicom
from PIL import Image

from readroom.api import REPORT_FORMATS, read_inputs
from readroom.workstation import read_study_pixels


def test_every_format_is_saved_and_filed_under_its_study(cli, chest_dicom, leg_dicom, tmp_path):
    formats = [part for name in REPORT_FORMATS for part in ("--format", name)]
    done = cli("draft", leg_dicom, chest_dicom, "--indication", "咳 & <b>", *formats, "--out", tmp_path, "--json")
    failure, saved = done.records
    assert (done.returncode, done.stderr, set(failure)) == (1, "", {"id", "error", "code"})
    paths = dict(zip(REPORT_FORMATS, map(Path, saved["paths"]), strict=True))
    assert set(paths.values()) == set(tmp_path.iterdir())
    text = paths["text"].read_text("utf-8")
    assert all(part in text for part in ("PRELIMINARY", "INDICATION\n咳 & <b>", "CompressedSamples"))
    assert saved["findings"] in text.replace("[", "").replace("]", "")
    assert all(f"[{saved[f['section']][f['start'] : f['end']]}]" in text for f in saved["to_confirm"])
    source = pydicom.dcmread(chest_dicom, stop_before_pixels=True)
    for report in map(pydicom.dcmread, (paths["dicom-pdf"], paths["dicom-sr"])):
        assert (report.StudyInstanceUID, report.PatientID) == (source.StudyInstanceUID, source.PatientID)
        assert report.SeriesInstanceUID != source.SeriesInstanceUID


def test_pictures_with_one_name_get_a_file_each_and_none_is_replaced_unasked(cli, chest_dicom, tmp_path):
    (pixels,) = read_study_pixels(read_inputs([chest_dicom])[0])
    small = Image.fromarray(pixels).resize((300, 320))
    small.save(tmp_path / "film.png")
    (tmp_path / "other").mkdir()
    films, out = [tmp_path / "film.png", shutil.copy(tmp_path / "film.png", tmp_path / "other")], tmp_path / "out"
    (first,) = map(Path, cli("draft", films[0], "--format", "hl7", "--out", out, "--json").records[0]["paths"])
    first.write_text("mine")
    done = cli("draft", *films, "--format", "text", "--format", "hl7", "--out", out)
    assert (done.returncode, done.stdout.count(f"Wrote {out / 'film-'}")) == (1, 2)
    assert f"{first.name} already exists. Use --overwrite" in done.stderr
    assert "no patient ID" in done.stderr
    assert cli("draft", films[1], "--format", "hl7", "--out", out, "--overwrite").returncode == 0
    assert (first.read_text(), first.with_suffix(".txt").exists(), len([*out.iterdir()])) == ("mine", False, 3)


def test_a_format_needs_a_folder(cli, chest_dicom):
    done = cli("draft", chest_dicom, "--format", "pdf")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--out" in done.stderr


def test_a_draft_for_people_names_its_patient_and_invert_reads_the_negative(cli, chest_dicom):
    done = cli("draft", chest_dicom, "--invert")
    assert "Patient ID: 9RG1" in done.stdout.splitlines()[1]
    assert "looks inverted" in done.stdout


def test_one_study_warns_of_a_file_that_could_not_join_it(cli, chest_dicom, write):
    draft, failure = cli("draft", chest_dicom, write("lateral.dcm", b""), "--one-study", "--json").records
    assert "may not be of the whole study" in draft["warnings"][0] and failure["id"] == "lateral"


def test_the_first_films_of_two_cds_never_share_a_file(cli, radiograph, tmp_path):
    first, second = radiograph("one/IM1"), radiograph("two/IM1", "1.2.4", patient="ZX-9")
    for film in (first, second, first):
        assert cli("draft", film, "--anyway", "--out", tmp_path / "out", "--overwrite").returncode == 0
    assert sorted(path.name[:5] for path in (tmp_path / "out").iterdir()) == ["ZX-44", "ZX-9-"]
