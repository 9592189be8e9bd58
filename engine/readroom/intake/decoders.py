"""A pydicom plugin for imagecodecs. pydicom's own decoders hold the interpreter's lock, which stalls the window."""

from importlib.util import find_spec

from pydicom import uid
from pydicom.pixels import get_decoder
from pydicom.pixels.decoders.base import DecodeRunner

PLUGIN = "imagecodecs"
_JPEG = (uid.JPEGExtended12Bit, uid.JPEGLossless, uid.JPEGLosslessSV1)
_JPEG_2000 = (uid.JPEG2000Lossless, uid.JPEG2000, uid.HTJ2KLossless, uid.HTJ2KLosslessRPCL, uid.HTJ2K)
SYNTAXES = (*_JPEG, *uid.JPEGLSTransferSyntaxes, *_JPEG_2000)
DECODER_DEPENDENCIES = dict.fromkeys(SYNTAXES, (PLUGIN,))


def is_available(syntax: str) -> bool:
    return syntax in SYNTAXES and find_spec(PLUGIN) is not None


def decode(frame: bytes, runner: DecodeRunner) -> bytearray:
    import imagecodecs

    if runner.transfer_syntax in _JPEG:
        as_stored = "RGB" if runner.samples_per_pixel == 3 else None  # pydicom converts colours, by the tags.
        pixels = imagecodecs.jpeg8_decode(frame, colorspace=as_stored, outcolorspace=as_stored)
    elif runner.transfer_syntax in _JPEG_2000:
        pixels = imagecodecs.jpeg2k_decode(frame)
    else:
        pixels = imagecodecs.jpegls_decode(frame)
    # The stream has the last word on these, whatever the tags say.
    runner.set_option("bits_allocated", 8 * pixels.itemsize)
    runner.set_option("planar_configuration", 0)
    if runner.photometric_interpretation in ("YBR_ICT", "YBR_RCT"):
        runner.set_option("photometric_interpretation", "RGB")
    return bytearray(pixels.data)


def plugin_for(syntax: str, bits: int = 8) -> str:
    """It is always named, because pydicom would otherwise try whatever else is installed."""
    if syntax == uid.JPEGBaseline8Bit or (syntax == uid.JPEGExtended12Bit and bits <= 8):
        return "pillow"
    return PLUGIN if syntax in SYNTAXES else "pydicom" if syntax == uid.RLELossless else ""


for _syntax in SYNTAXES:
    get_decoder(_syntax).add_plugin(PLUGIN, (__name__, decode.__name__))
