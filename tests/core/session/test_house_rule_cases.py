"""House rules through the resolver, with no screen.

On the yardstick table 60 hits, and A to E begin at 80, 100, 115, 130 and 150.
"""

import pytest

from tests.support.fights import RULESETS, criticals
from tests.support.screen import new_save
from tracker.core.library.library import Library
from tracker.core.session.resolver.offers import forbidden_offer
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.session.session import Session
from tracker.core.shell.fight_json import record_data

AT_DUMMY = "declare Bera target=Dummy"


def arena(*lines, rules="house"):
    return Session.open(new_save(*lines, rules=rules), Library())


def do(session, *lines):
    for line in lines:
        session.apply(session.parse(line))


def resolving(session, line, *dice):
    resolver = Resolver(session, line)
    for die in dice:
        resolver.answer(str(die))
    return resolver


def shown(resolver):
    return " ".join(f"{row.label} {row.text} {row.total}" for row in resolver.rows)


def offered(resolver):
    return {offer.label for offer in resolver.offers if offer.letter}


def applied(resolver, *words):
    """See the words in the rows and apply. Return the record, with its criticals in short."""
    assert [word for word in words if word not in shown(resolver)] == [], shown(resolver)
    record = resolver.apply()
    data = record_data(resolver.session.history, record)
    return data | {"lines": criticals(data)}


@pytest.mark.parametrize("rules", RULESETS)
def test_options_appear_only_where_they_can_apply(rules):
    session = arena("declare Bera,Odo,Ylva target=Orc", "declare Mage target=Bera", rules=rules)
    sword, bow = (offered(resolving(session, f"attack {name}")) for name in ("Bera", "Ylva"))
    by_kind = {"Close in", "Ambush", "Range", "Into melee"}
    assert (sword & by_kind, bow & by_kind) == ({"Close in", "Ambush"}, {"Range", "Into melee"})
    assert ("Aim" in sword) == (rules == "house")
    assert "Push back" not in sword
    assert ("Push back" in offered(resolving(session, "attack Bera", 50))) == (rules == "house")
    bolt = resolving(session, "attack Mage")
    assert "Subdue" not in offered(bolt)
    _offer, reason = forbidden_offer(bolt.resolution, "u")
    assert "An elemental attack cannot subdue." in reason
    bolt.set_values({"subdue": "yes", "force": "yes"})
    assert "−20 subduing" in shown(bolt)


def test_several_attacks_after_closing_in_share_the_penalty_and_only_the_first_is_open():
    session = arena(f"{AT_DUMMY} attacks=2")
    applied(resolving(session, "attack Bera distance=20", 10), "−20 closing in (20'), −40 2 attacks")
    second = applied(resolving(session, "attack Bera Orc", 98, 10))
    assert (second["target"], second["ob"], second["total"]) == ("Orc", 40, 108)


def test_a_free_split_caps_the_criticals_in_the_first_edition():
    session = arena(f"{AT_DUMMY} attacks=2 split=60,40", rules="harn")
    blow = applied(resolving(session, "attack Bera", 95, 50), "split among 2", "capped")
    assert (blow["ob"], blow["lines"]) == (60, ["D slash 25"])


def test_several_weapons_and_haste_keep_their_whole_ob():
    session = arena("declare Duellist target=Bera weapon=left,right", AT_DUMMY, "set Bera haste=2")
    for who, weapon, ob in [
        ("Duellist", "left", 70),
        ("Duellist", "right", 70),
        *[("Bera", "sword", 100)] * 2,
    ]:
        blow = applied(resolving(session, f"attack {who} mod=-99", 4))
        assert (blow["weapon"], blow["ob"]) == (weapon, ob - 99)


@pytest.mark.parametrize(
    ("rules", "crits", "hits", "lines"),
    [
        ("house", [50], 75, ["E slash 30", "D slash 30", "C slash 30"]),
        ("harn", [50], 25, ["E slash 25"]),
        ("krynn", [50, 40, 30], 75, ["E slash 50", "E slash 40", "E slash 30"]),
    ],
)
def test_overrolls_and_the_critical_modifier(rules, crits, hits, lines):
    session = arena(AT_DUMMY, rules=rules)
    blow = applied(resolving(session, "attack Bera", "00", "00", "00", 50, *crits))
    assert (blow["total"], blow["hits"], blow["lines"]) == (450, hits, lines)
    do(session, "undo")
    assert applied(resolving(session, "attack Bera", 20, "00"), "line 66")["lines"] == ["C slash 66"]


def test_size_and_an_overroll_against_a_giant():
    session = arena("declare Bera target=Giant")
    blow = applied(resolving(session, "attack Bera", "00", "00", 50, 97, 10), "the same roll")
    assert (blow["hits"], blow["lines"]) == (50, ["E large 107", "D large 107"])
    do(session, "undo")
    blow = applied(resolving(session, "attack Bera Dragon", 20), "too large")
    assert (blow["hits"], blow["lines"]) == (14, [])


@pytest.mark.parametrize(
    ("rules", "sword", "dagger", "giant"),
    [("house", 45, 30, 45), ("harn", 40, 40, 40), ("krynn", 60, 60, 45)],
)
def test_what_a_two_handed_parry_of_60_is_worth(rules, sword, dagger, giant):
    session = arena("declare Orc,Cutpurse,Giant target=Odo", rules=rules)
    for foe, worth in (("Orc", sword), ("Cutpurse", dagger), ("Giant", giant)):
        do(session, f"parry Odo 60 against={foe}")
        assert f"10 own, +{worth} parry" in shown(resolving(session, f"attack {foe}"))
        do(session, "undo")


def test_two_swords_meet_one_parry_and_a_sting_needs_its_own():
    session = arena("declare Duellist,Scorpion target=Bera")
    do(session, "parry Bera 20 against=Duellist", "parry Bera 30 against=Scorpion")
    assert "+20 parry" in shown(resolving(session, "attack Duellist weapon=right"))
    assert "+30 parry" in shown(resolving(session, "attack Scorpion"))
    assert "parry" not in shown(resolving(session, "attack Scorpion weapon=sting"))


def test_the_option_of_reduced_hits_is_a_line_of_its_own(tmp_path):
    ours = tmp_path / "ours.toml"
    ours.write_text('extends = "house"\n[size]\nreduce_hits = true\n')
    session = arena("declare Bera target=Dragon", f'fight rules="{ours}"')
    assert applied(resolving(session, "attack Bera", 20), "Only 7 hits count.")["hits"] == 7
