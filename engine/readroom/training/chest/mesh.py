"""Open-I's MeSH codes, such as `Pleural Effusion/left/small`, read as observations."""

from collections.abc import Iterable

# A code counts when it holds every part of one of the observation's patterns.
PATTERNS = {
    "enlarged_cardiomediastinum": ["mediastinum/prominent", "mediastinum/enlarged", "mediastinum/large"],
    "cardiomegaly": ["cardiomegaly", "cardiac shadow/enlarged", "cardiac shadow/borderline", "heart/enlarged"],
    "lung_opacity": ["opacity", "airspace disease", "infiltrate"],
    "lung_lesion": ["nodule", "mass"],
    "edema": ["pulmonary edema", "pulmonary congestion"],
    "consolidation": ["consolidation"],
    "pneumonia": ["pneumonia"],
    "atelectasis": ["pulmonary atelectasis"],
    "pneumothorax": ["pneumothorax", "hydropneumothorax", "hemopneumothorax"],
    "pleural_effusion": ["pleural effusion", "hydropneumothorax", "hemopneumothorax", "hemothorax"],
    "pleural_other": ["thickening/pleura"],
    "fracture": ["fractures, bone"],
    "support_devices": [
        "catheters, indwelling",
        "tube, inserted",
        "implanted medical device",
        "medical device",
        "stents",
    ],
}
SIDES = {"left": ("left",), "right": ("right",), "bilateral": ("left", "right")}


def mesh_labels(codes: Iterable[str]) -> set[str]:
    """Each coded observation, each `observation/side`, and each heading as `mesh/heading`."""
    labels = set()
    for code in codes:
        heading, *qualifiers = (part.strip() for part in code.lower().split("/"))
        labels.add(f"mesh/{heading}")
        for observation, patterns in PATTERNS.items():
            if any(_matches(pattern, heading, qualifiers) for pattern in patterns):
                labels.add(observation)
                labels.update(f"{observation}/{side}" for word in qualifiers for side in SIDES.get(word, ()))
    return labels


def _matches(pattern: str, heading: str, qualifiers: list[str]) -> bool:
    wanted_heading, *wanted = pattern.split("/")
    return heading == wanted_heading and set(wanted) <= set(qualifiers)
