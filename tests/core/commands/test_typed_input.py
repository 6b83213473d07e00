"""What a GM types in a hurry means what was intended, or is refused with the cause."""

import errno
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fights import LIBRARY, Game
from tests.support.secrets import Seated, pair
from tracker.cli.main import main
from tracker.core.base.errors import Ambiguous, Invalid, Mistake, system_reason
from tracker.core.base.language import set_language
from tracker.core.commands import verbs
from tracker.core.commands.verbs import parse_command
from tracker.core.fight.sides import similar_side_warnings
from tracker.core.library.encounters import load_encounter
from tracker.core.rules.wounds import parse_typed_wound, parse_wound
from tracker.core.session.session import Session

NAMES = ("Bera", "Orc 1", "Orc 2", "Red Wat", "Wolf", "Wolf 2", "Rat 1", "Troll", "Chief", "Troll chief")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wound Orc 1 +5h", 'wound "Orc 1" +5h'),
        ("wound orc 2 15 2st by=Red Wat", 'wound "orc 2" "15 2st" by="Red Wat"'),
        ("wound Rat 1 2st", 'wound "Rat 1" 2st'),
        ("wound Wolf 2 +5h", 'wound "Wolf 2" +5h'),
        ("wound Wolf 2 st", 'wound Wolf "2 st"'),
        ('wound "Wolf" 2 1st', 'wound Wolf "2 1st"'),
        ("heal Orc 1,Orc 2 all", 'heal "Orc 1,Orc 2" all'),
        ("attack Red Wat Orc 2 roll=5", 'attack "Red Wat" "Orc 2" roll=5'),
        ("attack Orc 1", 'attack "Orc 1"'),
        ("attack Troll Chief", "attack Troll Chief"),
        ("parry Orc 1 20 against=Wolf 2", 'parry "Orc 1" 20 against="Wolf 2"'),
        ("parry Rat 1", "parry Rat 1"),
        ("wound „Orc 1“ 5h", 'wound "Orc 1" 5h'),
        ('attack »Red Wat« “Orc 1” weapon=„long bow"', 'attack "Red Wat" "Orc 1" weapon="long bow"'),
        ("add Tom „the Red“ hits=5", 'add "Tom „the Red“" hits=5'),
    ],
)
def test_a_whole_name_needs_no_straight_quotes(typed, meant):
    assert str(parse_command(typed, NAMES)) == meant


@given(st.text('„“”»«" a=', min_size=1).filter(str.strip))
def test_a_command_reads_back_whatever_quotes_its_values_have(name):
    command = verbs.ATTACK(name=name, weapon=name)
    assert parse_command(str(command), NAMES).texts == command.texts


def test_a_number_that_may_be_hits_or_part_of_the_name_is_not_guessed():
    with pytest.raises(Ambiguous, match="Wolf or Wolf 2"):
        parse_command("wound Wolf 2 1st", NAMES)
    with pytest.raises(Invalid, match="SHORTHAND is missing"):
        parse_command("wound Wolf 2", NAMES)
    with pytest.raises(Invalid, match="hits twice"):
        parse_command("wound Wolf 3 +5h", NAMES)


def test_a_session_knows_the_names_that_its_seat_sees():
    _plain, game, seat = pair("add 2 Orcs")
    game.do("set Ghost rename=Orc9")
    session = Seated(game, seat)
    assert session.parse("declare Bera target=Orc 2").texts["target"] == "Orc 2"
    with pytest.raises(Invalid):
        session.parse("declare Bera target=Orc 9")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("15", "15h"), ("+15", "15h"), ("−10", "(-10)"), ("15, -10 2st", "15h (-10) 2st"), ("0", "-")),
        *(("+3H – 2∑ ∏", "3h 2st 1np"), ("7 2* !", "7h 2st 1bl"), ("2 st ( -20 )", "2st (-20)")),
        ("3 prone", "3h prone"),
    ],
)
def test_the_shorthand_has_shorter_forms(typed, meant):
    assert parse_typed_wound(typed) == parse_wound(meant)


@pytest.mark.parametrize("typed", ["1,5", "1.5", "5 5h", "5-10", "2st - 10", "xyz"])
def test_a_doubtful_wound_is_refused(typed):
    with pytest.raises(Invalid):
        parse_typed_wound(typed)


def test_a_part_of_a_weapons_name_suggests_it():
    game = Game("skirmish")
    assert game.refused("weapon Bera staff ob=5").endswith("Did you mean “quarterstaff”?")
    assert game.refused("weapon Bera axe ob=5").endswith("Choose from: battle-axe, hand-axe.")
    set_language("de")
    assert "„kampfstab“" in game.refused("weapon Bera Stab ob=5")


@pytest.mark.parametrize(
    ("sides", "warned"),
    [
        *((["party", "foes", typo], True) for typo in ("party.", "prty", "foe", "neutrl")),
        *((["party", "orcs", "team a", side], False) for side in ("orcs 2", "team b", "neutral", "ogres")),
    ],
)
def test_sides_that_are_nearly_the_same_get_a_warning(sides, warned):
    assert len(similar_side_warnings(sides)) == warned


def test_every_way_to_misspell_a_side_warns_once(tmp_path, capsys):
    def warnings(*words):
        assert main([str(word) for word in words]) == 0
        return "".join(capsys.readouterr()).count("two different sides")

    (path := tmp_path / "typo.toml").write_text(
        'combatant = [{name = "A", side = "party", hits = 5}, {name = "B", side = "party.", hits = 5}]'
    )
    assert warnings("check", path) == warnings("new", "typo", "--from", path) == 1
    assert warnings("do", "typo", "add C hits=5 side=foes", "set B side=Party") == 0
    assert warnings("do", "typo", "add D hits=5 side=foe", "add E hits=5 side=foe") == 1


def test_a_refusal_shows_no_path_that_the_gm_has_never_written():
    session = Session.in_memory(load_encounter(None, LIBRARY), LIBRARY)
    with pytest.raises(Invalid, match=r"^With its number, “Xxx.* more than 80 characters"):
        session.apply(f"add X{'x' * 79} hits=5 count=2")
    assert Game("skirmish").refused("spell Mage Ward ob=x").startswith("spells.Ward.ob: ")


def test_a_mistake_in_a_record_is_told_with_its_last_key_alone():
    assert Mistake("Too long.", ("changes", "1", "sheet", "name", "2")).brief == "name: Too long."


def test_the_systems_reason_has_no_number():
    error = OSError(errno.EFBIG, os.strerror(errno.EFBIG))
    assert system_reason(error) == "File too large"
    assert system_reason(OSError(errno.EBUSY, "Busy")) == "Busy"
    set_language("de")
    assert system_reason(error) == "Die Datei würde größer, als das System erlaubt"


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \ufeff", "\u0301"])
@pytest.mark.parametrize(
    "line", ['add "{}" hits=5', 'set Orc rename="{}"', 'set Orc side="{}"', 'set Orc weapons="{}:mace:5"']
)
def test_an_invisible_name_is_refused(line, name):
    assert "invisible" in Game("skirmish").refused(line.format(name))


def test_an_invisible_sign_does_not_make_a_name_another_one():
    assert "already called" in Game("skirmish").refused("set Orc rename=Be\u200bra")


@pytest.mark.parametrize(
    ("dice", "remarked"),
    [("roll=10/20", True), ("roll=60 result=5CS crit=30/40", True), ("roll=10 result=0 crit=30", False)],
)
def test_surplus_rolls_get_a_remark(dice, remarked):
    assert ("More rolls were given" in Game("skirmish").told(f"attack Bera Orc {dice}")) == remarked


def test_a_carried_character_brings_its_table_into_the_library(tmp_path, home):
    (tmp_path / "own" / "attack").mkdir(parents=True)
    (tmp_path / "own" / "attack" / "glaive.csv").write_text("total,1\n1-150,5\n")
    assert main(["new", "a", "--tables", str(tmp_path / "own")]) == 0
    assert main(["do", "a", "add Kim player=yes hits=30 weapons=glaive:60"]) == 0
    assert main(["carry", "a"]) == main(["check", str(home / "party")]) == 0
    assert main(["new", "b"]) == main(["do", "b", "add Kim", "add Rat hits=9 at=1"]) == 0
    assert main(["do", "b", "attack Kim Rat roll=50"]) == 0
