"""Typing commands."""

from tests.support.screen import skirmish


async def test_the_command_bar_completes_and_remembers():
    async with skirmish("add Ogre like=Orc") as screen:
        await screen.press(":att tab b tab o tab")
        assert ": attack Bera Orc attack NAME [TARGET]" in screen.dialog
        await screen.press("tab")
        assert ": attack Bera Ogre " in screen.dialog
        await screen.press("tab space pos tab r tab")
        assert ": attack Bera Orc position=rear" in screen.dialog
        await screen.press("roll=10 enter")
        assert screen.last["roll"] == (10,)
        assert screen.last["ob"] == 150
        assert "Did you mean “wound”?" in await screen.press(":wond enter")
        await screen.press("ctrl+u wound_Orc_5h enter : up up")
        assert ": attack Bera Orc position=rear roll=10" in screen.dialog
        await screen.press("down enter : enter")
        assert [record.command for record in screen.session.history.records[-2:]] == ["wound Orc 5h"] * 2
        assert not screen.dialog
