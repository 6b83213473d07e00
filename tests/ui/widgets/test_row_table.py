from tracker.ui.widgets.row_table import _across_columns


def test_a_long_heading_runs_on_into_the_next_columns():
    parts = _across_columns(["The party of five"], [6, 4, 8])
    assert [part.plain for part in parts] == ["The part", "y of f", "ive       "]


def test_a_headings_second_cell_begins_in_its_column_if_there_is_room():
    assert [part.plain for part in _across_columns(["Saves", "new"], [8, 4])] == ["Saves     ", "new   "]
