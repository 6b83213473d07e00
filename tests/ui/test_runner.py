"""What the GM is asked and told around a command."""

from tests.support.screen import skirmish


async def test_steps_of_a_slider_in_mid_round_wait_for_one_answer():
    async with skirmish("declare Bera target=Orc", "next") as screen:
        await screen.press("g Bera enter right right right left right")
        assert "The declaration is over" in screen.text
        await screen.press("2 right")
        assert not screen.dialog
        assert screen.show("Bera")["parries"] == [{"points": 20, "against": "Orc"}]
        assert "correction" in screen.session.history.records[-1].remarks


async def test_only_the_next_key_overrules():
    async with skirmish("declare Bera target=Orc") as screen:
        assert "ctrl+o" in await screen.press(":parry_Bera_500 enter")
        await screen.press("left ctrl+o")
        assert len(screen.session.history) == 1
        await screen.press("enter ctrl+o")
        assert screen.show("Bera")["parries"] == [{"points": 500, "against": "Orc"}]
        assert not screen.dialog
