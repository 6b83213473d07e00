"""Resolving one stroke, from its roll to its wound. The blow so far is always the draft's last."""

from attrs import evolve

from tracker.base.language import _
from tracker.commands import options
from tracker.engine import lookups
from tracker.engine.attack import results
from tracker.engine.attack.setup import AttackSetup
from tracker.engine.draft import Draft
from tracker.fight.events import AttackResult, Critical, Push
from tracker.rules import subduing
from tracker.rules.criticals import Due
from tracker.rules.dice import Roll
from tracker.rules.sums import total
from tracker.rules.wounds import UNHURT, Wound

FUMBLE_TABLES = {
    "melee": "fumble-melee",
    "thrown": "fumble-missile",
    "missile": "fumble-missile",
    "elemental": "fumble-spell",
}


def note(draft: Draft, **values: object) -> AttackResult:
    """Add to what is known of the blow."""
    draft.blows[-1] = evolve(draft.blows[-1], **values)  # type: ignore[arg-type]
    return draft.blows[-1]


def attack_roll(draft: Draft, stroke: AttackSetup) -> Roll:
    return draft.roll(
        options.ROLL, results.openness(draft.fight.rules, stroke), stroke.attacker, _("Attack roll")
    )


def fumbles(draft: Draft, stroke: AttackSetup, roll: Roll) -> bool:
    return draft.command.value(options.FUMBLE, roll.natural <= stroke.weapon.fumble)


def sum_up(draft: Draft, roll: Roll) -> AttackResult:
    blow = draft.blows[-1]
    return note(
        draft,
        roll=roll,
        total=draft.command.value(options.TOTAL, roll.total + total(blow.ob) - total(blow.db)),
    )


def fumble(draft: Draft, stroke: AttackSetup) -> AttackResult:
    """Its wound is the attacker's own."""
    note(draft, outcome="fumble")
    book = lookups.uses_book(draft.fight, stroke.weapon.table)
    result = lookups.fumble(draft, stroke.attacker, FUMBLE_TABLES[stroke.weapon.kind], book)
    return note(draft, fumble=result, wound=wound_of([result]))


def read_table(draft: Draft, stroke: AttackSetup, roll: Roll) -> AttackResult:
    blow, rules = sum_up(draft, roll), draft.fight.rules
    readings = results.readings(
        rules, stroke, roll, blow.total, lambda each, natural: lookups.read_attack(draft, blow, each, natural)
    )
    hits = results.table_hits(rules, stroke, [each.cell for each in readings])
    return note(draft, readings=tuple(readings), hits=hits, outcome="hit" if readings[0].cell.hit else "miss")


def land(draft: Draft, stroke: AttackSetup) -> AttackResult:
    """Go on from the table's result to the wound."""
    blow, rules = draft.blows[-1], draft.fight.rules
    if blow.readings[0].cell.fumble and draft.command.value(options.FUMBLE, True):
        return fumble(draft, stroke)
    due = results.criticals_due(rules, stroke, [each.cell for each in blow.readings])
    if due and options.PUSH in draft.command:
        due = results.after_push(rules, stroke, due)
        blow = note(draft, push=_push(draft, stroke))
    for each in due:
        blow = _add_critical(draft, stroke, each)
    return note(draft, wound=Wound(hits=blow.hits) + wound_of(blow.criticals))


def wound_of(criticals: list[Critical] | tuple[Critical, ...]) -> Wound:
    return sum((each.entry.wound for each in criticals if each.entry), UNHURT)


def _push(draft: Draft, stroke: AttackSetup) -> Push:
    blow, feet = draft.blows[-1], draft.fight.rules.push.feet
    if draft.command[options.PUSH] == "free":
        return Push(True, feet)
    needs, insight = total(blow.ob) - total(blow.db), draft.command.value(options.INSIGHT, 0)
    prompt = _("{who} resists the push on {needs}", who=stroke.target.name, needs=needs - insight)
    roll = draft.roll(options.RESIST, "open", stroke.target, prompt)
    return Push(roll.total + insight < needs, feet, roll, insight, needs)


def _add_critical(draft: Draft, stroke: AttackSetup, due: Due) -> AttackResult:
    blow, rules = draft.blows[-1], draft.fight.rules
    if due.shared and blow.criticals:
        roll = blow.criticals[0].roll
    else:
        due, prompt = due._replace(shared=False), lookups.critical_prompt(due.severity, due.table)
        if draft.command.verb.name != "attack":  # it may have several targets
            prompt = f"{stroke.target.name}: {prompt}"
        roll = draft.roll(options.CRIT, results.critical_openness(stroke), stroke.attacker, prompt)
    rolled = results.critical_on(rules, stroke, blow.total, due, roll)
    chosen = _chosen(draft, stroke, rolled)
    note(draft, criticals=(*blow.criticals, chosen))
    book = lookups.uses_book(draft.fight, blow.table)
    chosen = lookups.read_critical(draft, chosen, book)
    if chosen.entry and stroke.subdue and subduing.can_soften(rules.subduing, rolled.table, roll):
        worst = (lookups.entry_on(draft, rolled, book) if chosen.rolled else None) or chosen.entry
        wound = subduing.softened(chosen.entry.wound, worst.wound)
        chosen = evolve(chosen, entry=evolve(chosen.entry, wound=wound), softened=True)
    if chosen.entry and (location := draft.command.get(options.LOCATION)):
        if stroke.subdue and not chosen.softened:
            draft.forbid(_("This critical cannot be softened: it takes full effect."))
        chosen = evolve(chosen, entry=evolve(chosen.entry, location=location))
    return note(draft, criticals=(*blow.criticals, chosen))


def _chosen(draft: Draft, stroke: AttackSetup, rolled: Critical) -> Critical:
    """The lesser result that one who subdues picks, or else the GM's word."""
    place, rules = draft.place("line"), draft.fight.rules
    line = draft.given(options.LINE, place) or rolled.line
    severity = draft.given(options.SEVERITY, place) or rolled.severity
    if (severity, line) == (rolled.severity, rolled.line):
        return rolled
    if stroke.subdue:
        if not subduing.can_soften(rules.subduing, rolled.table, rolled.roll):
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
    column = rolled.column if stroke.larger_by else severity
    return evolve(
        rolled, severity=severity, column=column, line=line, rolled=f"{rolled.severity} {rolled.line}"
    )
