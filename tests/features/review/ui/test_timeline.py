from hypothesis import given
from hypothesis import strategies as st

from tests.support.screen import new_save
from tracker.core.fight.topics import MARKS
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.review.playback import Playback, Stop
from tracker.features.review.ui.timeline import Track


def stops_of(marks):
    return [Stop(n, 1 + marks[:n].count("round"), mark) for n, mark in enumerate([None, *marks])]


@given(st.lists(st.sampled_from([*MARKS, None, None]), max_size=150), st.integers(58, 200))
def test_every_round_has_its_bar_while_there_is_room_and_the_columns_keep_the_order(marks, width):
    stops = stops_of(marks)
    track = Track(stops, width)
    numbers, columns = [stop.n for stop in track.cells], [track.column_of(stop.n) for stop in stops]
    assert len(numbers) == width
    assert numbers == sorted(numbers)
    assert columns == sorted(columns)
    assert columns[-1] < width
    if 3 * marks.count("round") <= width:
        assert [stop.mark for stop in track.cells].count("round") == marks.count("round")


def test_a_crowded_column_shows_its_gravest_mark_and_many_rounds_leave_room_for_it():
    marks = [*["round"] * 150, "critical", "death", "morale", *[None] * 600]
    assert Stop(152, 151, "death") in Track(stops_of(marks), 78).cells


def test_the_rounds_are_numbered_under_their_bars():
    track = Track(stops_of([None, "round", None, "round"]), 17)
    assert [column for column, stop in enumerate(track.cells) if stop.mark] == [7, 15]
    assert track.round_numbers() == "1      2       3 "


def test_a_death_at_the_end_of_a_round_hides_no_round():
    path = new_save("wound Orc 1die", "next round", "next round", encounter="skirmish")
    stops = Playback(Session.open(path, Library())).stops
    marks = [stop.mark for stop in Track(stops, 78).cells if stop.mark]
    assert sorted(marks) == ["death", "round", "round"]
