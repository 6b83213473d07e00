import re

import pytest

from tests.support.saves import ENCOUNTER, new_save
from tracker.core.base.errors import Invalid
from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import Library

ORC = '[[combatant]]\nname = "Orc"\nside = "orcs"\nhits = 50\n'


@pytest.fixture
def opened(tmp_path):
    def load(text, **options):
        (path := tmp_path / "ford.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return opening_of(load_encounter(path, Library(), **options)).fight

    return load


def test_copies_are_numbered_and_the_rest_has_its_default(opened):
    fight = opened(f'{ORC}count = 2\nwounds = "50h"\n{ORC}')
    assert [(combatant.name, combatant.health) for combatant in fight.combatants] == [
        ("Orc 1", "unconscious"),
        ("Orc 2", "unconscious"),
        ("Orc 3", "conscious"),
    ]
    sheet = fight["orc-3"].sheet
    assert (fight.setup.title, fight.rules.name, sheet.at, sheet.db, sheet.move) == (
        "",
        "house",
        1,
        0,
        50,
    )


@pytest.mark.parametrize(
    "data",
    [
        ENCOUNTER.encode("utf-8-sig"),
        ENCOUNTER.encode("utf-16"),
        ENCOUNTER.replace("\n", "\r\n").encode("cp1252"),
        ENCOUNTER.replace("hits", "Hits").replace("[[combatant]]", "[[Combatant]]").encode(),
        ENCOUNTER.replace("100", '"100"').replace("true", '"yes"').replace("normal", "Normal").encode(),
    ],
    ids=["bom", "utf-16", "windows", "capitals", "quoted"],
)
def test_a_file_reads_the_same_however_it_was_saved(opened, data):
    assert opened(data) == opened(ENCOUNTER)


def test_all_mistakes_are_told_at_once(opened):
    with pytest.raises(Invalid) as caught:
        opened(
            'titel = "Ford"\nrules = "kryn"\ntables = "nowhere"\n'
            f'{ORC}at = 21\nsheild = "full"\ncount = 0\n'
            '[[combatant]]\nside = "party"\nhits = 12.5\nweapons = [{ name = "axe" }]\n'
        )
    lines = str(caught.value).splitlines()
    for words in (
        "Did you mean “title”?",
        "rules: There is no ruleset or file “kryn”. Did you mean “krynn”?",
        "tables: There is no folder",
        "Orc: at: 21 is not between 1 and 20.",
        "Orc: Unknown key “sheild”. Did you mean “shield”?",
        "Orc: count: 0 is not between",
        "combatant 2: name: This is missing.",
        "combatant 2: hits: “12.5” is not a whole number.",
        "combatant 2: weapons.axe.ob: This is missing.",
    ):
        assert sum(words in line for line in lines) == 1, words
    assert all("ford.toml: " in line for line in lines)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ORC.replace("combatant", "combatants"), "Did you mean “combatant”?"),
        (ORC.replace('"Orc"', "“Orc”"), "Use straight quotes"),
        (ORC.replace('"Orc"', "Orc"), "Put text in quotes"),
        (ORC.replace("hits =", "hits\xa0="), "no-break space"),
        ('tables = "C:\\Users\\gm"', "Write / in a path"),
        ("combatant = 3", "Each combatant begins with a line [[combatant]]."),
        (f'own_dice = ["orks"]\n{ORC}', "Did you mean “orcs”?"),
        (f'{ORC}weapons = "broadswrd:50"', "Did you mean “broadsword”?"),
        (f'{ORC}wounds = "5 hats"', "Orc: wounds:"),
        (f"{ORC}count = 500\n" * 3, "at most 1000 combatants"),
        (ORC.replace("Orc", "O" * 80) + "count = 2", "80"),
    ],
)
def test_a_mistake_says_what_would_be_right(opened, text, message):
    with pytest.raises(Invalid, match=re.escape(message)):
        opened(text)


def test_rules_and_tables_lie_beside_the_file_unless_others_are_given(opened, tmp_path):
    (tmp_path / "ours").mkdir()
    (tmp_path / "tuesday.toml").write_text('extends = "harn"')
    text = 'rules = "tuesday.toml"\ntables = "ours"'
    fight, other = opened(text), opened(text, rules="krynn", tables=str(tmp_path))
    assert (fight.rules.name, fight.setup.tables) == ("tuesday", str(tmp_path / "ours"))
    assert (other.rules.name, other.setup.tables) == ("krynn", str(tmp_path))


def test_a_save_is_no_encounter(tmp_path):
    with pytest.raises(Invalid, match="is a save, not an encounter"):
        load_encounter(new_save(tmp_path), Library())
