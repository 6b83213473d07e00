from tests.support.screen import skirmish, starting
from tracker.core.library.library import Library
from tracker.features.campaign.party import Party
from tracker.features.campaign.ui.aftermath import AftermathScreen
from tracker.ui.board.game_master import GameMasterScreen

FOUGHT = ("wound Bera +20h 3bl", "wound Ylva +5h (-10) 4die", "wound Orc,Mage dead by=Bera")


def states():
    return {member.name: member.state for member in Party(Library()).members()}


async def test_from_the_last_blow_to_the_next_morning_in_under_ten_keys():
    async with skirmish("fight auto=foes", *FOUGHT) as screen:
        text = await screen.press("space")
        assert text.index("Ylva: dies in 4") < text.index("Bera: bleeds 3") < text.index("Orc")
        assert "Bleeding or dying" not in await screen.press("h enter t")
        assert "Between fights" in await screen.press("b")
        await screen.press("r enter")
        assert screen.keys == 7
        assert [[str(one.wound) for one in state.wounds] for state in states().values()] == [
            ["+12h"],
            ["(-10)"],
        ]
        assert states()["Bera"].experience == 10420


async def test_the_gm_changes_a_line_adds_an_award_and_scales_it_all():
    async with skirmish("wound Bera +20h", "end") as screen:
        assert "by the rule: 20" in await screen.press("C enter 100 enter")
        await screen.press("a 50 tab brave enter s 200 enter")
        assert "10,300" in screen.text
        await screen.press("u")
        assert "10,150" in screen.text
        assert "This is booked." not in screen.text
        await screen.press("b")
        assert states()["Bera"].experience == 10150


async def test_undoing_the_end_returns_to_the_fight():
    async with skirmish() as screen:
        await screen.press("X y")
        assert isinstance(screen.board, AftermathScreen)
        assert "77" in await screen.elsewhere("award Bera 77")
        await screen.press("u u")
        assert isinstance(screen.board, GameMasterScreen)


async def test_the_party_screen(home):
    (home / "party").mkdir()
    (home / "party" / "tam.toml").write_text(
        'name = "Tam [/]"\nhits = 60\npower_points = 9\nspells = [{ name = "Mend", heal = "10h" }]\n'
        'wounds = [{ wound = "+30h 1bl (-20)", place = "arm" }]'
    )
    async with starting() as screen:
        assert "1. arm: 30 hits, bleeds 1, −20" in await screen.press("P")
        await screen.press("r 2 enter")
        assert "cannot rest" in screen.dialog
        assert "32/60" in await screen.press("ctrl+o")
        assert "8/9" in await screen.press("c enter")
        assert "18 hits, −20 (3 days to go)" in await screen.press("h 1bl enter d 3 enter")
        assert "unhurt" in await screen.press("r 3d enter")
        assert "has reached level 2" in await screen.press("a 10000 enter")
        assert "1→2" in screen.text
        assert "1→2" not in await screen.press("u")
        await screen.press("j")
        assert "Tam [/] rests for 3 days." in screen.dialog


async def test_the_party_screen_asks_for_a_healings_dice(home):
    (home / "party").mkdir()
    (home / "party" / "tam.toml").write_text('name = "Tam"\nhits = 60\nwounds = "+30h"')
    async with starting() as screen:
        await screen.press("P h 2d10+1 enter 25 enter")
        assert "2d10 cannot show 25" in screen.dialog
        assert "33/60" in await screen.press("backspace enter")
        assert "33/60" not in await screen.press("h 2d10 enter enter")


async def test_a_damaged_journal_does_not_keep_the_screen_from_opening(home):
    (home / "journal.toml").write_text("[[")
    async with starting() as screen:
        assert "The journal is damaged" in await screen.press("P")


async def test_the_party_screen_follows_an_editor(home):
    (home / "party").mkdir()
    (file := home / "party" / "tam.toml").write_text('name = "Tam"\nhits = 60')
    async with starting() as screen:
        assert "60/60" in await screen.press("P")
        file.write_text('name = "Tam"\nhits = 60\nwounds = "dead"')
        await screen.until("1. dead")
        assert "Tam ✚ dead" in await screen.press("escape l")


async def test_a_booking_revives_nobody(home):
    (home / "party").mkdir()
    (home / "party" / "bera.toml").write_text('name = "Bera"\nhits = 60\nwounds = "dead"')
    async with skirmish("end") as screen:
        assert "Between fights" in await screen.press("C b")
    assert any(injury.wound.dead for injury in states()["Bera"].wounds)


async def test_a_press_too_many_changes_nothing():
    async with skirmish("fight auto=foes", *FOUGHT) as screen:
        await screen.press("space")
        records = len(screen.session.history)
        await screen.press("enter enter space enter down down enter enter")
        assert len(screen.session.history) == records
        await screen.press("b")
        booked = states()
        await screen.press("space enter enter enter enter space enter enter")
        assert states() == booked


async def test_a_level_asks_for_what_grows_and_one_key_gives_the_days(home):
    (home / "party").mkdir()
    (home / "party" / "tam.toml").write_text(
        'name = "Tam"\nhits = 60\npower_points = 9\nexperience = 20000\nwounds = "(-25)"\n'
        'weapons = "mace:40"\nskills = "running:30"'
    )
    async with starting() as screen:
        assert "(20 days suggested)" in await screen.press("P")
        assert "(20 days to go)" in await screen.press("D")
        await screen.press("l enter")
        assert "No value has changed" in screen.dialog
        await screen.press("0 enter")
        assert "✗ Hits" in screen.dialog
        assert "1→2" not in await screen.press("backspace 68 tab tab +5 tab 35 enter")
    sheet = Library().model("Tam").sheet
    assert (sheet.level, sheet.hits, sheet.power_points) == (2, 68, 9)
    assert (sheet.weapons[0].ob, sheet.skills[0].bonus) == (45, 35)
