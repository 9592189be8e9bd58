"""The LOINC codes that DICOM, HL7 and FHIR share, each with its meaning."""

EXAMINATION = ("30745-4", "XR Chest Views")
DOCUMENT = ("18748-4", "Diagnostic Imaging Report")
COMMENT = ("48767-8", "Comment")
SECTIONS = {
    "indication": ("18785-6", "Indications for Procedure"),
    "findings": ("59776-5", "Findings"),
    "impression": ("19005-8", "Impressions"),
}
