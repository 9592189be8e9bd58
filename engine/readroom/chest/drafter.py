"""The chest model: a study in, a checklist and a report out."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from readroom.chest.calibration import MAYBE_PORTABLE, PORTABLE, Scores, probabilities_of, sigmoid, urgency_score
from readroom.chest.draft import Draft
from readroom.chest.film_reader import CHEST_VIEWS, LOOKS_MIRRORED, MIRRORED, EncodedFilm, encode_films
from readroom.chest.observations import NO_FINDING, STATES
from readroom.chest.places import Evidence, evidence_by_place
from readroom.chest.proposal import propose
from readroom.chest.qualifiers import Choice
from readroom.chest.reading import Reading, Triage, study_notices
from readroom.chest.settings import ChestSettings, networks_id
from readroom.chest.topic_graph import TopicGraph, topic_graph
from readroom.chest.views import View, pool_views
from readroom.chest.vocabulary import Vocabulary
from readroom.chest.writer import ReportWriter
from readroom.errors import Message
from readroom.runtime.network import Network
from readroom.runtime.pack import Pack
from readroom.study import Study

ADULT_AGE = 18


class Drafter:
    """A chest pack, loaded."""

    def __init__(self, pack: Pack, device: str) -> None:
        self._settings = ChestSettings.of(pack)
        self._findings = list(self._settings.calibration)
        self._rows = [self._settings.film_labels.index(name) for name in self._findings]
        self._pack_id, self._networks_id = pack.id, networks_id(pack)
        self._encoder = Network(pack, "encoder", device)
        # This graph is so small that a trip to the GPU would cost more than it does.
        self._classifier = Network(pack, "classifier", alone=True)
        self._indications = Vocabulary(self._settings.indication_words)
        self._writer = ReportWriter(pack)

    @property
    def device(self) -> str:
        return self._encoder.device

    def read(self, study: Study, pixels: Sequence[NDArray[np.uint8]], anyway: bool = False) -> Reading:
        """Read a study's films. One with no chest radiograph raises an `InputError`, unless it is read `anyway`."""
        encoded, warnings = encode_films(self._encoder, study.films, pixels, anyway)
        chest = [film for film in encoded if film.view in CHEST_VIEWS]
        frontals = [film for film in chest if film.view == View.FRONTAL]
        is_forced = any(film.is_forced for film in chest)
        features, scores = self._scores(chest, study.indication)
        settings = self._settings
        mirrored_from = settings.mirrored_from if scores[PORTABLE] < MAYBE_PORTABLE else settings.portable_mirrored_from
        is_mirrored = any(self._film_logit(film, MIRRORED) > mirrored_from for film in frontals)
        is_child = study.identity.age_years is not None and study.identity.age_years < ADULT_AGE
        warnings += study_notices(study)
        if not frontals:
            warnings.append(Message("Only a lateral view was given."))
        if is_mirrored:
            warnings.append(LOOKS_MIRRORED)
        if is_child:
            warnings.append(Message("The patient is a child, and the model learned from adults' films."))
        probabilities = probabilities_of(scores, settings.calibration)
        evidence = {} if is_mirrored or is_forced else self._evidence(frontals)
        in_scope = bool(frontals) and not is_child and not is_forced
        return Reading(
            study.id,
            tuple(film.view for film in encoded),
            propose(probabilities, evidence, settings, len(chest) > len(frontals), in_scope),
            tuple(warnings),
            study.indication,
            self._pack_id,
            features,
            tuple(film.heat_maps(self._findings, self._rows) if film.view in CHEST_VIEWS else None for film in encoded),
            None if is_forced else self._triage(probabilities),
            scores,
            self._networks_id,
            is_forced,
        )

    def write(self, reading: Reading, choices: Mapping[str, Choice | str]) -> Draft:
        """Write the report that a reading and the radiologist's choices describe."""
        return self._writer.write(reading, choices)

    def topic_graph(self, draft: Draft) -> TopicGraph:
        """Return the part of the knowledge graph that bears on a draft."""
        reading, affirmed = draft.reading, {}
        if reading.networks == self._networks_id:
            states, _ = self._classify(reading.features, np.zeros(len(self._rows), np.float32), reading.indication)
            shares = states[:, [state.is_positive for state in STATES]].sum(1).tolist()
            affirmed = dict(zip(self._settings.topics, shares, strict=True))
        return topic_graph(draft.observations, affirmed, self._settings.related)

    def _scores(self, films: Sequence[EncodedFilm], indication: str) -> tuple[NDArray[np.float32], dict[str, float]]:
        features, logits = pool_views(
            np.stack([film.features for film in films]),
            np.stack([film.logits[self._rows] for film in films]),
            [film.view for film in films],
            self._findings,
        )
        _, presence = self._classify(features, logits, indication)
        portable = max((self._film_logit(f, PORTABLE) for f in films if f.view == View.FRONTAL), default=-np.inf)
        return features, dict(zip(self._findings, presence.tolist(), strict=True)) | {
            PORTABLE: float(sigmoid(portable))
        }

    def _classify(
        self, features: NDArray[np.float32], logits: NDArray[np.float32], indication: str
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each topic's shares of the four states, and each finding's logit, which alone depends on `logits`."""
        *_, states, presence = self._classifier(
            features=features[None].astype(np.float32),
            film_logits=logits[None],
            indication=np.array([self._indications.encode_indication(indication)]),
        )
        return states[0], presence[0]

    def _evidence(self, frontals: Sequence[EncodedFilm]) -> dict[str, Evidence]:
        """Each finding's, from the frontal film that shows it most."""
        by_film = [evidence_by_place(film.maps[self._rows], film.lungs) for film in frontals]
        return {
            name: max(films, key=lambda evidence: evidence.amounts.sum())
            for name, *films in zip(self._findings, *by_film, strict=True)
            if films
        }

    def _triage(self, probabilities: Scores) -> Triage:
        abnormal = 1 - probabilities[NO_FINDING]
        return Triage(abnormal, min(abnormal, float(self._settings.urgent.probability(urgency_score(probabilities)))))

    def _film_logit(self, film: EncodedFilm, label: str) -> float:
        labels = self._settings.film_labels
        return float(film.logits[labels.index(label)]) if label in labels else -np.inf
