"""A spell on a sheet: a bolt and its weapon as one thing, the ruleset's defaults, and values of 0."""

import pytest
from attrs import evolve

from tests.support.fights import Game, ruleset
from tracker.core.fight.sheet_data import read_sheet_data, sheet_data, under_rules

FROST = "spell Bera Frost like=bolt ob=60"


@pytest.fixture
def game():
    return Game()


def test_a_bolts_ob_is_always_its_attacks(game):
    result = game.do(FROST, "spell Bera Frost ob=99", "attack Bera Orc weapon=Frost roll=50 crit=10")
    assert (result["ob"], game.one("Orc").effects) == (99, ())


@pytest.mark.parametrize(
    "lines",
    [
        [f"{FROST} effect=chill effect_ob=-10"],
        [FROST, "spell Bera Frost effect=chill effect_ob=-10"],
        [FROST, "spell Bera Frost weapon=Frost effect=chill ob=-10"],
    ],
)
def test_a_bolts_effect_can_have_an_ob_of_its_own(game, lines):
    result = game.do(*lines, "attack Bera Orc weapon=Frost roll=50 crit=10")
    assert (result["ob"], game.one("Orc").effects[0].influence.ob) == (60, -10)


def test_a_bolt_takes_its_weapon_along(game):
    game.do(
        f"{FROST} failure=7", "declare Bera spell spell=Frost", "spell Bera Frost rename=Ice table=fire-ball"
    )
    bera = game.one("Bera")
    assert (bera.weapon.name, bera.weapon.table, bera.weapon.fumble) == ("Ice", "fire-ball", 7)
    assert bera.declaration.spell == "Ice"
    game.do("spell Bera Ice remove=yes")
    assert game.one("Bera").sheet == Game().one("Bera").sheet
    assert game.one("Bera").declaration.action == "melee"


def test_a_removed_bolt_cannot_be_thrown(game):
    game.do(FROST, "spell Bera Frost remove=yes")
    assert "no weapon called “Frost”" in game.refused("declare Bera spell weapon=Frost target=Orc")


def test_a_fights_new_ruleset_and_a_newcomer_get_the_defaults(tmp_path, game):
    path = tmp_path / "slow.toml"
    path.write_text('extends = "house"\n[spells]\nprepare = 2\n')
    game.do("spell Bera Light", f"fight rules={path}", "spell Bera Dark", "add Twin like=Bera")
    assert [spell.prepare for spell in game.one("Twin").sheet.spells] == [2, 2]
    assert "still preparing" in game.refused("cast Bera Light")


def test_a_weapon_stays_while_another_spell_needs_it(game):
    game.do(FROST, "spell Bera Rime like=bolt ob=60", "spell Bera Frost remove=yes")
    assert game.do("cast Bera Rime targets=Orc roll=20")["ob"] == 60


def test_a_stored_zero_or_no_overrides_the_rulesets_effect(game):
    game.do("spell Bera Daze effect=sleep helpless=no", "spell Bera Ward effect=bless ob=0", "set Bera db=1")
    game.do("cast Bera Daze targets=Orc", "cast Bera Ward targets=Odo", "next round")
    influence = game.one("Odo").effects[0].influence
    assert (game.one("Orc").helpless, influence.ob, influence.db) == (False, 0, 5)


def test_a_ruleset_gives_what_a_spell_leaves_out():
    rules = evolve(ruleset(), spells=evolve(ruleset().spells, prepare=2, failure=3))
    spells = [
        {"name": "plain"},
        {"name": "own", "prepare": 1, "failure": 9},
        {"name": "never", "prepare": 0, "failure": "0"},
        {"name": "quick", "stars": 2},
        {"name": "bolt", "like": "bolt", "ob": 5},
    ]
    sheet = read_sheet_data({"name": "Mage", "side": "a", "hits": 9, "spells": spells}, None)
    ruled = under_rules(rules, read_sheet_data(sheet_data(sheet), None))
    assert [(spell.prepare, spell.failure) for spell in ruled.spells] == [
        (2, 3),
        (1, 9),
        (0, 0),
        (0, 3),
        (2, 0),
    ]


def test_a_spell_above_its_casters_level_gets_a_remark(game):
    game.do("set Bera level=5")
    assert "above its caster's level" in game.told("cast Bera Light level=6")
    assert "above its caster's level" not in game.told("undo", "cast Bera Light level=5")


def test_a_prepared_spell_keeps_all_its_targets_until_it_is_cast(game):
    game.do("spell Bera Blessing like=blessing prepare=2", "declare Bera spell spell=Bless targets=Odo,Ylva")
    game.do("next round", "next round", "cast Bera")
    assert game.one("Odo").effects
    assert game.one("Ylva").effects
    game.do("next round")
    assert game.one("Bera").turn.intent.targets == ()
