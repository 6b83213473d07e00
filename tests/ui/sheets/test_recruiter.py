from tests.support.screen import playing, starting


async def test_creatures_join_a_running_fight_from_the_library():
    async with playing(encounter="skirmish") as screen:
        await screen.press("+ 3_wolves enter")
        assert screen.combatant("Wolf 3").sheet.side == "foes"


async def test_a_line_is_previewed_and_stays_until_it_is_understood():
    async with playing(encounter="skirmish") as screen:
        await screen.press("+")
        await screen.paste("2 reeves, 115 hits, AT 24(25), 105zz")
        assert "What does “zz” mean?" in await screen.press("enter")
        assert "24 is not between 1 and 20" in await screen.press("mace enter enter")
        await screen.press("ctrl+u")
        await screen.paste("2 guards, 115 hits, AT 14(25), 105zz")
        assert "AT 14, DB 25 mace 105" in screen.dialog
        await screen.press("enter")
        assert screen.combatant("Guard 2").sheet.weapons[0].table == "mace"


async def test_a_line_joins_an_encounter():
    async with starting() as screen:
        await screen.press("n +")
        await screen.paste("3 guards, 50 hits, AT 9")
        assert "unable to attack" in screen.dialog
        assert "3 × Guard" in await screen.press("enter")


async def test_each_line_is_asked_for_the_weapon_of_a_bare_ob():
    async with playing(encounter="skirmish") as screen:
        for name, table in (("Reeve", "mace"), ("Hound", "bite")):
            await screen.press("+")
            await screen.paste(f"{name}, 50 hits, AT 9, OB 60")
            await screen.press(f"enter {table} enter enter")
            assert screen.combatant(name).sheet.weapons[0].table == table
