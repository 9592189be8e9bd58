"""What follows the model on Japanese text. Most tests give it the model's part themselves."""

import csv
import re
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.document import Document, Entity, Relation
from readroom.editing.agreement import gold_draft
from readroom.editing.operations import resize_entity, set_normal
from readroom.editing.spans import find_text, on_one_line
from readroom.errors import InputError
from readroom.extraction.normalise import normalise
from readroom.formats.dictionary import load_dictionary
from readroom.formats.entity_table import write_entity_table
from readroom.japanese.annotator import add_normals, finish_annotations, renew_normals, without_dates_from_details
from readroom.japanese.terms import bundled_terms
from readroom.japanese.timeline import lay_out_timeline, read_dates, written_date
from readroom.japanese.times import Setting, TimeReader
from readroom.label_scheme import bundled_scheme
from readroom.labels import tag_text

ATTRIBUTES = {"d": "certainty", "timex3": "type"}
PROSE = "右下葉に不整形の結節を認め、原発性肺癌を疑います。"
PROSE += "縦隔リンパ節の腫大や胸水の貯留は認められません。骨転移は指摘できません。"


def finished(marked, dictionary=None, **details):
    """The model is taken to have found each [words label value]."""
    text, entities = "", []
    for plain, words, label, value in re.findall(r"([^\[]*)(?:\[([^\]]+) (\S+) (\w+)\])?", marked):
        text += plain
        if words:
            place = len(text), len(text) + len(words), words
            entities.append(
                Entity(f"T{len(text)}", label, *place, {ATTRIBUTES.get(label, "state"): value}, "model", 0.99)
            )
        text += words
    return finish_annotations(Document("d", text, tuple(entities), (), details, scheme="prism"), dictionary)


def dates(document):
    return [(one.text, one.normal.get("date")) for one in document.entities if one.label == "timex3"]


def wrapped(text, width):
    return "\n".join(text[start : start + width] for start in range(0, len(text), width))


@pytest.mark.parametrize("width", range(13, 31))
def test_wrapped_prose_is_read_as_it_was_written(width):
    assert normalise(wrapped(PROSE, width), unwrap=True).text.replace("。\n", "。") == PROSE


@pytest.mark.parametrize(
    "text",
    [
        "多発肝転移\n腹水なし",
        "右肺上葉に25mm大の充実性結節影\n左肺下葉に10mm大の充実性結節影\n胸水は認めません。",
        "所見は\n・気胸\n・胸水なし",
        "訪室した。「痛みはないです」\n頬の発赤は消退。",
        "発熱あり\nめまいなし\nしびれなし",
    ],
)
def test_lines_that_stand_alone_are_not_joined(text):
    assert normalise(text, unwrap=True).text == text


@given(st.text("肺炎はを認めませんA1.。、 \n・", max_size=80))
def test_unwrapping_takes_out_nothing_but_blanks(text):
    copy = normalise(text, unwrap=True)
    assert "".join(copy.text.split()) == "".join(text.split())
    assert all(one.isspace() or text[start] == one for one, start in zip(copy.text, copy.starts, strict=True))


def test_the_model_reads_a_wrapped_denial_as_a_denial(readroom):
    document = readroom.annotate("胆石あり。両側の腎臓に水腎\n症は認められま\nせん。")
    assert ("水腎\n症", "negative") in [(one.text, one.attributes.get("certainty")) for one in document.entities]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[圧痛 d positive]（－）", ["negative"]),
        ("[発熱 d positive]や[悪寒 d positive]はない。", ["negative", "negative"]),
        ("[結節 d positive]、[胸水 d positive]なし。", ["positive", "negative"]),
        ("[再発 d positive]を示唆する所見は認められない。", ["negative"]),
        ("下記は認めない。\n・[気胸 d positive]\n・[血胸 d positive]", ["negative", "negative"]),
        ("[膵癌 d negative]は否定しきれない。", ["suspicious"]),
        ("[咳- 痰+ 発熱 d positive]（－）", ["negative", "positive", "negative"]),
        ("[頭痛、髄膜炎s/o d positive]", ["positive", "suspicious"]),
        ("[結核 d suspicious]が疑われたが、培養により否定された。", ["negative"]),
        ("[肺癌 d negative]でないとは言い切れません。", ["suspicious"]),
        ("[後出血 d positive]の可能性を説明した。", ["general"]),
        ("[出血 d general]の懸念から見送った。", ["general"]),
        ("[中皮腫 d positive]を疑うような陰影、腫瘤は認めず。", ["negative"]),
        ("[抗菌薬 m-key executed]は中止することなく続ける。", ["executed"]),
        ("[胃カメラ t-test negated]は月曜日に予約した。", ["scheduled"]),
        ("明日[手術 r executed]のため絶食。", ["date", "scheduled"]),
        ("[輸血 r executed]を受けたかは不明。", ["other"]),
        ("[胃切除 r executed]を来月行う予定。", ["scheduled"]),
        ("[ヘパリン m-key executed]を投与開始の予定。", ["scheduled"]),
        ("来週に[生検 t-test negated]を控えている。", ["scheduled"]),
        ("[ヘパリン m-key executed]は控えている。", ["negated"]),
        ("[糖尿病 d general]のコントロールは不良。", ["positive"]),
        ("R/O [髄膜炎 d positive]", ["suspicious"]),
        ("[肝嚢胞 d negative]は前回から著変なし。", ["positive"]),
        ("[腰痛 d negative]が治まりません。", ["positive"]),
        ("[血尿 d negative]のみならず", ["positive"]),
        ("[下痢 d positive]があれば連絡する。", ["general"]),
        ("[生検 t-test executed]は実施できなかった。", ["negated"]),
        ("[ヘパリン m-key negated]は中止せず。", ["executed"]),
        ("明日[MRI t-test executed]を行う。", ["date", "scheduled"]),
        ("[血液培養 t-test executed](-)、[手術 r scheduled]は不可欠。", ["executed", "scheduled"]),
        ("[CT t-test executed]で出血はない。", ["executed"]),
    ],
)
def test_wording_that_settles_modality_overrules_the_model(marked, expected):
    assert [value for one in finished(marked).entities for value in one.attributes.values()] == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[ラシックス（ m-key executed][20mg） m-val executed]", ["ラシックス", "20mg"]),
        ("[（2g/日） m-val executed]", ["2g/日"]),
        ("[腫瘤を d positive]認める。[4）皮疹 d positive]", ["腫瘤", "皮疹"]),
        ("[（右）肺炎（疑い例） d positive]、[できもの d positive]", ["（右）肺炎（疑い例）", "できもの"]),
        ("[発熱を伴わない咳嗽 d positive]", ["発熱", "咳嗽"]),
    ],
)
def test_stray_brackets_and_particles_are_taken_out_of_an_entity(marked, expected):
    assert [one.text for one in finished(marked).entities] == expected


def test_a_denial_that_the_model_ran_over_is_still_a_denial():
    denied, other = finished("[麻痺ﾅｼ、頭痛 d positive]。").entities
    assert (denied.text, denied.attributes["certainty"], other.attributes["certainty"]) == (
        "麻痺",
        "negative",
        "positive",
    )


@pytest.mark.parametrize(("confidence", "expected"), [(0.5, ("d", "N40")), (0.95, ("m-key", None))])
def test_a_known_disease_overrules_a_label_that_the_model_is_unsure_of(confidence, expected):
    entity = Entity("T1", "m-key", 0, 3, "BPH", {"state": "executed"}, "model", confidence)
    (found,) = finish_annotations(Document("d", "BPHで通院", (entity,), scheme="prism")).entities
    assert (found.label, found.normal.get("code")) == expected


def test_the_model_cannot_make_a_day_count_from_an_earlier_date_than_the_last():
    story = finished("2022/4/11に搬送。2022/4/15に抜管し、[翌日 timex3 date]に転棟。")
    first, _, last = story.entities
    for origin, iso in (("model", "2022-04-16"), ("person", "2022-04-12")):
        assert read_dates(replace(story, relations=(Relation("after", last.id, first.id, origin),)))[last.id] == iso


def test_an_edit_to_a_link_renews_the_date_that_counts_along_it():
    story = finished("2022/4/11に搬送。2022/4/15に抜管し、[翌日 timex3 date]に転棟。")
    first, _, last = story.entities
    linked = replace(story, relations=(Relation("after", last.id, first.id),))
    assert dates(renew_normals(story, linked))[-1] == ("翌日", "2022-04-12")


def test_the_day_of_writing_settles_how_a_date_stands_to_it():
    report = finished("記載日：2024/3/5\n2024/3/9に再診。")
    wrong = tuple(replace(one, attributes=one.attributes | {"DCT-Rel": "before"}) for one in report.entities)
    placed = finish_annotations(replace(report, entities=wrong))
    assert [one.attributes["DCT-Rel"] for one in placed.entities] == ["on", "after"]
    assert written_date(report) == "2024-03-05"


def test_each_annotators_date_stays_while_a_gold_draft_disputes_it():
    first = finished("2026/11/2に受診。2026/11/5に入院し、[3日後 timex3 date]に解熱。")
    early, _, time = first.entities
    second = replace(
        set_normal(first, time.id, {"date": "2026-11-09"}), relations=(Relation("after", time.id, early.id),)
    )
    draft = gold_draft(first, second)
    assert [iso for _, iso in dates(add_normals(draft))[2:]] == ["2026-11-08", "2026-11-09"]


@pytest.mark.parametrize(
    ("words", "whole"),
    [("1\n1月5日", "11月5日"), ("腹部C\r\nT", "腹部CT"), ("心\n 不全", "心不全"), ("LV \nEF", "LV EF")],
)
def test_wrapped_words_are_shown_and_found_whole(words, whole):
    assert on_one_line(words) == whole
    assert find_text(f"。{words}。", whole.replace(" ", "")) == [(1, 1 + len(words))]


def test_an_overruled_entity_is_among_the_least_confident():
    first, second = finished("[浮腫 d positive](-)、[黄疸 d negative](-)").entities
    assert first.confidence < 0.7 < second.confidence


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("令和７年２月３日", "2025-02-03"),
        ("令和元年", "2019"),
        ("平成 9年 12月", "1997-12"),
        ("Ｈ２８．１１．５", "2016-11-05"),
        ("R3/7/1", "2021-07-01"),
        ("S58.3.9", "1983-03-09"),
        ("2019.1.31", "2019-01-31"),
        ("2021/09", "2021-09"),
        ("2023年(令和5年)6月1日", "2023-06-01"),
        ("二〇二〇年十二月三日", "2020-12-03"),
        ("令和4年1\n2月8日", "2022-12-08"),
        ("令和六年三月二十一日", "2024-03-21"),
        ("二千十九年四月", "2019-04"),
        ("2024(令和6)年3月1日", "2024-03-01"),
        ("令和元.5.1", "2019-05-01"),
        ("r6.1.9", "2024-01-09"),
        ("S5年3月2日", "1930-03-02"),
        ("2024−03−12", "2024-03-12"),
        ("2024年3/12", "2024-03-12"),
        ("2024 3/12", "2024-03-12"),
        ("R6.3", "2024-03"),
        ("2022.11", "2022-11"),
        ("'24.3.12", "2024-03-12"),
        ("24/03/12", "2024-03-12"),
        ("05/03/12", None),
        ("20240312", "2024-03-12"),
        ("Mar 12, 2024", "2024-03-12"),
        ("12-Sep-2023", "2023-09-12"),
        ("2023/02/30", None),
    ],
)
def test_dates_are_found_and_resolved(written, iso):
    assert dates(finished(f"症状が続いている。そのため{written}に受診した。")) == [(written, iso)]


@pytest.mark.parametrize(
    "text", ["肝S6/7/8に腫瘤", "血圧 120/80", "転移（2/18）", "WBC 2000/μL", "2000年間", "1.2.3", "説明日", "R1/2 切除"]
)
def test_other_numbers_are_not_dates(text):
    assert dates(finished(text)) == []


def test_a_written_date_is_a_date_whatever_type_the_model_gave_it():
    (year,) = finished("[令和2年 timex3 duration]に入院。").entities
    assert (year.attributes, year.normal) == ({"type": "date"}, {"date": "2020"})


def test_a_date_that_the_model_half_found_is_made_whole():
    document = finished(
        "平成20年に手術。令和[２年３月 timex3 date]に再発。[翌年 timex3 date]4月5日、[翌日 timex3 date]退院"
    )
    assert [iso for _, iso in dates(document)] == ["2008", "2020-03", "2021-04-05", "2021-04-06"]


@pytest.mark.parametrize(
    ("words", "iso"),
    [
        ("昨晩", "2024-01-30"),
        ("45日前", "2023-12-17"),
        ("6週間前", "2023-12-20"),
        ("2ヶ月前", "2023-11"),
        ("3年前", "2021"),
        ("先月", "2023-12"),
        ("先月15日", "2023-12-15"),
        ("来月上旬", "2024-02"),
        ("昨年", "2023"),
        ("昨年末", "2023-12"),
        ("一昨年の8月", "2022-08"),
        ("12/28", "2023-12-28"),
        ("1/30 14:00", "2024-01-30"),
        ("1月30日14時", "2024-01-30"),
        ("先週", None),
        ("半年前", "2023-07"),
        ("数か月前", None),
    ],
)
def test_a_time_counted_from_the_present_is_as_exact_as_its_words(words, iso):
    assert dates(finished(f"[{words} timex3 date]から", date="2024-01-31")) == [(words, iso)]


def test_a_story_counts_on_from_its_last_date():
    story = finished("入院した．2023/11/30に生検、翌月2日に手術、[3ヶ月後 timex3 date]に再発、同年5月に再手術。")
    assert [iso for _, iso in dates(story)] == ["2023-11-30", "2023-12-02", "2024-03", "2024-05"]


@pytest.mark.parametrize(("details", "iso"), [({"date": "2024-01-31"}, "2024-04"), ({}, None)])
def test_a_plan_counts_from_the_present_and_not_from_the_earlier_study(details, iso):
    report = finished("2022/10/5と比較。[3ヶ月後 timex3 date]に再検。", **details)
    earlier, plan = report.entities
    plan = replace(plan, attributes=plan.attributes | {"DCT-Rel": "after"})
    assert read_dates(replace(report, entities=(earlier, plan))).get(plan.id) == iso


def test_days_count_from_an_operation_under_any_name(readroom):
    story = readroom.annotate("2021年3月2日に胃切除。その翌日に離床し、術後5日目に食事を再開した。")
    assert [iso for _, iso in dates(story)] == ["2021-03-02", "2021-03-03", "2021-03-07"]


@pytest.mark.parametrize(
    ("marked", "iso"),
    [
        ("2024/3/5にCABG施行。POD5に退院。", "2024-03-10"),
        ("2024/3/5 [ラパコレ r executed]施行。POD2に退院。", "2024-03-07"),
        ("入院日：2024/3/5\n[第4病日 timex3 med]に解熱。", "2024-03-08"),
        ("2024/3/5より化学療法を開始。Day8に発熱。", "2024-03-12"),
        ("2024/3/5に骨髄移植を施行。day 14に生着。", "2024-03-19"),
        ("2024/3/5にESDを施行。[ESD後3日目 timex3 med]に出血。", "2024-03-08"),
        ("2024/3/5に出生。日齢3に黄疸。", "2024-03-08"),
        ("2024/3/5に手術。術式は幽門側胃切除。[術後2日目 timex3 med]", "2024-03-07"),
        ("2021年4月に手術。[術後2年 timex3 med]で再発。", "2023"),
        ("2024/3/5に胃切除。その後、胆嚢摘出術を施行。[術後3日目 timex3 med]", None),
        ("2024/3/5に受診し、精査の後に手術。[術後3日目 timex3 med]", None),
        ("2024/3/5から発熱があり入院。[第3病日 timex3 med]", None),
        ("2024/3/5に受診。[3日前 timex3 date]から発熱があった。", "2024-03-02"),
        ("2024/3/5に手術。[3日前 timex3 date]から発熱があった。", None),
        ("2024/3/5に退院。退院の[2週間後 timex3 date]に再診。", "2024-03-19"),
        ("入院期間：[2023/12/25～1/6 timex3 date]", "2024-01-06"),
        ("2024年1月10日受診。12月28日から発熱があった。", "2023-12-28"),
        ("2024年6月10日受診。3月1日の健診で指摘されていた。", "2024-03-01"),
        ("2023年9月10日手術。4月1日に再発。", "2024-04-01"),
        ("記載日：2024/3/5\n次回は9月10日。", "2024-09-10"),
        ("記載日：2024/3/5\n[28日 timex3 date]から咳が続く。", "2024-02-28"),
        ("記載日：2024/3/5\n来週の火曜日に再診。", "2024-03-12"),
        ("2024/3/5 外来。昨日より発熱。", "2024-03-04"),
        ("記載日：2024/3/5\n[3ヶ月後 timex3 date]に採血、[半年後 timex3 date]にCT。", "2024-09"),
        ("2024/3/5に開始し、[3日後 timex3 date]に発熱、[その5日後 timex3 date]に解熱。", "2024-03-13"),
        ("2024/3/5[午後 timex3 time]に受診。[翌日 timex3 date]に手術。", "2024-03-06"),
        ("記載日：2024/5/20\n既往歴：2018年6月 脳梗塞\n現病歴：5月19日に受診。", "2024-05-19"),
        ("既往歴：2018年6月 脳梗塞\n現病歴：5月19日に受診。", None),
        ("記載日：2024/5/20\n2015年に胃癌。[3日前 timex3 date]から発熱。", "2024-05-17"),
        ("記載日：2024/5/20\n2024年に悪化。4月22日に入院。", "2024-04-22"),
        ("記載日：2024/5/20\n2015年4月に受診。[3日前 timex3 date]から発熱があった。", None),
        ("2024/5/20に受診。[前日 timex3 date]から発熱していた。[翌日 timex3 date]に手術。", "2024-05-21"),
        ("[前回2021/4/6 timex3 date]と比較。", "2021-04-06"),
        ("記載日：2024/5/20\n[5日前 timex3 date]に発熱。[その2日後 timex3 date]に再診予定であった。", "2024-05-17"),
        ("記載日：2024/8/20\n来年3月まで治療予定。9月2日に入院予定。", "2024-09-02"),
        ("記載日：2024/8/20\n[2週間後 timex3 date]に抜糸。[1か月後 timex3 date]に採血。", "2024-09"),
        ("記載日：2024/8/20\n8月10日に手術。[3日前 timex3 date]から発赤がある。", "2024-08-17"),
        ("2023年8月に手術。12月26日から嘔吐があり、12月28日入院。", "2023-12-28"),
        ("2023年2月に手術。[10月 timex3 date]から嘔吐があり、", "2023-10"),
        ("2023年8月に初診。[12月 timex3 date]から内服していた。", "2023-12"),
        ("2024年1月10日受診。[10月 timex3 date]から咳があり、", "2023-10"),
        ("記載日：2024/4/2\n2023年5月に診断。3月28日から口渇。4月1日に入院。", "2024-04-01"),
        ("記載日：2024/4/2\n2015年に診断。3月28日に入院。", "2024-03-28"),
        ("記載日：2024/6/20\n2023年5月に診断。6月15日に入院。6月18日に手術。", None),
        ("記載日：2024/6/20\n2023年6月1日に入院。6月15日に手術。", "2023-06-15"),
        ("記載日：2024/3/15\n2022年10月1日に開始。3月10日に入院。", None),
        ("退院日：2024/1/15\n既往歴：2019年3月 骨折\n現病歴：[10月 timex3 date]に抜歯。12月28日に入院。", "2023-12-28"),
        ("退院日：2024/1/15\n[昨年8月 timex3 date]に手術。12月28日に入院。1月4日に抜去。", "2024-01-04"),
        ("入院期間：2023年12月2日～1月5日\n2015年にPCI。12月2日に入院。", "2023-12-02"),
        ("記載日：2024/3/20\n2015年に診断され、2月3日に手術。", None),
        ("退院日：2024/12/20\n12月20日に退院。1月10日に再診。", "2025-01-10"),
        ("退院日：2024/1/15\n[昨日 timex3 date]から", None),
        ("前回退院日：2020/1/15\n既往歴：2019年3月 骨折\n現病歴：12月28日に入院。", None),
        ("03/15/2024に撮影。", "2024-03-15"),
        ("03/04/2024に撮影。", "2024"),
    ],
)
def test_the_last_time_of_a_story_is_read_from_the_words_around_it(marked, iso):
    assert dates(finished(marked))[-1][1] == iso


@pytest.mark.parametrize(("number", "iso", "last"), [(0, "2024-10", "2024-11-25"), (1, "2019", None)])
def test_later_dates_follow_on_from_a_month_that_a_person_gave(number, iso, last):
    story = finished("[10月中旬 timex3 date]に抜歯。[5年前 timex3 date]に骨折。11月25日に入院。")
    edited = renew_normals(story, set_normal(story, [*story.entities_by_id()][number], {"date": iso}))
    assert dates(edited)[-1][1] == last
    assert iso in [one.iso for one in lay_out_timeline(edited).moments]


def test_each_entry_of_a_diary_counts_from_its_own_date():
    diary = finished("2024/5/1 日勤\n[昨日 timex3 date]から咳。\n2024/5/9(木)\n[明日 timex3 date]退院。")
    assert [iso for _, iso in dates(diary)] == ["2024-05-01", "2024-04-30", "2024-05-09", "2024-05-10"]


def test_the_date_of_an_earlier_examination_is_not_the_present():
    assert dates(finished("前回検査日：2024/1/2\n[昨日 timex3 date]から"))[1] == ("昨日", None)


@given(st.text("0123令和元R年月日週前後翌同先術目千十半/.- ", min_size=1, max_size=14))
def test_any_words_can_be_read_as_a_time(words):
    reader = TimeReader(date(2024, 2, 29))
    position = reader.read(words, Setting(reader.today))
    assert position is None or re.fullmatch(r"(\d{4}(-\d\d){0,2})?", position.iso)


def test_a_day_that_the_text_leaves_open_gets_no_date():
    assert dates(finished("平成20年に手術。3月4日に入院。"))[1] == ("3月4日", None)
    assert dates(finished("[数日前 timex3 date]から", date="2024-05-10")) == [("数日前", None)]
    assert dates(finished("2019年5月5日に受診。[3日前 timex3 date]から", date="2024-05-10"))[1] == ("3日前", None)


def test_dates_counted_from_a_column_can_be_left_out():
    document = finished("[3日前 timex3 date]から。前回は2024/1/2。", date="2024-05-10")
    assert [iso for _, iso in dates(document)] == ["2024-05-07", "2024-01-02"]
    assert [iso for _, iso in dates(without_dates_from_details(document))] == [None, "2024-01-02"]


def test_an_age_falls_after_the_date_of_birth():
    document = finished("[60歳 timex3 age] 昭和38年4月1日生。[30歳時 timex3 age]に骨折。平成22年に手術。")
    order = [one.times[0].text for one in lay_out_timeline(document).moments]
    assert order == ["昭和38年4月1日", "30歳時", "平成22年", "60歳"]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("Ａｆ", "I48"),
        ("右下葉肺がん疑い", "C34"),
        ("多発肝転移", "C78"),
        ("２型糖尿病", "E11"),
        ("慢性気管支炎", "J42"),
        ("胃潰瘍による貧血", "K25"),
        ("悪心・嘔吐", "R11"),
        ("肺転移を疑う病変", "C78"),
        ("びまん性脂肪肝の所見", "K76"),
        ("乳癌の肺転移", "C50"),
        ("慢性腎臓病ステージG3a", "N18"),
        ("陳旧性ラクナ梗塞", "I69"),
        ("陳旧性小脳梗塞", None),
        ("発熱、咳嗽", None),
        ("Ra", None),
        ("陰影", None),
        ("胸部中部食道癌", "C15"),
        ("子宮頸癌IB1期", "C53"),
        ("Stanford A型急性大動脈解離", "I71"),
    ],
)
def test_diseases_get_their_category(words, code):
    term = bundled_terms("diseases").look_up(words)
    assert (term and term.code) == code


def test_a_drug_gets_its_generic_name_and_a_missed_term_is_proposed():
    drug, disease = finished("[ラシックス錠20mg m-key executed]を内服。痛風はない。").entities
    assert drug.normal == {"system": "ATC", "code": "C03CA01", "name": "フロセミド"}
    assert (disease.text, disease.attributes, disease.normal["code"]) == ("痛風", {"certainty": "negative"}, "M10")


def test_a_users_dictionary_comes_first_and_proposes_its_terms(write):
    rows = "出現形,出現形よみ,ICDコード,標準病名\n"
    rows += "肺癌,はいがん,C349,肺癌\nふわふわ感,ふわふわかん,R42,浮動性めまい\n謎,なぞ,-1,-1\n"
    dictionary = load_dictionary(write("manbyo.csv", rows.encode("cp932")))
    document = finished("[肺がん d positive]で、ふわふわ感あり。謎", dictionary)
    assert [(one.text, one.normal["code"]) for one in document.entities] == [("肺がん", "C349"), ("ふわふわ感", "R42")]
    with pytest.raises(InputError, match="header row"):
        load_dictionary(write("bare.csv", "肺癌,C349\n"))


def test_an_edit_renews_a_code_unless_a_person_gave_it():
    document = finished("誤嚥性[肺炎 d positive]")
    longer = renew_normals(document, resize_entity(document, "T1", 0, 5))
    assert [one.entities[0].normal["code"] for one in (document, longer)] == ["J18", "J69"]
    assert renew_normals(longer, set_normal(longer, "T1", {})).entities[0].normal == {"origin": "person"}


@pytest.mark.parametrize(
    ("site", "words", "coded"),
    [
        ("C5/6", "椎間板ヘルニア", "M50"),
        ("L5/S1", "椎間板ヘルニア", "M51"),
        ("第12胸椎", "圧迫骨折", "S22"),
        ("橈骨遠位端", "圧迫骨折", None),
        ("左腎", "嚢胞", "N28"),
        ("肝S6", "嚢胞", "K76"),
        ("左肺下葉", "転移", "C78"),
        ("肝門部リンパ節", "転移", None),
    ],
)
def test_words_that_need_a_site_are_coded_while_they_have_it(site, words, coded):
    text = f"{site}に{words}"
    apart = add_normals(
        Document("d", text, (Entity("T1", "a", 0, len(site), site), Entity("T2", "d", len(site) + 1, len(text), words)))
    )
    placed = renew_normals(apart, replace(apart, relations=(Relation("region", "T1", "T2"),)))
    parted = renew_normals(placed, replace(placed, relations=()))
    assert [one.entities[1].normal.get("code") for one in (apart, placed, parted)] == [None, coded, None]


@pytest.mark.parametrize(
    ("site", "words", "code"),
    [
        ("", "骨折", "T14"),
        ("右大腿骨頸部", "骨折", "S72"),
        ("左第5肋骨", "骨折", "S22"),
        ("右母指", "骨折", None),
        ("腹部大動脈", "動脈瘤", "I71"),
        ("右中大脳動脈", "動脈瘤", "I67"),
    ],
)
def test_a_finding_with_a_site_is_not_coded_as_of_no_site(site, words, code):
    term = bundled_terms("diseases").look_up_in(site, words)
    assert (term and term.code) == code


@pytest.mark.parametrize(
    ("words", "code"),
    [("リンデロン軟膏", ""), ("ロキソニンテープ", ""), ("ホクナリンテープ", "R03CC11"), ("キサラタン点眼", "S01EE01")],
)
def test_a_local_form_does_not_get_the_code_of_the_systemic_drug(words, code):
    assert bundled_terms("drugs").look_up(words).code == code


def test_a_list_with_one_code_names_each_of_its_items():
    assert bundled_terms("diseases").look_up("肝転移、肺転移")[1:3] == ("C78", "転移性肝腫瘍、転移性肺腫瘍")


def test_the_table_has_each_relation_and_joins_what_was_only_wrapped():
    text = wrapped(
        "肝臓には25mm大の早期濃染とwashoutを示す腫瘤があり、"
        "採血ではAFP 1,850と高値を認めましたので、肝細胞癌を強く疑います。",
        20,
    )
    named = {"25mm大": "f", "washout": "d", "AFP": "t-key", "1,850": "t-val", "肝細胞癌": "d"}
    spans = {words: find_text(text, words)[0] for words in named}
    entities = tuple(Entity(words, named[words], *span, text[slice(*span)]) for words, span in spans.items())
    links = ("feature", "25mm大", "washout"), ("value", "AFP", "1,850"), ("suggests", "washout", "肝細胞癌")
    table = write_entity_table([Document("d", text, entities, tuple(Relation(*link) for link in links))])
    rows = {row["text"]: row for row in csv.DictReader(table.splitlines())}
    assert "\n" in entities[1].text and list(rows) == list(named)
    assert (rows["washout"]["features"], rows["washout"]["other_relations"]) == ("25mm大", "suggests 肝細胞癌")
    assert (rows["AFP"]["value"], rows["25mm大"]["after"][:13]) == ("1,850", "の早期濃染とwashout")


def test_a_modality_that_was_set_last_still_leads_its_tag():
    entity = Entity("T1", "d", 0, 2, "腺癌", {"DCT-Rel": "on", "certainty": "positive"})
    assert tag_text(entity, bundled_scheme("prism")) == "d + DCT:on"
