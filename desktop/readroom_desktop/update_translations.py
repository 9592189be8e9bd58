"""Brings readroom_ja.ts up to date with the code, and compiles it: `python -m readroom_desktop.update_translations`."""

import ast
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from readroom import api
from readroom_desktop.translation import CONTEXT, ENGINE_CONTEXT, FIELD, JAPANESE

Catalogue = dict[str, dict[str, str]]
"""Each context's translations, by their English. An unfinished one is empty."""


def read_catalogue() -> Catalogue:
    return {
        context.findtext("name", ""): {
            one.findtext("source", ""): "" if one.findall("translation[@type]") else one.findtext("translation", "")
            for one in context.iter("message")
        }
        for context in ElementTree.parse(JAPANESE).iter("context")
    }


def updated(catalogue: Catalogue) -> Catalogue:
    """Whoever translates another of the engine's titles or sentences adds it. A sentence goes once it is reworded."""
    said = {FIELD.sub("{}", text) for node in _nodes(Path(api.__file__).parents[1]) if (text := _text_of(node))}
    said |= {text.removeprefix("{}: ") for text in said}
    added = (one for one in catalogue[ENGINE_CONTEXT] if not one.endswith(".") or FIELD.sub("{}", one) in said)
    sources = {CONTEXT: set(_tr_literals()), ENGINE_CONTEXT: {*_engine_names(), *added}}
    return {name: {one: catalogue[name].get(one, "") for one in sorted(found)} for name, found in sources.items()}


def write_catalogue(catalogue: Catalogue) -> None:
    root = Element("TS", version="2.1", language="ja", sourcelanguage="en")
    for name, translations in catalogue.items():
        context = SubElement(root, "context")
        SubElement(context, "name").text = name
        for source, translation in translations.items():
            message = SubElement(context, "message")
            SubElement(message, "source").text = source
            SubElement(message, "translation", {} if translation else {"type": "unfinished"}).text = translation
    ElementTree.indent(root, "")
    head = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    api.save_text(JAPANESE, f"{head}{ElementTree.tostring(root, 'unicode')}\n", overwrite=True)


def _nodes(folder: Path) -> Iterator[ast.AST]:
    for path in folder.rglob("*.py"):
        if "training" not in path.relative_to(folder).parts:
            yield from ast.walk(ast.parse(path.read_bytes()))


def _text_of(node: ast.AST) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(_text_of(part) or "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _tr_literals() -> Iterator[str]:
    """Qt's own lupdate would file each under the name of its class."""
    for node in _nodes(Path(__file__).parent):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "tr":
            yield ast.literal_eval(node.args[0])


def _engine_names() -> Iterator[str]:
    for labels in api.LABEL_SETS.values():
        yield from labels.relations
        for modality in filter(None, (label.modality for label in labels.labels)):
            yield from (modality.attribute, *modality.values)
    for titles in api.EXPORT_FORMATS.values():
        yield from titles.values()


def main() -> int:
    """Prints what is still to be translated, and fails if anything is."""
    catalogue = updated(read_catalogue())
    write_catalogue(catalogue)
    subprocess.run(["pyside6-lrelease", "-silent", str(JAPANESE)], check=True)
    unfinished = [source for context in catalogue.values() for source, words in context.items() if not words]
    for source in unfinished:
        print(source)
    return int(bool(unfinished))


if __name__ == "__main__":
    sys.exit(main())
