"""Messages, the palette, and what happens to keys before a screen gets them."""

from tests.support.screen import showing, skirmish, starting
from tracker.core.base.errors import Illegal
from tracker.ui.base_app import BaseApp
from tracker.ui.start.screen import StartScreen


async def test_a_message_is_plain_text_and_lasts_until_the_next_key():
    async with skirmish() as screen:
        before = screen.text.split("\n")
        screen.app.say("Ork [/ waits\x1b")
        screen.app.say("and so does Bera")
        text = await screen.settled()
        assert "Ork [/ waits" in text
        assert "and so does Bera" in text
        assert "\x1b" not in text
        assert text.split("\n")[-8:] == before[-8:]
        assert "waits" not in await screen.press("down")

        await screen.press("o")
        screen.app.refuse(Illegal("Ork [/ may not."))
        await screen.settled()
        assert "✗ Ork [/ may not." in screen.dialog
        assert "may not" not in await screen.press("x")


async def test_overruling_is_on_offer_for_one_key():
    overruled = []
    async with starting() as screen:
        for keys in ("down ctrl+o", "ctrl+o ctrl+o"):
            screen.app.refuse(Illegal("No."), lambda keys=keys: overruled.append(keys))
            assert "Overrule" in await screen.settled()
            await screen.press(keys)
        screen.app.refuse(Illegal("No."), lambda: overruled.append("click"))
        await screen.settled()
        await screen.click("Overrule")
    assert overruled == ["ctrl+o ctrl+o", "click"]


async def test_no_key_acts_behind_window_too_small():
    async with skirmish() as screen:
        await screen.press("o one")
        assert "too small" in await screen.resize(59, 18)
        await screen.press("two enter")
        await screen.resize(60, 18)
        await screen.press("enter")
        assert [record.event.text for record in screen.session.history.records] == ["one"]


async def test_a_paste_goes_only_into_an_input_and_a_split_arrow_brings_a_dialog_back():
    async with skirmish() as screen:
        await screen.paste("ono\nq")
        await screen.press("o")
        await screen.paste("one\ntwo")
        await screen.press("escape [1;5A enter")
        assert [record.event.text for record in screen.session.history.records] == ["one two"]


async def test_the_palette_offers_only_our_actions_and_the_footer_can_be_clicked():
    async with skirmish() as screen:
        assert "Screenshot" not in await screen.press("ctrl+p screen")
        assert "Go to the start screen" in screen.text
        await screen.press("escape")
        assert "Keys" in await screen.click("Help")
        await screen.press("ctrl+c")
        assert screen.finished


async def test_the_screens_play_a_fight_without_any_feature():
    async with showing(StartScreen, (120, 40), app=BaseApp) as screen:
        assert "Host" not in screen.text
        assert "Import" not in await screen.press("l")
        assert "Blank grid" not in await screen.press("escape t")
        assert "Forecast" not in await screen.press("escape n + 2_orcs enter")
        await screen.press("space n w 5 enter")
        assert screen.last["kind"] == "wound"
        assert "curtain" not in await screen.press("?")
