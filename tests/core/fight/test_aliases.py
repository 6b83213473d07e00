"""Two fights that differ only in who is behind an alias, or in how they were prepared, read the same."""

import pytest

from tests.support.fights import Game
from tests.support.secrets import Seated, output
from tracker.core.base.errors import Invalid
from tracker.core.fight.seats import TABLE
from tracker.core.session.seating import seat_of
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.story import whole_story
from tracker.features.guests.announcements import announcement
from tracker.features.guests.characters import Characters
from tracker.features.guests.requests import request

GUISES = (
    {"name": "Vlad", "side": "vampires", "weapon": "Vampirefang", "curse": "vampirism", "level": 13},
    {"name": "Lupus", "side": "foes", "weapon": "Wolfclaw", "curse": "lycanthropy", "level": 4},
)
ENTRANCE = (
    "add {name} like=Orc side={side} level={level} weapons={weapon}:broadsword:90 alias=Monk",
    "declare Bera target={name}",
    "parry Bera 10 against={name}",
    "next",
)
DEEDS = (
    "attack {name} Bera roll=60 result=7 force=yes",
    "attack {name} Ylva roll=1 crit=50 wound=2h force=yes",
    "cast {name} {curse} targets=Bera ob=-10 hits=-2 rounds=2 force=yes",
    "effect Ylva {curse} caster={name}",
    "attack Bera {name} roll=60 result=3 force=yes",
    "next round",
    "effect Ylva {curse} end=yes",
    "next round",
    "undo",
    "redo",
    "wound {name} dead by=Bera",
    "wound Orc,Mage dead by=Ylva",
    "end",
)


def disguised(guise, *lines):
    game = Game("skirmish")
    game.do(*(line.format(**guise) for line in (*ENTRANCE, *lines)))
    return game


def seen(game):
    return output(game, seat_of(game.fight, "Bera"))


def last_told(game):
    return PlayerLog(game.history, TABLE)[-1].sentences


def test_nothing_tells_who_is_behind_an_alias():
    games = [disguised(guise) for guise in GUISES]
    for line in DEEDS:
        for game, guise in zip(games, GUISES, strict=True):
            game.do(line.format(**guise))
        assert seen(games[0]) == seen(games[1]), line
    assert "vlad" not in str(seen(games[0])).lower()


def test_a_blow_names_neither_the_weapon_nor_the_criticals_table():
    game = disguised(GUISES[0], "attack Vlad Bera roll=60 result=7CS crit=50 force=yes")
    assert last_told(game)[0] == "Monk hits Bera."
    assert last_told(game)[1].startswith("Critical C")
    game.do("set Vlad alias=", "attack Vlad Bera roll=60 result=7CS crit=50 force=yes")
    assert last_told(game)[0] == "Vlad hits Bera (Vampirefang)."
    assert last_told(game)[1].startswith("C slash")


def test_a_critical_does_not_tell_the_victims_size():
    game = disguised(GUISES[0], "set Vlad size=large", "set Orc,Mage hidden=yes", "pass Vlad force=yes")
    game.do("dice Bera roll=95")
    session = Seated(game, seat_of(game.fight, "Bera"))
    assert announcement(session, "bera").wanted == "Monk: Critical"
    game.do("attack Bera Vlad roll=95 result=20ES crit=50")
    assert "large" not in str(seen(game))


def test_clearing_the_alias_shows_the_side_and_the_effects():
    def known():
        fight = Seated(game, TABLE).view().fight
        return fight.sides, [effect.label for effect in fight["bera"].effects]

    game = disguised(GUISES[0], DEEDS[2])
    assert known() == (["party", "foes"], ["Unknown effect"])
    game.do("set Vlad alias=")
    assert known() == (["party", "foes", "vampires"], ["vampirism"])


def test_a_hidden_casters_effect_has_no_name_either():
    games = [disguised(guise, "set {name} alias= hidden=yes", DEEDS[2], "next round") for guise in GUISES]
    assert seen(games[0]) == seen(games[1])


def test_the_story_knows_who_has_won_though_the_winners_side_is_secret():
    game = disguised(GUISES[0], "set Orc,Mage side=vampires", "wound Bera,Ylva dead by=Vlad", "end")
    assert whole_story(game.history, TABLE).summary[0][0].text.startswith("Orc, Mage and Monk defeat")


def test_the_experience_waits_until_the_alias_is_cleared():
    def told():
        session = Seated(game, seat_of(game.fight, "Bera"))
        return str(request(session, Characters(session), None))

    game = disguised(GUISES[0], "wound Vlad dead by=Bera", "end")
    assert "experience" not in told()
    game.do("set Vlad alias= force=yes")
    assert "Bera earns" in told()


def test_nobody_gets_the_seat_or_the_sheet_of_a_disguised_companion():
    game = disguised(GUISES[0] | {"side": "party"}, "set Ylva alias=Beggar")
    for name in ("Monk", "Vlad", "Beg"):
        with pytest.raises(Invalid):
            seat_of(game.fight, name)
    assert seat_of(game.fight, "*").characters == ("bera",)
    assert {"beggar", "monk"} <= Seated(game, TABLE).view().veiled.keys()
    assert Seated(game, seat_of(game.fight, "Ylva")).view().fight["ylva"].name == "Ylva"


def test_a_true_namesake_is_numbered_on_from_the_aliases():
    game = Game("skirmish")
    game.do("add Werewolf like=Orc count=2 alias=Peasant", "add Peasant like=Orc count=2")
    assert Seated(game, TABLE).view().fight.names[4:] == [f"Peasant {n}" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("secrecy", ["set {name} alias=Monk", "set {name} hidden=yes", "remove {name}"])
def test_what_is_made_a_secret_before_the_first_round_has_always_been_one(secrecy):
    def prepared(guise):
        game = Game("skirmish")
        following = PlayerLog(game.history, TABLE)
        for line in ("set Orc rename={name} side={side}", "wound {name} 5h", secrecy, "next round"):
            game.do(line.format(**guise))
            following.follow()
        return seen(game), list(following)

    assert prepared(GUISES[0]) == prepared(GUISES[1])
