"""Resolving one attack, from its roll to its wound.

Each step adds to the draft's last result, so the resolver can show the work so far when it asks for a die.
"""

from typing import Any

from attrs import evolve

from tracker.base.language import _
from tracker.commands import options
from tracker.engine import lookups
from tracker.engine.attack import results
from tracker.engine.attack.setup import AttackSetup
from tracker.engine.draft import Draft
from tracker.engine.lookups import wound_of
from tracker.fight.events import AttackResult, Critical, Push, Reading
from tracker.rules import subduing
from tracker.rules.criticals import Due
from tracker.rules.dice import Roll
from tracker.rules.sums import total
from tracker.rules.wounds import Wound


def resolve(draft: Draft, attack: AttackSetup) -> AttackResult:
    roll = attack_roll(draft, attack)
    if fumbles(draft, attack, roll):
        add_roll(draft, roll)
        return resolve_fumble(draft, attack)
    read_table(draft, attack, roll)
    return resolve_wound(draft, attack)


def update_result(draft: Draft, **fields: Any) -> AttackResult:
    """Set fields of the result that is being worked out, and return it."""
    draft.results[-1] = evolve(draft.results[-1], **fields)
    return draft.results[-1]


def attack_roll(draft: Draft, attack: AttackSetup) -> Roll:
    openness = results.openness(draft.fight.rules, attack)
    return draft.roll(options.ROLL, openness, attack.attacker, _("Attack roll"))


def fumbles(draft: Draft, attack: AttackSetup, roll: Roll) -> bool:
    """Tell whether the roll is in the weapon's fumble range, unless the GM says otherwise."""
    return draft.command.value(options.FUMBLE, roll.natural <= attack.weapon.fumble)


def add_roll(draft: Draft, roll: Roll) -> AttackResult:
    """Enter the roll in the result, with the total that it makes."""
    result = draft.results[-1]
    computed = roll.total + total(result.ob) - total(result.db)
    return update_result(draft, roll=roll, total=draft.command.value(options.TOTAL, computed))


def resolve_fumble(draft: Draft, attack: AttackSetup) -> AttackResult:
    """Roll on the fumble table. The result's wound is then the attacker's own."""
    update_result(draft, outcome="fumble")
    book = lookups.uses_book(draft.fight, attack.weapon.table)
    fumble = lookups.roll_fumble(draft, attack.attacker, attack.weapon.kind, book)
    return update_result(draft, fumble=fumble, wound=wound_of([fumble]))


def read_table(draft: Draft, attack: AttackSetup, roll: Roll) -> AttackResult:
    """Read the attack table for this roll, which settles the outcome and the table's hits."""
    result, rules = add_roll(draft, roll), draft.fight.rules

    def read(table_total: int, natural: int | None) -> Reading:
        return lookups.read_attack(draft, result, table_total, natural)

    readings = results.readings(rules, attack, roll, result.total, read)
    hits = results.table_hits(rules, attack, [reading.cell for reading in readings])
    outcome = "hit" if readings[0].cell.hit else "miss"
    return update_result(draft, readings=tuple(readings), hits=hits, outcome=outcome)


def resolve_wound(draft: Draft, attack: AttackSetup) -> AttackResult:
    """Go on from the attack table's result through the push and the criticals to the wound."""
    result, rules = draft.results[-1], draft.fight.rules
    if result.readings[0].cell.fumble and draft.command.value(options.FUMBLE, True):
        return resolve_fumble(draft, attack)
    cells = [reading.cell for reading in result.readings]
    criticals_due = (
        results.criticals_due(rules, attack, cells) if any(cell.severity for cell in cells) else []
    )
    if criticals_due and options.PUSH in draft.command:
        criticals_due = results.after_push(rules, attack, criticals_due)
        result = update_result(draft, push=_push(draft, attack))
    for due in criticals_due:
        result = _add_critical(draft, attack, due)
    moved = attack.subdue and options.LOCATION in draft.command
    if moved and result.criticals and not any(critical.softened for critical in result.criticals):
        draft.forbid(_("This critical cannot be softened: it takes full effect."))
    if not (result.hits or result.criticals):
        return result
    wound = Wound(hits=result.hits)
    return update_result(draft, wound=wound + wound_of(result.criticals) if result.criticals else wound)


def _push(draft: Draft, attack: AttackSetup) -> Push:
    result, feet = draft.results[-1], draft.fight.rules.push.feet
    if draft.command[options.PUSH] == "free":
        return Push(True, feet)
    needs, insight = total(result.ob) - total(result.db), draft.command.value(options.INSIGHT, 0)
    prompt = _("{who} resists the push on {needs}", who=attack.target.name, needs=needs - insight)
    roll = draft.roll(options.RESIST, "open", attack.target, prompt)
    return Push(roll.total + insight < needs, feet, roll, insight, needs)


def _add_critical(draft: Draft, attack: AttackSetup, due: Due) -> AttackResult:
    result, rules = draft.results[-1], draft.fight.rules
    if due.shared and result.criticals:
        roll = result.criticals[0].roll
    else:
        if due.shared:
            due = due._replace(shared=False)
        prompt = lookups.critical_prompt(due.severity, results.table_for(rules, attack, due))
        if draft.command.verb.name != "attack":  # a volley or a spell may have several targets
            prompt = f"{attack.target.name}: {prompt}"
        roll = draft.roll(options.CRIT, results.critical_openness(attack), attack.attacker, prompt)
    rolled = results.critical_on(rules, attack, result.total, due, roll, attack.shift(len(result.criticals)))
    if results.softens(rules, attack, due, roll):
        rolled = evolve(rolled, softened=True)
    critical = _chosen_critical(draft, attack, rolled)
    update_result(draft, criticals=(*result.criticals, critical))
    book = lookups.uses_book(draft.fight, result.table)
    critical = lookups.read_critical(draft, critical, book)
    if critical.entry and critical.softened:
        rolled_entry = lookups.table_entry(draft, rolled, book) if critical.rolled else None
        wound = subduing.softened(critical.entry.wound, (rolled_entry or critical.entry).wound)
        critical = evolve(critical, entry=evolve(critical.entry, wound=wound))
    movable = critical.softened or not attack.subdue or draft.command.get(options.FORCE)
    if critical.entry and movable and (location := draft.command.get(options.LOCATION)):
        critical = evolve(critical, entry=evolve(critical.entry, location=location))
    return update_result(draft, criticals=(*result.criticals, critical))


def _chosen_critical(draft: Draft, attack: AttackSetup, rolled: Critical) -> Critical:
    """Return the critical with the severity and line that a subduing attacker or the GM picks instead."""
    place, rules = draft.place("line"), draft.fight.rules
    line = draft.given(options.LINE, place) or rolled.line
    severity = draft.given(options.SEVERITY, place) or rolled.severity
    if (severity, line) == (rolled.severity, rolled.line):
        return rolled
    if attack.subdue:
        if not rolled.softened:
            draft.forbid(_("This critical cannot be softened: it takes full effect."))
        elif line == rules.criticals.grave_line:
            draft.forbid(_("A critical is never lowered to line {line}.", line=line))
        elif line > rolled.line or severity > rolled.severity:
            draft.forbid(
                _(
                    "Subduing can only lower this critical from {severity} {line}.",
                    severity=rolled.severity,
                    line=rolled.line,
                )
            )
    column = rolled.column if attack.larger_by else severity
    return evolve(
        rolled, severity=severity, column=column, line=line, rolled=f"{rolled.severity} {rolled.line}"
    )
