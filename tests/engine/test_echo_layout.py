"""Reports as labs print them: tables, headings, and what is not a result of today's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readroom.document import Document
from readroom.echo.auditor import audit_graph
from readroom.echo.missed_entities import add_missed_entities
from readroom.echo.reading.patterns import compiled
from readroom.echo.vocabulary import VOCABULARY, pattern


def without_a_graph(text, **details):
    return audit_graph(add_missed_entities(Document("d", text, details=details)))


def values(audit):
    return sorted((one.quantity, one.low) for one in audit.measurements)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("LV ID, ES, PLAX   (H)   43   mm   25 - 40\nLV ejection fraction, 2-p   47   %", {"lvids": 43, "lvef": 47}),
        (
            "Name      Value     Z-score\nLVIDd     3.1 cm    +1.2\nAo root   1.6 cm    -0.4",
            {"lvidd": 31, "aortic_root": 16},
        ),
        (
            "         01/02/2025   03/04/2026\nEF (%)   35           50\nTAPSE    14           19",
            {"lvef": 50, "tapse": 19},
        ),
        ("Name\tPrior\tResult\nLVEF\t30 %\t45 %\nRVSP\t60 mmHg\t", {"lvef": 45}),
        (
            "MITRAL VALVE          AORTIC VALVE\nMean PG:  4 mmHg      Mean PG:  22 mmHg",
            {"mv_mean_gradient": 4, "av_mean_gradient": 22},
        ),
        ("Aortic valve\nPeak velocity  1.2 m/s\nMitral regurgitation\nPeak velocity  5.1 m/s", {"av_vmax": 1.2}),
        ("Component   Value   Ref Range\nEF   48   54 - 74 %\nEst. RA Pressure   3   mmHg", {"lvef": 48, "rap": 3}),
        ("          Baseline   Today\nEF (%)    62         48", {"lvef": 48}),
        ("E.D.D. 6.2 cm   E.S.D. 4.4 cm", {"lvidd": 62, "lvids": 44}),
        ("LVIDd:\n52 mm\nLVEF:\n48 %", {"lvidd": 52, "lvef": 48}),
        (
            "LA volume  70 ml  36 ml/m2\nLVIDd index  2.6 cm/m2\nLVOT VTI: 0.19 m",
            {"la_volume": 70, "lavi": 36, "lvot_vti": 19},
        ),
        ("Aortic:  3.2 m/s peak vel   24 mmHg mean grad", {"av_vmax": 3.2, "av_mean_gradient": 24}),
        ("LVEF 50%.\nCompared with the prior study, it is lower. The EF was 65%.", {"lvef": 50}),
        ("LVEF 50%.\nEF grading: normal 52-72%, mild 41-51%, moderate 30-40%", {"lvef": 50}),
        ("GLS is -19%. The relative change in GLS is 9%.", {"gls": -19}),
    ],
)
def test_only_todays_results_are_read(text, expected):
    assert values(without_a_graph(text)) == sorted(expected.items())


def test_only_ticked_boxes_count():
    audit = without_a_graph(
        "Aortic stenosis:  [ ] Mild  [x] Severe\n[x] Mild MR   [ ] Thrombus   [x] Trace TR\nTamponade: [x] No"
    )
    assert [finding.grade for finding in audit.findings] == ["severe", "mild", "trace", "none"]


def test_an_unknown_label_is_unread_and_takes_no_neighbours_meaning():
    audit = without_a_graph("Aortic root   3.1 cm\nZorble   9.9 cm\nLV quux diameter   1.1 cm\nMRN: 123456")
    assert values(audit) == [("aortic_root", 31)] and audit.measurements[0].made_by == "rule:table_label"
    assert [(row.label, audit.text[slice(*row.span)]) for row in audit.unread] == [
        ("Zorble", "9.9 cm"),
        ("LV quux diameter", "1.1 cm"),
    ]


def test_a_value_whose_label_is_partly_unknown_is_listed_but_raises_no_conflict():
    sure, unsure = (
        without_a_graph(f"Normal LV systolic function.\n{label}   33 %") for label in ("LVEF", "LVEF zorble")
    )
    assert values(sure) == values(unsure) == [("lvef", 33)]
    assert [any(flag.kind == "conflict" for flag in audit.flags) for audit in (sure, unsure)] == [True, False]


ROWS = {
    "lvidd": ("LVIDd", 48, "mm"),
    "tapse": ("TAPSE", 21, "mm"),
    "rvsp": ("RVSP", 31, "mmHg"),
    "lvef": ("EF", 58, "%"),
}


@given(
    st.permutations(list(ROWS)),
    st.sampled_from(["\t", "   ", " | ", ": ", " ...... "]),
    st.sampled_from(["", "  (10 - 99)", "   10-99", "  H", "   +1.2"]),
    st.sampled_from(["\n", "\r\n", "      "]),
)
def test_a_table_gives_the_same_values_in_any_layout(order, gap, beside, end):
    text = end.join("{}{gap}{} {}{beside}".format(*ROWS[name], gap=gap, beside=beside) for name in order)
    assert values(without_a_graph(text)) == sorted((name, row[1]) for name, row in ROWS.items())


def test_every_rule_and_pattern_of_the_scheme_compiles():
    assert all(
        compiled(rule.pattern).expression.groupindex and bool(rule.mark) != bool(rule.tie) for rule in VOCABULARY.rules
    )
    assert all(
        compiled(rule.pattern).asked and bool(rule.mark) != bool(rule.rename) for rule in VOCABULARY.sentence_rules
    )
    assert all(compiled(written).asked for written in (*VOCABULARY.shapes.values(), *VOCABULARY.columns.values()))
    assert all(pattern(name).pattern for name in VOCABULARY.patterns | VOCABULARY.phrases)
    assert len({rule.name for rule in VOCABULARY.rules}) == len(VOCABULARY.rules)


@pytest.mark.parametrize(
    ("text", "asked", "spared"),
    [
        ("Limited echo to reassess the effusion.\nLVEF 60%.", "pericardium", "mitral_valve"),
        ("Age: 5 months\nLVEF 60%.", "aortic_arch", "diastolic_function"),
        ("Technically limited study.\nLVEF 60%.", "mitral_valve", "aortic_arch"),
    ],
)
def test_limited_and_paediatric_studies_have_their_own_checklists(text, asked, spared):
    names = {element.name for element in without_a_graph(text).checklist}
    assert asked in names and spared not in names


def test_a_report_is_checked_against_its_carts_measurements():
    cart = "Left Ventricular Ejection Fraction: 57 %\n\nAortic Valve:\nAortic Valve Mean Gradient: 38 mmHg"
    audit = without_a_graph("LVEF 60%. Aortic mean gradient 18 mmHg.", cart=cart)
    assert [flag.rule for flag in audit.flags if flag.kind == "conflict"] == ["cart.av_mean_gradient"]


@pytest.mark.parametrize(
    ("above", "titles", "expected"),
    [
        ("DOB: 23/04/1941", "10/02/2026   03/11/2026", [50]),
        ("DOB: 04/23/1941", "10/02/2026   03/11/2026", [35]),
        ("", "10/02/2026   03/11/2026", []),
        ("", "01/02/2026   03/11/2026", [50]),
        ("", "10.02.2026   03.11.2026", [50]),
        ("", "10-Feb-2026  03-Nov-2026", [50]),
    ],
)
def test_the_latest_column_is_known_from_the_reports_own_order_of_day_and_month(above, titles, expected):
    audit = without_a_graph(
        f"{above}\nMild MR.\n\n         {titles}\nEF (%)   35           50\nTAPSE    14           19"
    )
    assert [low for name, low in values(audit) if name == "lvef"] == expected


def test_an_orders_indication_counts_as_the_reports():
    missing = [
        {flag.rule for flag in without_a_graph("Mild MR.", **more).flags} for more in ({}, {"indication": "Murmur"})
    ]
    assert missing[0] - missing[1] == {"missing.indication"}
