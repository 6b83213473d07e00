"""A fight and its records as JSON. Scripts rely on these keys: add to them, and never change one."""

from tracker.base.conversion import Raw, unstructure
from tracker.engine.wound_commands import open_injuries
from tracker.fight import events as e
from tracker.fight import order, parries, side_morale
from tracker.fight.history import History
from tracker.fight.state import Combatant, Fight
from tracker.fight.views import View
from tracker.rules import steps
from tracker.rules.sums import Sum, total
from tracker.text.conditions import looks_in_words
from tracker.text.records import Teller


def fight_data(fight: Fight) -> Raw:
    acting = [slot for slot in order.order(fight) if slot.deeds or not slot.hindrance]
    return {
        "title": fight.setup.title,
        "rules": fight.rules.name,
        "round": fight.round,
        "phase": steps.phase_of(fight.step),
        "group": steps.group_of(fight.step) or None,
        "ended": fight.ended,
        "order": [{"group": slot.group, "name": slot.one.name} for slot in acting],
        "waiting": list(dict.fromkeys(slot.one.name for slot in order.waiting(fight))),
        "morale_due": [side for side, spirit in side_morale.morale_by_side(fight).items() if spirit.due],
        "combatants": [combatant_data(fight, one) for one in fight.combatants],
    }


def view_data(view: View) -> Raw:
    """For a player. Of a foe there is only what anyone can see, with its `health` in words."""
    fight, whole = view.fight, fight_data(view.fight)
    combatants = [
        {
            "name": one.name,
            "side": one.sheet.side,
            "status": one.status,
            "health": looks_in_words(view.veiled[one.id]),
        }
        if one.id in view.veiled
        else data
        for one, data in zip(fight.combatants, whole["combatants"], strict=True)
    ]
    phase = "declaration" if fight.step == steps.DECLARATION else "combat"
    open_keys = ("title", "round", "ended", "order", "waiting")
    return {key: whole[key] for key in open_keys} | {"phase": phase, "combatants": combatants}


def combatant_data(fight: Fight, one: Combatant) -> Raw:
    wounds, plan = one.wounds, one.declaration

    def name(who: str) -> str | None:
        return fight[who].name if who else None

    return {
        "name": one.name,
        "side": one.sheet.side,
        "status": one.status,
        "hits": one.sheet.hits,
        "hits_taken": wounds.hits,
        "bleed": wounds.bleed,
        "penalty": wounds.penalties,
        "must_parry": wounds.must_parry,
        "stunned": wounds.stunned,
        "no_parry": wounds.no_parry,
        "down": wounds.down,
        "prone": wounds.prone,
        "dies_in": wounds.dies_in or None,
        "at": one.sheet.at,
        "db": one.sheet.db,
        "power_points": one.power_left,
        "arrived": fight.arrived(one),
        "initiative": one.initiative,
        "action": plan.action,
        "target": name(plan.target),
        "parries": [
            {"points": each.points, "against": name(parries.foe_of(one, each))} for each in one.parries
        ],
        "wounds": [{"wound": str(each.wound), "pending": each.pending} for each in open_injuries(one)],
        "effects": [
            {"label": each.label, "until": each.until} | unstructure(each.influence) for each in one.effects
        ],
    }


def record_data(history: History, record: e.Record) -> Raw:
    teller = Teller(history, record)
    data = {"n": record.n, "kind": record.event.kind, "remarks": record.remarks, "forced": record.forced}
    return data | _results(record.event, teller) | {"text": teller.sentences()}


def _results(event: e.Event, teller: Teller) -> Raw:
    name = teller.name
    blows = [_blow(each, teller) for each in e.attacks_of(event)]
    match event:
        case e.Attacked():
            return (blows[0] if blows else {}) | {"blows": blows}
        case e.Cast():
            resistances = [_resistance(each, teller) for each in event.resistances]
            return {
                "spell": event.spell,
                "failed": bool(event.failure),
                "blows": blows,
                "resistances": resistances,
            }
        case e.Resisted():
            resistances = [_resistance(each, teller) for each in event.resistances]
            return (resistances[0] if resistances else {}) | {"resistances": resistances}
        case e.Checked(checks):
            return {"checks": [_check(each, teller) for each in checks]}
        case e.Fled():
            return {"escaped": event.escaped, "feet": event.feet}
        case e.Clashed():
            return {"winner": name(event.winner) if event.winner else None}
        case e.Wounded(harms):
            criticals = [_critical(each) for harm in harms for each in harm.criticals]
            return {"criticals": criticals}
        case e.Joined(who):
            return {"names": [name(each) for each in who]}
        case e.Undone(records) | e.Redone(records):
            return {"records": records}
        case _:
            return {}


def _blow(blow: e.AttackResult, teller: Teller) -> Raw:
    return {
        "attacker": teller.name(blow.attacker),
        "target": teller.name(blow.target),
        "weapon": blow.weapon,
        "roll": blow.roll and blow.roll.dice,
        "ob": total(blow.ob),
        "db": total(blow.db),
        "total": blow.total,
        "outcome": blow.outcome,
        "hits": blow.hits,
        "criticals": [_critical(each) for each in blow.criticals],
        "fumble": blow.fumble and _critical(blow.fumble),
        "pushed": bool(blow.push and blow.push.pushed),
        "wound": str(blow.wound),
        "ob_parts": _parts(blow.ob),
        "db_parts": _parts(blow.db),
    }


def _parts(parts: Sum) -> list[Raw]:
    return [{"key": part.key, "label": part.label, "value": part.value} for part in parts]


def _critical(critical: e.Critical) -> Raw:
    return {"severity": critical.severity, "table": critical.table, "line": critical.line}


def _resistance(made: e.Resistance, teller: Teller) -> Raw:
    return {
        "name": teller.name(made.who),
        "roll": made.roll.total,
        "needs": made.needs,
        "resisted": made.resisted,
    }


def _check(check: e.Check, teller: Teller) -> Raw:
    return {
        "name": teller.name(check.who),
        "score": check.score,
        "modifier": total(check.parts),
        "roll": check.roll.total,
        "outcome": check.outcome,
    }
