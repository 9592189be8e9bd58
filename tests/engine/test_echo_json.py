import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.api import Document, Entity, InputError, Relation
from readroom.formats.echograph import read_echograph, write_echograph


def foreign(text, **entity):
    entities = {
        "1": {"tokens": "EF", "label": "MEAS", "start_ix": 0, "end_ix": 0, "relations": []},
        "2": {"tokens": ">55%", "label": "MEAS", "start_ix": 2, "end_ix": 2, "relations": [["gauge", "1"]]} | entity,
    }
    return json.dumps({"0": {"text": text, "entities": entities, "data_source": None, "data_split": "inference"}})


def test_the_authors_empty_token_is_counted():
    (document,) = read_echograph(foreign("EF  >55%"))
    assert [entity.text for entity in document.entities] == ["EF", ">55%"]
    assert document.relations == (Relation("Gauge", "T2", "T1"),)


@pytest.mark.parametrize(
    "text", ["[1]", "{", '{"0": {}}', foreign("EF"), foreign("EF  >65%"), foreign("EF", end_ix="2")]
)
def test_a_damaged_file_is_refused(text):
    with pytest.raises(InputError):
        read_echograph(text)


@given(
    st.lists(
        st.tuples(st.sampled_from(["EF", ">55%", "3.1 m/s", "sq. cm", "é𠮷"]), st.sampled_from([" ", ", ", ".\n"]))
    )
)
def test_round_trip_with_and_without_readrooms_own_key(pieces):
    text, entities = "", []
    for number, (words, after) in enumerate(pieces, start=1):
        entities.append(Entity(f"T{number}", "MEAS", len(text), len(text) + len(words), words))
        text += words + after
    document = Document("d", text, tuple(entities), tuple(Relation("Gauge", one.id, "T1") for one in entities[1:]))
    written = write_echograph([document])
    assert read_echograph(written) == [document]
    record = json.loads(written)["0"]
    del record["readroom"]
    (plain,) = read_echograph(json.dumps({"0": record}))
    assert [entity.text for entity in plain.entities] == [item["tokens"] for item in record["entities"].values()]
    assert plain.relations == document.relations
