import pytest

from readroom.document import Document
from readroom.editing.agreement import pair_documents


@pytest.mark.parametrize("words", ["右に胸水", "■に胸水"])
@pytest.mark.parametrize(("patient", "pairs"), [("P2", 0), ("P1", 1), ("", 1), ("UNKNOWN", 1)])
def test_two_patients_texts_are_not_versions_of_one(words, patient, pairs):
    first = Document("a", "右に胸水", details={"patient_id": "P1"})
    second = Document("b", words, details={"patient_id": patient})
    assert len(pair_documents([first], [second]).pairs) == pairs
