from readroom.api import Document, read_annotated

STONE = {
    "id": "d1",
    "case": "7",
    "text": "左腎に結石なし",
    "entities": [
        {"id": "T1", "label": "a", "start": 0, "end": 2, "text": "左腎", "attributes": {}},
        {"id": "T2", "label": "d", "start": 3, "end": 5, "text": "結石", "attributes": {"certainty": "negative"}},
    ],
    "relations": [{"label": "region", "source": "T1", "target": "T2"}],
}


def test_convert_gives_one_object_an_input_and_goes_on_after_a_failure(cli, write, tmp_path):
    corpus = write("in.jsonl", [STONE, {"id": "bad", "text": 1}, STONE | {"id": "d2"}])
    done = cli("convert", corpus, "--format", "medtxt", "--out", tmp_path / "out", "--json")
    first, bad, second = done.records
    assert (done.returncode, done.stderr, set(bad), second["id"]) == (1, "", {"id", "error", "code"}, "d2")
    assert first == STONE | {
        "paths": [str(tmp_path / "out/corpus.xml")],
        "losses": ["MedTxt XML cannot hold relations (1 left out)."],
    }
    assert [document.id for document in read_annotated([tmp_path / "out"])] == ["d1", "d2"]


def test_convert_for_people_adds_losses_up_and_replaces_nothing(cli, write, tmp_path):
    arguments = "convert", write("in.jsonl", [STONE, STONE]), "--format", "medtxt", "--out", tmp_path / "out"
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (0, f"Wrote {tmp_path / 'out/corpus.xml'}\n")
    assert done.stderr == "MedTxt XML cannot hold relations (2 left out).\n"
    write("out/corpus.xml", "mine")
    refused = cli(*arguments)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1) and "already exists" in refused.stderr
    assert (tmp_path / "out/corpus.xml").read_text() == "mine"
    assert cli(*arguments, "--overwrite").returncode == 0


def test_annotate_writes_and_prints_other_formats(cli, write, tmp_path):
    text = write("a.txt", "右肺に結節を認めます。\n")
    (record,) = cli("annotate", text, "--format", "json", "--out", tmp_path / "out", "--json", "--identifiers").records
    assert record["entities"] and not record["losses"]
    assert read_annotated(record["paths"]) == [Document.from_json(record)]
    (printed,) = read_annotated([write("a.xml", cli("annotate", text, "--format", "jamie").stdout)])
    assert (printed.text, len(printed.entities)) == (record["text"], len(record["entities"]))


def test_annotate_reads_the_texts_of_annotated_files(cli, write, tmp_path):
    write("a.txt", STONE["text"]), write("a.ann", "T1\tStale 0 1\t右\n"), write("annotation.conf", "[entities]")
    write("b.xml", '<articles><article id="b1" title="3">\n<mine>右肺</mine>に結節あり\n</article></articles>')
    done = cli("annotate", tmp_path, "--json")
    assert (done.returncode, [record["text"] for record in done.records]) == (0, [STONE["text"], "右肺に結節あり"])
    assert {entity["origin"] for record in done.records for entity in record["entities"]} == {"model"}


def test_a_new_corpus_has_pseudonyms_and_one_that_is_converted_keeps_its_ids(cli, write, tmp_path):
    table = write("rows.csv", "Accession,MRN,Patient name,Text\nACC778,ZZ44712,山田太郎,山田太郎の肺に結節。\n")
    note, stone = write("notes/鈴木花子/123456.txt", "胸水なし。").parents[1], write("in.jsonl", [STONE])

    def export(command, folder, *paths):
        done = cli(command, *paths, "--format", "brat", "--out", tmp_path / folder, "--json")
        return done.records, " ".join(f"{one.name} {one.read_text()}" for one in (tmp_path / folder).iterdir())

    (row, first), written = export("annotate", "a", table, note)
    (again, kept), converted = export("convert", "b", note, stone)
    assert not [word for word in ("ACC778", "ZZ44712", "山田", "鈴木", "123456") if word in written + converted]
    assert (row["id"], first["id"], again["pseudonym"]) == ("ACC778", "鈴木花子/123456", first["pseudonym"])
    assert row["paths"][0].endswith(f"{row['pseudonym']}.txt") and kept["paths"][0].endswith("d1.txt")
