"""Where the Noto Sans fonts are. They install with Readroom, so nothing depends on the computer's own."""

import fontpkg_noto_sans
import pylopdf_fonts_jp

LATIN_FONT = fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf"
JAPANESE_FONT = pylopdf_fonts_jp.sans_path()
