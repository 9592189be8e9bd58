"""Every relative link in the manual leads somewhere."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[1]
PATTERNS = ("README.md", "CHANGELOG.md", "docs/**/*.md", "resources/readroom_resources/packs/**/*.md")
PAGES = sorted(page for pattern in PATTERNS for page in ROOT.glob(pattern))


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them."""
    headings = (re.sub(r"\]\(.*?\)", "", one) for one in re.findall(r"^#+ +(.*)", prose(page), re.MULTILINE))
    names = Counter(re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{repeat}" if repeat else name for name, count in names.items() for repeat in range(count)}


def broken_links(page):
    for link in re.findall(r'(?:\]\(|\b(?:src|href)=")([^)"\s]+)', re.sub(r"`[^`\n]*`", "", prose(page))):
        parts = urlsplit(link)
        target, anchor = page.parent / unquote(parts.path or page.name), unquote(parts.fragment)
        if not parts.scheme and not (target.exists() and (not anchor or anchor in anchors(target))):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_or_heading_is_noticed(write):
    page = write("a.md", "# The `top`\n[a](#the-top) [b](#bottom) [c](gone.md) [d](https://example.org/x)")
    assert list(broken_links(page)) == ["#bottom", "gone.md"]
