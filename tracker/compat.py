"""Keeps programs working that were written against release 1. Our own code uses none of these names."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType

from tracker.commands.command import Command
from tracker.engine.dice import DiceSource
from tracker.fight.events import Record
from tracker.fight.seats import GAME_MASTER, Seat
from tracker.library.library import Library
from tracker.session.session import Session
from tracker.store.save import Save

# Where each thing was, and where it is now, below `tracker`. A module's entry serves for all of its names
# that have no entry of their own.
MOVED = {
    "analysis.odds": "analysis.odds.attack",
    "analysis.tally": "analysis.statistics.tally",
    "cli.launch:launch": "cli.main:run",
    "engine.draft:Draft.one": "engine.draft:Draft.find_combatant",
    "engine.draft:Draft.several": "engine.draft:Draft.find_all",
    "engine.draft:Draft.those": "engine.draft:Draft.find_eligible",
    "fight.commands": "commands.command",
    "fight.decide": "engine.decide",
    "fight.desk": "engine.dice",
    "fight.desk:Desk": "engine.dice:DiceSource",
    "fight.desk:Unattended": "engine.dice:AutoDice",
    "fight.desk:tracker_die": "engine.dice:roll_die",
    "fight.draft": "engine.draft",
    "fight.events:Blow": "fight.events:AttackResult",
    "fight.events:Harm": "fight.events:WoundTaken",
    "fight.events:Throw": "fight.events:RecordedRoll",
    "fight.events:Tick": "fight.events:UpkeepResult",
    "fight.state:Bearing": "fight.state:AttackPosition",
    "fight.state:Deed": "fight.state:ActionTaken",
    "fight.state:Delivery": "fight.state:DelayedSpell",
    "fight.state:Nerve": "fight.state:MoraleState",
    "fight.verbs": "commands.verbs",
    "fight.views": "fight.visibility.state",
    "library.library:Library.shelve": "library.library:Library.toggle_archived",
    "store.bestiary": "library.combatants.bestiary",
    "store.branching:branch_off": "compat:branch_off",
    "store.carrying_over": "library.combatants.carry_over",
    "store.encounters": "library.encounters",
    "store.library": "library.library",
    "store.rulesets": "library.rulesets",
    "store.session": "session.session",
    "store.session:Session": "compat:PathSession",
    "store.settings": "library.settings",
    "tables.builtin": "tables.builtin.registry",
    "tables.shelf:Shelf": "tables.table_set:TableSet",
    "text.log:tell": "text.records:describe_record",
}


class PathSession(Session):
    """Release 1's `Session`, which took a path and called `apply` `do`."""

    def __init__(self, path: Path, library: Library, seat: Seat = GAME_MASTER) -> None:
        super().__init__(Save(path), library, seat)

    def do(
        self, command: Command, desk: DiceSource | None = None, agreed: Callable[[Record], bool] | None = None
    ) -> Record:
        return self.apply(command, desk, agreed)


def branch_off(source: Save, n: int, library: Library, path: Path | None = None) -> Path:
    return Session(source, library).branch(n, path)


def install() -> None:
    """Make the old names importable. Where a name is now is imported only once it is asked for."""
    for old, new in MOVED.items():
        module_name, _colon, name = old.partition(":")
        class_name, _dot, method = name.partition(".")
        if method:
            setattr(_resolve(f"{module_name}:{class_name}"), method, _resolve(new))
        else:
            vars(_old_module(module_name))["__getattr__"] = partial(_find, module_name)


def _old_module(name: str) -> ModuleType:
    """Return the module of this name, which is made empty if it is gone."""
    full_name = f"tracker.{name}"
    if full_name not in sys.modules and find_spec(full_name) is None:
        package, _dot, last = full_name.rpartition(".")
        sys.modules[full_name] = vars(sys.modules[package])[last] = ModuleType(full_name)
    return import_module(full_name)


def _find(module_name: str, name: str) -> object:
    if new := MOVED.get(f"{module_name}:{name}"):
        return _resolve(new)
    if module_name in MOVED and not name.startswith("__"):
        return _resolve(f"{MOVED[module_name]}:{name}")
    raise AttributeError(f"module 'tracker.{module_name}' has no attribute '{name}'")


def _resolve(name: str) -> object:
    return resolve_name(f"tracker.{name}")
