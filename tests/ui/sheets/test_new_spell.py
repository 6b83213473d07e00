"""Entering spells by their kind, and dice for healing on the screen."""

import pytest

from tests.support.screen import showing, skirmish, starting
from tracker.core.fight.spell_templates import SPELL_TEMPLATES
from tracker.core.library.library import Library
from tracker.features.campaign.party import Party
from tracker.features.campaign.ui.party_screen import PartyScreen

ADD_A_SPELL = "enter spel enter"


async def test_a_party_with_three_spells_takes_under_150_keys():
    async with starting() as screen:
        await screen.press("l p Bera tab 5 tab 90 tab 13 tab 20 tab broadsword_85 enter")
        await screen.press("p Mirel tab 4 tab 40 tab 2 tab 15 tab dagger_35 enter")
        await screen.press(f"{ADD_A_SPELL} enter 60 tab tab tab tab 16 enter")
        await screen.press(f"{ADD_A_SPELL} sl enter enter")
        await screen.press("p Odo tab 4 tab 55 tab 9 tab 10 tab mace_50 enter")
        await screen.press(f"{ADD_A_SPELL} he enter 3d10 tab tab tab 12 enter")
        assert screen.keys < 150
    bera, mirel, odo = (member.sheet for member in Party(Library()).members())
    assert [
        (sheet.name, sheet.level, sheet.hits, sheet.at, sheet.db, sheet.weapons[0].ob, sheet.power_points)
        for sheet in (bera, mirel, odo)
    ] == [("Bera", 5, 90, 13, 20, 85, None), ("Mirel", 4, 40, 2, 15, 35, 16), ("Odo", 4, 55, 9, 10, 50, 12)]
    bolt, sleep = mirel.spells
    assert (bolt.name, mirel.weapon(bolt.weapon).ob, sleep.effect) == ("Fire bolt", 60, "sleep")
    assert [(spell.name, spell.heal) for spell in odo.spells] == [("Healing", "3d10")]


async def test_every_kind_is_added_in_a_fight_with_its_defaults():
    async with skirmish() as screen:
        for place, template in enumerate(SPELL_TEMPLATES.values()):
            await screen.press(f"{ADD_A_SPELL} {'down ' * place} enter {'50' * template.attacks} enter")
        names = [spell.name for spell in screen.combatant("Bera").sheet.spells]
        assert names == ["Fire bolt", "Fire ball", *(one.label for one in list(SPELL_TEMPLATES.values())[2:])]


@pytest.mark.parametrize(("keys", "name"), [("tab tab ice", "Ice bolt"), ("", "Fire bolt 2")])
async def test_a_bolt_is_named_for_its_table_and_one_undo_takes_it_back(keys, name):
    async with skirmish('spell Bera "Fire bolt" like=bolt ob=10') as screen:
        before = screen.combatant("Bera").sheet
        await screen.press("enter add_a_sp enter enter")
        assert "OB 10" in screen.dialog
        await screen.press(f"60 {keys} enter")
        sheet = screen.combatant("Bera").sheet
        assert (sheet.spells[-1].name, sheet.weapons[-1].ob) == (name, 60)
        await screen.press("u")
        assert screen.combatant("Bera").sheet == before


async def test_the_builder_adds_a_ball_to_a_creature():
    async with starting() as screen:
        await screen.press("n p Tam tab tab 40 enter")
        assert "Give the OB" in await screen.press(f"{ADD_A_SPELL} ba enter enter")
        assert "Fire ball" in await screen.press("45 enter")


async def test_healing_with_dice_asks_what_fell():
    async with skirmish("wound Bera 50") as screen:
        assert "enter rolls" in await screen.press("h 3d10+2 enter")
        assert "4 + 7 + 6 + 2 = 19" in await screen.press("4,7,6 enter")
        await screen.press("enter")
        assert screen.show("Bera")["hits_taken"] == 31


async def test_a_healing_spell_between_fights_asks_what_fell(home):
    (home / "party").mkdir(parents=True)
    (home / "party" / "tam.toml").write_text(
        'name = "Tam"\nhits = 60\nwounds = "50h"\nspells = [{ name = "Mend", like = "healing" }]\n'
    )
    async with showing(lambda: PartyScreen(Library())) as screen:
        assert "2d10" in await screen.press("c enter")
        assert "from 2 to 20" in await screen.press("21 enter")
        await screen.press("backspace backspace 14 enter")
        assert not screen.dialog
        await screen.press("h 1d10 enter enter")
    typed, rolled = Party(Library()).journal().done
    assert (typed.cure, rolled.amounts[0].auto) == ("+14h", True)


async def test_a_side_with_its_own_dice_types_them():
    async with skirmish("fight own_dice=party") as screen:
        assert "Type what fell" in await screen.press("w 2W10 enter enter")
        await screen.press("13 enter enter")
        assert screen.show("Bera")["hits_taken"] == 13
