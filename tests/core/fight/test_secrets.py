"""Two fights that differ only in secrets give a player the same output."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.commands import PRELUDE, random_line
from tests.support.fights import Game
from tests.support.screen import do, new_save
from tests.support.secrets import SECRET_DEEDS, SECRETS, UNSEEN, output, pair
from tracker import open_fight
from tracker.cli.main import main
from tracker.core.base.errors import Refusal
from tracker.core.commands.verbs import VERBS
from tracker.core.fight.visibility.log import record_facts
from tracker.core.session.seating import seat_of
from tracker.core.text.player_log import PlayerLog
from tracker.features.review.reports.formats import written_report

TRIED = (
    *("declare Ber target=O", "declare Bera target=Ghost", "declare Bera target=Ghos", "declare Gh hold"),
    *("parry Bera 20 against=Bergtroll", "parry Bera 500", "declare * hold", "declare b* hold"),
    *("dice Bera roll=50", "dice Orc roll=50", "parry Bera 15"),
)


def test_secrets_change_nothing_for_a_player():
    plain, secret, seat = pair("declare Bera target=Orc")
    for line in (*SECRETS, "undo", "redo", "void 5", "amend 16 shorthand=9h"):
        secret.do(line)
        assert output(secret, seat) == output(plain, seat), line


def test_the_unseen_are_not_even_someone():
    plain, secret, seat = pair("next")
    expected = output(plain, seat)
    for deed in SECRET_DEEDS:
        secret.do(deed + " force=yes")
        assert output(secret, seat) == expected, deed


def test_a_wound_from_the_unseen_is_only_a_wound():
    _plain, game, seat = pair()
    game.do("attack Ghost Bera roll=60 wound=7h crit=1")
    assert PlayerLog(game.history, seat)[-1].sentences[0] == "Bera suffers: 7 hits."


def test_a_report_leaves_out_the_unseen_and_tells_only_the_wounds_that_they_deal():
    _plain, game, seat = pair()
    game.do("attack Ghost Bera roll=10 mod=-200", "attack Ghost Bera roll=60 result=7 force=yes")
    assert "## Round 1\n\nBera is hurt (7 hits).\n" in written_report(game.history, seat, "md").decode()
    assert written_report(game.history, seat, "csv").decode().splitlines()[1:] == ["1,wound,,Bera,,,7,,"]


def test_editing_a_hidden_attack_after_the_reveal_does_not_tell_it():
    _plain, game, seat = pair()
    _plain, unedited, _seat = pair()
    for each in (game, unedited):
        each.do("attack Ghost Bera roll=10 mod=-200", "set Ghost hidden=no")
    game.do("amend 4 roll=11")
    assert output(game, seat) == output(unedited, seat)


def test_a_foe_that_hides_again_keeps_its_name_for_what_it_was_seen_to_do():
    _plain, game, seat = pair()
    game.do("attack Orc Bera roll=10 mod=-200", "set Orc hidden=yes", "set Orc rename=Wraith")
    lines = written_report(game.history, seat, "csv").decode().splitlines()
    assert lines[1:] == ["1,attack,Orc,Bera,sword,miss,0,,"]
    assert "Wraith" not in str(output(game, seat))


def test_a_players_log_is_numbered_without_gaps():
    _plain, game, seat = pair()
    game.do("parry Bera 5", "wound Ghost 5h", "note Hm", "void 5", "wound Bera 3h")
    assert [entry.n for entry in PlayerLog(game.history, seat)] == [1, 2]


def test_an_attack_on_the_unseen_has_no_outcome():
    _plain, game, seat = pair()
    game.do("attack Bera Ghost roll=60 result=7")
    assert PlayerLog(game.history, seat)[-1].sentences == ["Bera attacks someone (sword)."]
    assert "\n\nBera attacks someone unseen.\n" in written_report(game.history, seat, "md").decode()


def test_the_facts_of_a_foes_attack_hold_none_of_its_numbers():
    def facts(*lines):
        game = Game("skirmish")
        game.do(*lines)
        record, before = game.history.records[-1], game.history.at(len(game.history) - 1)
        return record_facts(record, before, game.fight, seat_of(game.fight, "Bera"), game.history)

    seen = facts("attack Orc Bera roll=60 result=7")
    assert [fact.hurt.wound.hits for fact in seen] == [7]
    assert seen == facts("attack Orc Bera roll=40 mod=35 result=7")


def test_a_foe_that_has_acted_does_not_show_its_next_plan():
    plain, secret, seat = pair("attack Orc Bera roll=10")
    secret.do("declare Orc spell spell=Doom", "initiative Orc yes")
    assert output(secret, seat) == output(plain, seat)


def test_a_secret_record_does_not_break_a_sliders_run():
    plain, secret, seat = pair("parry Bera 5 slide=yes")
    secret.do("note Hm", "parry Bera 10 slide=yes")
    plain.do("parry Bera 10 slide=yes")
    assert output(secret, seat) == output(plain, seat)


def test_amending_a_secret_record_is_no_correction():
    plain, secret, seat = pair()
    secret.do("wound Ghost 5h", "amend 4 wound Bera 5h")
    plain.do("wound Bera 5h")
    assert output(secret, seat) == output(plain, seat)


def test_a_hidden_or_renamed_character_is_seated_by_its_whole_name():
    _plain, game, seat = pair("set Bera rename=Xena")
    assert seat_of(game.fight, "Bera") == seat_of(game.fight, "xe") == seat
    assert seat_of(game.fight, "beryl").characters == (game.one("Beryl").id,)
    assert game.one("Beryl").id not in seat_of(game.fight, "*").characters


def call(capsys, *words):
    return main([str(word) for word in words]), *capsys.readouterr()


def test_the_command_line_is_the_same(capsys):
    def answers(*secrets):
        path = new_save(*secrets, encounter="skirmish")
        calls = [("do", path, "--as", "Bera", *json, line) for line in TRIED for json in ([], ["--json"])]
        calls += [("show", path, "--as", name) for name in ("Ber", "Beril", "Orc", "Ghost", "*")]
        calls += [("show", path, "--as", "Bera", "--json", "--at", n) for n in (0, 2, 9)]
        return [call(capsys, *words) for words in calls]

    assert answers(*UNSEEN, *SECRETS) == answers()


def test_a_player_can_do_nothing_else(capsys, home):
    path = new_save(encounter="skirmish")
    before = path.read_bytes()
    lines = [f"{verb} Bera 1" for verb in VERBS if verb != "parry"]
    lines += [
        "parry Bera 5 " + option for option in ("force=yes", "free=yes", "weapon=sword", "forc=1", "x=1")
    ]
    for line in (*lines, "parry Ylva 5", "parry Bera 500", "atack", "declare Bera kind=support"):
        status, out, error = call(capsys, "do", path, "--as", "Bera", line)
        assert (status, out) == (2, ""), line
        assert "force" not in error.replace("“force”", ""), line
    assert path.read_bytes() == before
    do(path, "end")
    assert call(capsys, "do", path, "--as", "Bera", "parry Bera 5")[2].endswith("The fight is over.\n")
    assert "skirmish" not in call(capsys, "show", "other", "--as", "Bera")[2]
    path.write_bytes(before.replace(b"hits = 10\n", b"hits = 'Coward'\n"))
    status, _out, error = call(capsys, "show", path, "--as", "Bera")
    assert status == 2
    assert str(home) not in error
    assert "Coward" not in error


def test_a_player_gets_no_copy_of_the_fight():
    session = open_fight(new_save(encounter="skirmish"), player="Bera")
    with pytest.raises(Refusal, match="Only the GM"):
        session.branch(0)


def attempt(game, line):
    with suppress(Refusal):
        game.do(line)


OPEN = (
    *("parry Bera 10 slide=yes", "parry Bera 20 slide=yes", "declare Bera target=Orc", "declare Ylva move"),
    *("wound Bera 9h 1bl", "heal Bera all", "wound Orc 1st", "effect Ylva Bless rounds=2", "next round"),
    *("add Wolf like=Mage", "remove Wolf", "set Wolf hidden=yes", "set Wolf hidden=no", "wound Ylva out"),
)


@settings(max_examples=20)
@given(st.lists(st.sampled_from([*OPEN, *SECRETS, "remove Ghost", "set Beryl hits=7"]), max_size=25))
def test_random_secrets_change_nothing(lines):
    plain, secret, seat = pair()
    for line in lines:
        for game in (plain, secret) if line in OPEN else [secret]:
            attempt(game, line)
    assert output(secret, seat) == output(plain, seat)


UPHEAVALS = (
    *("undo", "undo", "redo", "set Orc hidden=yes", "set * hidden=no", "set Bera hidden=yes"),
    *("set Mage arrives=3", "set Ylva rename=Yrsa", "remove Jö", "remove Bera", "set Ylva side=foes"),
)


@settings(max_examples=20)
@given(st.integers(0, 2**32))
def test_no_random_fight_breaks_a_view_or_names_the_hidden(seed):
    chance, (_plain, game, seat) = Random(seed), pair(*PRELUDE)
    following = PlayerLog(game.history, seat)
    game.do("set Ghost rename=Phantom")
    for _turn in range(50):
        line = chance.choice(UPHEAVALS) if chance.random() < 0.25 else random_line(chance)
        attempt(game, line.replace("Mage", "Phantom") if chance.random() < 0.3 else line)
        following.follow()
    everything = str(output(game, seat))
    assert following.in_force == PlayerLog(game.history, seat).in_force
    states = map(game.history.at, range(4, len(game.history) + 1))
    if all(
        combatant.sheet.hidden
        for fight in states
        for combatant in fight.combatants
        if combatant.name == "Phantom"
    ):
        assert "Phantom" not in everything


@settings(max_examples=20)
@given(st.lists(st.sampled_from((*UPHEAVALS, *SECRETS, *TRIED, "wound Orc 3h", "next")), max_size=12))
def test_a_log_that_follows_the_preparation_reads_as_one_opened_afterwards(lines):
    _plain, game, seat = pair()
    following = PlayerLog(game.history, seat)
    for line in lines:
        attempt(game, line)
        following.follow()
        fresh = PlayerLog(game.history, seat)
        assert (following.told, following.in_force) == (fresh.told, fresh.in_force)


def test_the_preparation_is_read_again_only_when_someone_appears_otherwise():
    _plain, game, seat = pair("wound Orc 3h")
    log = PlayerLog(game.history, seat)
    entry = log[-1]
    game.do("parry Bera 10")
    log.follow()
    assert log[-2] is entry
    game.do("set Orc hidden=yes")
    log.follow()
    assert entry.sentences not in [told.sentences for told in log]
