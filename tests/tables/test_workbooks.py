"""Workbooks of each kind are read as the spreadsheet shows them."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

from tracker.base.errors import Refusal
from tracker.tables.formats.workbooks import read_workbook

FILES = Path(__file__).with_name("files")
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(path, rows, *merged, edit=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    edit(book.active)
    book.save(path)
    return path


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    return path


def ods(path, *rows):
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    lines = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet">{lines}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def cell(text, more=""):
    return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'


def test_a_merged_cell_counts_for_all_that_it_covers_but_a_title_stays_one(tmp_path):
    rows = [["Our orcs"], ["Name", "AT", "DB"], ["Grub", 9, 5], ["Snag", None, 7], ["Lurk", 3]]
    path = xlsx(tmp_path / "a.xlsx", rows, "A1:C1", "B3:B4", "B5:C5")
    assert read_workbook(path)["Sheet"] == [
        ["Our orcs"],
        ["Name", "AT", "DB"],
        ["Grub", "9", "5"],
        ["Snag", "9", "7"],
        ["Lurk", "3", "3"],
    ]


def test_merged_cells_of_the_other_kinds(tmp_path):
    assert read_workbook(FILES / "merged.xls")["cudgel"][2] == ["1-100", "3", "3"]
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    path = ods(
        tmp_path / "a.ods",
        [cell("x", 'table:number-columns-repeated="2"'), cell("9", 'table:number-rows-spanned="2"'), rest],
        [cell("y"), cell("z"), "<table:covered-table-cell/>", rest],
    )
    assert read_workbook(path) == {"Sheet": [["x", "x", "9"], ["y", "z", "9"]]}


@pytest.mark.parametrize(
    ("kind", "saved", "text"),
    [("n", "7", "7"), ("str", "9AK", "9AK"), ("str", "", ""), ("e", "#REF!", "#REF!"), ("n", "", "=A9")],
)
def test_a_formula_counts_by_its_result(tmp_path, kind, saved, text):
    path = xlsx(tmp_path / "a.xlsx", [[1234, "end"]])
    rewritten(path, b't="n"><v>1234</v>', f't="{kind}"><f>A9</f><v>{saved}</v>'.encode())
    assert read_workbook(path)["Sheet"] == [[text, "end"]]


def test_a_number_that_is_shown_with_an_exponent_keeps_it(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", [[12, 12]], edit=lambda s: setattr(s["B1"], "number_format", "0.00E+00"))
    assert read_workbook(path)["Sheet"] == [["12", "1.20E+01"]]


def test_a_far_cell_is_refused_before_room_is_made_for_it(tmp_path):
    far = xlsx(tmp_path / "a.xlsx", [[1]], edit=lambda sheet: sheet.cell(2**20, 2**14, 1))
    wide = ods(tmp_path / "a.ods", [cell("x", 'table:number-columns-repeated="999999999"')])
    for path in (far, wide):
        with pytest.raises(Refusal, match="limit of 20000 rows"):
            read_workbook(path)


@pytest.mark.parametrize("root", [b"<worksheet", b"<workbook "])
def test_entities_in_a_workbook_are_refused(tmp_path, root):
    path = rewritten(xlsx(tmp_path / "a.xlsx", [["x"]]), root, b'<!DOCTYPE a [<!ENTITY b "c">]>' + root)
    with pytest.raises(Refusal, match="DTD or entities"):
        read_workbook(path)


@pytest.mark.parametrize("length", [0, 3, 600, 3000])
def test_a_workbook_that_is_cut_short_is_refused(tmp_path, length):
    for whole in (FILES / "merged.xls", xlsx(tmp_path / "whole.xlsx", [[1]])):
        (path := tmp_path / f"cut{whole.suffix}").write_bytes(whole.read_bytes()[:length])
        with pytest.raises(Refusal, match="cannot be read as a workbook"):
            read_workbook(path)
