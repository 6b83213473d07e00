"""A save as a person reads it: a comment for each record, and short lists on one line."""

from datetime import UTC, datetime

import pytest
import tomli
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.saves import new_save, notes, replace_in, seat_at
from tracker.core.base.bundled import EXAMPLES
from tracker.core.base.strings import printable
from tracker.core.fight.events import Noted, Offered, Record, Undone
from tracker.core.fight.history import History
from tracker.core.store import save_text
from tracker.core.store.reader import read_save, whole_length
from tracker.core.store.save import Save
from tracker.core.text.records import describe_record

EXAMPLE = EXAMPLES / "fights" / "example-first-blood.toml"
OPENING = Save(EXAMPLE).opening
NOW = datetime(2026, 1, 1, tzinfo=UTC)
PIECES = [
    "\n",
    "\r",
    "\x85",
    "\u2028",
    "\0",
    "\x7f",
    "[[event]]",
    "[event.end]",
    "end = {}",
    " = [",
    ",",
    "]",
    '"',
]
AWKWARD = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map("".join)


def comments(text):
    return [line for line in text.splitlines() if line.startswith("#")]


def text_of(event):
    return save_text.record_text(Record(1, NOW, "gm", event), History(OPENING.fight))


def test_the_comments_tell_the_fight(tmp_path):
    path = new_save(tmp_path, "attack Bera Orc1 roll=80 crit=50", "note Rain", "undo", "next")
    history = Save(path).history
    told = [f"# {record.n}. {describe_record(history, record)[0]}" for record in history.records]
    assert comments(path.read_text(encoding="utf-8")) == told
    assert "Bera" in told[0]
    assert "Rain" in told[1]


def test_comments_are_never_read_back(tmp_path):
    path = new_save(tmp_path, "note Rain")
    replace_in(path, "# 1. ", "# 7. Snow ")
    assert notes(seat_at(path)) == ["Rain"]


@given(AWKWARD)
@example("a\n[event.end]\n[[event]]\nn = 2")
def test_no_text_breaks_out_of_its_comment(note):
    opening = save_text.opening_text(OPENING).encode()
    data = save_text.whole_text(OPENING, [Record(1, NOW, "gm", Noted(note))]).encode()
    contents = read_save(EXAMPLE, data)
    assert [record.event for record in contents.history.records] == [Noted(printable(note))]
    assert contents.appendable
    assert len(comments(data.decode())) == 1
    for cut in range(len(opening), len(data) - 1):
        assert data[: whole_length(data[:cut])].rstrip() == opening.rstrip(), cut


def test_a_record_that_cannot_be_put_into_words_is_saved_all_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(save_text, "describe_record", lambda _history, _record: 1 / 0)
    path = new_save(tmp_path, "note Rain")
    assert notes(seat_at(path)) == ["Rain"]
    assert comments(path.read_text(encoding="utf-8")) == ["# 1. note"]


def test_a_short_list_is_on_one_line_and_a_long_one_is_not():
    assert "\nrecords = [1, 2]\n" in text_of(Undone((1, 2)))
    assert "\nroll = [[97, 4], [], [5]]\n" in text_of(Offered("bera", {"roll": ((97, 4), (), (5,))}))
    assert "\nrecords = [\n  0,\n  1,\n" in text_of(Undone(tuple(range(50))))


@given(AWKWARD, st.lists(AWKWARD, min_size=1, max_size=4))
def test_joining_a_list_changes_no_text_in_it(key, texts):
    assert tomli.loads(save_text._dumps({key: texts})) == {key: texts}


@pytest.mark.parametrize("path", sorted((EXAMPLES / "fights").rglob("*.toml")), ids=lambda path: path.stem)
def test_an_example_has_a_comment_for_each_record(path):
    assert len(comments(path.read_text(encoding="utf-8"))) == len(Save(path).history)
