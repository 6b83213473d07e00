"""Each house rule by keys. On the yardstick table 60 hits, and A to E begin at 80, 100, 115, 130 and 150."""

import re

import pytest

from tests.support.paths import DOCS
from tests.support.resolving import choose, shows, tries
from tests.support.screen import playing
from tracker.core.shell.fight_json import fight_data

MANUAL = DOCS / "rules.md"
AT_DUMMY = "declare Bera target=Dummy"
INTO_MELEE = ("declare Ylva target=Orc", "declare Bera target=Orc", "declare Odo target=Orc")


async def test_position_surprise_cover_and_range_are_named_lines():
    lines = ("declare Bera,Ylva target=Orc", "weapon Ylva bow ranges=100:0,200:-35")
    async with playing(*lines) as screen:
        blow = await tries(screen, "Bera", "a p fl enter s m -90 enter 4 enter", "+15 flank, +20 surprise")
        assert blow["ob"] == 45
        blow = await tries(
            screen, "Ylva", "a c half,_h enter r 150 enter 50 enter", "+50 cover", "range (150')"
        )
        assert (blow["ob"], blow["db"]) == (55, 80)


async def test_options_appear_only_where_they_can_apply():
    async with playing("declare Bera,Odo,Ylva target=Orc", "declare Mage target=Bera") as screen:
        sword, bow = await shows(screen, "Bera", "a"), await shows(screen, "Ylva", "a")
        assert [each in sword for each in ("Close in", "Ambush", "Range", "Into melee")] == [1, 1, 0, 0]
        assert [each in bow for each in ("Close in", "Ambush", "Range", "Into melee")] == [0, 0, 1, 1]
        assert "Aim" in sword
        assert "Push" not in sword
        assert "Push" in await shows(screen, "Bera", "a 50 enter")
        assert "Subdue" not in await shows(screen, "Mage", "a")
        assert "An elemental attack cannot subdue." in await screen.press("u")
        await screen.press("ctrl+o")
        assert "−20 subduing" in screen.dialog


@pytest.mark.parametrize(("rules", "walk"), [("house", 50), ("harn", 60)])
async def test_closing_in(rules, walk):
    async with playing("declare Bera,Odo target=Dummy", rules=rules) as screen:
        assert "×2 −90 ×3 −77 [×4 −75] ×5 −78" in await shows(screen, "Bera", "a d 80 enter")
        assert "Attack roll" in screen.dialog
        await screen.press("d tab tab tab 50 enter")
        assert "−106 closing in (80')" in screen.dialog
        keys = "a d 46 enter 4 enter" if rules == "house" else "a d 40 tab 2 enter 4 enter"
        assert (await tries(screen, "Odo", keys, f"−{walk} closing in"))["ob"] == 80 - walk
        assert "no attack this round" in await shows(screen, "Odo", "a d 300 enter")
        await screen.press("ctrl+o")
        assert "Attack roll" in screen.dialog


async def test_aim_ambush_and_pushing_back():
    async with playing(AT_DUMMY) as screen:
        blow = await tries(screen, "Bera", "a a 20 enter 40 enter 50 enter", "−20 aim", "+4 aim")
        assert blow["lines"] == ["C slash 34"]
        blow = await tries(screen, "Bera", "a 20 enter 95 enter b enter", "+6 ambush", "mortal")
        assert blow["lines"] == ["C slash 81"]
        blow = await tries(screen, "Bera", "a 20 enter k enter 40 enter", "driven back 5'")
        assert (blow["pushed"], blow["lines"]) == (True, ["B slash 20"])
        blow = await tries(
            screen, "Bera", "a 20 enter k down enter 10 enter 90 enter 40 enter", "stands firm"
        )
        assert (blow["pushed"], blow["lines"]) == (False, ["B slash 20"])


async def test_subduing_while_aiming():
    async with playing(AT_DUMMY) as screen:
        keys = "a u a 10 enter 50 enter 99 enter"
        blow = await tries(screen, "Bera", keys, "−10 aim, −20 subduing", "Lesser result")
        assert (blow["ob"], blow["lines"], blow["wound"]) == (70, ["C slash 81"], "+14h out")
        blow = await tries(screen, "Bera", f"{keys} l B_65 enter", "lowered from C 81")
        assert (blow["lines"], blow["wound"]) == (["B slash 65"], "+14h 2st")
        assert "Lesser result" not in await shows(screen, "Bera", "a u 50 enter 00 enter")
        assert "Dead" in screen.dialog


async def test_the_special_rules_in_book_mode():
    async with playing(AT_DUMMY, "fight book=yes") as screen:
        assert "no odds" in await shows(screen, "Bera", "a")
        keys = "a u a 10 enter 50 enter 14CS enter k enter 99 enter dead enter l A tab 40 enter 1st enter"
        blow = await tries(screen, "Bera", keys, "driven back", "lowered from B 81")
        assert (blow["lines"], blow["wound"]) == (["A slash 40"], "+14h 1st")
        keys = "a t Giant enter 00 enter 20 enter 25ES enter 3 enter 50 enter +9h enter"
        blow = await tries(screen, "Bera", keys, "Overroll 70: 3 hits (book)")
        assert (blow["lines"], blow["wound"]) == (["E large 50"], "+37h")


async def test_a_parry_against_missiles_needs_a_shield_and_sight_of_the_shot():
    async with playing("declare Archer target=Tam", "parry Tam 40 against=Archer") as screen:
        assert "+20 shield, +20 parry (40 points)" in await shows(screen, "Archer", "a")
        assert "+30 parry (40 points)" in await shows(screen, "Archer", "a w jav enter")
        assert "parry" not in await shows(screen, "Archer", "a tab not_seen enter y enter")


async def test_a_shot_into_melee_strays_within_the_wider_fumble_range():
    async with playing(*INTO_MELEE) as screen:
        words = ("on a natural 5–6, at Bera 1–50, Odo 51–100", "goes astray")
        blow = await tries(screen, "Ylva", "a i 25 enter 5 enter 51 enter 10 enter 40 enter", *words)
        assert (blow["target"], blow["total"]) == ("Odo", 90)
        blow = await tries(screen, "Ylva", "a i 25 enter 7 enter", "+25 into melee")
        assert (blow["target"], blow["total"]) == ("Orc", 42)


async def test_a_shot_into_melee_by_percent_and_by_position():
    async with playing(*INTO_MELEE, rules="krynn") as screen:
        blow = await tries(screen, "Ylva", "a i 40 enter 10 enter 20 enter 1 enter", "d100 of 1–20")
        assert (blow["target"], blow["total"]) == ("Bera", 40)
        by_position = "a i 30 shift+tab po enter 5 enter 99 enter 40 enter"
        blow = await tries(screen, "Ylva", by_position, "if it misses")
        assert (blow["target"], blow["total"]) == ("Odo", 85)
        blow = await tries(screen, "Ylva", f"{by_position} {'up ' * 6} enter 9 enter", "(overruled)")
        assert (blow["target"], blow["hits"]) == ("Odo", 9)


@pytest.mark.parametrize(("rules", "ob", "db"), [("house", 60, 30), ("harn", 25, 20)])
async def test_flight_and_the_free_strike(rules, ob, db):
    async with playing("declare Orc target=Bera", rules=rules) as screen:
        assert "13' away" in await shows(screen, "Bera", "f 60 enter 75 enter")
        assert "free strike" in await screen.press("enter space enter space")
        await screen.press("10 enter enter")
        assert (screen.last["ob"], screen.last["db"]) == (ob, db)
        await screen.press("u u")
        await shows(screen, "Bera", "f 60 enter 40 enter")
        assert "+50 rear" in await screen.press("enter space enter space")


@pytest.mark.parametrize("rules", ["house", "harn"])
async def test_a_conflict_and_its_stress_critical(rules):
    async with playing(rules=rules) as screen:
        shown = await shows(screen, "Bera", "x Orc tab 40/25 tab tab tab y enter 50 enter 66 enter")
        assert ("Orc wins" in shown, "stress" in shown) == (rules == "house", rules == "harn")
        await screen.press("s C enter 50 enter")
        assert "C stress" in screen.dialog
        await screen.press("enter")
        assert screen.last["winner"] == "Orc"


async def test_moving_and_the_change_of_action():
    async with playing("declare Odo move", "declare Bera hold") as screen:
        assert "50 +30 skill = 80" in await screen.press("space enter space s 30 enter 50 enter")
        await screen.press("enter")
        await screen.elsewhere("declare Bera melee target=Orc")
        assert "−40 change of action" in await shows(screen, "Bera", "a")
        assert "−30 change of action" in await shows(screen, "Bera", "M s 0 enter 50 enter")


async def test_a_groups_own_modifiers_are_ticked_off_a_list(tmp_path):
    ours = tmp_path / "ours.toml"
    ours.write_text(re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1])
    async with playing(AT_DUMMY) as screen:
        assert "OB modifiers" not in await shows(screen, "Bera", "a")
        await screen.elsewhere(f'fight rules="{ours}"')
        await screen.press("o high enter o char enter v dusk enter v dark enter")
        assert "+10 high-ground, +20 charge 130 DB 0 own, +40 darkness 40" in screen.dialog
        await screen.press("o char enter")
        assert "+10 high-ground 110" in screen.dialog


async def test_a_row_explains_its_rule():
    async with playing(AT_DUMMY) as screen:
        choose(screen, "Bera")
        await screen.press("a a 20 enter d 10 enter down ?")
        assert "Every 5 OB given up" in screen.dialog
        assert "Closing in costs" in screen.dialog
        assert "The DB is" not in screen.dialog


async def test_triple_haste_strikes_first_and_moving_in_can_cost_a_group():
    lines = ("declare Bera target=Orc", "declare Orc target=Bera", "set Bera haste=3")
    async with playing(*lines, encounter="skirmish") as screen:
        choose(screen, "Orc")
        await screen.press("l 4 enter")
        assert "Bera attacks Orc" in await screen.press("space enter space")
        assert "Group 1" in screen.text
        order = [(each["group"], each["name"]) for each in fight_data(screen.session.fight)["order"]]
        assert [each for each in order if each[1] in ("Bera", "Orc")] == [
            *((group, "Bera") for group in (1, 2, 3)),
            (4, "Orc"),
        ]


async def test_a_ball_shows_the_odds_for_each_target():
    async with playing(
        "weapon Mage bolt table=fire-ball", "spell Mage Ball weapon=bolt", "declare Mage spell spell=Ball"
    ) as screen:
        shown = await shows(screen, "Mage", "c enter Bera,Odo enter")
        assert shown.count("Critical") == 2, shown
        assert "Fumble" in shown
