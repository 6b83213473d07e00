"""The party follows from what happened, in the order in which it happened, whenever fights are booked."""

import re
import shutil

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.party import Table, carry_over
from tests.support.paths import FORMATS
from tracker.core.base.errors import Illegal
from tracker.core.library.encounter_builder import EncounterBuilder
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.party import Party


@pytest.fixture
def table(home):
    return Table(home)


def prepared(table):
    path = table.library.fresh_save_path("next")
    return Session.create(path, EncounterBuilder(table.library).encounter, table.library)


def bera_in(session):
    return session.fight.combatants[0]


def play(table, steps, *, at_once):
    """Play the steps in three fights that stay open. Return Bera's hits, as pencil and paper have them."""
    table.edit("hits = 100", 'hits = 900\nwounds = "+300h"')  # so that there is always something to heal
    table.edit("hits =", 'items = [{ name = "herb", count = 200, heal = "1h" }]\nhits =')
    fights, wounds, hits, herbs = {}, [], 300, 200
    for step, which, number, books in steps:
        session = fights[which] = fights.get(which) or table.begin()
        if step in ("wound", "cripple"):
            record = session.apply(f"wound Bera +{number}h" + " (-10)" * (step == "cripple"))
            wounds.append((session, record.n, number))
            hits += number
        elif step == "treat":
            session.apply(f"heal Bera {number}h")
            hits -= number
        elif step == "cast":
            session.apply("cast Tam Light roll=50 force=yes")
        elif step == "correct" and wounds:
            fight, n, old = wounds.pop(number % len(wounds))
            fight.apply(f"amend {n} wound Bera +{number}h" if number % 2 else f"void {n}")
            hits += number * (number % 2) - old
        elif step == "spend":
            session.refresh()  # a fight that has had no action yet takes the party's count
            session.apply(f"item Bera herb count={bera_in(session).sheet.item('herb').count - number}")
            herbs -= number
        elif step == "use":
            table.do("use Bera herb")
            hits, herbs = hits - 1, herbs - 1
        elif step == "give":
            table.do(f"give Bera herb Tam {number}")
            herbs -= number
        elif step == "rest":
            table.do(f"rest {number}")
            hits -= number
        elif step == "heal":
            table.do(f'heal Bera "{number}h (-10)"')
            hits -= number
        for fight in fights.values() if at_once else [session] * books:
            Booking(fight).enter()
    for session in fights.values() if at_once else reversed(fights.values()):
        Booking(session).enter()
    assert not any(Booking(session).preview().is_new for session in fights.values())
    assert table.library.model("Bera").sheet.item("herb").count == herbs
    return hits


STEP = st.sampled_from(
    ["wound", "cripple", "treat", "cast", "correct", "rest", "heal", "spend", "use", "give"]
)


@settings(max_examples=16, phases=[Phase.generate])
@given(
    st.lists(st.tuples(STEP, st.integers(0, 2), st.integers(1, 12), st.booleans()), min_size=5, max_size=9)
)
def test_the_party_is_the_same_whenever_and_however_often_fights_are_booked(tmp_path_factory, steps):
    prompt, late = (Table(tmp_path_factory.mktemp("party")) for _table in range(2))
    hits = play(prompt, steps, at_once=True)
    play(late, steps, at_once=False)
    for name in ("Bera", "Tam"):
        one, other = prompt.state(name), late.state(name)
        assert (one.total, one.power_spent, one.experience) == (
            other.total,
            other.power_spent,
            other.experience,
        )
    assert late.state().total.hits == hits


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (1, 0, 1, 0)])
def test_two_fights_add_up_and_the_dead_stay_dead(table, order):
    fights = [
        table.fight("cast Tam Light", "wound Tam +7h (-10)", "wound Bera dead", book=False),
        table.fight("cast Tam Light", "wound Tam +5h", "wound Bera +5h", book=False),
    ]
    for which in order:
        Booking(fights[which]).enter()
    assert (table.wounds(), table.wounds("Tam")) == (["+5h", "dead"], ["+5h", "+7h (-10)"])
    assert table.state("Tam").power_spent == 2
    fights[0].apply("void 6")
    assert table.wounds() == ["+5h"]


def test_a_rest_heals_what_a_fight_did_before_it_and_nothing_after(table):
    session = table.begin("wound Bera +5h", "cast Tam Light")
    table.do("rest 8")
    for line in ("wound Bera +20h", "end"):
        session.apply(line)
    Booking(session).enter()
    assert (table.wounds(), table.state("Tam").power_spent) == (["+20h"], 0)
    session.apply("amend 4 wound Bera +7h")
    assert table.wounds() == ["+20h"]
    session.apply("amend 6 wound Bera +10h")
    assert table.wounds() == ["+10h"]


def test_a_late_booking_brings_a_newcomer_the_rest_and_costs_the_dead_an_award(table):
    lines = ("add Odo hits=50 player=yes side=party", "wound Odo +20h", "wound Bera dead")
    session = table.fight(*lines, book=False)
    table.do("rest 8")
    table.do("award everyone 100")
    Booking(session).enter()
    assert (table.wounds("Odo"), table.state("Odo").experience) == (["+12h"], 10120)
    assert table.state().experience == 10000


def test_days_stay_with_their_wound_when_an_older_one_is_booked(table):
    first = table.fight("wound Bera +3h (-5)", book=False)
    table.fight("wound Bera +9h (-20)")
    table.do("days Bera 4 wound=1")
    Booking(first).enter()
    assert [(str(one.wound), one.days) for one in table.state().wounds] == [("+3h (-5)", 0), ("+9h (-20)", 4)]


def test_a_change_by_hand_outlasts_a_late_booking(table):
    session = table.fight("wound Bera +20h", book=False)
    table.do("rest 8")
    table.edit("hits =", 'wounds = "(-15)"\nexperience = 12000\nhits =')
    Booking(session).enter()
    assert (table.wounds(), table.state().experience) == (["+12h", "(-15)"], 12020)


@pytest.mark.parametrize("begin", [prepared, Table.begin])
def test_one_whose_dying_was_stopped_does_not_begin_again(table, begin):
    table.fight("wound Bera +300h", "heal Bera 1die")
    session = begin(table)
    assert (bera_in(session).wounds.dies_in, bera_in(session).health) == (0, "unconscious")
    session.apply("wound Bera +1h")
    Booking(session).enter()
    assert bera_in(session).wounds.dies_in
    assert not table.state().stabilised


@pytest.mark.parametrize("how", ["open", "refresh", "apply"])
def test_a_prepared_fight_takes_the_party_as_it_is_now(table, how):
    session = prepared(table)
    table.fight("cast Tam Light", "wound Bera +20h")
    if how == "open":
        session = Session.open(session.path, table.library)
    elif how == "refresh":
        assert session.refresh()
    else:
        session.apply("note Here we go")
    assert [(one.wounds.hits, one.power_spent) for one in session.fight.combatants] == [(20, 0), (0, 1)]
    assert "as in the party: Bera and Tam" in str(session.describe(session.history[1]))
    session.apply("wound Bera +5h")
    Booking(session).enter()
    assert (table.wounds(), table.state().experience) == (["+25h"], 10025)


def test_a_fight_that_has_had_an_action_keeps_its_own_state(table):
    session = table.begin("cast Tam Light")
    table.fight("wound Bera +20h")
    assert not bera_in(Session.open(session.path, table.library)).wounds


def test_undo_gets_past_the_catching_up(table):
    path = table.begin().path
    table.fight("wound Bera +20h")
    for _step in range(2):
        Session.open(path, table.library).apply("undo")
    assert Session.open(path, table.library).fight.names == ["Bera", "Tam"]


@pytest.mark.parametrize("line", ["note Renamed", "fight title=Other"])
def test_a_renamed_save_still_reaches_the_party_and_its_copies_do_not(table, line):
    path = table.fight("wound Bera +20h").path
    session = Session.open(path.rename(path.with_name("renamed.toml")), table.library)
    branch = session.branch(len(session.history))
    Session.open(branch, table.library).apply("heal Bera 1h")
    session.apply(line)
    Session.open(shutil.copy(session.path, path.with_name("copy.toml")), table.library).apply("heal Bera 2h")
    session.apply("heal Bera 4h")
    assert table.wounds() == ["+16h"]


def test_an_undo_while_a_member_is_away_doubles_nothing(table):
    session = table.fight("wound Bera,Tam +20h")
    away = table.bera.rename(table.bera.with_suffix(".away"))
    with pytest.raises(Illegal, match="leave out Bera"):
        table.party.undo()
    table.party.undo(force=True)
    away.rename(table.bera)
    table.do("rest 8")
    Booking(session).enter()
    assert [(table.wounds(name), table.state(name).experience % 10000) for name in ("Bera", "Tam")] == [
        (["+12h"], 20)
    ] * 2


def of_the_first_release(table, *lines):
    path = table.fight(*lines, book=False).path
    path.write_text(re.sub("curtain = true\n", "", path.read_text()))
    return Session.open(path, table.library)


@pytest.mark.parametrize("was_carried", [True, False])
def test_a_fight_of_the_first_release_is_booked_after_a_rest(table, was_carried):
    session = of_the_first_release(table, "wound Bera +20h")
    if was_carried:
        carry_over(table.library, session.fight)
    table.do("rest 8")
    Booking(session).enter()
    assert (table.wounds(), table.state().experience) == (["+12h"], 10020)


def test_older_fights_of_the_first_release_give_only_their_points(table):
    fights = [of_the_first_release(table, line) for line in ("wound Bera +20h", "wound Bera +5h")]
    for session in fights:
        Booking(session).enter()
    assert (table.wounds(), table.state().experience) == (["+5h"], 10025)


def test_fights_that_the_second_release_booked_can_be_booked_again(home):
    shutil.copytree(FORMATS / "journal-1-with-saves", home, dirs_exist_ok=True)
    library = Library(home)
    first, second = (Session.open(library.find_save(name), library) for name in ("first", "second"))

    def states():
        return [(str(one.state.total), one.state.experience) for one in Party(library).members()]

    assert states() == [("", 10025), ("", 10000)]  # the second fight took the place of the first
    assert not Booking(first).preview().is_new
    Booking(second).enter()
    assert states() == [("+17h", 10025), ("dead", 10000)]
    first.apply("amend 3 wound Bera +30h")
    assert states() == [("+27h", 10035), ("dead", 10000)]
    for _booking in range(2):
        Party(library).undo()
    assert states() == [("", 10025), ("", 10000)]
