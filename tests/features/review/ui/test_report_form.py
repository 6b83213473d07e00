from tests.support.played import played
from tests.support.screen import showing
from tracker.core.library.library import Library
from tracker.features.review.ui.report_forms import report_form
from tracker.ui.screen import BaseScreen


async def open_form(screen):
    history = played(
        "attack Bera Orc roll=50 result=14", "next round", "wound Orc dead by=Bera", "note secret"
    )
    await screen.app.push_screen(report_form(Library(), history))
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
        screen.app.focused.put(str(home / "fight.toml"))
        await screen.press("enter")
        assert [path.name for path in home.glob("fight*")] == ["fight.toml.html"]


async def test_a_csv_file_is_written_for_a_german_excel(home):
    async with showing(BaseScreen) as screen:
        await open_form(screen)
        await screen.press("csv enter")
    assert (home / "reports" / "skirmish.csv").read_bytes().startswith(b"\xef\xbb\xbfround;kind;")
