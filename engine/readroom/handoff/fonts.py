"""One typeface for any text, drawn from the Latin and the Japanese font.

ReportLab embeds only TrueType outlines and has no fallback, so each PDF's subset is built here, glyph by glyph.
"""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from readroom.handoff.characters import spelled
from readroom.handoff.font_files import JAPANESE_FONT, LATIN_FONT

EM = 1000
"""Units to the em, in both fonts."""
_ASCENT, _DESCENT = 880, -220
_MOST_NAMED = 5
# Any wider, and PDFium takes the glyph's line and the one above for the same line when it copies text.
_SPELLED_WIDTH = 2600


def font_notices(text: str) -> list[str]:
    lacking = [character for character in dict.fromkeys(text) if _is_lacking(character)]
    if not lacking:
        return []
    named = " ".join(map(spelled, lacking[:_MOST_NAMED])) + " …" * (len(lacking) > _MOST_NAMED)
    return [f"The PDF's fonts lack some characters, which it shows by their Unicode numbers: {named}"]


@cache
def width(character: str, bold: bool) -> int:
    return _SPELLED_WIDTH if _is_lacking(character) else round(_glyphs(character, bold)[0][1].width)


def subset_font(name: str, codes: Sequence[int], bold: bool) -> bytes:
    """A TrueType font in which byte n draws the code point `codes[n]`. The first is unused."""
    characters = {".notdef": " "} | {f"u{code:04X}": chr(code) for code in codes[1:]}
    builder = FontBuilder(EM, isTTF=True)
    builder.setupGlyphOrder(list(characters))
    builder.setupCharacterMap({})
    by_byte = CmapSubtable.newSubtable(6)
    by_byte.platformID, by_byte.platEncID, by_byte.language = 1, 0, 0
    by_byte.cmap = {byte: f"u{code:04X}" for byte, code in enumerate(codes) if byte}
    builder.font["cmap"].tables = [by_byte]
    outlines = {glyph: _outline(character, bold) for glyph, character in characters.items()}
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics({g: (width(c, bold), outlines[g].xMin) for g, c in characters.items()})
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "fullName": name, "psName": name})
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


@cache
def _outline(character: str, bold: bool) -> Any:
    pen, glyphs, left = TTGlyphPen(None), _glyphs(character, bold), 0.0
    across, up = (_SPELLED_WIDTH / sum(glyph.width for _, glyph in glyphs), 0.8) if _is_lacking(character) else (1, 1)
    for glyph_set, glyph in glyphs:
        whole = DecomposingRecordingPen(glyph_set)
        glyph.draw(whole)
        # PostScript contours, as the Japanese font has, run the other way round.
        quadratic = Cu2QuPen(pen, max_err=1, reverse_direction=_source(character) == JAPANESE_FONT)
        whole.replay(TransformPen(quadratic, (across, 0, 0, up, left, 0)))
        left += across * glyph.width
    return pen.glyph()


def _glyphs(character: str, bold: bool) -> list[tuple[Any, Any]]:
    """A character that neither font has is drawn as `<U+1F600>`, and still copies out of the PDF as itself."""
    if source := _source(character):
        glyph_set = _glyph_set(source, bold and source == LATIN_FONT)
        return [(glyph_set, glyph_set[_glyph_names(source)[ord(character)]])]
    return [found for part in (" " if character.isspace() else spelled(character)) for found in _glyphs(part, bold)]


def _is_lacking(character: str) -> bool:
    return not character.isspace() and not _source(character)


def _source(character: str) -> Path | None:
    return next((path for path in (LATIN_FONT, JAPANESE_FONT) if ord(character) in _glyph_names(path)), None)


@cache
def _font(path: Path) -> Any:
    return TTFont(io.BytesIO(path.read_bytes()), lazy=True)


@cache
def _glyph_names(path: Path) -> dict[int, str]:
    return dict(_font(path).getBestCmap())


@cache
def _glyph_set(path: Path, bold: bool) -> Any:
    return _font(path).getGlyphSet(location={"wght": 700} if bold else None)
