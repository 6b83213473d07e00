import pytest

from tracker.features.review.reports.spreadsheet import Spreadsheet, excel_csv, plain_csv


def test_excel_gets_a_bom_semicolons_and_decimal_commas_and_a_script_does_not():
    row = {"name": "Jörg; Sohn", "mean": 2.5, "hits": -3, "levels": (4, 7), "player": True, "secret": None}
    sheet = Spreadsheet(list(row), [row])
    assert excel_csv(sheet).encode().startswith(b"\xef\xbb\xbfname;mean;")
    assert excel_csv(sheet).splitlines()[1] == '"Jörg; Sohn";2,5;-3;4 | 7;true;'
    assert plain_csv(sheet) == "name,mean,hits,levels,player,secret\r\nJörg; Sohn,2.5,-3,4 7,true,\r\n"


def cell(text):
    return excel_csv(Spreadsheet(["name"], [{"name": text}])).splitlines()[1]


@pytest.mark.parametrize(
    "text", ["=1+1", "-x", "@x", "3-4", "1.5", "1/2", "12:30", "007", "1E5", "Jan 2", "3. März", "5%", "Wahr"]
)
def test_a_text_that_excel_would_run_or_convert_gets_an_apostrophe(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Orc 1", "Jan", "E", "Marek 2", "Wahrsager"])
def test_other_text_is_left_alone(text):
    assert cell(text) == text
