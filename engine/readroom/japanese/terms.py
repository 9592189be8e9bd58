"""Standard names and codes for diseases and drugs, from a user's dictionary or the bundled lists."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from readroom.document import Span
from readroom.extraction.normalise import folded
from readroom_resources import TERMS

_LONGEST_TERM, _LONGEST_ABBREVIATION = 40, 3
_VARIANTS = str.maketrans("頚囊剝搔−‐", "頸嚢剥掻--", "・")
# Words that say where, when or how bad, and leave the category as it is.
_QUALIFIER = re.compile(
    r"\A(?:[左右両]側?|[上中下]葉|[頸胸腹]部(?=.*食道)|[上中下]部(?=食道)|(?:[下大]腿|前腕|上腕|[上下]肢|顔面)(?=蜂)|STANFORD[AB]型|軽[度症]|中等[度症]|高度|重[度症]|著明な|少量|多量|大量|急性期?|慢性期?|多発性?|単発|原発性|再発性?"
    r"|早期|進行性?|末期|難治性|切除不能|局所|術後|単純性|一過性|持続性|反復性|活動性|出血性|有意な|明らかな|軽微な|既知|陳旧性(?!.*(?:梗塞|出血))|亜急性期?|びまん性|限局性|特発性|続発性|二次性|非?特異的"
    r"|第?[\dIV]+[期度]|STAGE[\dIV]+[ABC]?|塩酸|硫酸|[低高]用量|[#\d.]+(?![\d型]))の?"
)
_AFTERWORD = re.compile(
    r"(?:\([^()]*\)|の?(?:疑い?|術後|再発|合併|(?:ステージ|STAGE)G?[\dIV]+[ABC]?|[\dIV]+[ABC]?\d?期|再燃|発作|既往歴?|所見|像|巣|傾向|症状|再?(?:急性)?増悪)|を(?:疑う|示唆する)(?:所見|病変)|[\d.]+(?:MG|G|ΜG|%|単位)|(?:OD)?錠|カプセル|顆粒|細粒|散|注射?液?"
    r"|軟膏|クリーム|テープ|貼付剤|坐[剤薬]|点眼液?|吸入|シロップ|OD|点滴|静注|内服|塩酸塩|ナトリウム|カリウム|水和物)\Z"
)
_CAUSES, _AND = re.compile("による|に伴う|に起因する|からの|(?<=癌)の(?=.+転移)"), re.compile("[、，,・]|および|及び")
_SPINAL_LEVEL = re.compile(
    r"\A(?:第[\d,、]+([頸胸腰])椎|(C|TH?|L)\d\d?(?:[/,、-](?:\2|S)?\d\d?)*)"
    r"(?:椎体|レベル)?の?(?=椎|圧迫|破裂|骨折)"
)
_PART_OF_ORGAN = re.compile(
    r"第[\d〜~,、-]+(?=肋骨)|(?<=[肝肺葉])S\d.{0,4}\Z|(?<=[肝肺])[左右上中下]葉|(?<=腎)[上中下]極|(?<=胃)(?:体[上中下]?|角|前庭)部\Z"
    r"|(?<=胆嚢|膀胱)内\Z|(?:上行|横行|下行|S状)(?=結腸)|(?<=動脈)分岐部\Z"
)
_CODED_BY_SITE = ("骨折", "動脈瘤")
"""Alone, each has the code for an unknown or a rare site."""
_LOCAL_FORMS = {"軟膏|クリーム": r"D\d\dA|D07|M02|S", "点眼": "S", "テープ|貼付": "(?!M01|H02)"}
"""ATC codes a drug by its route. These are the codes that can be of each form."""
_WORD = re.compile(r"[々一-鿿]+|[ァ-ヺー]+|[A-Za-z0-9]+|.", re.DOTALL)


class Term(NamedTuple):
    """What a dictionary says of one spelling."""

    system: str
    code: str
    name: str
    label: str = ""
    """The label that the spelling is given where the model left it out, if the dictionary says."""

    @property
    def normal(self) -> dict[str, str]:
        """The term as an entity holds it."""
        return {key: value for key, value in zip(("system", "code", "name"), self, strict=False) if value}


class Dictionary:
    """Terms by their spellings. Width, spaces and the way 癌 is written do not matter, nor case past 3 letters."""

    def __init__(self, entries: Iterable[tuple[str, Term]]) -> None:
        self._terms: dict[str, Term] = {}
        for spelling, term in entries:
            self._terms.setdefault(_folded(spelling), term)

    def look_up(self, words: str) -> Term | None:
        """Return the term that the words name, if need be without a side, a degree, a dose or the like."""
        whole = _folded(words[: 2 * _LONGEST_TERM])
        if term := self._terms.get(whole):
            return term
        if term := self._without_qualifiers(_SPINAL_LEVEL.sub(_part_of_spine, whole)):
            codes = (codes for form, codes in _LOCAL_FORMS.items() if term.system == "ATC" and re.search(form, whole))
            return term if all(re.match(one, term.code) for one in codes) else term._replace(system="", code="")
        # Of 胃潰瘍による貧血, the cause is what is coded. A list has a code only if its items share one.
        if len(parts := _CAUSES.split(whole)) > 1:
            return next(filter(None, map(self._without_qualifiers, parts)), None)
        first, *others = (self._without_qualifiers(_folded(item)) for item in _AND.split(words[: 2 * _LONGEST_TERM]))
        if not (first and all(other and other.code == first.code for other in others)):
            return None
        return first._replace(name="、".join(dict.fromkeys(one.name for one in (first, *others) if one)))

    def look_up_in(self, site: str, words: str) -> Term | None:
        """Return the term for a finding in a site, which may be empty. 嚢胞 in 左腎下極 is 腎嚢胞."""
        alone = self.look_up(words)
        if not site or (alone and alone.name not in _CODED_BY_SITE):
            return alone
        site = _folded(site[:_LONGEST_TERM])
        joined = ((one + words).replace("動脈動脈", "動脈") for one in (site, _PART_OF_ORGAN.sub("", site)))
        return next(filter(None, map(self.look_up, dict.fromkeys(joined))), None)

    def names(self, words: str) -> bool:
        """Return whether the words are a term, with nothing more than a side."""
        return _folded(words[:_LONGEST_TERM]).lstrip("左右両側") in self._terms

    def _without_qualifiers(self, words: str) -> Term | None:
        forms = [words]
        for form in forms:
            if term := self._terms.get(form):
                return term
            forms += [shorter for one in (_AFTERWORD, _QUALIFIER) if (shorter := one.sub("", form)) not in ("", *forms)]
        return None

    def find(self, text: str) -> Iterator[tuple[Span, Term]]:
        """Yield the terms that stand as whole words in a text from `normalise`, the longest at each place."""
        ends = {edge for word in _WORD.finditer(text) for edge in word.span()}
        reached = 0
        for start in sorted(ends):
            if start < reached or not (longest := self._longest.get(_opening(text[start : start + 2]))):
                continue
            for end in range(start + longest, start, -1):
                if end in ends and (term := self._terms.get(_key(text[start:end]))):
                    yield (start, end), term
                    reached = end
                    break

    @cached_property
    def _longest(self) -> dict[str, int]:
        """By how it opens, the most characters that a term can take in a text, where 癌 may be がん."""
        return {_opening(one[:2]): min(len(one) + 1, _LONGEST_TERM) for one in sorted(self._terms, key=len)}


@lru_cache(maxsize=4096)
def _opening(words: str) -> str:
    return _key(words)[:1].upper()


def _part_of_spine(level: re.Match[str]) -> str:
    return (level[1] or {"C": "頸", "T": "胸", "L": "腰"}[level[2][0]]) + "椎"


def _key(words: str) -> str:
    if len(words) <= _LONGEST_ABBREVIATION and words.isascii():
        return words  # RA is arthritis, and Ra a part of the rectum.
    return words.upper().replace("がん", "癌").replace("ガン", "癌").translate(_VARIANTS)


def _folded(words: str) -> str:
    return _key("".join(folded(words).split()))


@cache
def bundled_terms(name: str) -> Dictionary:
    """Return the bundled list `diseases` or `drugs`."""
    first, *lines = (TERMS / f"{name}.txt").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return Dictionary((spelling, Term(first.lstrip("# "), row[0], row[1])) for row in rows for spelling in row[1:])
