"""The chest model: a study in, a checklist and a report out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from readroom.chest.checklist import Calibration, propose, steer
from readroom.chest.completion import completed
from readroom.chest.draft import Draft, Reading
from readroom.chest.film_reader import CHEST_VIEWS, MIRRORED, EncodedFilm, encode_films
from readroom.chest.heat_maps import left_leads
from readroom.chest.observations import OBSERVATIONS, STATES
from readroom.chest.topic_graph import TopicGraph, topic_graph
from readroom.chest.views import View, pool_views
from readroom.chest.vocabulary import Vocabulary
from readroom.chest.writer import Writer
from readroom.runtime.network import Network
from readroom.runtime.pack import Pack
from readroom.study import Study

ADULT_AGE = 18
SURE_OF_MIRRORING = 1.5  # A logit.
_ZEROS = np.zeros(len(OBSERVATIONS), np.float32)


class Drafter:
    def __init__(self, pack: Pack, device: str) -> None:
        self._settings = settings = pack.settings
        self._pack_id = pack.id
        self._encoder = Network(pack, "encoder", device)
        # These graphs are so small that a trip to the GPU would cost more than they do.
        self._classifier, *writing = (
            Network(pack, name) for name in ("classifier", "enricher", "generator", "interpreter")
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
        frontals = [film for film in chest if film.view == View.FRONTAL]
        mirrored = any(self._looks_mirrored(film) for film in frontals)
        warnings += [f"{film.path.name}: {notice}" for film in study.films for notice in film.notices]
        if not frontals:
            warnings.append("Only a lateral view was given.")
        if mirrored:
            warnings.append("The heart looks to be on the right. Check that the film is not mirrored.")
        if study.identity.age_years is not None and study.identity.age_years < ADULT_AGE:
            warnings.append("The patient is a child, and the model learned from adults' films.")
        features, logits = pool_views(
            np.stack([film.features for film in chest]),
            np.stack([film.logits for film in chest]),
            [film.view for film in chest],
        )
        sided = frontals and not mirrored
        leads = np.mean([left_leads(film.maps) for film in frontals], 0) if sided else None
        return replace(
            self.classify(features, logits, study.indication, leads),
            id=study.id,
            views=tuple(film.view for film in encoded),
            warnings=tuple(warnings),
            heat_maps=tuple(film.heat_maps if film.view in CHEST_VIEWS else None for film in encoded),
        )

    def classify(
        self,
        features: NDArray[np.float32],
        logits: NDArray[np.float32],
        indication: str,
        leads: NDArray[np.float32] | None = None,
    ) -> Reading:
        _, states, presence = self._topics(features, indication, logits)
        proposed = propose(presence, states, _ZEROS if leads is None else leads, self._calibrations)
        return Reading("", (), proposed, (), indication, self._pack_id, features)

    def write(self, reading: Reading, choices: Mapping[str, str]) -> Draft:
        checklist = steer(reading.proposed, choices)
        topics, states, _ = self._topics(reading.features, reading.indication)
        return Draft(
            reading, checklist, *completed(self._writer.write(topics, states, checklist), checklist), reading.warnings
        )

    def topic_graph(self, draft: Draft) -> TopicGraph:
        _, states, _ = self._topics(draft.reading.features, draft.reading.indication)
        affirmed = states[:, [state.is_positive for state in STATES]].sum(1).tolist()
        return topic_graph(
            draft.observations, dict(zip(self._settings["topics"], affirmed, strict=True)), self._settings["related"]
        )

    def _topics(
        self, features: NDArray[np.float32], indication: str, logits: NDArray[np.float32] = _ZEROS
    ) -> list[NDArray[np.float32]]:
        """Topic vectors, their states' shares, and the presence logits, which alone depend on `logits`."""
        outputs = self._classifier(
            features=features[None].astype(np.float32),
            film_logits=logits[None, : len(OBSERVATIONS)],
            indication=np.array([self._indications.encode_indication(indication)]),
        )
        return [output[0] for output in outputs]

    def _looks_mirrored(self, film: EncodedFilm) -> bool:
        labels = self._settings["film_labels"]
        return MIRRORED in labels and bool(film.logits[labels.index(MIRRORED)] > SURE_OF_MIRRORING)
