from collections import Counter

import pytest

from tests.support.played import played, random_fight
from tracker.core.base.strings import folded
from tracker.features.review.tally import Victim, tally

ATTACK = 'attack Bera Orc result=14CS crit=50 effect="+3h 2bl"'


def scores(*lines):
    return {score.name: score for score in tally([played(*lines)]).scores}


def recount(history):
    """From the bare records, with a stack of its own for undo and redo."""
    stack = []
    for record in history.records:
        if record.event.kind == "undo":
            del stack[-len(record.event.records) :]
        else:
            stack += [history[n] for n in record.event.records] if record.event.kind == "redo" else [record]
    void = {(record.event.record, record.event.only) for record in stack if record.event.kind == "void"}
    void |= {(record.corrects, "") for record in stack}
    count = Counter()

    def add(n, what, amount, by, to):
        if not void & {(n, ""), (n, by), (n, to)}:
            count[to, f"{what} taken"] += amount
            count[by, f"{what} given"] += amount * (by != to or what == "healing")

    for record in stack:
        n, event = record.n, record.event
        if event.kind in ("cast", "use") and void & {(n, ""), (n, event.who)}:
            continue
        dealer = event.who if event.kind in ("cast", "use") else getattr(event, "by", "")
        hurts = [
            (dealer, taken.who, taken) for taken in getattr(event, "wounds", getattr(event, "stress", ()))
        ]
        for attack in getattr(event, "blows", ()):
            fumbled = attack.outcome == "fumble"
            add(n, "fumbles", fumbled, "", attack.attacker)
            hurts.append(
                ("", attack.attacker, attack) if fumbled else (attack.attacker, attack.target, attack)
            )
        for by, to, hurt in hurts:
            add(n, "hits", hurt.wound.hits, by, to)
            for critical in hurt.criticals:
                add(n, critical.severity, 1, by, to)
        for cure in getattr(event, "cures", ()):
            add(cure.record or n, "healing", cure.wound.hits, cure.by, cure.who)
        for tick in getattr(event, "upkeep", ()):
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
        for way, exchange in (("given", score.given), ("taken", score.taken)):
            amounts = {"hits": exchange.hits, "healing": exchange.healing, **exchange.criticals}
            counts |= {f"{what} {way}": amount for what, amount in amounts.items()}
        found.update({(folded(score.name), what): amount for what, amount in counts.items()})
    assert +found == recount(history)


@pytest.mark.parametrize("seed", range(25))
def test_the_hits_and_the_fallen_are_those_of_the_last_state(seed):
    history = random_fight(seed)
    counted, everyone = tally([history]).scores, history.fight.roster.values()
    waiting = [spell.injury for combatant in everyone for spell in combatant.deliveries if spell.injury]
    wounds = [*waiting, *(injury for combatant in everyone for injury in combatant.injuries if injury.record)]
    assert sum(score.taken.hits + score.taken.bled for score in counted) == sum(
        injury.wound.hits + injury.healed for injury in wounds
    )
    dead = Counter(
        Victim(combatant.name, combatant.sheet.level) for combatant in everyone if combatant.health == "dead"
    )
    assert Counter(victim for score in counted for victim in score.kills) <= dead


def test_bleeding_is_counted_apart_and_goes_with_its_wound():
    lines = (ATTACK, "next round", "next round", "next round")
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
    kills = {name: score.kills for name, score in found.items() if score.kills}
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
    assert [(found[name].given.hits, found[name].given.bled) for name in ("Orc", "Mage")] == [(9, 3), (6, 0)]


@pytest.mark.parametrize(
    "later",
    [["next round"] * 4, ["wound Orc 80h by=Ylva"], ["wound Orc out by=Ylva"], ["amend 2 shorthand=61h"]],
)
def test_a_knock_out_stays_with_who_dealt_it(later):
    found = scores('wound Orc "40h 20bl" by=Ylva', "wound Orc 60h by=Bera", "next round", *later)
    assert [name for name, score in found.items() if score.knockouts] == ["Bera"]


def test_one_left_unconscious_is_no_kill():
    bera = scores("wound Orc 60h by=Ylva", "wound Orc 40h by=Bera")["Bera"]
    assert (bera.kills, bera.knockouts) == ([], [Victim("Orc", 1)])


@pytest.mark.parametrize("last", ["next round", "end"])
def test_a_spell_that_waits_heals_when_it_is_delivered(last):
    mage = scores("wound Orc 7h", "cast Mage Cure targets=Orc heal=10h level=3", last)["Mage"]
    assert (mage.given.healing, mage.spells) == (7, {3: 1})


def test_fights_add_up_by_name():
    counted = tally([played(ATTACK), played("set Bera rename=BERA", ATTACK)])
    assert [(score.name, score.fights, score.given.hits) for score in counted.scores[:2]] == [
        ("Bera", 2, 34),
        ("Ylva", 2, 0),
    ]
