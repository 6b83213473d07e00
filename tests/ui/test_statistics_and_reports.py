import pytest

from tests.support.played import played, random_fight
from tests.support.screen import starting
from tracker.library.library import Library
from tracker.ui.dialogs.reporting import export_report
from tracker.ui.dialogs.statistics import show_statistics, show_tally
from tracker.ui.kit.ink import width_of
from tracker.ui.plain_letters import in_ascii

FIGHT = ("attack Bera Orc roll=50 result=14", "next round", "wound Orc dead by=Bera", "note secret")


async def opened(screen, show, *arguments):
    screen.stage.act(lambda: show(screen.stage, *arguments))
    return await screen.press("home")


async def test_the_pages_turn_by_key_and_by_click():
    async with starting() as screen:
        assert "100 → 0 dead" in await opened(screen, show_statistics, played(*FIGHT))
        assert "Fighting: 2 → 1" in await screen.press("right")
        assert "too few to tell" in await screen.press("tab")
        assert "Orc (level 1)" in await screen.click("Tally")
        assert "Statistics" not in await screen.press("escape")


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 40)])
async def test_every_page_fits_and_has_plain_letters(size):
    crowd = played(
        *(f"add {name} count=100 side={name} hits=9" for name in "ABCD"), "hazard * hits=1 critical=AK"
    )
    histories = [played(), played("remove *"), played(*["next round"] * 150), crowd, random_fight(2)]
    async with starting(size) as screen:
        for history in histories:
            show_statistics(screen.stage, history)
            for key in ["end", "right"] * 4:
                screen.stage.press(key)
                lines = screen.stage.frame(*size)
                assert [width_of(each) for each in lines] == [size[0]] * size[1]
                assert not any("?" in span.text for line in lines[:-1] for span in in_ascii(line))
            screen.stage.press("escape")


async def test_the_tally_of_several_fights_lists_the_party():
    async with starting() as screen:
        text = await opened(screen, show_tally, Library(), [played(*FIGHT)] * 2)
        assert "of 2 fights" in text
        assert "Orc (level 1), Orc (level 1)" in text
        assert "Mage" not in text


async def test_a_report_replaces_a_file_only_when_told_to(home):
    path = home / "reports" / "skirmish.md"
    async with starting() as screen:
        await opened(screen, export_report, Library(), played(*FIGHT))
        assert "The report is written" in await screen.press("enter")
        await opened(screen, export_report, Library(), played(*FIGHT))
        assert "Replace?" in await screen.press("tab Bera enter")
        await screen.press("n")
        assert "secret" in path.read_text(encoding="utf-8")
        await screen.press("enter y")
        assert "secret" not in path.read_text(encoding="utf-8")


async def test_an_unknown_reader_is_refused_and_a_path_gets_its_ending(home):
    async with starting() as screen:
        await opened(screen, export_report, Library(), played(*FIGHT))
        assert "For whom: Choose from" in await screen.press("tab Orc enter")
        await screen.press("up html tab all tab")
        screen.stage.top.fields[-1].entry.put(str(home / "fight.toml"))
        await screen.press("enter")
        assert [each.name for each in home.glob("fight*")] == ["fight.toml.html"]
