"""Small saves on real files, for the tests of the store and the command line."""

from tracker.core.commands.verbs import parse_command
from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.store import save

ENCOUNTER = """\
title = "Mühle"

[[combatant]]
name = "Bera"
side = "party"
hits = 100
at = 9
db = 20
shield = "normal"
player = true
weapons = [{ name = "sword", table = "broadsword", ob = 90 }]

[[combatant]]
name = "Jörð"
side = "party"
hits = 60
weapons = [{ name = "bolt", table = "book", kind = "elemental", ob = 40 }]
spells = [{ name = "Spark", weapon = "bolt" }]

[[combatant]]
name = "Orc"
side = "orcs"
hits = 125
count = 2
weapons = [{ name = "broadsword", ob = 50 }]
"""


def new_save(folder, *commands):
    encounter, path = folder / "mill.toml", folder / "fight.toml"
    encounter.write_text(ENCOUNTER, encoding="utf-8")
    save.create(path, opening_of(load_encounter(encounter, Library()), seed=1))
    play(seat_at(path), *commands)
    return path


def seat_at(path):
    return Session.open(path, Library())


def play(session, *commands):
    return [session.apply(parse_command(each)) for each in commands]


def notes(session):
    return [each.event.text for each in session.history.records if each.event.kind == "note"]


def replace_in(path, old, new):
    """As an editor that writes in place would."""
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def line_of(path, words):
    text = path.read_text(encoding="utf-8")
    return text.count("\n", 0, text.index(words)) + 1
