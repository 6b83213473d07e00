"""The party between fights: booking, rest, healing, and the journal."""

import os
import re
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.party import TAM, Table, carry_over
from tracker.core.base.errors import FileFault, Illegal, Invalid, Refusal
from tracker.core.experience.points import experience_lines, points_of
from tracker.core.fight.sides import party_side
from tracker.core.library.combatants.entries import read_entry
from tracker.core.library.encounter_builder import EncounterBuilder
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.journal import file
from tracker.features.campaign.untreated import patients
from tracker.features.campaign.words import entry_sentence, party_table


@pytest.fixture
def table(home):
    return Table(home)


def test_booking_gives_points_wounds_and_power_and_says_who_has_a_new_level(table):
    session = table.fight(
        "wound Bera +20h 2st", "wound Bera +5h (-10)", "cast Tam Light", "award Bera 9975", book=False
    )
    assert [change.new_level for change in Booking(session).enter().entry.changes] == [2, 0]
    assert (table.wounds(), table.state().experience) == (["+20h", "+5h (-10)"], 20000)
    assert (table.state("Tam").power_spent, table.state("Tam").experience) == (1, 20090)
    assert table.tam.read_text().startswith("# Our healer")


def test_wounds_keep_their_places_and_days_through_the_next_fight(table):
    table.edit("hits =", 'wounds = ["+3h", { wound = "+10h (-20)", place = "arm", days = 2 }]\nhits =')
    session = table.fight("wound Bera +4h")
    assert [injury.location for injury in session.fight.combatants[0].injuries] == ["", "arm", ""]
    assert [(one.place, one.days) for one in table.state().wounds] == [("", 0), ("arm", 2)]
    table.do("rest 47 active=yes")
    assert table.wounds() == ["+2h (-20)"]
    table.do("rest 1 active=yes")
    assert table.wounds() == ["+1h"]


def test_booking_again_changes_nothing(table):
    session = table.fight("wound Bera +20h")
    table.do("rest 8")
    before = table.files()
    assert not Booking(session).enter().is_new
    assert table.files() == before


def test_a_correction_replaces_the_booking_and_keeps_the_rest_and_the_award(table):
    session = table.fight("wound Bera +20h")
    table.do("rest 8")
    table.do("award Bera 100")
    session.apply("amend 4 wound Bera +30h")
    assert (table.wounds(), table.state().experience) == (["+22h"], 10130)
    assert [entry.kind for entry in table.party.journal().in_force] == ["fight", "rest", "award"]
    table.party.undo()
    assert (table.wounds(), table.state().experience) == (["+12h"], 10120)


def test_treatment_after_the_end_reaches_the_party(table):
    session = table.fight("wound Bera +20h 3bl 5die")
    with pytest.raises(Illegal, match="Bera is bleeding or dying"):
        table.do("rest 8")
    session.apply("heal Bera 3bl 1die")
    assert "brought up to date" in session.notices()[0]
    table.do("rest 8")
    assert table.wounds() == ["+12h"]


def test_one_who_is_dying_of_hits_can_rest_once_stabilised(table):
    table.fight("wound Bera +300h")
    with pytest.raises(Illegal):
        table.do("rest 8")
    table.do("heal Bera 1die")
    table.do("rest 8")
    table.do("rest 8")
    assert table.wounds() == ["+284h"]


def test_a_correction_of_an_earlier_fight_reaches_past_a_later_one(table):
    first = table.fight("wound Bera +20h")
    table.fight("wound Bera +5h")
    first.apply("amend 4 wound Bera +50h")
    assert (table.wounds(), table.state().experience) == (["+55h"], 10055)


def test_a_change_by_hand_outlasts_a_correction_an_undo_and_a_redo(table):
    session = table.fight("wound Bera +20h")
    table.edit("+20h", "+1h")
    table.party.undo()
    assert table.wounds() == []
    table.party.redo()
    assert table.wounds() == ["+1h"]
    session.apply("amend 4 wound Bera +30h")
    assert (table.wounds(), table.state().experience) == (["+11h"], 10030)


def test_a_what_if_replaces_its_original_only_when_it_is_booked(table):
    session = table.fight("wound Bera +20h")
    copy = Session.open(session.branch(3), table.library)
    copy.apply("end")
    assert table.state().experience == 10020
    assert "replaces the booking" in Booking(copy).enter().remarks[0]
    assert (table.wounds(), table.state().experience) == ([], 10000)


@pytest.mark.parametrize("where", ["fight", "library", "editor", "editor, after a booking"])
def test_a_renamed_character_stays_the_same(table, where):
    if "after" in where:
        table.fight()
        table.bera = table.bera.rename(table.bera.with_name("ours.toml"))
    session = table.fight("wound Bera +20h", *["set Bera rename=Ragna"] * (where == "fight"), book=False)
    if where == "library":
        old = table.library.bestiary.party()[0]
        table.library.bestiary.keep(read_entry(old.entry.data | {"name": "Ragna"}, None), old)
    elif where != "fight":
        table.edit('"Bera"', '"Ragna"')
    Booking(session).enter()
    assert [member.state.experience for member in table.party.members()] == [10020, 20000]


def test_a_copy_of_a_file_is_another_character(table):
    table.fight("wound Bera +20h")
    table.bera.with_name("alma.toml").write_text(table.bera.read_text().replace('"Bera"', '"Alma"', 1))
    table.do("rest 5 Alma")
    table.fight()
    assert (table.wounds("Alma"), table.wounds("Bera")) == (["+15h"], ["+20h"])


def test_a_new_character_joins_with_the_booking(table):
    table.fight("add Odo hits=50 player=yes side=party level=3", "wound Odo +7h")
    assert (table.wounds("Odo"), table.state("Odo").experience) == (["+7h"], 30007)


@pytest.mark.parametrize(
    ("hours", "active", "hits", "spent"),
    [(7, False, 13, 1), (8, False, 12, 0), (8, True, 18, 1), (240, True, 0, 1)],
)
def test_rest(table, hours, active, hits, spent):
    table.fight("cast Tam Light", "wound Tam +20h (-10)", "wound Bera +20h dead")
    table.do(f"rest {hours} active={active}")
    (left,) = table.state("Tam").wounds
    assert (left.wound.hits, left.wound.penalty, table.state("Tam").power_spent) == (hits, -10, spent)
    assert table.wounds() == ["+20h dead"]


def test_a_healing_spell_costs_its_points(table):
    table.fight("wound Bera +25h")
    for _cast in range(2):
        table.do("cast mend Bera by=Tam")
    with pytest.raises(Illegal, match="Tam has 2"):
        table.do("cast mend Bera by=Tam")
    assert (table.wounds(), table.state("Tam").power_spent) == (["+5h"], 8)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda table: table.do("rest -3"), "not -3"),
        (lambda table: table.do("rest 0"), "not 0"),
        (lambda table: table.do("rest 8 Bera,Nobody"), "called “Nobody”"),
        (lambda table: table.do("heal Tam 5h"), "nothing of that kind"),
        (lambda table: table.do("heal Bera 5h wound=2"), "no wound number 2"),
        (lambda table: table.do('heal Bera ""'), "SHORTHAND is missing"),
        (lambda table: table.do("heal Bera 0h"), "Say what to heal"),
        (lambda table: table.do("cast Light Bera by=Tam"), "no healing spell"),
        (lambda table: table.do("days Bera 5 wound=1"), "no lasting penalty"),
        (lambda table: table.do("award Bera 0"), "An award is"),
        (lambda table: table.do(f"award Bera 5 {'x' * 3000}"), "at most"),
        (lambda table: table.party.redo(), "nothing to redo"),
        (lambda table: table.do("rest 1.5"), "whole hours"),
    ],
)
def test_a_refusal_changes_nothing(table, change, reason):
    table.fight("wound Bera +20h")
    before = table.files()
    with pytest.raises(Invalid, match=reason):
        change(table)
    assert table.files() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-20],
        lambda text: text.replace("n = 1", "n = 2"),
        lambda text: text.replace('"fight"', '"undo"'),
        lambda text: text.replace("before", "befor"),
        lambda _text: "",
    ],
)
def test_a_damaged_journal_is_named_and_nothing_changes(table, damage):
    table.fight("wound Bera +20h")
    table.library.journal_file.write_text(damage(table.library.journal_file.read_text()))
    before = table.files()
    with pytest.raises(FileFault, match=r"(?s)journal is damaged.*journal\.toml"):
        table.do("rest 8")
    assert table.files() == before
    assert table.wounds() == ["+20h"]


def test_a_journal_saved_by_a_windows_editor_goes_on(table):
    table.do('award Bera 5 "für die Tür"')
    path = table.library.journal_file
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("cp1252"))
    table.do("award Tam 5")
    assert [entry.reason for entry in table.party.journal().in_force] == ["für die Tür", ""]


def test_an_unreadable_member_is_not_left_out_in_silence(table):
    table.edit("hits = 100", "hits = ")
    with pytest.raises(FileFault, match=r"bera\.toml"):
        table.do("rest 8")


class Crash(BaseException):
    pass


@pytest.mark.parametrize("syncs", range(8))
def test_after_a_crash_at_any_write_all_have_rested_or_none(table, monkeypatch, syncs):
    table.fight("wound Bera,Tam +20h")
    left = iter(range(syncs))

    def sync(_descriptor):
        if next(left, None) is None:
            raise Crash

    with monkeypatch.context() as patch, suppress(Crash):
        patch.setattr(os, "fsync", sync)
        patch.setattr(os, "fdatasync", sync)
        table.do("rest 8")
    rested = table.party.journal().in_force[-1].kind == "rest"
    assert table.wounds("Bera") == table.wounds("Tam") == ["+12h" if rested else "+20h"]
    assert rested == (syncs > 0)


def test_a_file_that_cannot_be_written_leaves_no_entry(table, monkeypatch):
    def refuse(*_arguments):
        raise FileFault("full")

    monkeypatch.setattr(file, "_change_party", refuse)
    with pytest.raises(FileFault):
        table.do("award everyone 5")
    assert not table.party.journal().entries


STEPS = {
    "rest": lambda table, n: table.do(f"rest {n} force=yes"),
    "march": lambda table, n: table.do(f"rest {n} Tam active=yes"),
    "heal": lambda table, n: table.do(f'heal Bera "{n}h 1bl"'),
    "cast": lambda table, _n: table.do("cast Mend Bera,Tam by=Tam"),
    "days": lambda table, n: table.do(f"days Bera {n} wound=1"),
    "award": lambda table, n: table.do(f"award everyone {n * 1000 - 15500}"),
}


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from(sorted(STEPS)), st.integers(1, 30)), max_size=3))
def test_undo_and_redo_lead_through_the_same_states(tmp_path_factory, steps):
    table = Table(tmp_path_factory.mktemp("party"))
    table.edit("hits =", 'wounds = ["+30h 2bl (-10)", "+9h"]\nhits =')
    states = [(table.state(), table.state("Tam"))]
    for name, number in steps:
        try:
            STEPS[name](table, number)
        except Refusal:
            continue
        states.append((table.state(), table.state("Tam")))
    for step, expected in ((table.party.undo, states[-2::-1]), (table.party.redo, states[1:])):
        for state in expected:
            step()
            assert (table.state(), table.state("Tam")) == state


def test_an_earlier_fight_stays_booked_after_a_later_one(table):
    first = table.fight("wound Bera +20h")
    table.fight("wound Bera +5h")
    assert not Booking(first).preview().is_new


@pytest.mark.parametrize("where", ["fight", "library", "editor"])
def test_two_who_swap_names_keep_their_own_wounds(table, where):
    steps = [("Bera", "Nobody"), ("Tam", "Bera"), ("Nobody", "Tam")]
    in_fight = [f"set {old} rename={new}" for old, new in steps if where == "fight"]
    session = table.fight("wound Bera +20h", *in_fight, book=False)
    for old, new in steps if where == "library" else ():
        stored = table.library.bestiary.ever_called(old)[0]
        table.library.bestiary.keep(read_entry(stored.entry.data | {"name": new}, None), stored)
    if where == "editor":
        table.edit('"Bera"', '"Tam"')
        table.tam.write_text(TAM.replace('"Tam"', '"Bera"'))
    Booking(session).enter()
    assert {one.sheet.hits: one.combatant.wounds.hits for one in table.party.members()} == {100: 20, 60: 0}


def test_a_newcomer_may_have_the_name_that_a_member_once_had(table):
    table.fight()
    table.edit('"Bera"', '"Ragna"')
    session = table.empty_fight()
    for line in ("add Bera hits=40 side=party player=yes", "add Ragna", "wound Bera +3h", "wound Ragna +9h"):
        session.apply(line)
    Booking(session).enter()
    assert (table.wounds("Bera"), table.wounds("Ragna")) == (["+3h"], ["+9h"])


def test_a_correction_does_not_bring_back_one_who_has_left(table):
    session = table.fight("wound Bera dead")
    table.bera.unlink()
    session.apply("award Tam 50")
    assert "Bera has left the party" in " ".join(session.notices())
    assert [(one.name, one.state.experience) for one in table.party.members()] == [("Tam", 20050)]


def test_a_fight_that_was_begun_before_a_rest_does_not_undo_it(table):
    assert not Booking(table.fight("wound Bera +20h", book=False)).enter().remarks
    session = table.fight(book=False)
    assert not Booking(session).preview().remarks
    session.apply("undo")
    table.do("rest 8")
    session.apply("end")
    assert not Booking(session).enter().remarks
    assert table.wounds() == ["+12h"]


def test_the_dead_do_not_rest_and_join_no_fight_unnoticed(table):
    table.fight("wound Bera dead", "wound Tam 2bl")
    assert entry_sentence(table.do("rest 8 force=yes")) == "Tam rests for 8 hours."
    with pytest.raises(Invalid, match="Bera is dead"):
        table.do("rest 8 Bera")
    builder = EncounterBuilder(table.library)
    assert [entry.sheet.name for entry in builder.entries] == ["Tam"]
    builder.add_from_library("Bera", 1)
    assert Session.create(table.library.save_path("next"), builder.encounter, table.library).notices() == [
        "Tam comes into the fight in this state: bleeds 2.",
        "Bera comes into the fight in this state: dead.",
    ]
    assert entry_sentence(table.do("heal Bera dead")) == "Healing for Bera: back to life."


def test_a_character_on_the_other_side_does_not_make_the_foes_patients(table):
    lines = ("add Odo hits=50 side=party player=yes", "set Tam side=foes", "wound Orc,Tam 2bl")
    fight = table.fight(*lines, book=False).fight
    assert party_side(fight) == "party"
    assert [one.name for one in patients(fight)] == ["Tam"]


def test_wounds_that_the_party_has_from_the_fight_already_are_not_doubled(table):
    session = table.fight("wound Bera +20h", book=False)
    carry_over(table.library, session.fight)  # as the first release did
    assert "For Bera, the party's files already take account" in Booking(session).enter().remarks[0]
    assert (table.wounds(), table.state().experience) == (["+20h"], 10020)
    session.apply("amend 4 wound Bera +30h")
    assert table.wounds() == ["+30h"]


@pytest.mark.parametrize("wounds", ["+120h", "+5h out", "+120h out"])
def test_the_table_says_unconscious_once(table, wounds):
    table.edit("hits =", f'wounds = "{wounds}"\nhits =')
    assert party_table(table.party.members()).rows[0][-1].count("unconscious") == 1


CAMPAIGN_STEPS = st.sampled_from(["fight", "correct", "rest", "undo", "redo", "rename"])


@settings(max_examples=8, phases=[Phase.generate])
@given(st.lists(st.tuples(CAMPAIGN_STEPS, st.integers(1, 9)), min_size=4, max_size=8))
def test_whatever_happens_each_fight_counts_once(tmp_path_factory, steps):
    table = Table(tmp_path_factory.mktemp("party"))
    fights = [table.fight("wound Bera +20h")]
    for step, number in steps:
        if step == "fight":
            fights.append(table.fight(f"wound Tam +{number}h", healer=table.party.members()[1].name))
        elif step == "correct":
            fights[number % len(fights)].apply(f"award Tam {number}")
        elif step == "rename":
            table.tam.write_text(re.sub('name = "Tam.*"', f'name = "Tam{number}"', table.tam.read_text()))
        else:
            with suppress(Invalid):
                table.do(f"rest {number}") if step == "rest" else getattr(table.party, step)()
    for session in fights:
        Booking(session).enter()
    assert not any(Booking(session).preview().is_new for session in fights)
    earned = sum(points_of(lines) for one in fights for lines in experience_lines(one.history).values())
    assert [member.who for member in table.party.members()] == ["Bera", "Tam"]
    assert sum(member.state.experience for member in table.party.members()) == 30000 + earned


def test_the_journal_keeps_what_the_dice_healed(table):
    table.fight("wound Bera 90")
    entry = table.do("heal Bera 2W10+5 dice=4,7")
    assert entry_sentence(entry) == "Healing for Bera: 16 hits (2d10+5: 4 + 7 + 5 = 16)."
    rolled = table.do("cast Mend Bera by=Tam heal=30d2")
    assert table.party.journal().done[-2:] == [entry, rolled]
    table.party.undo()
    table.party.redo()
    assert table.wounds() == [f"+{74 - rolled.amounts[0].amount}h"]
    with pytest.raises(Invalid, match="more rolls"):
        table.do("heal Bera 10h dice=4")


def test_the_caster_is_named_only_where_several_know_the_spell(table):
    table.fight("wound Bera +30h")
    assert table.do("cast Mend Bera").caster == "Tam"
    table.edit("hits =", 'spells = [{ name = "Mend", heal = "1h" }]\nhits =')
    with pytest.raises(Invalid, match="Bera and Tam know that spell"):
        table.do("cast Mend Bera")
    assert table.do("cast Mend Bera by=Bera").cure == "+1h"
