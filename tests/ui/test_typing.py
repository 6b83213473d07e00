"""Through a real pty, where keys arrive together."""

from tests.support.screen import new_save
from tests.support.terminal import DOWN, ENTER, ESC, OVERROLL, RIGHT, Pty
from tracker.fight.events import attacks_of
from tracker.store.save import Save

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
        app.press(RIGHT * 4 + "  10\r\r", "Orc misses Bera")
    with Pty([*OVERROLL], cols=80, rows=24) as app:
        app.wait_for("Fights")
        app.press(ENTER, "Waiting: Mage and Bera.")
        assert "DB +20 Orc" in app.text
        assert app.idle(0.4).bytes_per_s == 0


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
    assert len(Save(copy).history) == 1
