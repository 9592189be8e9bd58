"""Full-text search. Japanese has no spaces, so each of its characters is indexed as a word and sought as a phrase."""

import re
import unicodedata

SHORTEST_PREFIX = 3
# Kana, kanji, and the stops that no phrase should run across.
_UNSPACED = "\u3001\u3002\u3005-\u3007\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
_UNSPACED += "\U00020000-\U0003ffff"
_WORD = re.compile(f"[{_UNSPACED}]|[^\\W_{_UNSPACED}]+")


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def indexed_words(text: str) -> list[str]:
    """Japanese wraps anywhere, even inside CT, so such a text is indexed both with and without its line breaks."""
    found = words(text)
    is_japanese = "\n" in text and re.search(f"[{_UNSPACED}]", text)
    return found + joined if is_japanese and (joined := words(text.replace("\n", ""))) != found else found


def match_expression(typed: str) -> str:
    """Every term must occur. A term may be the start of a word, unless it is in quotes. Nothing else is syntax."""
    phrases = []
    for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', unicodedata.normalize("NFKC", typed)):
        if found := words(quoted or bare):
            is_prefix = bare and len(found[-1]) >= SHORTEST_PREFIX
            phrases.append(f'"{" ".join(found)}"{"*" if is_prefix else ""}')
    return " ".join(phrases) or '""'
