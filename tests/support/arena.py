"""A small fight on the yardstick table, whose results can be worked out by hand."""

import shutil

import pytest

from tests.support.paths import FILES
from tracker.core.commands.verbs import parse_command
from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import Library
from tracker.core.odds.attack import attack_odds
from tracker.core.session.session import Session
from tracker.core.store import save

ENCOUNTER = """
tables = "tables"
combatant = [
  { name = "Bera", side = "party", hits = 100, ambush = 20, weapons = "sword:yardstick:100, mace:110" },
  { name = "Ylva", side = "party", hits = 100, weapons = [
    { name = "bow", table = "yardstick", ob = 90, kind = "missile", fumble = 4 },
    { name = "heavy crossbow", ob = 120 },
  ] },
  { name = "Mage", side = "party", hits = 40, weapons = "lightning-bolt:150" },
  { name = "Dummy", side = "foes", hits = 1000, at = 9 },
  { name = "Goblin", side = "foes", hits = 10, at = 9 },
  { name = "Orc", side = "foes", hits = 60, at = 9, db = 30, weapons = "sword:yardstick:60" },
  { name = "Giant", side = "foes", hits = 50, at = 9, size = "large" },
  { name = "Dragon", side = "foes", hits = 45, at = 9, size = "super-large" },
]
"""


class Arena(Session):
    def run(self, *lines):
        for line in lines:
            self.apply(parse_command(line))

    def odds(self, line):
        return attack_odds(self.draft(parse_command(f"attack {line}")))

    def write_table(self, kind, name, text):
        (self.save.path.parent / "tables" / kind / f"{name}.csv").write_text(text)
        self.library.refresh_tables()

    def replace_yardstick(self, *rows):
        """Each row is a label and its cell against every AT."""
        lines = [",".join(["total", *map(str, range(1, 21))])]
        lines += [",".join([label, *[cell] * 20]) for label, cell in rows]
        self.write_table("attack", "yardstick", "\n".join(lines))


@pytest.fixture
def arena(tmp_path):
    def under(rules="house", *commands):
        folder = tmp_path / rules
        for kind, name in (("attack", "yardstick.csv"), ("critical", "slash.csv")):
            (folder / "tables" / kind).mkdir(parents=True)
            shutil.copy(FILES / name, folder / "tables" / kind)
        (folder / "arena.toml").write_text(ENCOUNTER)
        library = Library()
        save.create(folder / "fight.toml", opening_of(load_encounter(folder / "arena.toml", library, rules)))
        session = Arena.open(folder / "fight.toml", library)
        session.run(*commands)
        return session

    return under
