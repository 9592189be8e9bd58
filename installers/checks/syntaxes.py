"""Saves one film in each transfer syntax."""

import copy
import io

import gdcm
import imagecodecs
import pydicom
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate

LOSSY = (uid.JPEGBaseline8Bit, uid.JPEGExtended12Bit, uid.JPEGLSNearLossless, uid.JPEG2000)


def _uncompressed(tags, syntax, scratch):
    if not syntax.is_little_endian:
        tags.PixelData = tags.pixel_array.byteswap().tobytes()
    tags.file_meta.TransferSyntaxUID = syntax
    return tags


def _by_pydicom(tags, syntax, scratch):
    options = {uid.JPEGLSNearLossless: {"jls_error": 1}, uid.JPEG2000: {"j2k_cr": [4]}}
    tags.compress(syntax, **options.get(syntax, {}))
    return tags


def _by_pillow(tags, syntax, scratch):
    greys, stream = (tags.pixel_array >> 4).astype("u1"), io.BytesIO()
    Image.fromarray(greys).save(stream, "JPEG", quality=98)
    tags.set_pixel_data(greys, tags.PhotometricInterpretation, 8)
    tags.PixelData, tags.file_meta.TransferSyntaxUID = encapsulate([stream.getvalue()]), syntax
    return tags


def _by_imagecodecs(tags, syntax, scratch):
    """GDCM would write a 16-bit stream, which the standard does not allow."""
    stream = imagecodecs.jpeg8_encode(tags.pixel_array, level=98, bitspersample=12)
    tags.PixelData, tags.file_meta.TransferSyntaxUID = encapsulate([bytes(stream)]), syntax
    return tags


def _by_gdcm(tags, syntax, scratch):
    tags.save_as(scratch)
    reader, change, writer, codec = (
        gdcm.ImageReader(),
        gdcm.ImageChangeTransferSyntax(),
        gdcm.ImageWriter(),
        gdcm.JPEGCodec(),
    )
    reader.SetFileName(str(scratch))
    assert reader.Read()
    codec.SetLossless(True)
    change.SetUserCodec(codec)
    change.SetTransferSyntax(gdcm.TransferSyntax(gdcm.TransferSyntax.GetTSType(str(syntax))))
    change.SetInput(reader.GetImage())
    assert change.Change()
    writer.SetFileName(str(scratch))
    writer.SetFile(reader.GetFile())
    writer.SetImage(change.GetOutput())
    assert writer.Write()
    del writer  # Only this closes the file.
    return pydicom.dcmread(scratch)


ENCODERS = {
    **dict.fromkeys(uid.UncompressedTransferSyntaxes, _uncompressed),
    **dict.fromkeys((uid.RLELossless, *uid.JPEGLSTransferSyntaxes, uid.JPEG2000Lossless, uid.JPEG2000), _by_pydicom),
    uid.JPEGBaseline8Bit: _by_pillow,
    uid.JPEGExtended12Bit: _by_imagecodecs,
    **dict.fromkeys((uid.JPEGLossless, uid.JPEGLosslessSV1), _by_gdcm),
}


def save(film, syntax, path, scratch):
    """Each file is a study of its own."""
    tags = ENCODERS[syntax](copy.deepcopy(film), syntax, scratch)
    assert tags.file_meta.TransferSyntaxUID == syntax
    tags.StudyInstanceUID, tags.SOPInstanceUID = uid.generate_uid(), uid.generate_uid()
    pydicom.dcmwrite(path, tags, enforce_file_format=True)
