"""Finds the times in a Japanese text whose form alone shows what they are: 令和6年3月5日, 24/3/5, 来週火曜, POD3."""

import re
from collections.abc import Iterator

from readroom.document import Span

MONTH_NAMES = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_NUMBER = r"(?:\d{1,2}|[一二三四五六七八九十]{1,3})"
_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", r"(?:1[0-2]|0?[1-9])", r"(?:3[01]|[12]\d|0?[1-9])"
_ERA = (
    r"(?:明治|大正|昭和|平成|令和|(?<![一-鿿])[昭平令]"
    r"|(?<![A-Za-z])(?:[HRhr]\.?|S\.?(?=[1-6]\d)|[ST](?=\d\d?年)|T(?=1\d\.)))"
)
"""S1 to S9 need a 年, since S6/7/8 are segments of the liver."""
_MONTH_NAME = rf"(?i:{'|'.join(MONTH_NAMES)})(?i:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DASHES = str.maketrans("\u2212\u2010\u2011\u2013\u2014\u2015", "------")
_ASIDE = r"(?:\([^()\n]{2,7}\))?"
_VISIT = r"\ ?(?:に|より|から)?(?:入院|退院|受診|来院|手術|再診|初診|外来)"
_WRITTEN_DATE = re.compile(
    rf"""(?=[\d明大昭平令西一二三四五六七八九十'’同翌前昨去本今来先再きおあ日A-Za-z])(?<![\d/])(?<!\d\.)(?:
      (?:{_ERA}\ ?(?:{_NUMBER}|元)|(?:西暦)?(?:{_YEAR}|[一二][〇九][〇一二三四五六七八九]{{2}}|二千{_NUMBER}?))
        {_ASIDE}\ ?年{_ASIDE}
        (?:\ ?の?{_NUMBER}\ ?月(?:\ ?{_NUMBER}\ ?日)?|\ ?{_MONTH}/{_DAY}(?!\d)|(?![前後間目度代生]))
      | (?:{_ERA}\ ?(?:\d\d?|元)|{_YEAR}|['’][0-4]\d)\ ?(?P<mark>[./・ー-])\ ?{_MONTH}\ ?(?P=mark)\ ?{_DAY}
        (?!\d|/\d|\.\d)
      | (?:{_YEAR}|{_ERA}\d\d?)[\ .]{_MONTH}/{_DAY}(?![\d/])
      | (?:{_MONTH_NAME}\ ?(?:{_DAY}(?:st|nd|rd|th)?,?\ )?|{_DAY}[\ -]?{_MONTH_NAME}[\ ,-]*|{_DAY}/{_DAY}/){_YEAR}(?!\d)
      | (?<![A-Za-z]){_YEAR}/{_MONTH}(?![\d/]|\.\d|\ ?[A-Za-zμ])
      | (?:{_YEAR}[.-]|{_ERA}\d\d?[./]){_MONTH}(?:月|(?=頃|ごろ|より|から|まで|に(?![上低増減改])))
      | (?<![^\n:、・])(?:{_YEAR}[.-]|{_ERA}\d\d?\.){_MONTH}(?=[\ :][一-鿿])
      | (?:(?<=日[:\ ])|(?<=日:\ )|(?<=日付:)|(?<![A-Za-z.])(?=[\d/]{{6,8}}(?:に|より|から)))
        (?:{_YEAR}(?:0[1-9]|1[0-2])[0-3]\d|[0-3]\d/{_MONTH}/{_DAY})(?![\d/])
      | (?<![年+])(?<!X-)(?:(?:一昨|[同翌前昨去本今来])年の?)?
        (?:{_MONTH}|十[一二]?|[一二三四五六七八九])月\ ?{_NUMBER}日
      | (?:一昨|[同翌前昨去本今来])年の?{_MONTH}月 | [同翌先今来]月の?{_DAY}日(?![間目前後])
      | (?<![A-Za-z.]){_MONTH}/{_DAY}(?=\ ?\([月火水木金土日]\)|\ \d\d?:\d\d|{_VISIT})
      | (?:先々|再来|[先今来翌])週の?[月火水木金土日]曜日?
      | 一?昨日|(?<![説証不判失解])明後?日(?!香)|(?<![日基標\d])本日|(?<![ぁ-ん])(?:きのう|おととい|あさって|あした)
      | (?P<clinical>(?<![A-Za-z])(?:POD\ ?\d\d?(?!\d)|\d\d?\ ?POD|(?i:day)\ ?\+?\d{{1,3}}(?![\d,~-]))|日齢\d{{1,3}})
    )""",
    re.VERBOSE,
)
_RANGE_END = re.compile(
    rf"(?:\([月火水木金土日]\))? ?(?:[~〜→、,・-]|から|より) ?"
    rf"({_MONTH}/{_DAY}(?![\d/錠個包量])|{_DAY}日(?![\d間目前後分量おあ])|{_MONTH}月(?!\d))"
)


def find_times(text: str) -> Iterator[tuple[Span, str]]:
    """Yield the span and the type of each such time in a text from `normalise`."""
    text, position = with_plain_dashes(text), 0
    while found := _WRITTEN_DATE.search(text, position):
        yield found.span(), "med" if found["clinical"] else "date"
        position = found.end()
        # The end of 2024/3/5〜3/12 is a date only by following one.
        if not found["clinical"] and (end := _RANGE_END.match(text, position)):
            yield end.span(1), "date"
            position = end.end()


def with_plain_dashes(text: str) -> str:
    """Return a text with a hyphen for each kind of dash."""
    return text.translate(_DASHES)
