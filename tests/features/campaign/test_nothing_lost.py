"""A booking brings the party all that lasts of a fight, and nothing of an example."""

import pytest

from tests.support.party import Table
from tracker.core.base.errors import Invalid
from tracker.core.commands.parser import parse
from tracker.core.library.encounters import load_demo
from tracker.core.library.folders import example_fights
from tracker.core.session.resolver.resolution import Answers
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.chronicle import written_chronicle
from tracker.features.campaign.verbs import PARTY_VERBS


@pytest.fixture
def table(home):
    return Table(home)


def values(table):
    sheet = table.library.model("Bera").sheet
    return sheet.hits, sheet.level, {weapon.name: weapon.ob for weapon in sheet.weapons}


def test_a_removed_character_keeps_her_death_and_her_points(table):
    table.fight("wound Bera +40h dead", "remove Bera,Tam")
    assert (table.wounds(), table.state().experience) == (["+40h dead"], 10040)


def test_one_who_was_added_by_mistake_does_not_join(table):
    session = table.begin("add Berra hits=5 player=yes", "remove Berra")
    added = session.apply("add Odo hits=50 player=yes")
    for line in ("wound Odo +5h", f"void {added.n}", "end"):
        session.apply(line)
    Booking(session).enter()
    assert [member.name for member in table.party.members()] == ["Bera", "Tam"]


def test_of_one_who_was_removed_and_added_again_the_second_counts(table):
    session = table.fight("wound Bera +40h", "remove Bera", "add Bera", "wound Bera +4h", book=False)
    assert "removed and added again" in Booking(session).enter().remarks[0]
    assert table.wounds() == ["+4h"]


def test_neither_the_demo_nor_an_example_fight_reaches_the_party(table):
    demo = Session.create(table.library.fresh_save_path("demo"), load_demo(table.library), table.library)
    for line in ("wound Bera +30h dead", "end"):
        demo.apply(line)
    example = Session.open(example_fights() / "example-first-blood.toml", table.library)
    copy = Session.open(example.branch(20), table.library)
    files = table.files()
    for session in (demo, example, copy):
        with pytest.raises(Invalid, match="is an example"):
            Booking(session).enter()
    assert table.files() == files
    assert b"Nothing has happened yet" in written_chronicle(table.library, "md", for_players=False)


def test_a_value_that_was_empty_is_named_without_an_arrow(table):
    session = table.fight("set Bera rank=back", book=False)
    assert Booking(session).enter().remarks == ["New values for Bera: Rank = back rank."]


def test_changed_values_are_booked_undone_and_corrected(table):
    lines = ("set Bera hits=120 level=2 haste=2", "weapon Bera broadsword ob=95", "weapon Bera mace ob=70")
    session = table.fight(*lines, "effect Bera bless", "wound Bera +105h", book=False)
    assert Booking(session).enter().remarks == [
        "New values for Bera: Hits 100→120, broadsword OB 90→95, Level 1→2, + mace."
    ]
    assert values(table) == (120, 2, {"broadsword": 95, "mace": 70})
    bera = table.party.members()[0]
    assert (bera.combatant.health, bera.sheet.haste, bera.state.experience) == ("conscious", 1, 10105)
    assert not Booking(session).preview().is_new
    table.party.undo()
    assert values(table) == (100, 1, {"broadsword": 90})
    table.party.redo()
    for line in ("void 4", "void 6"):
        session.apply(line)
    assert values(table) == (100, 1, {"broadsword": 95})


@pytest.mark.parametrize("order", [(0, 1), (1, 0, 1)])
def test_the_later_fights_value_stands_whichever_is_booked_first(table, order):
    fights = [table.fight(f"set Bera hits={hits}", book=False) for hits in (110, 120)]
    for which in order:
        Booking(fights[which]).enter()
    assert values(table)[0] == 120


def test_a_value_that_was_edited_since_is_kept(table):
    session = table.fight("set Bera hits=110", book=False)
    table.edit("hits = 100", "hits = 130")
    assert "not booked: Hits 130→110." in Booking(session).enter().remarks[0]
    table.party.undo()
    assert values(table)[0] == 130


def test_short_stretches_of_travel_add_up_but_not_those_before_the_wound(table):
    table.do("rest 2 active=yes")
    table.fight("wound Bera +20h")
    hits = []
    for _stretch in range(3):
        table.do("rest 2 active=yes")
        hits.append(table.state().total.hits)
    assert hits == [20, 19, 18]


def test_the_suggested_days_are_given_in_one_entry(table):
    table.fight(*(f"wound Bera ({penalty})" for penalty in (-20, -21, -50, -51, -5)), "wound Tam (-1)")
    table.do("days Bera 2 wound=5")
    table.do("days everyone")
    assert [lasting.days for lasting in table.state().wounds] == [5, 20, 20, 0, 2]
    assert table.state("Tam").wounds[0].days == 5
    for line, reason in (("days everyone", "No wound is waiting"), ("days Bera wound=4", "so grave")):
        with pytest.raises(Invalid, match=reason):
            table.do(line)
    table.party.undo()
    assert [lasting.days for lasting in table.state().wounds] == [0, 0, 0, 0, 2]


@pytest.mark.parametrize("line", ["heal Bera 3d10", "heal Tam 1d5bl", "cast Mend Bera heal=2d10"])
def test_a_healing_with_nothing_to_heal_asks_for_no_dice(table, line):
    with pytest.raises(Invalid, match="nothing of that kind"):
        table.party.apply(parse(line, {verb.name: verb for verb in PARTY_VERBS}), Answers({}))


def herbs(table, name="Bera"):
    return table.library.model(name).sheet.item("herb").count


def test_what_two_fights_spend_adds_up_and_a_newcomer_spends_it_once(table):
    table.edit("hits =", 'items = [{ name = "herb", count = 3, heal = "5h" }]\nhits =')
    fights = [table.fight(f"item Bera herb count={left}", book=False) for left in (2, 1)]
    for session in (*fights, *fights):
        Booking(session).enter()
    assert herbs(table) == 0
    table.party.undo()
    assert herbs(table) == 2
    table.fight("add Odo hits=9 player=yes", "item Odo herb count=3 heal=5h", "item Odo herb count=2")
    assert herbs(table, "Odo") == 2


def test_a_prepared_fight_takes_a_new_level_and_booked_values_but_keeps_its_own(table):
    prepared = table.empty_fight()
    prepared.apply("add Bera db=-20")
    table.fight("weapon Bera mace ob=70")
    table.edit("hits = 100", "hits = 108\nlevel = 2")
    prepared.apply("end")
    sheet = prepared.fight.combatants[0].sheet
    assert (sheet.level, sheet.hits, sheet.db, sheet.weapons[-1].name) == (2, 108, -20, "mace")
    assert not Booking(prepared).enter().entry.changes[0].values
