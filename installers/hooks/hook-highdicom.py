"""highdicom's table of every module in DICOM takes 23 MB. Readroom writes only structured reports and documents."""

import json
from pathlib import Path

from installers.product import WORK
from pydicom import uid
from PyInstaller.utils.hooks import collect_data_files

LARGE = "module_attribute_map.json"
WRITTEN = (uid.BasicTextSRStorage, uid.EncapsulatedPDFStorage)

files = {Path(source).name: (source, folder) for source, folder in collect_data_files("highdicom")}
kinds, modules, attributes = (
    json.loads(Path(files[name][0]).read_bytes()) for name in ("sop_class_iod_map.json", "iod_module_map.json", LARGE)
)
needed = {module["key"] for kind in WRITTEN for module in modules[kinds[kind]]}
(WORK / LARGE).write_text(json.dumps({key: rows for key, rows in attributes.items() if key in needed}), "utf-8")
datas = [(str(WORK / LARGE) if name == LARGE else source, folder) for name, (source, folder) in files.items()]
