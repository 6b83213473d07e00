"""A form writes only what was changed in it, onto the file as it is now."""

from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from tests.support.screen import starting
from tracker.core.library.encounter_builder import EncounterBuilder
from tracker.core.library.library import Library
from tracker.core.library.merge import with_changes
from tracker.core.library.settings import load_settings

ANN = 'name = "Ann"\nhits = 50\nexperience = {}\nweapons = "dagger:{}, mace:40"\n'
_weapons = st.dictionaries(st.sampled_from("abc"), st.integers(0, 2)).map(
    lambda obs: [{"name": name, "ob": ob} for name, ob in obs.items()]
)
_sheets = st.fixed_dictionaries({"weapons": _weapons}, optional={"hits": st.integers(0, 2)})


@given(_sheets, _sheets)
def test_where_only_one_side_has_changed_it_is_the_result(old, other):
    assert with_changes(old, old, other) == with_changes(other, old, old) == other


def test_a_renamed_weapon_keeps_its_place_and_what_was_edited_meanwhile():
    old = [{"name": "axe", "ob": 1}, {"name": "bow", "ob": 2}]
    now = [{"name": "axe", "ob": 9}, old[1], {"name": "net"}]
    new = [{"name": "Biter", "ob": 1}, old[1]]
    merged = with_changes({"weapons": now}, {"weapons": old}, {"weapons": new})
    assert merged["weapons"] == [{"name": "Biter", "ob": 9}, *now[1:]]


async def test_a_form_that_was_open_during_an_award_keeps_it(home):
    (path := home / "party" / "ann.toml").parent.mkdir()
    for way in ("l", "n", "P"):
        path.write_text(ANN.format(100, 30))
        async with starting() as screen:
            await screen.press(f"{way} enter enter")
            path.write_text(ANN.format(900, 35) + 'wounds = "5h"')
            await screen.press("77 enter")
        sheet, extras = Library().bestiary.party()[0].entry
        assert (sheet.hits, sheet.experience, sheet.weapons[0].ob, extras.wounds.hits) == (77, 900, 35, 5)


async def test_the_settings_form_keeps_what_another_terminal_has_set(home):
    async with starting() as screen:
        await screen.press("s")
        (home / "settings.toml").write_text('rules = "harn"\nhost_port = 2300\n')
        await screen.press("tab light enter")
    settings = load_settings(home / "settings.toml")
    assert (settings.theme, settings.rules, settings.host_port) == ("light", "harn", 2300)


def test_saving_an_encounter_keeps_what_an_editor_has_changed(home):
    (path := home / "encounters" / "raid.toml").parent.mkdir()
    path.write_text('[[combatant]]\nlike = "Orc"\n')
    builder = EncounterBuilder(Library(), path)
    path.write_text('rules = "harn"\n[[combatant]]\nlike = "Orc"\nhits = 99\n[[combatant]]\nlike = "Wolf"\n')
    builder.change_count(0, 2)
    builder.set_heading(evolve(builder.plan.heading, book=True))
    builder.save("Raid")
    plan = EncounterBuilder(Library(), path).plan
    assert (plan.heading.rules, plan.heading.book) == ("harn", True)
    assert plan.combatants == ({"like": "Orc", "hits": 99, "count": 3}, {"like": "Wolf"})
