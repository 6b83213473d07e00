"""The details of a combatant."""

from tests.support.screen import skirmish


async def test_wounding_healing_and_treating_one_wound():
    async with skirmish() as screen:
        await screen.press("w 12h_2bl enter w 5h_(-10) enter h 3h enter")
        assert screen.show("Bera")["hits_taken"] == 14
        await screen.press("enter down enter enter")
        assert (screen.show("Bera")["penalty"], screen.show("Bera")["bleed"]) == (0, 2)
        assert "more than there was to heal" in await screen.press("h 99h enter")


async def test_values_weapons_spells_and_effects_are_changed_from_the_card():
    async with skirmish() as screen:
        await screen.press("s 120 enter enter sword enter tab 110 enter")
        await screen.press("enter add_a_sp enter another enter Light tab 3 enter e bless tab 2 enter")
        sheet = screen.combatant("Bera").sheet
        assert (sheet.hits, sheet.weapons[0].ob, sheet.spells[0].level) == (120, 110, 3)
        assert "bless 2" in screen.text.lower()
        await screen.press("enter end_an enter")
        assert screen.combatant("Bera").effects == ()


async def test_a_weapon_that_is_read_in_the_book_stays_the_same_weapon():
    async with skirmish('weapon Ylva "long bow" ob=70') as screen:
        before = screen.combatant("Ylva").sheet.weapons[1]
        await screen.press("down enter book down enter")
        after = screen.combatant("Ylva").sheet.weapons[1]
        assert (after.table, after.kind, after.ranges) == ("book", "missile", before.ranges)


async def test_it_shows_the_wounds_the_effects_and_the_parts_of_ob_and_db():
    lines = (
        "declare Bera target=Orc",
        "parry Bera 20",
        'wound Bera "12h (-10)"',
        "effect Bera bless rounds=2",
    )
    async with skirmish(*lines) as screen:
        await screen.press("enter")
        for words in (
            "Hits 88/100",
            "−20 parry",
            "+20 parry",
            "Treat wound 1 12 hits, −10",
            "End an effect Bless",
        ):
            assert words in screen.dialog
        assert "Bera is in the library now." in await screen.press("keep enter")
        await screen.press("enter remove enter")
        assert "Bera" not in [combatant.name for combatant in screen.session.fight.combatants]
