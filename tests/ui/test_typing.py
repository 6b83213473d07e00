"""Through a real pty, where keys arrive together."""

import re
from random import Random

import pytest

from tests.support.screen import new_save
from tests.support.terminal import DOWN, ENTER, ESC, OVERROLL, RIGHT, Pty
from tracker.core.fight.events import attacks_of
from tracker.core.rules.steps import DECLARATION
from tracker.core.store.save import Save

DUEL = ("declare Orc,Mage target=Bera", "declare Bera target=Orc")


def playing(path, **options):
    return Pty([*OVERROLL, "play", str(path)], cols=80, rows=24, **options)


def blows(path):
    found = (blow for record in Save(path).history.records for blow in attacks_of(record.event))
    return [(each.attacker, each.roll.dice, [one.roll.natural for one in each.criticals]) for each in found]


def test_two_whole_attacks_in_one_burst():
    path = new_save(*DUEL, "pass Mage", "next", encounter="skirmish")
    with playing(path) as app:
        app.wait_for("Waiting: Orc and Bera")
        app.press(" 87\r42\r\r 97\r12\r66\r\r", "Nobody is left in this step")
    assert blows(path) == [("orc", (87,), [42]), ("bera", (97, 12), [66])]


def test_a_killed_terminal_loses_nothing_and_the_fight_says_who_waits():
    path = new_save(*DUEL, encounter="skirmish")
    with playing(path) as app:
        app.wait_for("Declared: Bera")
        app.press(RIGHT * 4 + " \r 10\r\r", "Orc misses Bera")
    with Pty([*OVERROLL], cols=80, rows=24) as app:
        app.wait_for("Fights")
        app.press(ENTER, "Waiting: Mage and Bera.")
        app.wait_for(lambda pty: "Bera → Orc" in pty.text and re.search(r"OB +80 \S+ +DB +40", pty.text))
        assert any(app.idle(1.1).bytes_per_s == 0 for _attempt in range(10))  # once the last frame is out


def test_a_split_arrow_and_a_stray_byte_destroy_nothing():
    path = new_save(*DUEL, encounter="skirmish")
    with playing(path) as app:
        app.wait_for("Declared: Bera")
        app.send(b"oJ\xf6rg")
        app.wait_for("Jörg")
        app.press(ESC, lambda pty: "Jörg" not in pty.text)
        app.press(DOWN[1:], "Jörg")
        app.press(ENTER, "Note: Jörg")
        app.send("q")
        assert app.process.wait(10) == 0


def test_the_demo_plays_a_copy(home):
    with Pty([*OVERROLL, "demo"], cols=120, rows=40) as app:
        app.wait_for("Ambush at the ford")
        app.press(RIGHT, "Bera parries with 5")
    (copy,) = (home / "saves").glob("*.toml")
    assert len(Save(copy).history) == 2  # the foes' declarations, and the parry


def test_an_attack_that_is_cancelled_in_the_same_burst_is_not_applied():
    path = new_save(*DUEL, "pass Mage", "next", encounter="skirmish")
    with playing(path) as app:
        app.wait_for("Waiting: Orc and Bera")
        app.press(f" 70\r40\r{ESC}\r{ESC}odone\r", "Note: done")
    assert blows(path) == []


def test_keys_typed_before_the_first_frame_count():
    path = new_save(*DUEL, encounter="skirmish")
    with playing(path) as app:
        app.press("oearly\r", "Note: early")


def test_no_number_of_spaces_or_of_enters_begins_a_round():
    path = new_save(*DUEL, "pass Mage", "next", "pass Orc", "pass Bera", "pass Ylva", encounter="skirmish")
    with playing(path) as app:
        app.wait_for("Nobody is left")
        app.press(" " * 8 + "t" + ENTER * 8 + ESC + "ostill\r", "Note: still")
        fight = Save(path).history.fight
        assert (fight.round, fight.step) == (2, DECLARATION)
        app.press("   \r", "Round 2 · Group 2")


def test_enters_after_an_attack_change_no_wound_and_space_still_goes_on():
    path = new_save(*DUEL, "wound Bera 9h 2bl", "pass Mage", "next", encounter="skirmish")
    with playing(path) as app:
        app.wait_for("Waiting: Orc and Bera")
        app.press(" 10\r" + ENTER * 8 + " ", "Bera attacks Orc")
        app.press(f"{ESC}\rtreat" + ENTER * 8, "is missing")
    assert [record.event.kind for record in Save(path).history.records[-2:]] == ["next", "attack"]


def random_keys(chance):
    """Return keys that open, fill, apply and cancel dialogs. No die is left to the tracker."""
    gestures = [
        [RIGHT, ESC],  # a late change asks first
        [DOWN],
        ["u", ESC],
        ["?", ESC],
        ["o", *"abc", ENTER],
        ["o", *"xy", ESC],
        ["w", str(chance.randint(1, 9)), "h", ENTER],
        ["\x10", *"private", ENTER, *"de", ENTER],
        ["g", *"orc", ENTER],
        ["a", *str(chance.randint(10, 30)), ENTER, ENTER, ESC, ESC],
        ["a", *str(chance.randint(10, 30)), ENTER, ESC, ESC],
    ]
    return [key for gesture in chance.sample(gestures, len(gestures)) for key in gesture]


def commands_after(bursts, path):
    with playing(path) as app:
        app.wait_for("Waiting: Orc and Bera")
        for burst in bursts:
            app.send(burst)
            app.settle(0.15 if burst == ESC else 0.04)
        app.press("oover\r", "Note: over")
    history = Save(path).history
    return [record.event for record in history.records]


@pytest.mark.parametrize("seed", range(2))
def test_a_burst_does_what_the_same_keys_do_slowly(seed):
    keys = random_keys(Random(seed))
    path = new_save(*DUEL, "pass Mage", "next", encounter="skirmish")
    copy = path.with_name("copy.toml")
    copy.write_bytes(path.read_bytes())
    slowly = commands_after(keys, path)
    assert len(slowly) > 7
    assert commands_after(["".join(keys)], copy) == slowly
