import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.tables.cells import format_cell, parse_cell, parse_critical
from tracker.core.tables.model import FUMBLE, MISS, NORMAL_TABLES, Cell
from tracker.core.tables.spans import HIGHEST, Span, parse_span

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("cell", "texts"),
    [
        (Cell(14, "C", "slash"), ["14CS", "14cs", " 14 C S ", "14C slash"]),
        (Cell(3), ["3", "03"]),
        (MISS, ["0", "-", "–", "--"]),
        (FUMBLE, ["F", "f"]),
        (Cell(30, "F", "heat"), ["30FH"]),
        (Cell(12, "E"), ["12E"]),
        (Cell(12, "E", "electricity"), ["12EE"]),
        (Cell(9, "B", "strike"), ["9B strike", "9B-strike", "9b:Strike"]),
    ],
)
def test_cells(cell, texts):
    assert {parse_cell(text) for text in texts} == {cell}
    assert format_cell(cell) == texts[0]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "14CS"),
        ("15EK2", "14CS"),
        ("-3", "14CS"),
        ("27K", "A to J"),
        ("14CX", "K (crush)"),
        ("9B strke", "Did you mean “strike”"),
        ("1.20E+01", "spreadsheet"),
    ],
)
def test_a_wrong_cell_says_what_is_right(text, advice):
    with pytest.raises(Invalid) as refusal:
        parse_cell(text)
    assert advice in str(refusal.value)


@pytest.mark.parametrize("text", ["CK", "ck", "C crush", "c-crush", "C:K"])
def test_criticals(text):
    assert parse_critical(text) == ("C", "crush")


@pytest.mark.parametrize("text", ["", "C", "FK", "crush", "C large", "14CK"])
def test_wrong_criticals(text):
    with pytest.raises(Invalid, match="critical"):
        parse_critical(text)


@quick
@given(st.builds(Cell, st.integers(0, 999), st.sampled_from("ABCDEFGHIJ"), st.sampled_from(NORMAL_TABLES)))
def test_a_cell_reads_back(cell):
    assert parse_cell(format_cell(cell)) == cell


@quick
@given(st.text(max_size=12) | st.text("0123456789abcefjksh -:²", max_size=6))
def test_any_text_is_a_cell_or_a_refusal(text):
    try:
        cell = parse_cell(text)
    except Refusal:
        return
    assert parse_cell(format_cell(cell)) == cell


@pytest.mark.parametrize(
    ("span", "labels"),
    [
        (Span(1, 5), ["1-5", "01-05", "1:5", "1 – 5", "5-1", "1..5", "1 bis 5", "'1-5", "≤5", "<6"]),
        (Span(100, 100), ["100", "00", "100.0", "100-100"]),
        (Span(96, 100), ["96-100", "96-00", "00-96"]),
        (Span(0, 5), ["0-5", "00-05"]),
        (Span(151, HIGHEST), ["151+", ">150", "≥ 151", "151-", "ab 151"]),
    ],
)
def test_spans(span, labels):
    assert {parse_span(label) for label in labels} == {span}
    assert str(span) == labels[0]


@pytest.mark.parametrize("label", ["", "total", "1 5", "1-5-9", "1.5", "5-Jan", "2026"])
def test_no_span(label):
    assert parse_span(label) is None
