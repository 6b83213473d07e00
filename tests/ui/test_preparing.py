import shutil

from tests.support.screen import playing, starting
from tracker.base.language import set_language
from tracker.library.encounters import load_encounter
from tracker.library.library import DEMO, Library

BERA = "Bera tab 100 tab 14 tab 20 tab broadsword_90 enter"


async def test_from_an_empty_library_to_the_first_attack():
    async with starting() as screen:
        await screen.press(f"n p {BERA} + 6_orcs enter")
        assert "6 × Orc" in screen.text
        await screen.press("S Dawn_raid tab harn enter s space")
        assert "Dawn raid · harn" in screen.text
        await screen.press("a enter 95 enter 50 enter enter")
        assert (screen.last["target"], screen.last["ob"], screen.last["outcome"]) == ("Orc 1", 90, "hit")
    library = Library()
    assert [each.entry.sheet.name for each in library.bestiary.party()] == ["Bera"]
    saved = load_encounter(library.find_encounter("dawn-raid"), library)
    assert [(each.sheet.name, each.extras.count) for each in saved.entries] == [("Bera", 1), ("Orc", 6)]


async def test_the_party_carries_its_wounds_and_creatures_start_unhurt():
    async with starting() as screen:
        await screen.press(f"n p {BERA} + orc enter space n :wound_*_12h enter X c")
        assert "wounds and power points of Bera" in screen.text
        assert "12 hits" in await screen.press("Q n + orc enter")
        await screen.press("space n")
        assert (screen.show("Bera")["hits_taken"], screen.show("Orc")["hits_taken"]) == (12, 0)
        await screen.press("Q l enter wounds enter backspace enter")
    assert not Library().bestiary.party()[0].entry.extras.wounds


async def test_a_creature_is_made_changed_copied_and_taken_out():
    async with starting() as screen:
        text = await screen.press("l n Mud_hag tab 12.9 tab 21 enter")
        assert "Hits: " in text.partition("✗")[2]
        assert "AT: " in text.partition("✗")[2]
        await screen.press("up 70 tab 4 tab 25 tab claw:60 enter")
        await screen.press("enter add_a_sp enter Mire tab 5 enter enter claw enter tab 75 enter")
        await screen.press("c Bog_hag enter /mud enter - y")
    (hag,) = [each.entry.sheet for each in Library().bestiary.creatures() if each.path]
    assert (hag.name, hag.hits, hag.weapons[0].ob, hag.spells[0].level) == ("Bog hag", 70, 75, 5)


async def test_a_change_in_an_encounter_leaves_the_library_alone():
    async with starting() as screen:
        await screen.press("n + wolf enter right right enter enter 33 enter space n")
        assert [one.sheet.hits for one in screen.session.fight.combatants] == [33] * 3
    assert all(each.path is None for each in Library().bestiary.creatures())


async def test_an_example_is_saved_as_a_copy_and_leaving_asks_first(home):
    example = DEMO.read_bytes()
    async with starting() as screen:
        assert "Save the encounter first?" in await screen.press("/ambush enter e - escape")
        await screen.press("y")
        assert screen.text.partition("Review an example")[0].count("Ambush at the ford") == 2
    assert DEMO.read_bytes() == example
    assert len(load_encounter(home / "encounters" / "ambush-at-the-ford.toml", Library()).entries) == 8


async def test_a_broken_encounter_is_listed_with_its_reason(home):
    (home / "encounters").mkdir()
    (home / "encounters" / "bad.toml").write_text("title = ")
    shutil.copy(DEMO, home / "encounters" / "good.toml")
    async with starting(size=(120, 40)) as screen:
        assert "✗" in next(line for line in screen.text.split("\n") if "bad " in line)
        assert "Round 1" in await screen.press("down enter")


async def test_creatures_join_a_running_fight_from_the_library():
    async with playing(encounter="skirmish") as screen:
        await screen.press("+ 3_wolves enter")
        assert screen.one("Wolf 3").sheet.side == "foes"


async def test_a_spreadsheet_comes_in(tmp_path, monkeypatch):
    (tmp_path / "helden.csv").write_bytes("Name;Trefferpunkte;RK;DB\r\nJörg;80;9;15\r\n".encode("cp1252"))
    monkeypatch.chdir(tmp_path)
    async with starting() as screen:
        assert "Jörg" in await screen.press("l i helden.csv tab y enter escape")
    assert Library().bestiary.party()[0].entry.sheet.at == 9


async def test_settings_apply_at_once_and_are_kept():
    async with starting() as screen:
        assert "Did you mean “krynn”?" in await screen.press("s tab l tab kryn enter")
        await screen.press("n enter")
        assert screen.app.canvas.has_class("light")
    assert (Library().settings.theme, Library().settings.rules) == ("light", "krynn")


async def test_a_characters_spell_reaches_the_party_and_german_plurals_find_their_creature():
    set_language("de")
    async with starting() as screen:
        await screen.press(
            f"n p {BERA} enter spruch_hinzu enter Licht enter + 3_orks enter space j Furt enter"
        )
        assert [one.name for one in screen.session.fight.combatants] == ["Bera", "Ork 1", "Ork 2", "Ork 3"]
    assert Library().bestiary.party()[0].entry.sheet.spells[0].name == "Licht"
    assert Library().find_save("Furt").stem.endswith("-furt")
