"""The saves and tables that are measured. The dice are seeded, so every run gets the same."""

import shutil
from itertools import cycle

from tracker.core.commands.verbs import parse_command
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.fight import order
from tracker.core.fight.changes import evolve
from tracker.core.fight.history import History
from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.library.library import DEMO, Library
from tracker.core.store import save

_TROOP = """
[[combatant]]
name = "{}"
side = "{}"
count = {}
player = {}
level = 5
hits = 300
at = {}
db = 20
shield = "normal"
weapons = [{{ name = "{}", ob = {} }}, {{ name = "dagger", ob = 45 }}]
"""


class Play:
    """A fight in memory."""

    def __init__(self, encounter):
        self.library = Library(encounter.with_name("no-library"))
        self.opening = opening_of(load_encounter(encounter, self.library), seed=1)
        self.history = History(self.opening.fight)

    def decide(self, line):
        return decide(Draft(self.history, parse_command(line), AutoDice(), self.library))

    def do(self, line):
        self.history.append(self.decide(line))

    def write(self, path):
        save.create(path, self.opening, tuple(self.history.records))


def example(path):
    """The example encounter, with everyone's target declared."""
    play = Play(DEMO)
    for foe, hero in zip(("Chief", *(f"Orc{n}" for n in range(1, 7))), cycle(("Bera", "Odo", "Tam"))):
        play.do(f"declare {foe} target={hero}")
    play.do("declare Bera,Odo,Tam target=Chief")
    play.write(path)


def armies(encounter, combatants):
    """Write an encounter of two armies of the same size, and open it."""
    half = combatants // 2
    troops = (
        ("Hero", "party", 8, "true", 14, "broadsword", 95),
        ("Guard", "party", half - 8, "false", 13, "spear", 70),
        ("Orc", "orcs", half, "false", 8, "scimitar", 70),
    )
    encounter.write_text('title = "Battle"\n' + "".join(_TROOP.format(*troop) for troop in troops))
    return Play(encounter)


def battle(path, combatants, records):
    """Two armies strike at each other, round after round. It stops at a declaration."""
    play = armies(path.with_suffix(".encounter"), combatants)
    lines = _battle_lines(play, combatants // 2)
    while len(play.history) < records - 1:
        play.do(next(lines))
    play.do("next round force=yes")
    play.write(path)


def _battle_lines(play, half):
    everyone = list(play.history.fight.combatants)
    foes = {
        combatant.id: everyone[(place + half) % len(everyone)] for place, combatant in enumerate(everyone)
    }
    for combatant in everyone[:10] + everyone[half : half + 10]:
        yield f'declare "{combatant.name}" target="{foes[combatant.id].name}"'
    while True:
        yield "next force=yes"
        for slot in order.waiting(play.history.fight):
            name, foe = slot.combatant.name, foes[slot.combatant.id]
            line = f'attack "{name}" target="{foe.name}" force=yes'
            # Nobody falls, so that ten times the records are played by as many combatants.
            yield f"{line} roll=20" if _lasting(play, line, slot.combatant, foe) else line
            if bleeding := play.history.fight[foe.id].wounds.bleed:
                yield f'heal "{foe.name}" {bleeding}bl'
            if (hits := play.history.fight[foe.id].wounds.hits) > 150:
                yield f'heal "{foe.name}" {hits}h'


def _lasting(play, line, *combatants):
    after = evolve(play.history.fight, play.decide(line).changes)
    wounds = [after[combatant.id].wounds for combatant in combatants]
    return any(
        wound.dead or wound.out or wound.down or wound.dies_in or wound.stunned > 3 for wound in wounds
    )


def many_fights(folder, count):
    folder.mkdir(parents=True)
    for n, source in zip(range(count), cycle(sorted((DEMO.parents[1] / "fights").glob("*.toml")))):
        shutil.copy(source, folder / f"fight-{n}.toml")


def tables(folder, count):
    """Attack tables of the printed size: 150 totals by 20 armour types."""
    folder.mkdir(parents=True)
    for n in range(count):
        rows = [["total", *range(20, 0, -1)]]
        rows += [
            [total, *(_cell(total + n % 7, at) for at in range(20, 0, -1))] for total in range(150, 0, -1)
        ]
        (folder / f"weapon-{n}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def _cell(total, at):
    hits, severity = max(0, (total - 40) // (3 + at // 5)), min(4, (total - 70 - at) // 15)
    return f"{hits}{'ABCDE'[severity]}S" if severity >= 0 else hits
