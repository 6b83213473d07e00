"""How the cards share their room, and what gives way when it is short."""

import pytest

from tracker.core.text.conditions import Tag
from tracker.ui.board.widgets.badges import badge_lines, badges_in_brief
from tracker.ui.board.widgets.cards import plan_grid
from tracker.ui.widgets.gauges import hits_bar
from tracker.ui.widgets.lines import short_name

TAGS = (
    Tag("stunned 2", "harm"),
    Tag("bleeds 3", "harm"),
    Tag("Hearth Blessing 6", "boon"),
)


@pytest.mark.parametrize(
    ("counts", "room", "compact", "columns"),
    [
        ((5, 10), (90, 30), False, (1, 2)),
        ((5, 10), (60, 15), True, (1, 2)),
        ((1, 1), (60, 15), False, (1, 1)),
        ((3, 0), (60, 15), False, (2, 0)),
        ((200, 200), (90, 30), True, (2, 2)),
    ],
)
def test_the_cards_are_as_roomy_as_their_number_allows(counts, room, compact, columns):
    grid = plan_grid(counts, *room)
    assert (grid.compact, grid.columns) == (compact, columns)


def test_badges_that_find_no_room_are_counted_and_the_gravest_stays_a_word():
    assert [line.plain for line in badge_lines(TAGS, 26)] == [" stunned 2   bleeds 3 ", " Hearth Blessing 6 "]
    assert badges_in_brief(TAGS, 26).plain == "stunned 2, bleeds 3 +1"
    assert badges_in_brief(TAGS, 12).plain == "stunned 2 +2"
    assert badges_in_brief(TAGS, 9).plain == "stunned 2"


def test_the_least_loss_and_the_last_hit_both_show():
    assert hits_bar(199, 200, 5).plain == hits_bar(160, 200, 5).plain != hits_bar(200, 200, 5).plain
    assert hits_bar(1, 200, 5).plain == hits_bar(40, 200, 5).plain != hits_bar(0, 200, 5).plain
    assert hits_bar(100, 200, 5, fresh=1).plain != hits_bar(100, 200, 5).plain


def test_a_short_name_keeps_the_number_of_a_copy():
    assert short_name("Skeleton warrior 12", 9) == "Skelet…12"


@pytest.mark.parametrize(("width", "shown"), [(28, "after this step: stunned 1"), (27, "◷ stunned 1")])
def test_what_is_pending_takes_its_sign_to_save_a_line(width, shown):
    pending = Tag("after this step: stunned 1", "pending", ("◷ stunned 1", "◷ stunned"))
    assert [line.plain.strip() for line in badge_lines((pending,), width)] == [shown]
