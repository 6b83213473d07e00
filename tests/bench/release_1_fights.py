"""Plays the example through the first release's engine: a fight for each seed on standard input.

Everyone attacks a standing foe with a weapon, and nobody parries or casts. It needs that release.
"""

import sys
import time
from contextlib import suppress

from attrs import evolve
from tracker.base.errors import Refusal
from tracker.fight import order, verbs
from tracker.fight.decide import decide
from tracker.fight.desk import Unattended
from tracker.fight.draft import Draft
from tracker.fight.history import History
from tracker.store.encounters import load_encounter, opening_of
from tracker.store.library import DEMO, Library

LIBRARY = Library()


def play(opening, seed):
    """Play one fight to its end, and return the number of attacks."""
    history = History(evolve(opening, setup=evolve(opening.setup, seed=seed, own_dice=())))
    attacks = 0

    def do(command):
        history.append(decide(Draft(history, command, Unattended(), LIBRARY)))

    while history.fight.round < 60:
        fight = history.fight
        standing = [one for one in fight.combatants if fight.engaged(one)]
        if len({one.sheet.player for one in standing}) < 2:
            break
        if fight.step == 0:
            for one in standing:
                weapon = next((weapon for weapon in one.sheet.weapons if weapon.kind == "melee"), None)
                if weapon and not (one.declaration.target and one.declaration.action in ("melee", "missile")):
                    foes = [foe for foe in standing if foe.sheet.player != one.sheet.player]
                    target = foes[(seed + len(history)) % len(foes)]
                    do(verbs.DECLARE(name=one.name, action="melee", weapon=weapon.name, target=target.name))
        else:
            for slot in order.waiting(fight):
                for _ in slot.left:
                    if slot.target and slot.one.declaration.action in ("melee", "missile"):
                        with suppress(Refusal):
                            do(verbs.ATTACK(name=slot.one.name))
                            attacks += 1
        do(verbs.NEXT())
    return attacks


if __name__ == "__main__":
    example = opening_of(load_encounter(DEMO, LIBRARY), 1).fight
    for line in sys.stdin:
        began = time.process_time()
        print(play(example, int(line)), time.process_time() - began, flush=True)
