"""The party and the creatures: keeping them, fighting with them, and carrying wounds on."""

import gettext

import pytest
from attrs import evolve

from tests.support.party import carry_over
from tracker.core.base import language
from tracker.core.base.errors import Refusal
from tracker.core.commands.verbs import parse_command
from tracker.core.fight.state import Setup
from tracker.core.library.combatants import bestiary, builtin_names
from tracker.core.library.combatants.bestiary import BUILT_IN
from tracker.core.library.combatants.entries import CombatantEntry, read_entry
from tracker.core.library.combatants.files import read_file
from tracker.core.library.encounter_plans import EncounterPlan, encounter_of
from tracker.core.library.encounters import opening_of
from tracker.core.library.library import Library
from tracker.core.rules.terms import SIZES
from tracker.core.rules.wounds import parse_wound
from tracker.core.session.session import Session
from tracker.core.store import save
from tracker.core.tables.weapon_names import WEAPON_LABELS

TYPED = """\
# Our heroes

[[combatant]]
Name = "Bera"
Hits = 100 # after the last level
weapons = "mace:60"
power_points = 10

# He joined in spring.
[[combatant]]
name = "Odo"
hits = 80
db = 5

[[combatant.weapons]]
name = "spear"
ob = 40
"""


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def heroes(home):
    return put(home / "party" / "heroes.toml", TYPED)


@pytest.fixture
def german(monkeypatch):
    class German(gettext.NullTranslations):
        def gettext(self, message):
            return {"Orc": "Ork", "scimitar": "Krummsäbel"}.get(message, message)

    catalogues = {"de": German(), "en": gettext.NullTranslations()}
    monkeypatch.setattr(language, "_catalogue_of", catalogues.get)
    caches = builtin_names._english, bestiary._built_in
    for cached in caches:
        cached.cache_clear()
    language.set_language("de")
    yield
    for cached in caches:
        cached.cache_clear()


def put(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def entry(name, **values):
    return read_entry({"name": name, "side": "foes", "hits": 30} | values, None)


def stored_entry(library, name):
    (found,) = [stored for stored in library.bestiary.everyone() if stored.name == name]
    return found


def change(library, name, /, **values):
    former = stored_entry(library, name)
    library.bestiary.keep(CombatantEntry(evolve(former.entry.sheet, **values), former.entry.extras), former)


def fight_of(library, combatants=(), *commands):
    path = library.fresh_save_path("fight")
    save.create(path, opening_of(encounter_of(EncounterPlan(combatants=tuple(combatants)), library)))
    seat = Session.open(path, library)
    for command in commands:
        seat.apply(parse_command(command))
    return seat.fight


def test_the_built_in_creatures_are_of_all_sizes_on_built_in_tables_and_translatable(library):
    sheets = [entry.sheet for entry in read_file(BUILT_IN, library.tables(Setup()))]
    assert [sheet.name for sheet in sheets] == list(builtin_names.CREATURES)
    assert {sheet.size for sheet in sheets} == set(SIZES)
    named = {item.name for sheet in sheets for item in (*sheet.weapons, *sheet.spells)}
    assert named - set(WEAPON_LABELS.values()) == set(builtin_names.WEAPONS_AND_SPELLS)


def test_looking_makes_no_folder(library, home):
    assert library.bestiary.party() == library.bestiary.faults == []
    assert list(home.iterdir()) == []


def test_a_built_in_creature_is_shown_in_german_and_found_in_either_language(library, german):
    assert stored_entry(library, "Ork").entry.sheet.weapons[0].name == "Krummsäbel"
    fight = fight_of(library, [{"like": "Orc"}], 'add "2 orcs"', "add Grok like=orc")
    assert [combatant.name for combatant in fight.combatants] == ["Ork", "Ork 2", "Ork 3", "Grok"]
    language.set_language("en")
    assert [combatant.name for combatant in fight_of(library, [{"like": "Ork"}]).combatants] == ["Orc"]


def test_editing_a_built_in_one_makes_a_copy_that_hides_it_until_it_is_forgotten(library, home):
    change(library, "Orc", hits=77)
    assert stored_entry(library, "Orc").entry.sheet.hits == 77
    library.bestiary.forget(stored_entry(library, "Orc"))
    assert stored_entry(library, "Orc").path is None
    assert "hits = 77" in (home / "forgotten" / "creatures" / "orc.toml").read_text()
    with pytest.raises(Refusal, match="built in"):
        library.bestiary.forget(stored_entry(library, "Orc"))


def test_a_name_that_another_has_is_refused(library, heroes):
    with pytest.raises(Refusal, match="“Bera” already"):
        library.bestiary.keep(entry("BERA"))
    with pytest.raises(Refusal, match="“Bera” already"):
        change(library, "Odo", name="bera")
    assert heroes.read_text() == TYPED


def test_an_edit_changes_nothing_else_in_a_typed_file(library, heroes):
    heroes.chmod(0o600)
    change(library, "Bera", hits=110, at=9)
    assert heroes.read_text() == TYPED.replace("= 100", "= 110").replace("= 10\n", "= 10\nat = 9\n")
    assert heroes.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.replace("combatant", "Combatant").replace("\n", "\r\n"),
        'name = "Odo" # alone\nhits = 80',
        '[combatant]\nname = "Odo"\nhits = 80\n# the end',
        'combatant = [{ name = "Odo", hits = 80 }, { name = "Bera", hits = 9 }]',
    ],
)
def test_every_form_of_file_can_be_edited_and_emptied(library, home, text):
    path = put(home / "party" / "ours.toml", text)
    weapons = entry("x", weapons="dagger:10, mace:20, Thorn:rapier:30, club:5, sling:9").sheet.weapons
    change(library, "Odo", name="Otto", db=0, notes='a "b" \\', weapons=weapons)
    assert stored_entry(library, "Otto").entry.sheet.weapons == weapons
    assert path.read_text().count("#") == text.count("#")
    for member in reversed(library.bestiary.party()):
        library.bestiary.forget(member)
    assert library.bestiary.party() == library.bestiary.faults == []


def test_forgetting_one_of_several_keeps_the_others_and_their_comments(library, heroes, home):
    library.bestiary.forget(stored_entry(library, "Bera"))
    assert heroes.read_text() == "# Our heroes\n\n" + TYPED[TYPED.index("\n# He joined") :]
    assert (home / "forgotten" / "party" / "heroes.toml").read_text() == TYPED


def test_one_who_is_no_player_any_more_moves_to_the_creatures(library, heroes, home):
    change(library, "Odo", player=False)
    assert stored_entry(library, "Odo").path == home / "creatures" / "odo.toml"
    assert [member.name for member in library.bestiary.party()] == ["Bera"]


def test_a_broken_file_is_named_hides_no_other_and_is_never_overwritten(library, heroes, home):
    broken = put(home / "creatures" / "newt.toml", 'name = "Newt"\nhits = 3\nsheild = "full"')
    (error,) = library.bestiary.faults
    assert error.startswith(f"{broken}: Newt: Unknown key “sheild”")
    assert len(library.bestiary.party()) == 2
    library.bestiary.keep(entry("Newt"))
    broken.write_text(broken.read_text().replace("sheild", "shield"))
    assert "“Newt” is in" in library.bestiary.faults[0]


def test_an_edit_of_one_that_has_left_its_file_is_refused(library, heroes):
    odo = stored_entry(library, "Odo")
    heroes.write_text(TYPED.replace("Odo", "Udo"))
    with pytest.raises(Refusal, match="no longer"):
        library.bestiary.keep(odo.entry, odo)


def test_creatures_start_unhurt_and_single(library, home):
    put(home / "creatures" / "newt.toml", 'name = "Newt"\nhits = 9\nwounds = "+5h"\ncount = 4')
    fight = fight_of(library, [{"like": "newt"}], 'add "2 newts"')
    assert [combatant.wounds.hits for combatant in fight.combatants] == [0, 0, 0]


@pytest.mark.parametrize(
    ("suffered", "lasting"),
    [
        ("+20h 3st 2np 1p 1dn prone 3(-10) out", "+20h"),
        ("+20h 2bl (-15) 6die", "+20h 2bl (-15) 6die"),
        ("+5h 3bl dead", "+5h dead"),
        ("+900h", "+900h 6die"),
    ],
)
def test_what_needs_a_healer_is_carried_into_the_next_fight(library, heroes, suffered, lasting):
    fight = fight_of(
        library, [{"like": "Bera", "power_spent": 4}], f'wound Bera "{suffered}"', "set Bera db=50"
    )
    carry_over(library, fight)
    for later in fight_of(library, [{"like": "Bera"}]), fight_of(library, [], "add bera"):
        (bera,) = later.combatants
        assert (bera.name, bera.wounds, bera.power_left, bera.sheet.db) == (
            "Bera",
            parse_wound(lasting),
            6,
            0,
        )
        assert (bera.health == "conscious") == lasting.startswith("+20h")
    carry_over(library, fight_of(library, [{"like": "Bera", "power_spent": 0}], "heal Bera all"))
    assert heroes.read_text() == TYPED
