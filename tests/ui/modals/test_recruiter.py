from tests.support.screen import playing


async def test_creatures_join_a_running_fight_from_the_library():
    async with playing(encounter="skirmish") as screen:
        await screen.press("+ 3_wolves enter")
        assert screen.one("Wolf 3").sheet.side == "foes"
