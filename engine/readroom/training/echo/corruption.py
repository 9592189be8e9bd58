"""The EchoGraph paper's corruptions. They are found by pattern, so they owe nothing to the model under test."""

import random
import re

SIDES = re.compile(r"\b(?:left|right)\b", re.IGNORECASE)
NUMBERS = re.compile(
    r"(?<![\w.,/])\d+(?:[.,]\d+)?(?:(?:-|%? to )\d+(?:[.,]\d+)?)?(?= ?(?:%|[cm]m|ml|m/s|sq))", re.IGNORECASE
)
_GRADE = r"(?:trace|trivial|minimal|slight|mild|moderate|severe)(?:ly)?"
_WORDS = rf"\b(?:(?:ab)?normal|preserved|{_GRADE}(?:[- ](?:to[- ])?{_GRADE})?)\b"
KEY_FACTS = re.compile(f"{NUMBERS.pattern}|{_WORDS}", re.IGNORECASE)
"""Measurement values, normal against abnormal, and severity."""
_OPPOSITES = {"left": "right", "right": "left", "normal": "abnormal", "abnormal": "normal", "preserved": "reduced"}
_FACTORS = ((0.4, 0.7), (1.4, 2.0))


def corrupt(text: str, pattern: re.Pattern[str], share: float, rng: random.Random) -> tuple[str, float]:
    """Alters about `share` of what the pattern finds. Returns the new text and the exact share."""
    found = list(pattern.finditer(text))
    # Rounding at random keeps the share right on average in short texts.
    chosen = rng.sample(found, min(int(share * len(found) + rng.random()), len(found)))
    for match in sorted(chosen, key=lambda match: -match.start()):
        text = text[: match.start()] + _altered(match[0], rng) + text[match.end() :]
    return text, len(chosen) / max(len(found), 1)


def _altered(words: str, rng: random.Random) -> str:
    if words[0].isdigit():
        factor = rng.uniform(*rng.choice(_FACTORS))
        return re.sub(r"\d+(?:[.,](\d+))?", lambda figure: _scaled(figure, factor), words)
    lower = words.lower()
    grade = "mild" if "severe" in lower else "severe"
    other = _OPPOSITES.get(lower) or grade + "ly" * lower.endswith("ly")
    return other.upper() if words.isupper() else other.capitalize() if words[0].isupper() else other


def _scaled(figure: re.Match[str], factor: float) -> str:
    return f"{float(figure[0].replace(',', '.')) * factor:.{len(figure[1] or '')}f}"
