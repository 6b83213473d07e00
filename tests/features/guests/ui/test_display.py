"""The table's display: who fights whom, and the last blow."""

import re

import pytest

from tests.support.fights import Game
from tests.support.screen import showing
from tests.support.secrets import SECRET_DEEDS, Seated, pair
from tracker.core.fight.seats import TABLE
from tracker.features.guests.spectator import Spectator, gravest_blow
from tracker.features.guests.ui.display.pairings import Pairings
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.large_letters import large_letters

MISS = "attack Orc Bera roll=10 mod=-200 force=yes"
CRITICAL = "attack Bera Orc roll=95 mod=60 crit=40 force=yes"
SIZES = [(80, 24), (120, 40), (200, 50)]


def watched(*lines):
    game = Game("skirmish")
    game.do(*lines)
    return Seated(game, TABLE)


def display(session, size=(80, 24)):
    return showing(lambda: DisplayScreen(session), size, guest=True)


def opponents(*lines):
    pairings, others = Spectator(watched(*lines)).pairings()
    found = {
        (member.name, foe.combatant.name): (foe.is_target, foe.is_attacker)
        for member, foes in pairings
        for foe in foes
    }
    return found, [one.name for one in others]


def is_large(text, screen, scale=1):
    return all(row in screen.text for row in large_letters(text, 200, scale))


def test_a_foe_is_paired_by_what_it_has_done_and_not_by_what_it_has_declared():
    assert opponents("declare Orc target=Ylva") == ({}, ["Orc", "Mage"])
    assert opponents(MISS, "next round", "declare Orc target=Ylva") == (
        {("Bera", "Orc"): (False, True)},
        ["Mage"],
    )
    assert opponents("declare Bera target=Orc", MISS)[0] == {("Bera", "Orc"): (True, True)}


@pytest.mark.parametrize(
    "then",
    [
        ["next round"] * 2,
        ["undo"],
        ["void 1"],
        ["wound Orc dead"],
        ["set Orc hidden=yes"],
        ["remove Bera"],
        ["end"],
    ],
)
def test_a_pairing_ends(then):
    assert opponents(MISS, *then)[0] == {}


@pytest.mark.parametrize(
    ("lines", "weight", "verdict"),
    [
        ([MISS, "next round"], "miss", "Miss"),
        (["wound Bera 7h"], "hit", "7 hits"),
        (["wound Orc 7h"], "hit", "Hit"),
        ([MISS, CRITICAL], "critical", "E slash"),
        ([MISS, CRITICAL, "undo"], "miss", "Miss"),
        (["wound Orc dead"], "fall", "Orc falls"),
        (["set Orc alias=Stranger", "wound Orc dead"], "fall", "Stranger falls"),
    ],
)
def test_the_last_blow(lines, weight, verdict):
    blow = Spectator(watched(*lines)).last_blow()
    assert (blow.weight, blow.verdicts[0]) == (weight, verdict)


def test_of_a_volley_the_gravest_critical_is_shown():
    blows = [
        "attack Orc Bera roll=95 mod=90 crit=5 force=yes",
        "attack Orc Ylva roll=60 db=0 crit=5 force=yes",
    ]
    log = (session := watched("set Bera,Ylva hits=500", *blows)).log()
    grave, slight = (gravest_blow(log.facts[n], str) for n in log.in_force[-2:])
    assert (grave.weight, slight.weight, grave.verdicts[-1]) == ("critical", "critical", "E")
    assert slight.verdicts[-1] < "E"
    assert gravest_blow([fact for n in session.log().in_force[-2:] for fact in log.facts[n]], str) == grave


@pytest.mark.parametrize("size", SIZES)
async def test_badges_are_not_cut_while_there_is_room(size):
    hurt = 'wound Bera,Ylva,Guard* "3st 2np 4bl (-25) 6die prone"'
    async with display(watched("add Guard like=Bera count=3", MISS, hurt, "next round"), size) as screen:
        lines = "\n".join(line.plain for line in screen.board.query_one(Pairings).lines)
        assert "…" not in lines, lines
        if size != SIZES[0]:  # which has room only for their short forms
            assert lines.count("bleeds 4") == lines.count("prone") == 5, lines


async def test_it_shows_who_stands_where_without_a_hidden_foe():
    places = ("set Ylva rank=back", "set Orc,Mage away=60", "set Mage rank=back")
    async with display(watched(*places, "add Lurker like=Orc away=20 hidden=yes")) as screen:
        assert "Ylva behind Bera ── 60 ft ── Orc in front of Mage" in screen.text


@pytest.mark.parametrize(
    ("fallen", "outcome", "told"),
    [
        ("Orc,Mage", "Victory", "defeat Orc"),
        ("Bera,Ylva", "Defeat", "defeat Bera"),
        ("Orc", "The end", "no winner"),
    ],
)
async def test_after_a_fight_it_has_the_outcome_the_party_and_the_story(fallen, outcome, told):
    async with display(
        watched("add Lurker like=Orc hidden=yes", MISS, f"wound {fallen} dead", "end")
    ) as screen:
        assert is_large(outcome, screen), screen.text
        assert told in screen.text
        assert re.search(r"Ylva +\S+ +-?\d+", screen.text), screen.text


async def test_a_small_display_has_the_pairs_and_the_blow():
    async with display(watched("declare Bera target=Orc", MISS)) as screen:
        assert re.search("Bera .*⇄ Orc unhurt", screen.text), screen.text
        assert is_large("Miss", screen)


async def test_a_television_has_it_all_in_large_letters():
    async with display(watched("declare Bera target=Orc", MISS), (200, 50)) as screen:
        assert all(is_large(text, screen) for text in ("Bera", "Ylva", "Orc", "Orc > Bera")), screen.text
        assert is_large("Miss", screen, scale=2)


@pytest.mark.parametrize("size", SIZES)
async def test_those_who_do_not_fit_are_counted(size):
    crowd = ("add Goblin like=Orc count=300", "add Guard like=Bera count=40")
    async with display(watched(*crowd), size) as screen:
        assert len(re.findall(r"↓ \d+ more", screen.text)) == 2, screen.text


@pytest.mark.parametrize("size", SIZES)
async def test_secrets_change_nothing(size):
    plain, secret, _seat = pair("declare Bera target=Orc", MISS, "wound Bera 9h", "next round")
    secret.do("declare Orc target=Ylva", "declare Mage target=Ylva")
    for game in (plain, secret):
        game.do("next")
    secret.do(*(f"{deed} force=yes" for deed in SECRET_DEEDS), "wound Beryl dead")
    pictures = []
    for game in (plain, secret):
        async with display(Seated(game, TABLE), size) as screen:
            pictures.append(screen.app.export_screenshot())
    assert pictures[0] == pictures[1]
