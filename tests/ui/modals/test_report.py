from tests.support.played import played
from tests.support.screen import showing
from tracker.library.library import Library
from tracker.session.statistics import Report
from tracker.ui.modals.report import report_form
from tracker.ui.screens.base import BaseScreen


async def open_form(screen):
    history = played(
        "attack Bera Orc roll=50 result=14", "next round", "wound Orc dead by=Bera", "note secret"
    )
    await screen.app.push_screen(report_form(Library(), Report(history)))
    await screen.settled()


async def test_a_report_replaces_a_file_only_when_told_to(home):
    path = home / "reports" / "skirmish.md"
    async with showing(BaseScreen) as screen:
        await open_form(screen)
        assert "The report is written" in await screen.press("enter")
        await open_form(screen)
        assert "Replace?" in await screen.press("tab Bera enter")
        await screen.press("n")
        assert "secret" in path.read_text(encoding="utf-8")
        await screen.press("enter y")
        assert "secret" not in path.read_text(encoding="utf-8")


async def test_an_unknown_reader_is_refused_and_a_path_gets_its_ending(home):
    async with showing(BaseScreen) as screen:
        await open_form(screen)
        assert "For whom: Choose from" in await screen.press("tab Orc enter")
        await screen.press("up html tab all tab")
        screen.app.screen.put("file", str(home / "fight.toml"))
        await screen.press("enter")
        assert [path.name for path in home.glob("fight*")] == ["fight.toml.html"]
