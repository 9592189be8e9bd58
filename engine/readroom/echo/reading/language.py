"""Refuses a text that is not an English one about the heart."""

import re

from readroom.echo.reading.report import Report
from readroom.errors import InputError

SAMPLE_LENGTH = 20_000
FEWEST_WORDS = 6

_ENGLISH = set(
    """the and of is are was were with without there not to from this that has have for by at on be or but left right
    mild mildly moderate moderately severely valve valves size function wall pressure fraction trace seen study
    findings dilated preserved reduced effusion regurgitation insufficiency ejection velocity mean peak root septal
    thickness volume diameter dimension systolic diastolic aortic tricuspid pulmonary heart ventricle area""".split()
)
# Words that other European languages use in nearly every echo report, and English never does.
_FOREIGN = set(
    """el los las del con sin y una que por izquierdo izquierda derecho derecha leve ligera moderada severa
    insuficiencia válvula valvula ventrículo ventriculo función funcion derrame fracción conservada dilatada dilatado
    estenosis aórtica aortica sem não esquerdo esquerda direito direita função insuficiência le les des du et est avec
    sans pas une gauche droit droite fonction insuffisance épanchement sévère modérée minime mitrale aortique und der
    das ist mit ohne kein keine nicht linker linke linken rechter rechte rechten ventrikel vorhof funktion
    leichtgradige hochgradige mitralinsuffizienz aortenklappenstenose il della di senza sinistro sinistra destro destra
    funzione insufficienza lieve versamento nella het een geen van zonder functie och utan vänster höger og uden
    venstre bez komory lewej ve sol sağ""".split()
)
_OF_THE_HEART = {"lv", "rv", "la", "ra", "laa", "atria", "right_heart", "left_heart", "heart", "mitral", "tricuspid"}
_OF_THE_HEART |= {"pericardium", "lvot", "atrial_septum", "valve_disease", "tamponade", "wall_motion_abnormality"}
_OF_THE_HEART |= {"diastolic_dysfunction", "pulmonary_hypertension", "pfo", "asd", "vsd", "cardiomyopathy", "ef"}
_OF_THE_HEART |= {"akinesis", "hypokinesis", "vegetation", "motion", "diastology", "echo", "tte", "tee", "stress"}
_TOPICS = ("aortic_", "mitral_", "tricuspid_", "pulmonic_", "ascending_", "ivc_")


def require_english(text: str) -> None:
    words = re.findall(r"[^\W\d_]+", text[:SAMPLE_LENGTH].lower())
    letters = "".join(words)
    english, foreign = (sum(word in known for word in words) for known in (_ENGLISH, _FOREIGN))
    # Abbreviations are short, so a table of them is not taken for another language.
    unrecognised = sum(len(word) > 6 for word in words) >= FEWEST_WORDS and english < len(words) / 25
    other_script = sum(letter > "\u024f" for letter in letters) > len(letters) / 3
    if other_script or foreign > max(english, len(words) / 12) or (unrecognised and not letters.isascii()):
        raise InputError("The text is not in English. Audit reads English echo reports.")


def require_heart(report: Report) -> None:
    named = any(
        (term.name in _OF_THE_HEART or term.site in ("lv", "rv", "la", "pericardium", "heart"))
        and term.end - term.start > 2
        for term in report.terms()
    ) or any(term.name in ("aortic", "pulmonic") and "adjective" not in term.mods for term in report.terms())
    abbreviated = any(
        statement.name.startswith(_TOPICS) and (statement.grade.name != "present" or len(statement.terms) > 1)
        for statement in report.statements
    ) or any(term.name in ("lv", "rv", "la", "ef") and term.entity for term in report.terms())
    if not (named or abbreviated or any(value.known for value in report.values)):
        raise InputError("The text says nothing about the heart, so it cannot be audited as an echo report.")
