"""How Japanese a text is."""

import re

_JAPANESE = re.compile(r"[\u2e80-\u2fdf\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f\U00020000-\U0002ffff]")


def japanese_share(text: str) -> float:
    """Kana and kanji as a share of all letters."""
    return len(_JAPANESE.findall(text)) / max(1, sum(map(str.isalpha, text)))
