"""Encounters and settings that are changed on the screen and saved again."""

import pytest

from tracker.core.base.errors import Refusal
from tracker.core.library.encounter_plans import EncounterPlan, encounter_of, read_plan, save_plan
from tracker.core.library.encounters import EncounterHeading, load_encounter
from tracker.core.library.library import Library
from tracker.core.library.settings import Settings, load_settings, save_settings

ORCS = EncounterPlan(EncounterHeading("Orcs"), ({"like": "Orc", "count": 6},))


@pytest.mark.parametrize("path", Library().encounter_files(), ids=lambda path: path.stem)
def test_an_example_is_the_same_when_saved_again(path, tmp_path):
    plan = read_plan(path, Library())
    save_plan(copy := tmp_path / path.name, plan, Library())
    assert read_plan(copy, Library()) == plan
    assert load_encounter(copy, Library()) == load_encounter(path, Library()) == encounter_of(plan, Library())


def test_like_and_count_are_saved_as_they_are(tmp_path):
    save_plan(path := tmp_path / "orcs.toml", ORCS, Library())
    assert path.read_text() == 'title = "Orcs"\n\n[[combatant]]\nlike = "Orc"\ncount = 6\n'
    with pytest.raises(Refusal, match="exists already"):
        save_plan(path, EncounterPlan(), Library())


def test_tables_and_rules_beside_a_plan_are_found_from_wherever_it_is_saved(tmp_path, home):
    (tmp_path / "book").mkdir()
    (tmp_path / "ours.toml").write_text('extends = "krynn"')
    (path := tmp_path / "a.toml").write_text(typed := 'rules = "ours" # mine\ntables = "book"\n')
    save_plan(home / "b.toml", read_plan(path, Library()), Library())
    moved = load_encounter(home / "b.toml", Library())
    assert (moved.rules.name, moved.setup.tables) == ("ours", str(tmp_path / "book"))
    save_plan(path, read_plan(path, Library()), Library(), replace=True)
    assert path.read_text() == 'rules = "ours.toml"\ntables = "book"\n'
    assert (tmp_path / "a.toml.edited").read_text() == typed


@pytest.mark.parametrize(
    ("combatants", "message"),
    [
        ([{"like": "Ork chef"}], "Did you mean “Orc chief”"),
        ([{"like": "Orc", "count": 501}], "Orc: count: 501 is not between 1 and 500. The nearest is 500."),
        ([{"like": "Orc", "count": 400}] * 3, "at most 1000"),
    ],
)
def test_a_wrong_plan_is_refused(combatants, message):
    with pytest.raises(Refusal, match=message):
        encounter_of(EncounterPlan(combatants=tuple(combatants)), Library())


def test_new_settings_are_explained(tmp_path):
    settings = Settings(theme="light", keys={"undo": "z"})
    save_settings(path := tmp_path / "settings.toml", settings)
    assert load_settings(path) == settings
    assert all(paragraph.startswith("# ") for paragraph in path.read_text().split("\n\n"))


def test_saved_settings_keep_comments_and_key_bindings(tmp_path):
    (path := tmp_path / "settings.toml").write_text('Theme = "light" # by day\n\n[Keys]\nundo = "z" # mine')
    save_settings(path, Settings(language="de", keys={"redo": "y"}))
    assert load_settings(path) == Settings(language="de", keys={"undo": "z", "redo": "y"})
    assert 'Theme = "dark" # by day' in path.read_text()
    assert "# mine" in path.read_text()
