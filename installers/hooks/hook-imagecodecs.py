"""imagecodecs imports each of its sixty codecs by name. DICOM needs three."""

hiddenimports = [f"imagecodecs._{name}" for name in ("jpeg2k", "jpeg8", "jpegls", "shared", "shared_cython")]
