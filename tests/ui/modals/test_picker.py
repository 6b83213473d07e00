"""Choosing from a list, answering a question and reading a text."""

from functools import partial

from tests.support.screen import showing
from tracker.core.base.errors import Invalid
from tracker.features.guests.ui.guest_screens import WaitingScreen
from tracker.ui.modals.picker import Choice, Picker, narrowed
from tracker.ui.modals.question import confirm
from tracker.ui.modals.text import TextModal


def empty():
    return showing(lambda: WaitingScreen("Behind"))


async def opening(screen, modal):
    screen.app.push_screen(modal)
    return await screen.settled()


def test_only_labels_and_whole_keys_are_searched():
    choices = [
        Choice("Troll", print, "60 hits"),
        Choice("Orc 16", print),
        Choice("Orc 6", print),
        Choice("Half-orc", print, key="h"),
        Choice("Orc", print),
        Choice("Flank", print, key="o"),
    ]

    def labels(text):
        return [choice.label for choice in narrowed(choices, text)]

    assert labels("6") == ["Orc 6", "Orc 16"]
    assert labels("ORC") == ["Orc", "Orc 16", "Orc 6", "Half-orc"]
    assert labels("orc1") == ["Orc 16"]
    assert labels("o")[0] == "Flank"
    assert labels("hits") == []
    assert len(labels(" ")) == len(choices)


async def test_a_picker_is_worked_by_typing_moving_and_clicking():
    chosen = []
    names = ["Ork [/", *(f"Orc {n}" for n in range(1, 400))]
    choices = [Choice(name, partial(chosen.append, name), "[b]60 hits") for name in names]
    async with empty() as screen:
        text = await opening(screen, Picker("Who [/", choices))
        assert "▶ Ork [/   [b]60 hits" in text
        assert "  Orc 1    [b]60 hits" in text
        assert "Who [/" in text
        assert "1/400" in await screen.press("up")
        assert "▶ Orc 2 " in await screen.press("down tab tab shift+tab")
        assert "▶ Orc 399" in await screen.press("end pagedown")
        assert "Orc 399" not in await screen.press("pageup pageup")
        assert "Nothing fits." in await screen.press("home x enter")
        await screen.press("backspace 6 enter")
        await opening(screen, Picker("Who", choices))
        await screen.press("3")
        await screen.click("Orc 23")
        assert chosen == ["Orc 6", "Orc 23"]
        assert not screen.dialog


async def test_a_question_waits_for_one_of_its_keys_and_a_text_scrolls():
    answers = []

    def refuse():
        raise Invalid("Not now.")

    async with empty() as screen:
        for keys in ("enter space x n", "escape", "y"):
            assert "Remove Ork [/?" in await opening(
                screen, confirm("Remove", "Remove Ork [/?", partial(answers.append, keys))
            )
            await screen.press(keys)
            assert not screen.dialog
        assert answers == ["y"]
        await opening(screen, confirm("Remove", "Really?", refuse))
        assert "✗ Not now." in await screen.click("Yes")

        assert "[/ 0" in await opening(screen, TextModal("Text", [f"[/ {n}" for n in range(60)]))
        assert "[/ 0" not in await screen.press("space")
        assert "[/ 59" in await screen.press("space space")
        await screen.press("q")
        assert not screen.dialog
