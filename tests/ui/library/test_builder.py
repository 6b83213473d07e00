from tests.support.screen import showing, starting
from tracker.core.base.language import set_language
from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import DEMO, Library
from tracker.ui.library.builder import BuilderScreen

BERA = "Bera tab tab 100 tab 14 tab 20 tab broadsword_90 enter"


async def test_from_an_empty_library_to_the_first_attack():
    async with starting() as screen:
        await screen.press(f"n p {BERA} + 6_orcs enter")
        assert "6 × Orc" in screen.text
        await screen.press("S Dawn_raid tab harn enter s space")
        assert "Dawn raid · harn" in screen.text
        await screen.press("a enter 95 enter 50 enter enter")
        assert (screen.last["target"], screen.last["ob"], screen.last["outcome"]) == ("Orc 1", 90, "hit")
    library = Library()
    assert [member.name for member in library.bestiary.party()] == ["Bera"]
    saved = load_encounter(library.find_encounter("dawn-raid"), library)
    assert [(entry.sheet.name, entry.extras.count) for entry in saved.entries] == [("Bera", 1), ("Orc", 6)]


async def test_the_party_carries_its_wounds_and_creatures_start_unhurt():
    async with starting() as screen:
        await screen.press(f"n p {BERA} + orc enter space n :wound_*_12h enter X y b")
        assert "88/100" in screen.text
        assert "12 hits" in await screen.press("escape n + orc enter")
        await screen.press("space n")
        assert (screen.show("Bera")["hits_taken"], screen.show("Orc")["hits_taken"]) == (12, 0)
        await screen.press("Q l enter wounds enter backspace enter")
    assert not Library().bestiary.party()[0].entry.extras.wounds


async def test_a_change_in_an_encounter_leaves_the_library_alone():
    async with starting() as screen:
        await screen.press("n + wolf enter right right enter enter 33 enter space n")
        assert [combatant.sheet.hits for combatant in screen.session.fight.combatants] == [33] * 3
    assert all(stored.path is None for stored in Library().bestiary.creatures())


async def test_an_example_is_saved_as_a_copy_and_leaving_asks_first(home):
    example = DEMO.read_bytes()
    async with starting() as screen:
        assert "Save the encounter first?" in await screen.press("/ambush enter e - escape")
        assert "Saved as" in await screen.press("y")
        await screen.press("home")  # the notice covers the first rows until the next key
        assert screen.text.partition("Review an example")[0].count("Ambush at the ford") == 2
    assert DEMO.read_bytes() == example
    assert len(load_encounter(home / "encounters" / "ambush-at-the-ford.toml", Library()).entries) == 8


async def test_a_characters_spell_reaches_the_party_and_german_plurals_find_their_creature():
    set_language("de")
    async with starting() as screen:
        await screen.press(
            f"n p {BERA} enter spruch_hinzu enter Licht enter enter + 3_orks enter space j Furt enter"
        )
        assert [combatant.name for combatant in screen.session.fight.combatants] == [
            "Bera",
            "Ork 1",
            "Ork 2",
            "Ork 3",
        ]
    assert Library().bestiary.party()[0].entry.sheet.spells[0].name == "Licht"
    assert Library().find_save("Furt").stem.endswith("-furt")


async def test_someone_new_is_counted_shown_as_typed_and_kept_in_the_library():
    async with showing(BuilderScreen) as screen:
        assert "Nobody is here yet. Add combatants with +." in screen.text
        await screen.press("+ Ork_[/ enter 44 tab tab tab mace_55 enter right right left")
        row = next(line for line in screen.text.split("\n") if "2 × Ork [/" in line)
        assert row.strip("│ ").split()[-6:] == ["1", "44", "1", "0", "55", "mace"]
        assert "2 combatants · not saved" in screen.text
        assert "Ork [/ is in the library now." in await screen.press("enter keep enter")
        assert "The encounter needs a title." in await screen.press("s enter")
        assert "not saved" not in await screen.press("Ford enter")
    assert [stored.name for stored in Library().bestiary.own().values()] == ["Ork [/"]


async def test_the_distance_the_width_and_who_rolls_hold_for_foes_who_are_added_later():
    async with starting() as screen:
        await screen.press(f"n p {BERA} S Ford tab tab tab tab tab y tab tab tab 60 tab 2 enter")
        assert "60 ft apart · 2 abreast" in screen.text
        await screen.press("+ wolf enter - + 2_orcs enter s space")
        assert "Bera ── 60 ft ── 2 × Orc · 2 abreast" in screen.text
        assert screen.session.fight.setup.own_dice == (screen.combatant("Orc 1").sheet.side,)
