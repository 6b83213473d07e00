from collections import Counter

import pytest

from tests.support.played import played, random_fight
from tracker.analysis.statistics.tally import Victim, tally
from tracker.base.strings import folded

BLOW = 'attack Bera Orc result=14CS crit=50 effect="+3h 2bl"'


def scores(*lines):
    return {each.name: each for each in tally([played(*lines)]).scores}


def recount(history):
    """From the bare records, with a stack of its own for undo and redo."""
    stack = []
    for record in history.records:
        if record.event.kind == "undo":
            del stack[-len(record.event.records) :]
        else:
            stack += [history[n] for n in record.event.records] if record.event.kind == "redo" else [record]
    void = {(each.event.record, each.event.only) for each in stack if each.event.kind == "void"}
    void |= {(each.corrects, "") for each in stack}
    count = Counter()

    def add(n, what, amount, by, to):
        if not void & {(n, ""), (n, by), (n, to)}:
            count[to, f"{what} taken"] += amount
            count[by, f"{what} given"] += amount * (by != to or what == "healing")

    for record in stack:
        n, event = record.n, record.event
        if event.kind == "cast" and void & {(n, ""), (n, event.who)}:
            continue
        dealer = event.who if event.kind == "cast" else getattr(event, "by", "")
        hurts = [(dealer, each.who, each) for each in getattr(event, "harms", getattr(event, "stress", ()))]
        for blow in getattr(event, "blows", ()):
            fumbled = blow.outcome == "fumble"
            add(n, "fumbles", fumbled, "", blow.attacker)
            hurts.append(("", blow.attacker, blow) if fumbled else (blow.attacker, blow.target, blow))
        for by, to, hurt in hurts:
            add(n, "hits", hurt.wound.hits, by, to)
            for critical in hurt.criticals:
                add(n, critical.severity, 1, by, to)
        for cure in getattr(event, "cures", ()):
            add(cure.record or n, "healing", cure.wound.hits, cure.by, cure.who)
        for tick in getattr(event, "ticks", ()):
            add(n, "healing", tick.hits * (tick.what == "regained"), "", tick.who)
        if event.kind == "cast":
            add(n, "fumbles" if event.failure else f"level {event.level}", 1, "", event.who)
            add(n, "hits", event.failure.entry.wound.hits if event.failure else 0, "", event.who)
    named = Counter()
    for (who, what), amount in count.items():
        if who:
            named[folded(history.fight[who].name), what] += amount
    return +named


@pytest.mark.parametrize("seed", range(25))
def test_the_tally_equals_an_independent_count(seed):
    history, found = random_fight(seed), Counter()
    for score in tally([history]).scores:
        counts = {"fumbles taken": score.fumbles} | {
            f"level {level} taken": n for level, n in score.spells.items()
        }
        for way, each in (("given", score.given), ("taken", score.taken)):
            amounts = {"hits": each.hits, "healing": each.healing, **each.criticals}
            counts |= {f"{what} {way}": amount for what, amount in amounts.items()}
        found.update({(folded(score.name), what): amount for what, amount in counts.items()})
    assert +found == recount(history)


@pytest.mark.parametrize("seed", range(25))
def test_the_hits_and_the_fallen_are_those_of_the_last_state(seed):
    history = random_fight(seed)
    counted, everyone = tally([history]).scores, history.fight.roster.values()
    waiting = [each.injury for one in everyone for each in one.deliveries if each.injury]
    wounds = [*waiting, *(each for one in everyone for each in one.injuries if each.record)]
    assert sum(each.taken.hits + each.taken.bled for each in counted) == sum(
        each.wound.hits + each.healed for each in wounds
    )
    dead = Counter(Victim(one.name, one.sheet.level) for one in everyone if one.health == "dead")
    assert Counter(victim for each in counted for victim in each.kills) <= dead


def test_bleeding_is_counted_apart_and_goes_with_its_wound():
    lines = (BLOW, "next round", "next round", "next round")
    bera, orc = map(scores(*lines).get, ("Bera", "Orc"))
    assert (bera.given.hits, bera.given.bled, bera.given.criticals) == (17, 4, {"C": 1})
    assert orc.taken == bera.given
    assert scores(*lines, "void 1")["Bera"].given == scores()["Bera"].given


@pytest.mark.parametrize(
    ("lines", "killer"),
    [
        (["wound Orc 90h by=Ylva", "wound Orc dead by=Bera"], "Bera"),
        (["wound Orc 2die by=Bera", "wound Orc 50h by=Ylva"], "Bera"),
        (['wound Orc "5h 40bl" by=Bera', 'wound Orc "50h 1bl" by=Ylva'], "Bera"),
        (
            ['wound Orc "90h 1bl" by=Ylva', "wound Orc 200h by=Bera", "next round", "wound Orc 5h by=Ylva"],
            "Bera",
        ),
        (["wound Orc dead by=Bera", "wound Orc dead by=Ylva"], "Bera"),
        (["wound Orc dead by=Bera", "amend 1 by=Ylva"], "Ylva"),
        (["wound Orc dead by=Bera", "remove Orc"], "Bera"),
        (["wound Orc dead by=Bera", "void 1"], None),
        (["wound Orc 50h by=Bera", "wound Orc dead"], None),
    ],
)
def test_who_has_the_kill(lines, killer):
    found = scores(*lines, *["next round"] * 15)
    kills = {name: each.kills for name, each in found.items() if each.kills}
    assert kills == ({killer: [Victim("Orc", 1)]} if killer else {})


def test_bleeding_from_a_volley_goes_to_who_dealt_that_wound():
    found = scores(
        "declare Orc,Mage melee target=Ylva force=yes",
        "weapon Mage staff table=yardstick ob=10",
        "declare Mage melee weapon=staff",
        "next",
        "volley Orc,Mage roll=50/50 result=9AS/6 effect=3bl",
        *["next round"] * 2,
    )
    assert [(found[each].given.hits, found[each].given.bled) for each in ("Orc", "Mage")] == [(9, 3), (6, 0)]


@pytest.mark.parametrize(
    "later",
    [["next round"] * 4, ["wound Orc 80h by=Ylva"], ["wound Orc out by=Ylva"], ["amend 2 shorthand=61h"]],
)
def test_a_knock_out_stays_with_who_dealt_it(later):
    found = scores('wound Orc "40h 20bl" by=Ylva', "wound Orc 60h by=Bera", "next round", *later)
    assert [name for name, each in found.items() if each.knockouts] == ["Bera"]


def test_one_left_unconscious_is_no_kill():
    bera = scores("wound Orc 60h by=Ylva", "wound Orc 40h by=Bera")["Bera"]
    assert (bera.kills, bera.knockouts) == ([], [Victim("Orc", 1)])


@pytest.mark.parametrize("last", ["next round", "end"])
def test_a_spell_that_waits_heals_when_it_is_delivered(last):
    mage = scores("wound Orc 7h", "cast Mage Cure targets=Orc heal=10h level=3", last)["Mage"]
    assert (mage.given.healing, mage.spells) == (7, {3: 1})


def test_fights_add_up_by_name():
    counted = tally([played(BLOW), played("set Bera rename=BERA", BLOW)])
    assert [(each.name, each.fights, each.given.hits) for each in counted.scores[:2]] == [
        ("Bera", 2, 34),
        ("Ylva", 2, 0),
    ]
