"""Wounds without an attack, and healing. What the GM sets by hand takes hold at once."""

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options
from tracker.engine import lookups, wounds
from tracker.engine.attack.resolution import wound_of
from tracker.engine.attack.results import criticals_in
from tracker.engine.draft import Draft
from tracker.fight.changes import Set
from tracker.fight.events import Cure, Healed, Wounded, WoundTaken
from tracker.fight.state import Combatant, Injury
from tracker.rules.wounds import Wound
from tracker.tables.model import Cell


def wound(draft: Draft) -> Wounded:
    inflicted, by = draft.command[options.SHORTHAND], draft.id_of(options.BY)
    if not inflicted:
        raise Invalid(_("That is no wound at all. Write, for example: +5h 2st"))
    victims = draft.find_all(draft.command[options.NAME])
    for one in victims:
        wounds.inflict(draft, one.id, inflicted, when="now", by=by)
        if inflicted.bonus:
            draft.apply(Set(by or one.id, bonus=inflicted.bonus))
    return Wounded(tuple(WoundTaken(one.id, _borne(one, inflicted)) for one in victims), by)


def _borne(one: Combatant, inflicted: Wound) -> Wound:
    return evolve(wounds.after_immunities(one, inflicted), bonus=inflicted.bonus)


def hazard(draft: Draft) -> Wounded:
    command, harms = draft.command, []
    hits, named = command.value(options.HITS, 0), command.value(options.CRITICAL, ())
    if not hits and not named:
        raise Invalid(_("A hazard needs hits, a critical such as CK, or both."))
    due = [
        each
        for severity, table in named
        for each in criticals_in(draft.fight.rules, Cell(0, severity, table))
    ]
    for one in draft.find_all(command[options.NAME]):
        criticals = tuple(lookups.plain_critical(draft, one, *each) for each in due)
        harms.append(WoundTaken(one.id, Wound(hits=hits) + wound_of(criticals), criticals))
        location = next((each.entry.location for each in criticals if each.entry), "")
        wounds.inflict(draft, one.id, harms[-1].wound, when="now", location=location)
    return Wounded(tuple(harms), hazard=command.get(options.CAUSE) or "?")


def open_injuries(one: Combatant) -> list[Injury]:
    """Its wounds as they are numbered for the GM."""
    return [each for each in one.injuries if each.wound]


def heal(draft: Draft) -> Healed:
    command, by = draft.command, draft.id_of(options.BY)
    if command[options.CURE] is not None and not command[options.CURE]:
        raise Invalid(_("Say what to heal, for example: 10h 2bl, or all"))
    patients, surplus = draft.find_all(command[options.NAME]), []
    cures: list[Cure] = []
    for one in patients:
        injuries, only = open_injuries(one), ""
        if number := command.get(options.INJURY):
            if number > len(injuries):
                raise Invalid(_("{who} has no wound number {number}.", who=one.name, number=number))
            only = injuries[number - 1].id
        cured, more = wounds.heal(draft, one.id, command[options.CURE], only)
        cures += [evolve(each, by=by) for each in cured]
        surplus += [one.id] * more
    return Healed(tuple(one.id for one in patients), tuple(cures), by, tuple(surplus))
