"""What calamine does not tell about the sheets of an .xlsx or .ods file, read from the XML inside it.

Calamine reserves memory for every cell up to the last one, so a sheet's size must be known before it is read.
It also leaves out the merged cells of an .ods file, and gives a broken formula as an empty cell.
"""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from attrs import Factory, define

from tracker.features.importing.formats.xml_files import local_name, parse_xml

# A row and a column, counted from 0.
Place = tuple[int, int]

_ADDRESS = re.compile(r"([A-Z]+)([0-9]+)")
_VAST = re.compile(r"-?([0-9]{9}|[0-9.]+[Ee]\+?[0-9])")
_BUILT_IN_EXPONENT_FORMATS = ("11", "48")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@define
class Survey:
    """One sheet.

    `broken` has the errors, and the formulas that were saved without a result. `vast` has the formatted
    numbers that are too large for a date or a duration.
    """

    is_ods: bool = False
    height: int = 0
    width: int = 0
    merged: list[tuple[Place, Place]] = Factory(list)
    broken: dict[Place, str] = Factory(dict)
    with_exponent: set[Place] = Factory(set)
    vast: list[Place] = Factory(list)

    def reach(self, height: int, width: int) -> None:
        self.height, self.width = max(self.height, height), max(self.width, width)


def survey_sheets(archive: ZipFile, path: Path) -> Iterator[tuple[str, Survey]]:
    """Yield the name and the survey of each sheet."""
    parts = {PurePosixPath(name).name.lower(): name for name in archive.namelist()}

    def part(name: str) -> Element:
        return parse_xml(archive.read(parts[PurePosixPath(name).name.lower()]), path)

    if "workbook.xml" not in parts:
        for table in parse_xml(archive.read("content.xml"), path).iter(f"{_ODS_TABLE}table"):
            yield table.get(f"{_ODS_TABLE}name", ""), _ods_sheet(table)
        return
    if "sharedstrings.xml" in parts:
        part("sharedstrings.xml")  # it is refused if it has entities
    exponent_styles = _exponent_styles(part("styles.xml")) if "styles.xml" in parts else set()
    targets = {link.get("Id"): link.get("Target", "") for link in part("workbook.xml.rels")}
    for sheet in part("workbook.xml").iterfind("{*}sheets/{*}sheet"):
        about = _attributes(sheet)
        name = PurePosixPath("/xl", targets[about["id"]]).relative_to("/")
        yield about["name"], _xlsx_sheet(parse_xml(archive.read(str(name)), path), exponent_styles)


def _exponent_styles(styles: Element) -> set[str]:
    """Return the numbers of the styles that show 12 as `1.20E+01`."""
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    formats = {form.get("numFmtId") for form in own if re.search("E[-+]", form.get("formatCode", ""))}
    return {
        str(number)
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if style.get("numFmtId") in (*formats, *_BUILT_IN_EXPONENT_FORMATS)
    }


def _xlsx_sheet(sheet: Element, exponent_styles: set[str]) -> Survey:
    survey, row = Survey(), -1
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line:
            place = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            column = place[1]
            if not (inside := {local_name(child.tag): child.text for child in cell}):
                continue
            survey.reach(place[0] + 1, column + 1)
            if cell.get("t") == "e":
                survey.broken[place] = inside.get("v") or "#N/A"
            elif "f" in inside and not inside.get("v") and cell.get("t", "n") == "n":
                survey.broken[place] = f"={inside['f'] or ''}"
            elif cell.get("s") in exponent_styles:
                survey.with_exponent.add(place)
            elif cell.get("s", "0") != "0" and _VAST.match(inside.get("v") or ""):
                survey.vast.append(place)
    return survey


def _place(address: str) -> Place:
    [(letters, digits)] = _ADDRESS.findall(address.upper())
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(digits) - 1, column - 1


def _ods_sheet(table: Element) -> Survey:
    survey, row = Survey(is_ods=True), 0
    for line in table.iter(f"{_ODS_TABLE}table-row"):
        rows, column = _count(line, "rows-repeated"), 0
        for cell in line:
            columns, about = _count(cell, "columns-repeated"), _attributes(cell)
            if len(cell) or "value-type" in about or "formula" in about:
                survey.reach(row + rows, column + columns)
                last = row + _count(cell, "rows-spanned") - 1, column + _count(cell, "columns-spanned") - 1
                if last != (row, column):
                    survey.merged.append(((row, column), last))
                shown = "".join(cell.itertext()).strip()
                if about.get("value-type") == "error":
                    survey.broken[row, column] = shown
                elif re.fullmatch("[0-9.,]+E[-+][0-9]+", shown):
                    survey.with_exponent.add((row, column))
            column += columns
        row += rows
    return survey


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_ODS_TABLE}number-{what}", 1)))


def _attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.attrib.items()}
