import json
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.document import MASK, Document, Entity
from readroom.handoff.masking import masked
from readroom.handoff.privacy import NOT_DEIDENTIFIED, Pseudonyms, research_record
from readroom.handoff.report import ChestReport
from readroom.intake.files import read_inputs
from readroom.review import Change, Review
from readroom.study import Film, Identity

OURS, THEIRS = Pseudonyms(b"ours"), Pseudonyms(b"theirs")
DETAILS = {
    "patient_id": "MRN-7731",
    "patient_name": "Okoro Ada",
    "date": "2025-08-19T09:41",
    "signed": "2025-08-20T11:41",
    "reader": "Dr. Lund",
    "title": "Okoro follow-up",
    "a_new_column": "Okoro",
}


def test_a_document_keeps_its_month_and_reader_and_nothing_that_names_the_patient():
    document = OURS.document(Document("Okoro/ACC-5512", "Mild MR.", details=DETAILS))
    assert not re.search("Okoro|MRN|ACC|-19|-20|:41", repr(document))
    kept = [document.details[name] for name in ("date", "signed", "hours_to_sign", "reader")]
    assert (document.text, kept) == ("Mild MR.", ["2025-08", "2025-08", "26", "Dr. Lund"])


@given(st.text(), st.integers())
def test_a_pseudonym_is_stable_and_follows_from_the_secret_and_the_item(id, key):
    assert Pseudonyms(b"ours").item(id, key) == OURS.item(id, key) not in (THEIRS.item(id, key), OURS.item(id, key + 1))


def test_one_patients_texts_are_linked_but_unknown_patients_are_not():
    cases = [
        OURS.document(Document(id, "", details={"patient_id": patient})).details.get("case")
        for id, patient in zip("abcd", ["7731", "7731", "7732", "UNKNOWN"], strict=True)
    ]
    assert cases[0] == cases[1] != cases[2] and cases[3] is None


def test_a_research_record_holds_no_identifier_unless_asked():
    who = Identity(
        "1.2.840.5", "MRN-7731", "Okoro Ada", "ACC-5512", "2025-08-19", 95, "1930-01-02", name_bytes=b"Okoro"
    )
    review = Review("Dr. Lund", datetime(2025, 8, 21, tzinfo=UTC), True, changes=(Change("accession", "ACC-1", ""),))
    report = ChestReport("Okoro/IM1", who, "Cough", "Clear.", "Normal.", review, comparison="2024-02-03")
    picture = ChestReport("Okoro/chest", Identity(), "", "Clear.", "Normal.", films=(Film(Path("Okoro/chest.jpg")),))
    records = [research_record(one) for one in (report, picture, report)]
    assert not re.search(r"Okoro|MRN|ACC|\d{4}-|\.840", json.dumps(records))
    assert records[0] == records[2] and records[0]["id"] != records[1]["id"]
    assert (records[0]["findings"], records[0]["age_years"], records[0]["notice"]) == ("Clear.", 90, NOT_DEIDENTIFIED)
    identified = json.loads(json.dumps(research_record(report, identified=True)))
    assert (identified["id"], identified["patient_name"], identified["age_years"]) == ("Okoro/IM1", "Okoro Ada", 95)


BIRTH_DATES = [
    *(("DOB:", one) for one in ("14 Feb 1944", "14-Feb-44", "February 14, 1944", "14th of February 1944", "19440214")),
    *(("生年月日", one) for one in ("昭和25年3月4日", "S25.3.4", "１９５０年３月４日", "1950年(昭和25年)3月4日")),
    ("D.O.B.:", "14/02/1944"),
    ("born on", "1944-02-14"),
]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        *((f"{label} {born} EF 55", f"{label} EF 55") for label, born in BIRTH_DATES),
        ("昭和25年3月4日生まれ。令和5年3月4日入院", "生まれ。令和5年3月4日入院"),
        ("患者氏名：山田　太郎　様\n山田さんと太郎", "患者氏名： 様 さんと"),
        ("氏　名　橋本　花子　性別　女\n橋本病あり", "氏 名 性別 女 橋本病あり"),
        ("氏名：林一郎様\n林さんの小林", "氏名：様 さんの小林"),
        (
            "Name: SMALL, UNA\nEcho. Small effusion. Mrs Small and Una, a small jet",
            "Name: Echo. Small effusion. Mrs and , a small jet",
        ),
        ("Name: O’Brien, José\nI told O'Brien and Jose OBrien", "Name: I told and"),
        ("Last name: FOX   First name: GIL\nフリガナ：ヤマダ　タロウ", "Last name: First name: フリガナ："),
        (
            "DOB: le 3 mai '60   Sex: F\nAddress: 4 Elm Row, Leeds  Tel: 0113 496 0000 Age: 64",
            "DOB: Sex: F Address: Tel: Age: 64",
        ),
        ("住所：東京都港区1-2-3\n【生年月日】昭和二十五年三月四日\n病名：肺炎", "住所： 【生年月日】 病名：肺炎"),
        ("氏名：ヤマダ　タロウ\nやまださんとﾔﾏﾀﾞ ﾀﾛｳ", "氏名： さんと"),
        (
            "LV ID: 4.5 cm  LVIDd: 4.5\nDrug name: aspirin\nDOB:  Sex: F",
            "LV ID: 4.5 cm LVIDd: 4.5 Drug name: aspirin DOB: Sex: F",
        ),
        ("患者：佐藤花子　70歳\n佐藤さん。患者：70歳、男性", "患者： 70歳 さん。患者：70歳、男性"),
        ("MRN 991001 has MR (991001)\nName:\nHALL, TOM\nEF: 55", "MRN has MR () Name: EF: 55"),
        ("Patient: Dent, Roy SSN: 078-05-1120 Sex: M", "Patient: SSN: Sex: M"),
        ("患者：森 ミツ（89歳）ID 5567012\n娘は090-1234-5678。03-04-2026", "患者： （89歳）ID 娘は。03-04-2026"),
        ("Patient Name\tMRN\tDOB\tSex\nCRANE, IRIS\t6600772\t8 Jul 45\tF\nIris.", "Patient Name MRN DOB Sex F ."),
        (
            "| Name | MRN | Address |\n|---|---|---|\n| Li Wu | 6600772 | |",
            "| Name | MRN | Address | |---|---|---| | | | |",
        ),
        ("Name: FINCH, OLGA MARIE\nEcho of Olga Finch, NHS 943476591. Marie.", "Name: Echo of , NHS . ."),
        ("**Patient:** Olive Lark\n**MR#:** 3344556\nLark is well", "**Patient:** **MR#:** is well"),
        ("| Name | Rupert Lark |\n| MRN | 2233445 |\nLark", "| Name | | | MRN | |"),
        ("【氏名】佐藤　花子（さとう　はなこ）\nカルテNo.\t556677\n佐藤さん", "【氏名】 （ ） カルテNo. さん"),
        ("住所\t〒113-8655\n東京都文京区本郷7-3-1\n東京都の病院", "住所 東京都の病院"),
        ("Address: 12 Elm Road\n         Leeds LS1 4AB\nEF 55", "Address: EF 55"),
        ("Name: Müller-Baker, Jo\nEF 55. Baker and MUELLER agree", "Name: EF 55. and agree"),
        ("氏名：髙橋 一郎\n高橋さん", "氏名： さん"),
        ("MRN: 00-55-1234\n00551234, ５５１２３４, 1234 mL", "MRN: , , 1234 mL"),
    ],
)
def test_what_is_known_of_the_patient_is_masked_however_it_is_written(text, left):
    hidden = masked(Document("a", text)).text
    assert len(hidden) == len(text) and " ".join(hidden.replace(MASK, "").split()) == left


def test_every_spelling_of_an_hl7_patients_name_is_masked(write):
    patient = "PID|1||H004217~K99001||YAMADA^TARO~山田^太郎~ヤマダ^タロウ"
    order = "OBR|1||A1|TTE\rOBX|1|TX|R||山田太郎 (ヤマダ タロウ) LVEF 60%. K99001||||||F"
    (text,) = read_inputs([write("a.hl7", f"MSH|^~\\&|||||20260703||ORU^R01|1|P|2.5\r{patient}\r{order}")])
    assert masked(text).text.endswith("■■■■ (■■■ ■■■) LVEF 60%. ■■■■■■")


def test_an_annotators_note_is_masked_too():
    noted = Entity("T1", "d", 0, 2, "結節", {"note": "山田さんに確認"})
    text = Document("a", "結節", (noted,), details={"patient_name": "山田 太郎"})
    assert masked(text).entities[0].attributes == {"note": "■■さんに確認"}


def test_a_tables_kana_name_is_masked(write):
    table = write("a.csv", "患者ID,氏名,カナ氏名,本文\n123456,山田 太郎,ヤマダ タロウ,やまださんに結節あり\n")
    assert masked(read_inputs([table])[0]).text == "■■■さんに結節あり"


def test_what_an_audit_quotes_is_masked(readroom):
    audit = readroom.audit("Name: ZORRO, QUINN\nNormal LV function. LVEF 20%.\nZorro index   52 mL/m2")
    hidden = masked(audit)
    assert audit.unread and "zorro" not in str(hidden.to_json()).casefold()
    assert [flag.key for flag in hidden.flags] == [flag.key for flag in audit.flags]


@pytest.mark.parametrize("leader", ["..... ", ".........", " - ", " . . . ", "____", " … ", " = ", ": ---  ", "...: "])
def test_any_leader_sets_off_a_label(leader):
    body = "Mass, mobile - 5 mm. Told by phone - severe AS.\nName-brand contrast."
    header = f"Pt Name{leader}Carl Dunn\nMed Rec #{leader}887766\nDOB{leader}4/18/1950\nMRN{leader}4477\n"
    hidden = masked(Document("a", f"{header}Dunn is well.\n{body}")).text
    assert not re.search(r"Carl|Dunn|\d", hidden.removesuffix(body)) and hidden.endswith(body)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "address",
    ["\n4 Birch Lane\nSpringfield IL 62704", " 4 Birch Lane,\n  Springfield", " 4 Birch Lane\nOtley\nLS21 3AB"],
)
def test_an_address_is_masked_to_its_last_line_and_no_further(address, newline):
    text = f"Address:{address}\nNormal LV size\nEF 55".replace("\n", newline)
    assert re.findall(r"\w+", masked(Document("a", text)).text) == ["Address", "Normal", "LV", "size", "EF", "55"]
