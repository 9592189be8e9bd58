"""The chest model: a study in, a checklist and a report out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from readroom.chest.checklist import Calibration, propose, steer
from readroom.chest.draft import Draft, Reading
from readroom.chest.film_reader import CHEST_VIEWS, encode_films
from readroom.chest.observations import OBSERVATIONS, display_name
from readroom.chest.views import View, pool_views
from readroom.chest.vocabulary import Vocabulary
from readroom.chest.writer import Writer, disagreements
from readroom.runtime.network import Network
from readroom.runtime.pack import Pack
from readroom.study import Study

ADULT_AGE = 18


class Drafter:
    def __init__(self, pack: Pack, device: str) -> None:
        settings = pack.settings
        self._encoder = Network(pack.read("encoder.onnx"), device)
        # These graphs are so small that a trip to the GPU would cost more than they do.
        self._classifier, *writing = (
            Network(pack.read(f"{name}.onnx"), "cpu") for name in ("classifier", "enricher", "generator", "interpreter")
        )
        self._writer = Writer(Vocabulary(settings["report_words"]), *writing)
        self._indications = Vocabulary(settings["indication_words"])
        self._calibrations = {name: Calibration(**fitted) for name, fitted in settings["calibration"].items()}

    @property
    def device(self) -> str:
        return self._encoder.device

    def read(self, study: Study, pixels: Sequence[NDArray[np.uint8]]) -> Reading:
        encoded, warnings = encode_films(self._encoder, study.films, pixels)
        chest = [film for film in encoded if film.view in CHEST_VIEWS]
        views = [film.view for film in chest]
        if View.FRONTAL not in views:
            warnings.append("Only a lateral view was given.")
        if study.identity.age_years is not None and study.identity.age_years < ADULT_AGE:
            warnings.append("The patient is a child, and the model learned from adults' films.")
        features, logits = pool_views(
            np.stack([film.features for film in chest]), np.stack([film.logits for film in chest]), views
        )
        reading = self.classify(features, logits, study.indication)
        return replace(reading, id=study.id, views=tuple(film.view for film in encoded), warnings=tuple(warnings))

    def classify(self, features: NDArray[np.float32], logits: NDArray[np.float32], indication: str) -> Reading:
        topics, states, presence = self._classifier(
            features=features[None],
            film_logits=logits[None, : len(OBSERVATIONS)],
            indication=np.array([self._indications.encode_indication(indication)]),
        )
        return Reading("", (), propose(presence[0], states[0], self._calibrations), (), topics[0], states[0])

    def write(self, reading: Reading, choices: Mapping[str, str]) -> Draft:
        checklist = steer(reading.proposed, choices)
        findings, impression = self._writer.write(reading.topics, reading.states, checklist)
        warnings = reading.warnings
        if differing := disagreements(findings, impression, checklist):
            warnings += (f"The text does not match the checklist for: {', '.join(map(display_name, differing))}.",)
        return Draft(reading, checklist, findings, impression, warnings)
