import pytest

from tests.support.resolving import choose, shows, tries
from tests.support.screen import playing
from tracker.core.fight.topics import is_overruled

MAGE = (
    "set Mage power_points=10 level=5",
    "weapon Mage ball table=yardstick ob=50 kind=elemental fumble=3",
    "spell Mage Fireball level=8 weapon=ball",
    "spell Mage Sleep level=1 resistible=yes effect=sleep rounds=3 failure=2",
    "spell Mage Cure level=1 heal=10h",
    "spell Mage Gate level=1 prepare=1",
)
BALL = "c Fire enter Bera,Ylva tab Bera enter"


def casting(*lines, rules="house"):
    return playing(*MAGE, *lines, encounter="skirmish", rules=rules)


async def test_a_ball_is_one_roll_against_each_target():
    async with casting() as screen:
        assert "Bera: OB 70 − DB 20 Mage → Ylva: OB 50 − DB 0" in await shows(screen, "Mage", BALL)
        cast = await tries(screen, "Mage", f"{BALL} 60 enter 60 enter 20 enter", "+20 centre")
        assert [each["wound"] for each in cast["blows"]] == ["+10h 2st", "+10h"]
        cast = await tries(screen, "Mage", f"{BALL} 60 enter 60 enter 20 enter up up up enter tab 1bl enter")
        assert [each["wound"] for each in cast["blows"]] == ["+10h 2st", "+10h 1bl"]
        await screen.elsewhere("fight book=yes")
        cast = await tries(screen, "Mage", f"{BALL} 60 enter 7 enter 9 enter", "(book)")
        assert [each["hits"] for each in cast["blows"]] == [7, 9]


async def test_each_target_of_a_ball_has_sums_of_its_own_to_overrule():
    async with casting() as screen:
        shown = await shows(screen, "Mage", f"{BALL} down down down enter tab 35 enter m 5 enter")
        assert "Bera: OB 75 − DB 20 Mage → Ylva: OB 55 − DB 35" in shown
        keys = f"{BALL} 4 enter down down down down enter tab 10 tab 0 enter"
        cast = await tries(screen, "Mage", keys, "overruled")
        assert [(each["ob"], each["db"]) for each in cast["blows"]] == [(10, 0), (50, 0)]
        assert is_overruled(screen.session.history.records[-2])


async def test_overruling_a_bolts_ob_leaves_no_effect_on_its_target():
    async with casting() as screen:
        cast = await tries(screen, "Mage", "c Fire enter Ylva enter down down enter 5 enter 20 enter")
        assert (cast["blows"][0]["total"], screen.session.history.records[-2].event.effect) == (25, "")


@pytest.mark.parametrize(("rules", "at_once"), [("house", True), ("harn", False)])
async def test_sleep_takes_those_who_fail_to_resist(rules, at_once):
    async with casting(rules=rules) as screen:
        assert "Bera resists on 70" in await shows(screen, "Mage", "c Sle enter Bera,Ylva enter 50 enter")
        await screen.press("69 enter 70 enter")
        assert ("end of the round" in screen.dialog) != at_once
        await screen.press("enter")
        assert bool(screen.show("Bera")["effects"]) == at_once
        await screen.press("N")
        assert [bool(screen.show(each)["effects"]) for each in ("Bera", "Ylva")] == [True, False]


async def test_healing_failure_and_power_points():
    async with casting("wound Orc 30h") as screen:
        await tries(screen, "Mage", "c Cure enter Orc enter", "70 → 80 hits")
        assert (await tries(screen, "Mage", "c Sle enter Bera enter 2 enter 50 enter", "fails"))["failed"]
        assert (await tries(screen, "Mage", "c Cure enter Orc enter f 50 enter"))["failed"]
        await screen.elsewhere("set Mage power_points=7")
        assert "That takes 8 power points" in await shows(screen, "Mage", BALL)


async def test_choosing_a_spell_that_takes_preparing_begins_it():
    async with casting() as screen:
        choose(screen, "Mage")
        assert "Mage begins to prepare Gate." in await screen.press("c Gate enter")
        assert "still preparing" in await shows(screen, "Mage", "c enter enter")
        await screen.press("escape N")
        assert (await tries(screen, "Mage", "c enter enter"))["spell"] == "Gate"


async def test_a_spell_made_up_on_the_spot_and_a_resistance_roll_alone():
    async with casting() as screen:
        await tries(screen, "Orc", "c Spit tab Bera tab tab tab tab tab tab 5h enter", "100 → 95 hits")
        made = await tries(screen, "Bera", "R Mage enter m 10 enter 60 enter")
        assert (made["needs"], made["resisted"]) == (70, True)
