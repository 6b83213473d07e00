"""The commands `wound`, `hazard` and `heal`. Unlike an attack's wounds, these take hold at once."""

from itertools import chain

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import lookups, wounds
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.lookups import criticals_in, wound_of
from tracker.core.engine.wounds import roll_shorthand
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Cure, Healed, Wounded, WoundTaken
from tracker.core.fight.state import Combatant
from tracker.core.rules.criticals import Due, reduced
from tracker.core.rules.wound_dice import AmountRoll, wound_or_all
from tracker.core.rules.wounds import Wound, parse_typed_wound
from tracker.core.tables.model import Cell


@handles(verbs.WOUND)
def wound(draft: Draft) -> Wounded:
    by = draft.id_of(options.BY)
    if not draft.command[options.SHORTHAND]:
        raise Invalid(_("That wound has no effect. Write, for example: +5h 2st"))
    victims = draft.find_all(draft.command[options.NAME])
    shorthand, amounts = _rolled(draft, victims, _("Wound"))
    inflicted = parse_typed_wound(shorthand)
    for victim in victims:
        wounds.inflict(draft, victim.id, inflicted, when="now", by=by)
        if inflicted.bonus:
            draft.apply(Set(by or victim.id, bonus=inflicted.bonus))
    taken = tuple(WoundTaken(victim.id, _as_logged(victim, inflicted)) for victim in victims)
    return Wounded(taken, by, amounts=amounts)


def _rolled(draft: Draft, named: list[Combatant], purpose: str) -> tuple[str, tuple[AmountRoll, ...]]:
    """Roll the shorthand's dice, once for all. They are those of `by`, or of the first named."""
    roller = draft.fight[draft.id_of(options.BY) or named[0].id]
    return roll_shorthand(draft, draft.command.texts[options.SHORTHAND.name], roller, purpose)


def _as_logged(victim: Combatant, inflicted: Wound) -> Wound:
    """Return the wound that the log shows: without what the victim is immune to, but with the bonus."""
    return evolve(wounds.after_immunities(victim, inflicted), bonus=inflicted.bonus)


@handles(verbs.HAZARD)
def hazard(draft: Draft) -> Wounded:
    """Deal hits and criticals that have no attacker, such as a trap's. Each victim rolls separately."""
    command = draft.command
    hits, named = command.value(options.HITS, 0), command.value(options.CRITICAL, ())
    if not hits and not named:
        raise Invalid(_("A hazard needs hits, a critical such as CK, or both."))
    to_roll = [
        Due(*due)
        for severity, table in named
        for due in criticals_in(draft.fight.rules, Cell(0, severity, table))
    ]
    taken = []
    for victim in draft.find_all(command[options.NAME]):
        criticals = tuple(
            lookups.roll_plain_critical(draft, victim, due.severity, due.table)
            for due in reduced(to_roll, victim.sheet.crit_reduction)
        )
        inflicted = Wound(hits=hits) + wound_of(criticals)
        location = next((critical.entry.location for critical in criticals if critical.entry), "")
        wounds.inflict(draft, victim.id, inflicted, when="now", location=location)
        taken.append(WoundTaken(victim.id, inflicted, criticals))
    return Wounded(tuple(taken), hazard=command.get(options.CAUSE) or "?")


@handles(verbs.HEAL)
def heal(draft: Draft) -> Healed:
    command, by = draft.command, draft.id_of(options.BY)
    if command[options.CURE] is not None and not command[options.CURE]:
        raise Invalid(_("Say what to heal, for example: 10h 2bl, or all"))
    patients, surplus = draft.find_all(command[options.NAME]), []
    number = command.value(options.INJURY, 0)
    for patient in patients:  # before any die is asked for
        if number > len(patient.open_injuries):
            raise Invalid(_("{who} has no wound number {number}.", who=patient.name, number=number))
    treated = (one.open_injuries[number - 1 : number] if number else one.open_injuries for one in patients)
    wounds.check_healable(draft, chain.from_iterable(treated), command.texts[options.SHORTHAND.name])
    shorthand, amounts = _rolled(draft, patients, _("Healing"))
    cures: list[Cure] = []
    for patient in patients:
        only = patient.open_injuries[number - 1].id if number else ""
        cured, left_over = wounds.heal(draft, patient.id, wound_or_all(shorthand), only)
        cures += [evolve(cure, by=by) for cure in cured]
        if left_over:
            surplus.append(patient.id)
    return Healed(tuple(patient.id for patient in patients), tuple(cures), by, tuple(surplus), amounts)
