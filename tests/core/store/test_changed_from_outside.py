"""Saves that are overwritten, deleted, moved or made to contradict themselves."""

import re
from contextlib import suppress
from random import Random

import pytest

from tests.support.commands import PRELUDE, random_line
from tests.support.fights import RULESETS, Game
from tests.support.saves import line_of, new_save, notes, play, replace_in, seat_at
from tracker.cli.main import main
from tracker.core.base.errors import Refusal
from tracker.core.library.file_checks import check_all
from tracker.core.library.library import Library
from tracker.core.session.recovery import Gone, overwritten, restore, write_again
from tracker.core.store.contradictions import contradictions


@pytest.fixture
def set_back(tmp_path):
    """A session that knew two notes, and whose file has only the first."""
    session = seat_at(path := new_save(tmp_path, "note one"))
    old = path.read_bytes()
    play(session, "note two")
    path.write_bytes(old)
    session.refresh()
    return session


def test_overwritten_records_are_kept_aside_at_once_and_only_once(set_back, tmp_path):
    assert notes(seat_at(overwritten(set_back).backup)) == ["one", "two"]
    play(set_back, "wound Bera 3h")
    assert len(list(tmp_path.glob("*.replaced"))) == 1


def test_restoring_keeps_what_was_played_since(set_back):
    play(set_back, "wound Bera 3h")
    restore(set_back)
    assert notes(set_back) == notes(seat_at(set_back.path)) == ["one", "two"]
    assert overwritten(set_back) is None
    assert seat_at(set_back.save.kept_aside[-1]).fight["bera"].wounds.hits == 3


@pytest.mark.parametrize("vanish", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_save_that_is_gone_can_be_written_again(tmp_path, vanish):
    session = seat_at(path := new_save(tmp_path, "note one"))
    vanish(path)
    with pytest.raises(Gone):
        play(session, "note lost")
    write_again(session, path)
    play(session, "note two")
    assert notes(seat_at(path)) == ["one", "two"]


def test_an_archived_save_is_followed():
    (library := Library()).saves.mkdir()
    session = seat_at(path := new_save(library.saves, "note one"))
    archived = library.toggle_archived(path)
    play(session, "note two")
    assert notes(seat_at(archived)) == ["one", "two"]
    assert str(archived) in session.notices()[0]


@pytest.mark.parametrize("number", [1, 7])
@pytest.mark.parametrize("place", range(4))
def test_check_names_the_line_of_an_edited_round_and_a_report_survives_it(tmp_path, place, number):
    path = new_save(tmp_path, "next round", "wound Bera 3h", "next round")
    text = path.read_text(encoding="utf-8")
    found = list(re.finditer(r"\bround = ([23])(?=\nstep|, step)", text))[place]
    path.write_text(f"{text[: found.start(1)]}{number}{text[found.end(1) :]}", encoding="utf-8")
    line = line_of(path, f"[[event]]\n# {(1, 3)[place // 2]}.")
    assert f"line {line}:" in check_all([path], Library(), set)[1][0]
    for form in ("md", "html", "csv", "json"):
        assert main(["report", str(path), "--format", form]) == 0


def test_check_names_the_line_of_a_wound_that_was_edited_in_one_place(tmp_path):
    path = new_save(tmp_path, "note one", "wound Bera 17h")
    replace_in(path, 'wound = "+17h"', 'wound = "+7h"')
    (mistake,) = check_all([path], Library(), set)[1]
    line = line_of(path, "[[event]]\n# 2.")
    assert f"line {line}:" in mistake
    assert "7 in the event, but 17 in the changes" in mistake


@pytest.mark.parametrize("seed", range(9))
def test_play_never_contradicts_itself(seed):
    game, chance = Game("skirmish", RULESETS[seed % 3], seed), Random(seed)
    game.do(*PRELUDE)
    for _ in range(200):
        with suppress(Refusal):
            if game.do(random_line(chance))["kind"] == "end":
                game.do("undo")
    assert contradictions(None, game.history) == []
