"""Reading XML, which must have no DTD and so no entities of its own."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from tracker.core.base.errors import FileFault
from tracker.core.base.language import _


def parse_xml(document: bytes | str, path: Path) -> Element:
    """Return the root element. `path` names the file in a refusal."""

    def refuse_dtd(*_declaration: object) -> None:
        raise FileFault(_("{path} has a DTD or entities, which are not read. Remove its DOCTYPE.", path=path))

    # ElementTree cannot be stopped before it expands entities, so this parser goes first.
    guard = expat.ParserCreate()
    guard.StartDoctypeDeclHandler = refuse_dtd
    try:
        guard.Parse(document, True)
        return fromstring(document)
    except (expat.ExpatError, ParseError) as error:
        raise FileFault(_("{path} is not valid XML: {reason}", path=path, reason=error)) from None


def local_name(name: str) -> str:
    """Return the name of an element or attribute without its namespace."""
    return name.rpartition("}")[2]
