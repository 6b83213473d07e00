"""Loading JSON and XML files as lists and maps."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from tracker.core.base.errors import FileFault
from tracker.core.base.files import read_text
from tracker.core.base.language import _
from tracker.core.tables.prose.doubts import mentions_fate
from tracker.features.importing.formats.fields import FATES, FLAG, field_of, words_of
from tracker.features.importing.formats.xml_files import local_name, parse_xml

DOCUMENT_SUFFIXES = (".json", ".xml")
DEEPEST = 32
_MOST_SLIPS = 20
_MARKUP = ("b", "i", "u", "br", "em", "strong", "span")


def load_document(path: Path) -> object:
    text = read_text(path).strip()
    try:
        is_xml = path.suffix.lower() == ".xml"
        document = _as_map(parse_xml(text, path)) if is_xml else _parse_json(text)
    except ValueError as error:
        raise FileFault(_("{path} is not valid JSON: {reason}", path=path, reason=error)) from None
    except RecursionError:
        raise _too_deep(path) from None
    level = [document]
    for _depth in range(DEEPEST):
        containers = (node for node in level if isinstance(node, list | dict))
        level = [item for node in containers for item in (node.values() if isinstance(node, dict) else node)]
    if level:
        raise _too_deep(path)
    return document


def _parse_json(text: str) -> object:
    """Parse JSON that was typed by hand, where a comma may be missing or left over at the end of a line."""
    for _slip in range(_MOST_SLIPS):
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            before, after = text[: error.pos].rstrip(), text[error.pos :]
            spacing = text[len(before) : error.pos]
            if before.endswith(",") and after.startswith(("]", "}")):
                text = before[:-1] + spacing + after
            elif "','" in error.msg and "\n" in spacing and re.match(r'["{[]', after):
                text = f"{before},{spacing}{after}"
            else:
                raise
    return json.loads(text, strict=False)


def _too_deep(path: Path) -> FileFault:
    return FileFault(_("{path} is nested beyond the limit of {limit} levels.", path=path, limit=DEEPEST))


@lru_cache(maxsize=4096)  # every row repeats its tags
def _is_a_state(tag: str) -> bool:
    return field_of(tag) in (*FATES, "stunned") or mentions_fate(words_of(tag))


def _as_map(element: Element) -> object:
    """Return an element's attributes, children and text as one map, or just the text if that is all."""
    # Among words, `<b>` is bold type. Elsewhere it may be the severity B.
    has_words = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
    parts, words = [], [element.text or ""]
    for child in element:
        if has_words and local_name(child.tag).lower() in _MARKUP:
            words.append("".join(child.itertext()) or " ")
        else:
            parts.append(child)
        words.append(child.tail or "")
    text = "".join(words).strip()
    if not (element.attrib or parts):
        return text or (FLAG if _is_a_state(local_name(element.tag)) else "")
    children: dict[str, list[Any]] = {}
    for child in parts:
        children.setdefault(local_name(child.tag), []).append(_as_map(child))
    attributes = {local_name(name): value for name, value in element.attrib.items()}
    inner = {tag: items[0] if len(items) == 1 else items for tag, items in children.items()}
    return attributes | inner | ({"text": text} if text else {})
