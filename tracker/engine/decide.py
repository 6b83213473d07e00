"""From a command to its record. Nothing else rolls dice, reads tables or applies rules for a record."""

from collections.abc import Callable
from datetime import datetime

from tracker.base.language import _
from tracker.engine import (
    effects,
    fight_settings,
    morale,
    notes,
    players,
    roster,
    sheet_editing,
    spells,
    wound_commands,
)
from tracker.engine.attack import command
from tracker.engine.corrections import commands
from tracker.engine.draft import Draft
from tracker.engine.round import conflicts, declarations, flight, turns, upkeep
from tracker.fight.events import Event, Record
from tracker.fight.state import Fight
from tracker.rules.steps import DECLARATION

_DECIDERS: dict[str, Callable[[Draft], Event]] = {
    "add": roster.add,
    "amend": lambda draft: commands.amend(draft, _carry_out),
    "attack": command.attack,
    "cast": spells.cast,
    "conflict": conflicts.conflict,
    "declare": declarations.declare,
    "delay": turns.delay,
    "dice": players.offer_dice,
    "effect": effects.affect,
    "end": upkeep.end,
    "fight": fight_settings.configure,
    "flee": flight.flee,
    "hazard": wound_commands.hazard,
    "heal": wound_commands.heal,
    "initiative": declarations.initiative,
    "morale": morale.check,
    "move": turns.move,
    "next": upkeep.advance,
    "note": notes.note,
    "parry": declarations.parry,
    "pass": turns.let_pass,
    "redo": commands.redo,
    "remove": roster.remove,
    "resist": spells.resist,
    "set": sheet_editing.edit,
    "spell": sheet_editing.edit_spell,
    "undo": commands.undo,
    "void": commands.void,
    "volley": command.volley,
    "weapon": sheet_editing.edit_weapon,
    "wound": wound_commands.wound,
}
_AFTER_THE_END = ("undo", "redo", "note", "void", "amend", "heal", "fight")
# An amendment finds these in the event, where it can tell which of them still apply.
_IN_THE_EVENT = dict.fromkeys(("roll", "crit", "resist", "pick", "second", "divert", "result", "effect"))


def decide(draft: Draft) -> Record:
    """Raises a Refusal, or whatever the draft's desk raises when it has no answer."""
    players.check_allowed(draft)
    if draft.fight.ended and draft.command.verb.name not in _AFTER_THE_END:
        draft.forbid(_("The fight has ended. Undo its end to go on."))
    before = draft.fight
    event = _carry_out(draft)
    if draft.fight.step == DECLARATION and _someone_left(before, draft.fight):
        upkeep.clear_departed(draft)
    amendable = draft.command.verb.name in commands.AMENDABLE
    return Record(
        draft.n,
        datetime.now().astimezone().replace(microsecond=0),
        draft.seat.name,
        event,
        tuple(draft.changes),
        str(draft.command.but(**_IN_THE_EVENT)) if amendable else "",
        tuple(draft.remarks),
        draft.forced,
        draft.corrects,
    )


def _someone_left(before: Fight, after: Fight) -> bool:
    now = after.roster
    return any(
        one.fighting and not now[who].fighting for who, one in before.roster.items() if one is not now[who]
    )


def _carry_out(draft: Draft) -> Event:
    return _DECIDERS[draft.command.verb.name](draft)
