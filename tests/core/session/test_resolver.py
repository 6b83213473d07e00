"""Resolving a command step by step, with no screen."""

import pytest

from tests.support.fights import CASES
from tracker import Invalid, Refusal, Resolver, open_fight, start_fight
from tracker.core.session.resolver.choices import choices_for, switched_values
from tracker.core.session.turns import AimSpell, Apply, Resolve, cast_spell, next_thing


@pytest.fixture
def arena():
    return start_fight(CASES / "arena.toml", save="arena", seed=1)


def row(resolver, label):
    return next(row for row in resolver.rows if row.label == label)


def offer(resolver, letter):
    return next(offer for offer in resolver.offers if offer.letter == letter)


def test_it_asks_for_each_die_and_saves_only_when_applied(arena):
    resolver = Resolver(arena, "attack Bera Orc")
    assert (resolver.prompt, resolver.has_odds) == ("Attack roll", True)
    resolver.answer("97")
    assert resolver.prompt == "Attack roll, open-ended after 97"
    resolver.answer("3")
    while not resolver.is_ready:
        resolver.answer("")
    assert len(arena.history) == 0
    assert resolver.apply().event.blows[0].roll.dice == (97, 3)
    assert len(arena.history) == 1


def test_a_wrong_answer_changes_nothing_and_an_answer_can_be_taken_back(arena):
    resolver = Resolver(arena, "attack Bera Orc")
    with pytest.raises(Invalid, match="d100"):
        resolver.answer("101")
    assert not resolver.can_go_back
    resolver.answer("10")
    resolver.go_back()
    assert resolver.prompt == "Attack roll"


def test_offers_and_rows_change_the_sums(arena):
    resolver = Resolver(arena, "attack Bera Orc")
    ob = int(row(resolver, "OB").total)
    resolver.set_values(switched_values(resolver.resolution, offer(resolver, "s")))
    flank = next(c for c in choices_for(resolver.resolution, offer(resolver, "p")) if c.label == "flank")
    resolver.set_values(flank.values)
    assert int(row(resolver, "OB").total) == ob + 20 + 15
    resolver.overrule_row(row(resolver, "DB"), ["7"])
    assert row(resolver, "DB").total == "7"


def test_a_result_that_another_terminal_has_changed_is_not_applied_unseen(arena):
    resolver = Resolver(arena, "attack Bera Orc roll=60 crit=20")
    open_fight("arena").apply("set Orc db=-10")
    arena.refresh()
    resolver.refresh()
    with pytest.raises(Refusal, match="Another terminal"):
        resolver.apply()
    assert resolver.apply().event.blows[0].db[0].value == -10


def test_space_ends_the_declaration_and_then_resolves_the_first_who_waits():
    session = start_fight("ambush-at-the-ford")
    thing = next_thing(session.fight)
    assert isinstance(thing, Apply)
    session.apply(thing.command)
    first = session.overview().waiting[0].combatant
    thing = next_thing(session.fight)
    assert isinstance(thing, Resolve)
    assert thing.command.texts["name"] == first.name


@pytest.mark.parametrize(("table", "expected"), [("fire-bolt", Resolve), ("fire-ball", AimSpell)])
def test_only_a_spell_that_can_have_several_targets_asks_for_them(arena, table, expected):
    for command in (
        f"weapon Mage Flame table={table} ob=30",
        "spell Mage Burn weapon=Flame",
        "declare Mage spell spell=Burn target=Orc",
    ):
        arena.apply(command)
    assert isinstance(cast_spell(arena.fight, arena.fight["mage"], "Burn"), expected)


def test_a_volley_keeps_its_dice_until_the_fight_changes():
    session = start_fight(CASES / "warband.toml")
    for command in ("declare orc* target=Bera", "next"):
        session.apply(command)

    def dice():
        return Resolver(session, "volley", rolling=True).resolution.answers.given

    first = dice()
    assert len(first) >= 5
    assert dice() == first
    resolver = Resolver(session, "volley", rolling=True)
    resolver.overrule_row(resolver.rows[0], ["4", *resolver.row_texts(resolver.rows[0])[1:]])
    assert Resolver(session, "volley", rolling=True).rows == resolver.rows
    kept = dice()
    session.apply("note Rain.")
    assert dice() != kept


def test_too_large_is_said_only_when_no_critical_is_rolled(arena):
    def too_large(resolver):
        return any("too large" in row.text for row in resolver.rows)

    giant = Resolver(arena, "attack Bera Giant roll=90")
    assert giant.prompt.startswith("Critical")
    assert not too_large(giant)
    assert too_large(Resolver(arena, "attack Bera Dragon roll=20"))


def test_only_what_was_typed_from_the_book_counts_as_a_lookup(arena):
    arena.apply("fight book=yes")
    resolver = Resolver(arena, "attack Bera Orc")
    resolver.answer("60")
    assert not resolver.has_typed_lookups
    resolver.answer("14CS")
    assert resolver.has_typed_lookups
    resolver.go_back()
    assert not resolver.has_typed_lookups


def pick(resolver, letter, label):
    choices = choices_for(resolver.resolution, offer(resolver, letter))
    resolver.set_values(next(choice for choice in choices if choice.label.startswith(label)).values)
    return [f"{each.severity} {each.line}" for each in resolver.resolution.draft.results[-1].criticals]


def test_an_ambush_shifts_each_critical_by_itself(arena):
    resolver = Resolver(arena, "attack Bera Dummy roll=50 result=20GS crit=95/95")
    assert pick(resolver, "b", "Critical 2: +6") == ["E 75", "B 81"]
    assert pick(resolver, "b", "Critical 1: +6") == ["E 81", "B 81"]


def test_a_subduer_lowers_each_critical_that_can_be_softened(arena):
    resolver = Resolver(arena, "attack Bera Dummy roll=50 subdue=yes result=20GS crit=99/99")
    assert pick(resolver, "l", "Critical 2: A 65") == ["E 79", "A 65"]
    assert pick(resolver, "l", "Critical 1: C 65") == ["C 65", "A 65"]
    resolver = Resolver(arena, "attack Bera Dummy roll=50 subdue=yes result=20GS crit=100/99 location=arm")
    assert pick(resolver, "l", "Critical") == ["E 66", "B 79"]
    assert resolver.is_ready


def test_a_lesser_result_against_a_larger_foe_is_a_lower_line(arena):
    resolver = Resolver(arena, "attack Bera Giant roll=90 subdue=yes crit=99,50")
    resolver.set_values(choices_for(resolver.resolution, offer(resolver, "l"))[-2].values)
    (critical,) = resolver.apply().event.blows[0].criticals
    assert critical.softened
    assert critical.line < 66


def test_a_ball_has_odds_for_each_target(arena):
    arena.apply("spell Mage Ball weapon=bolt")
    resolver = Resolver(arena, "cast Mage Ball targets=Bera,Odo centre=Odo")
    assert resolver.has_odds
    assert resolver.odds_by_target() == {
        "Bera": arena.odds("attack Mage Bera"),
        "Odo": arena.odds("attack Mage Odo mod=20"),
    }
    with pytest.raises(Invalid, match="elemental spell has odds"):
        arena.odds("cast Mage Light")


def test_the_last_rows_name_a_lost_weapon(arena):
    weapon = arena.fight["orc"].weapon.name
    changes = [row.text for row in Resolver(arena, "attack Bera Orc roll=60 crit=20 wound=drop").rows]
    assert changes[-1].endswith(f"{weapon}: dropped")
