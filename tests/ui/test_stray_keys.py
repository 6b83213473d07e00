"""Keys that come at the wrong moment must not do what nobody meant."""

import re

from tests.support.screen import skirmish, starting
from tracker.core.library.library import Library

DUEL = ("declare Orc target=Bera", "declare Bera target=Orc", "next")


async def test_a_die_that_nobody_asked_for_holds_back_the_enter_behind_it():
    async with skirmish(*DUEL) as screen:
        assert "No further die is asked for" in await screen.press("space 10 enter 99 enter")
        assert screen.last["kind"] == "next"
        await screen.press("enter")
        assert screen.last["roll"] == (10,)


async def test_a_die_with_a_stray_character_is_refused_and_a_comma_parts_two():
    async with skirmish(*DUEL) as screen:
        assert "is not on a d100" in await screen.press("space 8.7 enter")
        await screen.press("97,3 enter 20 enter enter")
        assert screen.last["roll"] == (97, 3)


async def test_a_split_arrow_neither_leaves_the_replay_nor_moves_a_slider():
    async with skirmish("note a") as screen:
        assert "replay 0/1" in await screen.press("H escape [ D")
        await screen.press("escape")
        assert len(screen.session.history) == 1


async def test_an_options_letter_finds_that_option_in_the_list():
    async with skirmish(*DUEL) as screen:
        assert "Closing in (feet)" in await screen.press("space tab d enter")


async def test_rolling_all_names_who_is_left_out():
    async with skirmish(*DUEL) as screen:
        assert "Not rolled, and still to act: Mage." in await screen.press("v")
        assert "No attack of the GM's waits" in await screen.press("enter v")


async def test_the_grid_slides_all_marked_rows_and_shares_out_in_one_undo():
    async with skirmish() as screen:
        await screen.press("d end s right right t share enter escape u")
        foes = [screen.combatant(name) for name in ("Orc", "Mage")]
        assert [(one.parries[0].points, one.declaration.target) for one in foes] == [(10, "")] * 2


async def test_a_bolt_has_its_sums_and_its_odds():
    bolt = ('weapon Mage "fire bolt" ob=80', 'spell Mage Fire weapon="fire bolt"', "set Bera shield=full")
    async with skirmish(*bolt) as screen:
        text = await screen.press("end c enter bera enter")
        assert "20 own, +20 shield" in text
        assert re.search(r"Critical \d+%", text)


async def test_a_paste_is_typed_into_a_search_and_is_no_command_elsewhere():
    async with starting() as screen:
        await screen.paste("nq")
        assert "Begin an encounter" in await screen.press("/")
        assert "First blood" not in await screen.paste("barrow\n")


async def test_ctrl_c_asks_about_an_unsaved_encounter():
    async with starting() as screen:
        assert "Save the encounter first?" in await screen.press("n + orc enter ctrl+c")
        assert not screen.finished


async def test_a_ruleset_is_begun_and_checked_and_a_tally_is_written(home, monkeypatch):
    monkeypatch.chdir(home)
    async with starting() as screen:
        await screen.press("k ours tab harn enter")
        assert "has no mistakes" in await screen.press("c rulesets enter")
        await screen.press("escape end T x csv enter")
    assert Library().ruleset("ours").criticals.modifier == -25
    assert "Hedda" in (home / "reports" / "tally.csv").read_text()


async def test_a_refused_result_from_the_book_is_mended_letter_by_letter():
    async with skirmish("fight book=yes", *DUEL) as screen:
        await screen.press("space 88 enter 18DS enter 90 enter 2stq enter backspace enter enter")
        assert screen.show("Bera")["stunned"] == 2
        assert "Was it a die?" in await screen.press("space enter 88 enter 90 enter")


async def test_ending_the_round_names_who_is_passed_over_and_a_win_is_noticed():
    async with skirmish(*DUEL) as screen:
        assert "Passed over: Orc, Mage, Bera and Ylva." in await screen.press("N")
        await screen.press("end w 20 enter up w 200 enter")
        assert "No foe fights on; X ends the fight." in screen.text
        assert "Aftermath" in await screen.press("X y")
        assert "H Review" in await screen.press("escape")
