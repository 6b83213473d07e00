from tests.support.screen import new_save, showing
from tracker.cli.main import main
from tracker.core.library.library import Library
from tracker.features.campaign.ui.party_screen import chronicle_form
from tracker.ui.screen import BaseScreen


async def test_the_chronicle_is_written_for_the_gm_or_the_players(home):
    path = new_save("note secret", "wound Orc,Mage dead by=Bera", "end", encounter="skirmish")
    assert main(["carry", str(path)]) == 0
    new_save("fight title=Rehearsal", "next round", encounter="skirmish")
    async with showing(BaseScreen) as screen:
        for keys in ("enter", "html tab all enter"):
            await screen.app.push_screen(chronicle_form(Library()))
            assert "Write the chronicle" in await screen.settled()
            await screen.press(keys)
    assert "secret" in (home / "reports" / "chronicle.md").read_text(encoding="utf-8")
    page = (home / "reports" / "chronicle.html").read_text(encoding="utf-8")
    assert "Bera kills Orc and Mage." in page
    assert not any(word in page for word in ("secret", "Rehearsal", "earns"))
