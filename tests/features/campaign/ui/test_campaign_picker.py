"""Campaigns on the start screen."""

from tests.support.screen import new_save, starting
from tracker.core.library.library import Library
from tracker.features.campaign.campaigns import begin_campaign


async def test_a_campaign_is_begun_renamed_and_left(home):
    old = new_save()
    async with starting() as screen:
        assert "cannot hold a slash" in await screen.press("C + enter a/b enter")
        assert "Overroll · a" in await screen.press("backspace backspace tab krynn enter")
        assert old not in screen.app.screen.saves.fights
        assert "Overroll · [b]North" in await screen.press("C R enter [b]North enter")
        assert (Library().campaign.name, Library().ruleset("").name) == ("[b]North", "krynn")
        assert "Overroll · First campaign" in await screen.press("C enter")
        assert old in screen.app.screen.saves.fights
    assert Library().campaign.folder == home


async def test_the_settings_change_only_this_campaigns_ruleset(home):
    library = Library()
    library.campaigns.choose(begin_campaign(library, "North"))
    async with starting() as screen:
        assert "for “North” alone" in await screen.press("s")
        await screen.press("tab l tab harn enter")
    assert [Library(home, key).ruleset("").name for key in ("", "north")] == ["house", "harn"]
    assert Library(home, "").settings.theme == "light"


async def test_a_damaged_campaign_is_not_switched_to():
    begin_campaign(Library(), "North").file.write_text("title = ")
    async with starting() as screen:
        assert "cannot be read" in await screen.press("C")
        assert "Mend this file" in await screen.press("enter")
    assert Library().campaign.key == ""
