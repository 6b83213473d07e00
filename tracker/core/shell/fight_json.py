"""A fight and its records as JSON. Scripts rely on these keys: add to them, and never change one."""

from attrs import asdict

from tracker.core.fight import events, order, parries, places, side_morale
from tracker.core.fight.conversion import Raw, unstructure
from tracker.core.fight.history import History
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import CASTING
from tracker.core.fight.visibility.state import View
from tracker.core.rules import steps
from tracker.core.rules.sums import Sum, total
from tracker.core.text.conditions import looks_in_words
from tracker.core.text.records import RecordContext, describe_record
from tracker.core.text.status import waiting_names


def fight_data(fight: Fight) -> Raw:
    """Return the state of a fight as the GM sees it."""
    acting = [slot for slot in order.order(fight) if slot.actions or not slot.hindrance]
    return {
        "title": fight.setup.title,
        "rules": fight.rules.name,
        "round": fight.round,
        "phase": steps.phase_of(fight.step),
        "group": steps.group_of(fight.step) or None,
        "ended": fight.ended,
        "width": fight.setup.width or None,
        "order": [{"group": slot.group, "name": slot.combatant.name} for slot in acting],
        "waiting": waiting_names(order.waiting(fight)),
        "auto": list(fight.setup.auto),
        "morale_due": [side for side, morale in side_morale.morale_by_side(fight).items() if morale.due],
        "combatants": [combatant_data(fight, combatant) for combatant in fight.combatants],
    }


def view_data(view: View) -> Raw:
    """Return a player's view. A foe has only what anyone can see, with its `health` in words."""
    fight, whole = view.fight, fight_data(view.fight)
    combatants = [
        {
            "name": combatant.name,
            "side": combatant.sheet.side,
            "status": combatant.status,
            "health": looks_in_words(view.veiled[combatant.id]),
        }
        if combatant.id in view.veiled
        else data
        for combatant, data in zip(fight.combatants, whole["combatants"], strict=True)
    ]
    phase = "declaration" if fight.step == steps.DECLARATION else "combat"
    public_keys = ("title", "round", "ended", "order", "waiting")
    return {key: whole[key] for key in public_keys} | {"phase": phase, "combatants": combatants}


def combatant_data(fight: Fight, combatant: Combatant) -> Raw:
    """Return a combatant's numbers, wounds and plans."""
    wounds, declaration = combatant.wounds, combatant.declaration
    striking = combatant.declared_weapons if declaration.action in ("melee", "missile", *CASTING) else []

    def name(who: str) -> str | None:
        return fight[who].name if who else None

    return {
        "name": combatant.name,
        "side": combatant.sheet.side,
        "status": combatant.status,
        "hits": combatant.sheet.hits,
        "hits_taken": wounds.hits,
        "bleed": wounds.bleed,
        "penalty": wounds.penalties,
        "must_parry": wounds.must_parry,
        "stunned": wounds.stunned,
        "no_parry": wounds.no_parry,
        "down": wounds.down,
        "prone": wounds.prone,
        "dies_in": wounds.dies_in or None,
        "at": combatant.sheet.at,
        "db": combatant.sheet.db,
        "power_points": combatant.power_left,
        "arrived": fight.arrived(combatant),
        "initiative": combatant.initiative,
        "action": declaration.action,
        "target": name(declaration.target),
        "attacks": [weapon.name for weapon in striking for _blow in range(declaration.attacks)],
        "rank": places.rank(combatant),
        "away": combatant.away,
        "spell": declaration.spell or None,
        "item": declaration.item or None,
        "weapons": [
            {"name": weapon.name, "shots": weapon.shots, "dropped": weapon.dropped, "broken": weapon.broken}
            for weapon in combatant.sheet.arms
        ],
        "items": [{"name": item.name, "count": item.count} for item in combatant.sheet.items],
        "reason": combatant.reason or None,
        "parries": [
            {"points": parry.points, "against": name(parries.parried_foe(fight, combatant, parry))}
            for parry in combatant.parries
        ],
        "wounds": [
            {"wound": str(injury.wound), "pending": injury.pending} for injury in combatant.open_injuries
        ],
        "effects": [
            {"label": effect.label, "until": effect.until} | unstructure(effect.influence)
            for effect in combatant.effects
        ],
    }


def record_data(history: History, record: events.Record) -> Raw:
    """Return a record's results, with its sentences in the GM's log."""
    context = RecordContext(history, record)
    data = {"n": record.n, "kind": record.event.kind, "remarks": record.remarks, "forced": record.forced}
    data |= _results(record.event, context)
    if rolls := events.amounts_of(record.event):
        data["amounts"] = [asdict(roll.dice) | {"shown": roll.shown, "amount": roll.amount} for roll in rolls]
    return data | {"text": describe_record(history, record)}


def _results(event: events.Event, context: RecordContext) -> Raw:
    name = context.name
    attacks = [_attack(result, context) for result in events.attacks_of(event)]
    match event:
        case events.Attacked():
            moves = [_move(move, context) for move in event.moves]
            return (attacks[0] if attacks else {}) | {"blows": attacks, "moves": moves}
        case events.Moved():
            return _move(event, context)
        case events.Used():
            return {"item": event.spell, "resistances": _resistances(event, context)}
        case events.PickedUp():
            return {"weapon": event.weapon}
        case events.Cast():
            return (attacks[0] if attacks else {}) | {
                "spell": event.spell,
                "failed": bool(event.failure),
                "blows": attacks,
                "resistances": _resistances(event, context),
            }
        case events.Resisted():
            resistances = _resistances(event, context)
            return (resistances[0] if resistances else {}) | {"resistances": resistances}
        case events.Checked(checks):
            return {"checks": [_check(check, context) for check in checks]}
        case events.Fled():
            return {"escaped": event.escaped, "feet": event.feet}
        case events.Clashed():
            return {"winner": name(event.winner) if event.winner else None}
        case events.Wounded(wounds):
            criticals = [_critical(critical) for taken in wounds for critical in taken.criticals]
            return {"criticals": criticals}
        case events.Joined(ids):
            return {"names": [name(who) for who in ids]}
        case events.Undone(records) | events.Redone(records):
            return {"records": records}
        case _:
            return {}


def _move(move: events.Moved, context: RecordContext) -> Raw:
    return {
        "name": context.name(move.who),
        "pace": move.pace,
        "difficulty": move.difficulty,
        "percent": move.percent,
        "fell": move.fell,
        "feet": move.feet,
        "short_by": move.short_by,
    }


def _attack(result: events.AttackResult, context: RecordContext) -> Raw:
    return {
        "attacker": context.name(result.attacker),
        "target": context.name(result.target),
        "weapon": result.weapon,
        "roll": result.roll and result.roll.dice,
        "ob": total(result.ob),
        "db": total(result.db),
        "total": result.total,
        "outcome": result.outcome,
        "hits": result.hits,
        "criticals": [_critical(critical) for critical in result.criticals],
        "fumble": result.fumble and _critical(result.fumble),
        "pushed": bool(result.push and result.push.pushed),
        "wound": str(result.wound),
        "ob_parts": _parts(result.ob),
        "db_parts": _parts(result.db),
    }


def _parts(parts: Sum) -> list[Raw]:
    return [{"key": part.key, "label": part.label, "value": part.value} for part in parts]


def _critical(critical: events.Critical) -> Raw:
    data = {"severity": critical.severity, "table": critical.table, "line": critical.line}
    return data | {"unconfirmed": True} if critical.unconfirmed else data


def _resistances(event: events.Cast | events.Resisted, context: RecordContext) -> list[Raw]:
    return [
        {
            "name": context.name(rolled.who),
            "roll": rolled.roll.total,
            "needs": rolled.needs,
            "resisted": rolled.resisted,
        }
        for rolled in event.resistances
    ]


def _check(check: events.Check, context: RecordContext) -> Raw:
    return {
        "name": context.name(check.who),
        "score": check.score,
        "modifier": total(check.parts),
        "roll": check.roll.total,
        "outcome": check.outcome,
    }
