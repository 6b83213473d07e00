"""Overroll, a combat tracker for Rolemaster. These names are its Python API; see docs/python.md."""

from tracker.api import open_fight, start_fight
from tracker.core.base.errors import FileFault, Illegal, Invalid, Refusal
from tracker.core.fight.events import Record
from tracker.core.fight.state import Combatant, Fight
from tracker.core.odds.attack import Odds
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.session.session import Session

__all__ = [
    "Combatant",
    "Fight",
    "FileFault",
    "Illegal",
    "Invalid",
    "Odds",
    "Record",
    "Refusal",
    "Resolver",
    "Session",
    "open_fight",
    "start_fight",
]
