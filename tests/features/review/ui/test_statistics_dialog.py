from functools import cache

import pytest

from tests.support.played import played, random_fight
from tests.support.screen import showing
from tracker.core.library.library import Library
from tracker.features.review.ui.statistics_dialog import StatisticsModal, TallyModal
from tracker.ui.ascii_filter import in_ascii
from tracker.ui.screen import BaseScreen

FIGHT = ("attack Bera Orc roll=50 result=14", "next round", "wound Orc dead by=Bera", "note secret")


async def opened(screen, history):
    await screen.app.push_screen(StatisticsModal(history))
    return await screen.settled()


async def test_the_pages_turn_by_key_and_by_click():
    async with showing(BaseScreen) as screen:
        assert "100 → 0 dead" in await opened(screen, played(*FIGHT))
        assert "Fighting: 2 → 1" in await screen.press("right")
        assert "too few to tell" in await screen.press("tab")
        assert "Orc (level 1)" in await screen.click("Tally")
        assert "Fighting: 2 → 1" in await screen.press("right left left shift+tab")
        assert "Statistics" not in await screen.press("escape")


@cache
def extreme_histories():
    crowd = played(
        *(f"add {name} count=100 side={name} hits=9" for name in "ABCD"), "hazard * hits=1 critical=AK"
    )
    return [played(), played("remove *"), played(*["next round"] * 150), crowd, random_fight(2)]


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 40)])
async def test_every_page_fits_and_has_plain_letters(size):
    async with showing(BaseScreen, size) as screen:
        screen.app.animation_level = "none"
        for history in extreme_histories():
            await opened(screen, history)
            for _page in range(4):
                await screen.press("end")
                await screen.pilot.wait_for_scheduled_animations()
                page = screen.app.focused
                assert page.scroll_y == page.max_scroll_y
                assert all(widget.max_scroll_x == 0 for widget in (page, *page.query("TextTable")))
                assert "?" not in map(in_ascii, screen.text)
                await screen.press("right")
            await screen.press("escape")


async def test_names_are_never_markup():
    async with showing(BaseScreen, (120, 40)) as screen:
        history = played('add "Ork [/" side="[b]" hits=9', 'wound "Ork [/" 3h by=Bera')
        assert "Ork [/" in await opened(screen, history)
        assert "[b]" in await screen.press("right")
        assert "Ork [/" in await screen.press("right right")


async def test_the_tally_of_several_fights_lists_the_party_and_is_written_to_a_file(home):
    async with showing(BaseScreen) as screen:
        await screen.app.push_screen(TallyModal(Library(), [played(*FIGHT)] * 2))
        text = await screen.settled()
        assert "of 2 fights" in text
        assert "Orc (level 1), Orc (level 1)" in text
        assert "Mage" not in text
        await screen.press("x csv enter")
        assert "Bera" in (home / "reports" / "tally.csv").read_text(encoding="utf-8")
