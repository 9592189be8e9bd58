"""Vets a JPEG or JPEG-LS frame, since of a scan that is cut short libjpeg invents the rest, and CharLS hangs."""

import struct

_FRAME_MARKERS = frozenset({0xC0, 0xC1, 0xC2, 0xC3, 0xF7})
_TABLE_MARKERS = frozenset({0xC4, 0xDB, 0xDD, 0xF8})
_NOTE_MARKERS = frozenset({0xFE, *range(0xE0, 0xF0)})
_START_OF_SCAN = 0xDA
_MOST_PADDING = 4096


def is_whole_jpeg(frame: bytes, most_pixels: int) -> bool:
    if not frame.startswith(b"\xff\xd8") or b"\xff\xd9" not in frame[-_MOST_PADDING:]:
        return False
    place, has_size = 2, False
    while place + 10 < len(frame) and frame[place] == 0xFF:
        marker, length, bits, rows, columns, planes = struct.unpack_from(">BHBHHB", frame, place + 1)
        if marker == _START_OF_SCAN:
            return has_size
        if marker in _FRAME_MARKERS:
            has_size = 2 <= bits <= 16 and 0 < rows * columns <= most_pixels and planes in (1, 3)
        elif marker not in _TABLE_MARKERS | _NOTE_MARKERS and marker != 0xFF:
            return False
        place += 1 if marker == 0xFF else 2 + length
    return False
