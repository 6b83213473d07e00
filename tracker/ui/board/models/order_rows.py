"""The round's order as rows to show: who acts when, against whom, and who cannot."""

from typing import Literal, NamedTuple

from tracker.core.base.language import _
from tracker.core.fight.order import FREE, MAIN, Slot, all_free_strikes
from tracker.core.rules import steps
from tracker.core.session.overview import Overview
from tracker.core.text.words import group_name, step_name, term

Progress = Literal["next", "waiting", "later", "declared", "done", "hindered", "passed"]


class Heading(NamedTuple):
    """The name of a phase or of an action group."""

    text: str
    current: bool


class Action(NamedTuple):
    """What the order says of one slot. `target` is a name, "?" if one is lacking, or empty."""

    name: str
    progress: Progress
    initiative: bool
    target: str
    note: str  # why it cannot act, or else its number of attacks and its haste


def order_rows(overview: Overview) -> list[Heading | Slot]:
    """Return the slots under their headings. Those who were out before this round are left out."""
    fight = overview.fight
    rows: list[Heading | Slot] = []
    if fight.step in (steps.DECLARATION, steps.CONFLICT) and not fight.ended:
        rows.append(Heading(step_name(fight.step), current=True))
    if strikes := all_free_strikes(fight):
        rows += [Heading(_("Free strikes"), current=not fight.ended), *strikes]
    under_way = fight.step >= steps.MOVEMENT and not fight.ended
    group = step = None
    for slot in overview.order:
        if slot.hindrance == "out" and not slot.actions and not _fell_this_round(overview, slot):
            continue
        if slot.step != step and slot.group != group:
            group = slot.group
            current = under_way and steps.group_of(fight.step) == group
            rows.append(Heading(f"{group or ''} {group_name(group)}".strip(), current))
        rows.append(slot)
        step = slot.step
    return rows


def _fell_this_round(overview: Overview, slot: Slot) -> bool:
    combatant = slot.combatant
    hurt_now = any(injury.round == overview.fight.round for injury in combatant.injuries)
    return hurt_now and combatant.health != "conscious"


def action_in(overview: Overview, slot: Slot) -> Action:
    """Return what the order says of the slot."""
    initiative = steps.with_initiative(slot.step) and slot.name != FREE
    return Action(
        slot.combatant.name, _progress(overview, slot), initiative, _target(overview, slot), _note(slot)
    )


def _progress(overview: Overview, slot: Slot) -> Progress:
    fight, combatant = overview.fight, slot.combatant
    if slot.actions and not slot.left:
        return "done"
    if slot.hindrance:
        return "hindered"
    if not slot.left or slot.step < fight.step or fight.ended:
        return "passed"
    if slot.step == fight.step:
        return "next" if slot in overview.waiting[:1] else "waiting"
    declared = fight.step == steps.DECLARATION and combatant.turn.declared and combatant.sheet.player
    return "declared" if declared else "later"


def _target(overview: Overview, slot: Slot) -> str:
    fight, combatant = overview.fight, slot.combatant
    if slot.actions and not slot.left:
        target = slot.actions[-1].target
        return fight[target].name if target else ""
    if slot.hindrance:
        return ""
    if slot.target:
        return fight[slot.target].name
    attacks = combatant.declaration.action in ("melee", "missile") and not slot.actions and not fight.ended
    return "?" if attacks and combatant.id not in overview.veiled else ""


def _note(slot: Slot) -> str:
    if slot.hindrance and slot.left:
        return term(slot.combatant.status if slot.hindrance == "out" else slot.hindrance)
    attacks = len(slot.left or slot.blows)
    notes = [f"×{attacks}"] if attacks > 1 else []
    if slot.name not in (MAIN, FREE):
        notes.append(_("haste"))
    return " ".join(notes)
