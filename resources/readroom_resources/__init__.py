"""Where the bundled model packs, samples and icons are."""

from pathlib import Path

_ROOT = Path(__file__).parent
PACKS = _ROOT / "packs"
SAMPLES = _ROOT / "samples"
ICONS = _ROOT / "icons"
