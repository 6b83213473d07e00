from tests.support.screen import playing

DUEL = ("declare Orc target=Bera", "declare Bera target=Orc", "next")


async def test_a_hit_with_a_critical_takes_space_two_rolls_and_three_enters():
    async with playing(*DUEL, encounter="skirmish") as screen:
        await screen.press("space 87 enter 42 enter enter")
        assert screen.last["outcome"] == "hit"
        assert [each["line"] for each in screen.last["criticals"]] == [22]
        assert "Orc hits Bera" in screen.text
