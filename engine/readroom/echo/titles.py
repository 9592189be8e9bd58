"""Names of quantities, findings and bands, for people."""

from readroom.echo.quantities import QUANTITIES

_SITE_TITLES = {
    "lv": "LV",
    "rv": "RV",
    "la": "LA",
    "ra": "RA",
    "laa": "LA appendage",
    "ivc": "IVC",
    "pa": "pulmonary artery",
    "lvot": "LVOT",
    "pfo": "patent foramen ovale",
    "asd": "atrial septal defect",
    "vsd": "ventricular septal defect",
    "pda": "patent ductus",
    "sam": "systolic anterior motion",
    "smoke": "spontaneous echo contrast",
    "bicuspid": "bicuspid valve",
}


def title_of(name: str) -> str:
    """A quantity's or finding's name, for use inside a sentence."""
    if name in QUANTITIES:
        title = QUANTITIES[name].title
        return title if title[1].isupper() or title[1] == "/" else title[0].lower() + title[1:]
    return " ".join(_SITE_TITLES.get(word, word) for word in name.split("_"))


def band_title(finding: str, band: str) -> str:
    """A band of the limits in the words of a report, such as "moderately reduced"."""
    if band in ("", "normal", "implausible"):
        return band
    if finding.endswith(("_stenosis", "_regurgitation", "_effusion", "diastolic_dysfunction")):
        return f"in the {band} range"
    way = "reduced" if finding.endswith(("_dysfunction", "_strain")) else "increased"
    return way if band == "abnormal" else f"{band}ly {way}"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
