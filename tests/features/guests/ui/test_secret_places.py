"""Places, skills and things in hand give away no secret."""

import pytest

from tests.features.guests.ui.test_secrets import pictures
from tests.support.secrets import Seated, output, pair
from tracker.core.text.player_log import PlayerLog
from tracker.features.guests.ui.player.screen import PlayerScreen

KNOWN = ("set Orc,Mage away=40", "item Bera Herb count=2 heal=2d10", "declare Bera target=Orc")
SECRETS = (
    "set Orc skills=running:80 resistances=poison:30 move=90 crit_reduction=2",
    "item Orc Brew heal=10h",
    "item Ghost Elixir heal=10h",
    "set Ghost away=40 rank=front",  # it stands before the mage
    "set Beryl away=-30 side=party",
    "declare Ghost melee target=Bera",
    "declare Orc move to=200 pace=3",
    "declare Mage move to=Ghost",
)
DEEDS = ("use Ghost Elixir", "move Ghost to=Bera", "resist Ghost level=3 against=poison")


async def test_secrets_change_nothing_in_a_players_lists():
    plain, secret, seat = pair(*KNOWN)
    for line in SECRETS:
        secret.do(line)
        assert output(secret, seat) == output(plain, seat), line
    keys = ("t", "a", "a Herb enter", "a Move enter", "p t", "enter")
    first, second = [await pictures(PlayerScreen, Seated(game, seat), keys) for game in (plain, secret)]
    assert first == second


@pytest.mark.parametrize("sent", [(), ("dice Bera roll=50",)])
async def test_what_a_hidden_foe_does_changes_nothing_in_a_players_turn(sent):
    plain, secret, seat = pair(*KNOWN, "declare Orc,Mage hold", "next", *sent)
    secret.do("item Ghost Elixir heal=10h", "set Ghost away=40", *(f"{deed} force=yes" for deed in DEEDS))
    assert output(secret, seat) == output(plain, seat)
    first, second = [await pictures(PlayerScreen, Seated(game, seat), ("5",)) for game in (plain, secret)]
    assert first == second


def test_a_move_away_from_a_hidden_foe_looks_like_any_other():
    plain, secret, seat = pair("declare Bera move to=-30")
    secret.do("declare Ghost melee target=Bera")
    for game in (plain, secret):
        game.do("move Bera")
    assert secret.one("Bera").turn.running
    assert output(secret, seat) == output(plain, seat)


def test_a_foe_is_seen_to_move_and_to_drink_but_not_how_well_or_what():
    told = []
    for skill, item in ((10, "Brew"), (90, "Ichor")):
        game, _secret, seat = pair("set Orc away=70")
        game.do(f"item Orc {item} heal=5h", f"move Orc to=Bera skill={skill} roll=90")
        game.do("use Orc force=yes")
        told.append([entry.sentences for entry in PlayerLog(game.history, seat)])
    assert told[0] == told[1]
    assert [list(sentences) for sentences in told[0]] == [
        ["Orc moves 70 ft, and reaches Bera."],
        ["Orc uses something."],
    ]
