"""Workbooks of each kind are read as the spreadsheet shows them."""

import zipfile

import openpyxl
import pytest

from tests.support.paths import FILES
from tracker.cli.main import main
from tracker.core.base.errors import Refusal
from tracker.features.importing.formats.workbooks import read_workbook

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
    assert read_workbook(path).sheets["Sheet"] == [
        ["Our orcs"],
        ["Name", "AT", "DB"],
        ["Grub", "9", "5"],
        ["Snag", "9", "7"],
        ["Lurk", "3", "3"],
    ]


def test_merged_cells_of_the_other_kinds(tmp_path):
    assert read_workbook(FILES / "merged.xls").sheets["cudgel"][2] == ["1-100", "3", "3"]
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    path = ods(
        tmp_path / "a.ods",
        [cell("x", 'table:number-columns-repeated="2"'), cell("9", 'table:number-rows-spanned="2"'), rest],
        [cell("y"), cell("z"), "<table:covered-table-cell/>", rest],
    )
    assert read_workbook(path).sheets == {"Sheet": [["x", "x", "9"], ["y", "z", "9"]]}


@pytest.mark.parametrize(
    ("kind", "saved", "text"),
    [("n", "7", "7"), ("str", "9AK", "9AK"), ("str", "", ""), ("e", "#REF!", "#REF!"), ("n", "", "=A9")],
)
def test_a_formula_counts_by_its_result(tmp_path, kind, saved, text):
    path = xlsx(tmp_path / "a.xlsx", [[1234, "end"]])
    rewritten(path, b't="n"><v>1234</v>', f't="{kind}"><f>A9</f><v>{saved}</v>'.encode())
    assert read_workbook(path).sheets["Sheet"] == [[text, "end"]]


def test_a_number_that_is_shown_with_an_exponent_keeps_it(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", [[12, 12]], edit=lambda s: setattr(s["B1"], "number_format", "0.00E+00"))
    assert read_workbook(path).sheets["Sheet"] == [["12", "1.20E+01"]]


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


def test_rows_and_columns_keep_their_places(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", [[], [], [None, None, 1], [None, None, None, 2]])
    assert read_workbook(path).sheets["Sheet"] == [[], [], ["", "", "1"], ["", "", "", "2"]]
    assert read_workbook(xlsx(tmp_path / "empty.xlsx", [])).sheets == {"Sheet": []}


def formatted(path, number, form):
    return xlsx(
        path, [[], [None, "x", number]], edit=lambda sheet: setattr(sheet["C2"], "number_format", form)
    )


@pytest.mark.parametrize("suffix", [".xlsx", ".xlsm"])
@pytest.mark.parametrize(
    ("number", "form"), [(2e9, "[h]:mm"), (-1e300, "[h]:mm"), (1e20, "[h]:mm"), (-1e12, "yyyy-mm-dd")]
)
def test_an_absurd_date_or_duration_is_named(tmp_path, suffix, number, form):
    with pytest.raises(Refusal, match="row 2, column C: A date or a duration is out of range"):
        read_workbook(formatted(tmp_path / f"a{suffix}", number, form))


@pytest.mark.parametrize("form", ["[h]:mm", "yyyy-mm-dd", "h:mm"])
@pytest.mark.parametrize("number", [-7e5, -0.5, 0, 60, 3e6])
def test_an_odd_date_or_duration_spoils_no_other_cell(tmp_path, number, form):
    assert read_workbook(formatted(tmp_path / "a.xlsx", number, form)).sheets["Sheet"][1][1] == "x"


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("date", "0000-01-01"),
        ("date", "-0500-01-01"),
        ("date", "99999-01-01"),
        ("time", f"PT{10**20}H00M00S"),
    ],
)
def test_an_odd_date_or_duration_in_an_ods_file(tmp_path, kind, value):
    odd = f'<table:table-cell office:value-type="{kind}" office:{kind}-value="{value}"/>'
    assert read_workbook(ods(tmp_path / "a.ods", [cell("x"), odd])).sheets["Sheet"][0][0] == "x"


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
@pytest.mark.parametrize(
    ("command", "headings", "row"),
    [(["import"], ["Name", "Hits"], ["Anna", 50]), (["tables", "import"], ["total", 1, 2], ["1-150", 3, 4])],
)
def test_a_hidden_sheet_is_named_and_left_out(tmp_path, capsys, state, command, headings, row):
    def add_hidden(sheet):
        sheet.parent.copy_worksheet(sheet).sheet_state = state

    assert main([*command, str(xlsx(tmp_path / "mace.xlsx", [headings, row], edit=add_hidden))]) == 0
    assert "the sheet “Sheet Copy” is hidden, and is left out." in capsys.readouterr().out


def test_a_long_duration_in_an_ods_file_reads_as_in_any_other(tmp_path):
    long = '<table:table-cell office:value-type="time" office:time-value="PT51H55M00S"/>'
    assert read_workbook(ods(tmp_path / "a.ods", [long])).sheets["Sheet"] == [["51:55:00"]]


def test_an_error_in_an_xls_file_is_no_empty_cell(tmp_path):
    number, error = (
        bytes.fromhex(f"{kind}020a00020001001100{value}0000")
        for kind, value in (("7e", "0e00"), ("05", "1701"))
    )
    (path := tmp_path / "a.xls").write_bytes((FILES / "merged.xls").read_bytes().replace(number, error))
    assert read_workbook(path).sheets["cudgel"][2][1] == "#REF!"
