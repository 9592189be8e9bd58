import numpy as np
import pydicom
import pytest

from readroom.api import read_inputs, read_study_images


@pytest.fixture
def ramp():
    return np.arange(256, dtype=np.uint8).reshape(8, 32)


@pytest.fixture
def image_of():
    return lambda path: read_study_images(read_inputs([path])[0])[0]


@pytest.fixture
def item():
    """A sequence item. A dict becomes a sequence of one."""

    def build(**tags):
        dataset = pydicom.Dataset()
        for keyword, value in tags.items():
            setattr(dataset, keyword, [build(**value)] if isinstance(value, dict) else value)
        return dataset

    return build


@pytest.fixture
def dicom(tmp_path, ramp, item):
    def save(name, pixels=ramp, photometric="MONOCHROME2", preamble=True, bits=None, **tags):
        dataset = item(
            SOPClassUID=pydicom.uid.ComputedRadiographyImageStorage,
            SOPInstanceUID=pydicom.uid.generate_uid(),
            StudyInstanceUID="1.2.3",
            PatientID="A",
        )
        if pixels is not None:
            dataset.set_pixel_data(pixels, photometric, bits or 8 * pixels.itemsize)
        dataset.update(item(**tags))
        if not preamble:
            del dataset.file_meta
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        dataset.save_as(tmp_path / name, enforce_file_format=preamble, implicit_vr=pixels is None or not preamble)
        return tmp_path / name

    return save


@pytest.fixture
def pdf():
    """A PDF with these lines on each page."""

    def build(*pages, trailer=""):
        kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        ]
        for lines in pages:
            stream = f"BT /F 10 Tf 14 TL 40 800 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET"
            page = f"/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
            objects += [f"<</Type/Page/Parent 2 0 R{page}>>", f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream"]
        body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
        for number, content in enumerate(objects, start=1):
            index += f"{len(body):010} 00000 n \n"
            body += f"{number} 0 obj\n{content}\nendobj\n"
        size = len(objects) + 1
        end = f"xref\n0 {size}\n{index}trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
        return (body + end).encode("cp1252")

    return build
