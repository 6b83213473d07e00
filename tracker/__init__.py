"""Overroll, a combat tracker for Rolemaster. These names are its Python API; see docs/python.md."""

from tracker.analysis.odds.attack import Odds
from tracker.api import open_fight, start_fight
from tracker.base.errors import FileFault, Illegal, Invalid, Refusal
from tracker.fight.events import Record
from tracker.fight.state import Combatant, Fight
from tracker.session.resolver.resolver import Resolver
from tracker.session.session import Session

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
