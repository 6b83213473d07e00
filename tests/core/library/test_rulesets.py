import re

import pytest
from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.library.library import Library
from tracker.core.library.rulesets import load_ruleset, ruleset_files, starting_point


@pytest.fixture
def own(home):
    def write(text, name="ours"):
        (path := home / "rulesets" / f"{name}.toml").parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_the_built_in_rulesets_load_under_their_names():
    assert [load_ruleset(path).name for path in ruleset_files().values()] == ["house", "harn", "krynn"]


def test_an_own_ruleset_changes_only_what_it_names(own):
    own('extends = "Krynn"\n[Criticals]\nGrave-Line = 77\n')
    krynn = Library().ruleset("krynn")
    assert Library().ruleset("OURS") == evolve(
        krynn, name="ours", criticals=evolve(krynn.criticals, grave_line=77)
    )


def test_own_modifiers_are_added_changed_and_taken_away(own):
    own(
        "[ob_modifiers]\nprone = false\nflank = { value = 25 }\n"
        'high-ground = { value = 10, group = "position", kinds = ["melee"] }\n'
        "[db_modifiers]\ndusk = { value = 10 }\n"
    )
    rules = Library().ruleset("ours")
    assert "prone" not in rules.ob_modifiers
    assert (rules.ob_modifiers["flank"].value, rules.ob_modifiers["flank"].group) == (25, "position")
    assert rules.ob_modifiers["high-ground"].kinds == ("melee",)
    assert rules.db_modifiers["dusk"].value == 10


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[criticals]\nmodifer = 0", "criticals: Unknown key “modifer”. Did you mean “modifier”?"),
        ("[critcals]\nmodifier = 0", "Did you mean “criticals”?"),
        (
            '[overrolls]\nwhen = "over-tp"',
            "overrolls.when: “over-tp” is unknown here. Did you mean “over-top”?",
        ),
        ("[parry]\nmelee = 120", "parry.melee: 120 is not between 0 and 100."),
        ("[parry]\nmelee = 12.9", "parry.melee: “12.9” is not a whole number."),
        ('[push]\nallowed = "perhaps"', "push.allowed: “perhaps” is neither yes nor no."),
        ('[subduing]\ntables = "slash"', "subduing.tables: “slash” is not a list."),
        ("[ob_modifiers]\nflnak = false", "ob_modifiers: Unknown key “flnak”. Did you mean “flank”?"),
        ("[db_modifiers]\ndusk = {}", "db_modifiers.dusk.value: This is missing."),
        ("[shields]\nbukler = 5", "shields.bukler"),
        ("[parry]\nmelee = 1\nMelee = 2", "“melee” is given twice"),
        ("name = 'a'\nName = 'b'", "“name” is given twice"),
        ("cover = 5", "cover: “5” is not a table"),
        ('extends = "kryn"', "extends: There is no ruleset or file “kryn”. Did you mean “krynn”?"),
        ('extends = "ours"', "in a circle"),
        ("[parry", "is not valid TOML"),
    ],
)
def test_a_mistake_is_refused_with_the_file_the_key_and_what_is_right(own, text, message):
    path = own(text)
    with pytest.raises(Invalid, match=re.escape(message)) as caught:
        Library().ruleset("ours")
    assert str(caught.value).startswith(str(path))


def test_a_mistake_is_reported_in_the_file_that_has_it(own):
    parent = own("[parry]\nmelee = 120", "parent")
    own('extends = "parent"')
    with pytest.raises(Invalid, match=re.escape(str(parent))):
        Library().ruleset("ours")


@pytest.mark.parametrize("uncommented", [False, True])
@pytest.mark.parametrize("extends", ["house", "harn", "krynn", "parent"])
def test_the_starting_point_is_the_ruleset_that_it_extends(own, extends, uncommented):
    library = Library()
    own(
        '[ob_modifiers]\nprone = false\nflank = { value = 5 }\n[attack.several]\nF = ["E"]\n'
        '[change_of_action]\nspecial = [{ was = "spell", now = "melee", penalty = -60 }]\n',
        "parent",
    )
    text = starting_point("ours", extends, library.rulesets)
    assert "\n# grave_line = 66" in text
    own(re.sub("(?m)^# ", "", text) if uncommented else text)
    assert library.ruleset("ours") == evolve(library.ruleset(extends), name="ours")
