from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.api import Document, Entity, InputError, Relation, file_stem, jamie_losses, save_text, to_jamie_xml


@st.composite
def documents(draw):
    text, entities = "", []
    for piece in draw(st.lists(st.text("肺𠮷<>&\"' \n]a", min_size=1, max_size=5), max_size=8)):
        if draw(st.booleans()):
            attributes = draw(st.sampled_from([{}, {"certainty": "negative"}, {"correction": '<"&\n'}]))
            entities.append(Entity(f"T{len(entities) + 1}", "d", len(text), len(text) + len(piece), piece, attributes))
        text += piece
    ids = st.sampled_from([entity.id for entity in entities] or [""])
    links = draw(st.lists(st.builds(Relation, st.sampled_from(["region", "on"]), ids, ids), max_size=len(entities)))
    return Document("d", text, tuple(entities), tuple(links))


@given(documents())
def test_jamie_xml_holds_the_whole_document(document):
    root = ElementTree.fromstring(f"<root>{to_jamie_xml(document)}</root>")
    text, entities = root.text or "", []
    for element in root.iter("d"):
        start, text = len(text), text + element.text
        entities.append(Entity(element.attrib.pop("tid"), "d", start, len(text), element.text, element.attrib))
        text += element.tail or ""
    links = [Relation(e.get("reltype"), e.get("arg1"), e.get("arg2")) for e in root if e.tag in ("brel", "trel")]
    assert Document("d", text.removesuffix("\n\n"), tuple(entities), tuple(links)) == document


@given(documents())
def test_json_round_trip(document):
    assert Document.from_json(document.to_json()) == document


def test_jamie_spelling():
    entities = Entity("a", "timex3", 0, 2, "本日", {"type": "date"}), Entity("b", "c", 3, 5, "縮小")
    links = Relation("on", "b", "a"), Relation("compare", "b", "a")
    assert to_jamie_xml(Document("d", "本日、縮小。", entities, links)) == (
        '<TIMEX3 tid="T1" type="DATE">本日</TIMEX3>、<c tid="T2">縮小</c>。\n\n'
        '<trel rid="R1" arg1="T2" arg2="T1" reltype="on" />\n'
        '<brel rid="R2" arg1="T2" arg2="T1" reltype="compare" />\n'
    )


def test_a_form_feed_keeps_its_place_and_is_reported():
    document = Document("d", "a\x0cb")
    assert to_jamie_xml(document) == "a b\n\n"
    assert "control characters" in jamie_losses(document)


def test_an_entity_must_match_its_text():
    with pytest.raises(InputError, match="T1"):
        Document("d", "肺炎", (Entity("T1", "d", 1, 1, ""),))


def test_saving_does_not_overwrite_unless_told_to(tmp_path):
    save_text(tmp_path / "a.xml", "first")
    with pytest.raises(InputError, match="exists"):
        save_text(tmp_path / "a.xml", "second")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]


@given(st.text() | st.sampled_from(["../../x", "..", "C:\\x", "あ" * 300]))
def test_any_id_makes_a_plain_file_name(id):
    stem = file_stem(id)
    assert stem.strip(".") and not set(stem) & set("/\\:") and len(stem.encode()) <= 200
