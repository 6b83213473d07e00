from tests.support.screen import showing, starting
from tracker.core.library.library import Library
from tracker.ui.library.screen import LibraryScreen

MIREL = """[[combatant]]
name = "Mirel [/"
side = "party"
player = true
hits = 45
power_points = 21
power_spent = 4
wounds = "12h"
immune_stun = true
notes = "Afraid of [b]water"
weapons = "dagger 35"
spells = [{ name = "Light", level = 2 }]
"""


async def test_a_creature_is_made_changed_copied_and_taken_out():
    async with starting() as screen:
        text = await screen.press("l n Mud_hag tab tab 12.9 tab 21 enter")
        assert "Hits: " in text.partition("✗")[2]
        assert "AT: " in text.partition("✗")[2]
        await screen.press("70 tab 4 tab 25 tab claw:60 enter")
        await screen.press(
            "enter add_a_sp enter another enter Mire tab 5 enter enter claw enter tab 75 enter"
        )
        await screen.press("c Bog_hag enter /mud enter - y")
    (hag,) = [stored.entry.sheet for stored in Library().bestiary.creatures() if stored.path]
    assert (hag.name, hag.hits, hag.weapons[0].ob, hag.spells[0].level) == ("Bog hag", 70, 75, 5)


async def test_a_spreadsheet_comes_in(tmp_path, monkeypatch):
    (tmp_path / "helden.csv").write_bytes("Name;Trefferpunkte;RK;DB\r\nJörg;80;9;15\r\n".encode("cp1252"))
    monkeypatch.chdir(tmp_path)
    async with starting() as screen:
        assert "Jörg" in await screen.press("l i helden.csv tab y enter enter")
    assert Library().bestiary.party()[0].entry.sheet.at == 9


async def test_the_preview_has_the_whole_sheet_and_a_broken_file_is_reported(home):
    (home / "party").mkdir()
    (home / "party" / "mirel.toml").write_text(MIREL)
    (home / "party" / "torn.toml").write_text("name = ")
    async with showing(LibraryScreen, (120, 40)) as screen:
        assert "torn.toml" in screen.text
        await screen.press("up")
        for words in (
            "Mirel [/ · party",
            "12 hits, 4 PP spent",
            "Light  level 2",
            "Immune to stun",
            "[b]water",
        ):
            assert words in screen.text
        assert "Built in." in await screen.press("down -")
        assert not screen.dialog
