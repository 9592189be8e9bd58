"""A label scheme is a file that a user writes."""

import json
import re
from dataclasses import replace

import pytest

from readroom import api
from readroom.document import Document, scheme_of
from readroom.errors import InputError, PackError
from readroom.extraction.extractor import pack_scheme
from readroom.extraction.schema import Settings
from readroom.formats.mixed import read_mixed
from readroom.job import Job
from readroom.label_scheme import load_label_scheme
from readroom.labels import scheme_faults, tag_text
from readroom.runtime.pack import Pack

FALLS = """
negated = ["denied"]

[[labels]]
name = "Fall"
key = "F"
colour = "#f29188"

[[labels]]
name = "Place"
key = "P"

[[attributes]]
name = "account"
labels = ["Fall"]
values = ["witnessed", "reported", "denied"]
usual = "reported"

[[relations]]
name = "happened_in"
sources = ["Fall"]
targets = ["Place"]
"""


@pytest.fixture
def fall(write):
    write("study/scheme.toml", FALLS)
    (document,) = read_mixed([write("study/note.txt", "浴室での転倒はない").parent])
    document = api.add_entity(api.add_entity(document, 0, 2, "Place"), 4, 6, "Fall")
    return api.add_relation(api.set_modality(document, "T2", "denied"), "T2", "T1", "happened_in")


@pytest.mark.parametrize("format", ["json", "jamie", "conll", "brat", "doccano", "label-studio"])
def test_a_users_scheme_is_one_file_and_its_label_takes_a_modality(fall, format, tmp_path):
    assert tag_text(fall.entities[1], scheme_of(fall)) == "Fall −"
    assert not api.write_annotated([fall], format, tmp_path / "out").losses[1:]
    (back,) = api.read_annotated([tmp_path / "out"])
    assert [(one.label, one.attributes) for one in back.entities] == [("Place", {}), ("Fall", {"account": "denied"})]
    assert (back.scheme, scheme_faults(back)) == (fall.scheme, [])


def test_a_new_entity_starts_with_the_usual_value_and_loses_it_with_its_label(fall):
    assert api.relabel_entity(fall, "T1", "Fall").entities[0].attributes == {"account": "reported"}
    assert api.relabel_entity(fall, "T2", "Place").entities[1].attributes == {}
    with pytest.raises(InputError, match="no modality"):
        api.set_modality(fall, "T2", "negative")


def test_what_a_scheme_forbids_is_named(fall):
    (fault,) = scheme_faults(api.reverse_relation(fall, fall.relations[0]))
    assert "happened_in run from Place to Fall" in fault
    assert "no label d" in scheme_faults(api.add_entity(fall, 7, 9, "d"))[0]
    assert not scheme_faults(replace(fall, scheme="prism"))


def test_a_scheme_can_extend_a_bundled_one(write):
    more = '[[labels]]\nname = "family"\n[[attributes]]\nname = "certainty"\nlabels = ["d", "family"]'
    scheme = load_label_scheme(write("kin.toml", f'extends = "prism"\n{more}'))
    assert (scheme.name, len(scheme.labels), scheme.modality_of("family").usual) == ("kin", 14, "positive")
    assert load_label_scheme(write("again.toml", scheme.to_toml())) == scheme


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('key = "P"', 'key = "f"', "key F is given twice"),
        ('key = "P"', 'key = "Q"', "editor's own"),
        ('targets = ["Place"]', 'targets = ["Room"]', "happened_in names Room"),
        ('usual = "reported"', 'usual = "seen"', "usual value of account"),
        ("colour =", "color =", "unknown field `color` - at `labels[0]`"),
        ("negated", 'extends = "mine"\nnegated', "no bundled label scheme mine"),
    ],
)
def test_a_mistake_in_a_scheme_is_named(write, old, new, cause):
    write("scheme.toml", FALLS.replace(old, new))
    (failure,) = read_mixed([write("note.txt", "転倒")])
    assert cause in failure.error


def test_brats_configuration_is_a_scheme(write, tmp_path):
    write(
        "annotation.conf",
        "# ours\n[entities]\n!Who\n\tRelative\nDisease\n"
        "[relations]\n<ILL>=Disease\nsuffers\tArg1:Relative, Arg2:<ILL>\n"
        "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>\n[events]\nDeath\tWho?:Relative\n"
        "[attributes]\nside\tArg:Relative, Value:father|mother\nsure\tArg:<ENTITY>\n",
    )
    write("part/a.txt", "祖母が喘息"), write("part/a.ann", "T1\tRelative 0 2\t祖母\nT2\tDisease 3 5\t喘息\n")
    (document,) = api.read_annotated([tmp_path])
    scheme = scheme_of(document)
    assert [(one.name, one.key) for one in scheme.labels] == [("Relative", "R"), ("d", "D"), ("Death", "E")]
    assert [scheme.suggest_relations(*pair) for pair in (("Relative", "d"), ("d", "Relative"))] == [["suffers"], []]
    assert [one.values for one in scheme.attributes_of("Relative")] == [("father", "mother"), ("true",)]
    api.write_annotated([document], "brat", tmp_path / "out")
    assert "suffers\tArg1:Relative, Arg2:Disease\n" in (tmp_path / "out/annotation.conf").read_text("utf-8")


def test_the_model_proposes_only_what_a_documents_scheme_has(readroom, write):
    scheme = load_label_scheme(write("sites.toml", '[[labels]]\nname = "a"'))
    found = readroom.annotate(Document("d", "右肺上葉に結節を認めます。", scheme=scheme))
    assert ([one.text for one in found.entities], found.relations, found.scheme) == (["右肺上葉"], (), scheme)
    assert readroom.annotate("右肺上葉に結節を認めます。").scheme == "prism"


@pytest.mark.parametrize("version", [2, 3])
def test_a_packs_outputs_must_be_in_its_scheme_unless_it_predates_schemes(write, version):
    manifest = json.loads((Pack.open(Job.AUDIT).folder / "manifest.json").read_bytes())
    manifest["settings"]["schema"]["labels"][0] = "DEVICE"
    manifest |= {"format_version": version, "scheme": "echograph" * (version == 3)}
    pack = Pack.open(Job.AUDIT, write("pack/manifest.json", json.dumps(manifest)).parent)
    schema = pack.settings_as(Settings).schema
    if version == 2:
        assert {"DEVICE", "ANAT"} <= pack_scheme(pack, schema).by_name.keys()
    else:
        with pytest.raises(PackError, match=re.escape("lacks: DEVICE")):
            pack_scheme(pack, schema)


def test_an_echo_report_does_not_follow_the_japanese_labels_in_its_folder(write):
    write("scheme.toml", 'extends = "prism"\n[[labels]]\nname = "family"')
    echo, note = read_mixed([write("echo.txt", "Mild mitral regurgitation."), write("note.txt", "父に肺癌あり")])
    assert not echo.own_scheme and "family" in note.own_scheme.by_name
