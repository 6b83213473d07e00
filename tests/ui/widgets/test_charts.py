from hypothesis import given
from hypothesis import strategies as st

from tracker.ui.widgets.charts import columns, round_axis


def test_zero_is_a_dot_a_missing_value_is_blank_and_the_least_value_shows():
    assert [line.plain for line in columns([100, 1, None, 0], 100, 11, 2)] == ["▄▄         ", "██ ▁▁    ··"]
    assert round_axis(range(1, 4), 11).plain == "0  1  2  3 "


@given(st.integers(0, 200), st.integers(2, 120))
def test_a_chart_fills_its_width_and_keeps_both_ends(between, width):
    (line,) = columns([100, *[50] * between, 0], 100, width, 1)
    assert len(line.plain) == len(round_axis(range(1, between + 2), width).plain) == width
    assert line.plain.startswith("▆")
    assert line.plain.rstrip().endswith("·")
