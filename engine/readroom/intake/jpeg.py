"""Vets a JPEG or JPEG-LS frame, since GDCM aborts on an odd header and CharLS hangs on a scan that is cut short."""

import struct

_FRAME_MARKERS = frozenset({0xC0, 0xC1, 0xC2, 0xC3, 0xF7})
_TABLE_MARKERS = frozenset({0xC4, 0xDB, 0xDD, 0xF8})
_NOTE_MARKERS = frozenset({0xFE, *range(0xE0, 0xF0)})
_START_OF_SCAN = 0xDA
_MOST_PADDING = 4096


def bare_jpeg(frame: bytes, most_pixels: int) -> bytes | None:
    """The frame without its comments and application notes, or None if it is damaged."""
    if not frame.startswith(b"\xff\xd8") or b"\xff\xd9" not in frame[-_MOST_PADDING:]:
        return None
    kept, place, has_size = [frame[:2]], 2, False
    while place + 10 < len(frame) and frame[place] == 0xFF:
        marker, length, bits, rows, columns, planes = struct.unpack_from(">BHBHHB", frame, place + 1)
        if marker == _START_OF_SCAN:
            return b"".join([*kept, frame[place:]]) if has_size else None
        end = place + (1 if marker == 0xFF else 2 + length)
        if marker in _FRAME_MARKERS:
            has_size = 2 <= bits <= 16 and 0 < rows * columns <= most_pixels and planes in (1, 3)
        if marker in _FRAME_MARKERS | _TABLE_MARKERS:
            kept.append(frame[place:end])
        elif marker not in _NOTE_MARKERS and marker != 0xFF:
            return None
        place = end
    return None
