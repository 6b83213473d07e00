"""Resolving one attack, from its roll to its wound. Each step fills in more of its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from attrs import evolve

from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import lookups
from tracker.core.engine.attack import results
from tracker.core.engine.attack.setup import AttackSetup, db_sum, ob_sum
from tracker.core.engine.draft import Draft
from tracker.core.engine.lookups import wound_of
from tracker.core.fight.events import AttackResult, Critical, Push, Reading, Stray
from tracker.core.fight.state import Fight
from tracker.core.rules import attacks
from tracker.core.rules.criticals import Due
from tracker.core.rules.dice import Roll
from tracker.core.rules.sums import total
from tracker.core.rules.wounds import UNHURT


class ResultDraft:
    """The fields of an `AttackResult`, which are filled in as the dice fall and the tables are read."""

    def __init__(self, fight: Fight, attack: AttackSetup) -> None:
        self._fight = fight
        self.start(attack)

    def start(self, attack: AttackSetup, stray: Stray | None = None) -> None:
        """Begin with what is known before the roll. A shot that goes astray begins again."""
        self.attack, self.stray = attack, stray
        self.ob, self.db = ob_sum(self._fight, attack), db_sum(self._fight, attack)
        self.roll: Roll | None = None
        self.total = 0
        self.outcome: Literal["hit", "miss", "fumble"] | None = None
        self.readings: tuple[Reading, ...] = ()
        self.hits = 0
        self.criticals: list[Critical] = []
        self.fumble: Critical | None = None
        self.wound = UNHURT
        self.push: Push | None = None
        self.deferred = False
        self.overruled: tuple[str, ...] = ()

    def so_far(self) -> AttackResult:
        attack = self.attack
        return AttackResult(
            attack.attacker.id,
            attack.target.id,
            attack.weapon.name,
            attack.weapon.table,
            attack.weapon.kind,
            attack.target.sheet.at,
            self.ob,
            self.db,
            self.roll,
            self.total,
            self.outcome,
            self.readings,
            self.hits,
            tuple(self.criticals),
            self.fumble,
            self.wound,
            attack.larger_by,
            self.stray,
            self.push,
            free_strike=attack.free_strike is not None,
            deferred=self.deferred,
            overruled=self.overruled,
        )


def unrolled_result(fight: Fight, attack: AttackSetup) -> AttackResult:
    """Return the attack's result as far as it is known before the roll."""
    return ResultDraft(fight, attack).so_far()


@contextmanager
def resolving(draft: Draft, attack: AttackSetup) -> Iterator[ResultDraft]:
    """Give a result to fill in, and then add it to the draft's results.

    It is added even if a question or a refusal stops the work, so that the resolver can show how far it got.
    """
    result = ResultDraft(draft.fight, attack)
    try:
        yield result
    finally:
        draft.results.append(result.so_far())


def resolve(draft: Draft, result: ResultDraft) -> None:
    roll = attack_roll(draft, result.attack)
    if fumbles(draft, result.attack, roll):
        add_roll(draft, result, roll)
        resolve_fumble(draft, result)
    else:
        read_table(draft, result, roll)
        resolve_wound(draft, result)


def attack_roll(draft: Draft, attack: AttackSetup) -> Roll:
    openness = results.openness(draft.fight.rules, attack)
    return draft.roll(options.ROLL, openness, attack.attacker, _("Attack roll"))


def fumbles(draft: Draft, attack: AttackSetup, roll: Roll) -> bool:
    """Tell whether the roll is in the weapon's fumble range, unless the GM says otherwise."""
    return draft.command.value(options.FUMBLE, roll.natural <= attack.weapon.fumble)


def add_roll(draft: Draft, result: ResultDraft, roll: Roll) -> None:
    """Enter the roll in the result, with the total that it makes."""
    result.roll = roll
    result.total = draft.command.value(options.TOTAL, roll.total + total(result.ob) - total(result.db))


def resolve_fumble(draft: Draft, result: ResultDraft) -> None:
    """Roll on the fumble table. The result's wound is then the attacker's own."""
    attack, result.outcome = result.attack, "fumble"
    book = lookups.uses_book(draft.fight, attack.weapon.table)
    result.fumble = lookups.roll_fumble(draft, attack.attacker, attack.weapon.kind, book, attack.weapon)
    result.wound = wound_of([result.fumble])


def read_table(draft: Draft, result: ResultDraft, roll: Roll) -> None:
    """Read the attack table for this roll, which settles the outcome and the table's hits."""
    attack, rules = result.attack, draft.fight.rules
    add_roll(draft, result, roll)
    read = partial(lookups.read_attack, draft, attack.weapon, attack.target.sheet.at)
    result.readings = tuple(results.readings(rules, attack, roll, result.total, read))
    result.hits = results.table_hits(rules, attack, [reading.cell for reading in result.readings])
    result.outcome = "hit" if result.readings[0].cell.hit else "miss"


def resolve_wound(draft: Draft, result: ResultDraft) -> None:
    """Go on from the attack table's result through the push and the criticals to the wound."""
    if result.readings[0].cell.fumble and draft.command.value(options.FUMBLE, True):
        resolve_fumble(draft, result)
    elif result.outcome == "hit":
        _add_criticals(draft, result)
        result.wound = wound_of(result.criticals, result.hits)


def _add_criticals(draft: Draft, result: ResultDraft) -> None:
    attack, rules = result.attack, draft.fight.rules
    cells = [reading.cell for reading in result.readings]
    if not any(cell.severity for cell in cells):
        return
    if attack.target.sheet.crit_reduction:
        draft.remark("reduced")
    criticals_due = results.criticals_due(rules, attack, cells)
    if criticals_due and attack.push:
        criticals_due = results.after_push(rules, attack, criticals_due)
        result.push = _push(draft, result)
    for due in criticals_due:
        _add_critical(draft, result, due)
    moved = attack.subdue and options.LOCATION in draft.command
    if moved and result.criticals and not any(critical.softened for critical in result.criticals):
        draft.forbid(_("This critical cannot be softened: it takes full effect."))


def _push(draft: Draft, result: ResultDraft) -> Push:
    attack, feet = result.attack, draft.fight.rules.push.feet
    if attack.push == "free":
        return Push(True, feet)
    needs, insight = total(result.ob) - total(result.db), draft.command.value(options.INSIGHT, 0)
    prompt = _("{who} resists the push on {needs}", who=attack.target.name, needs=needs - insight)
    roll = draft.roll(options.RESIST, "open", attack.target, prompt)
    return Push(roll.total + insight < needs, feet, roll, insight, needs)


def _add_critical(draft: Draft, result: ResultDraft, due: Due) -> None:
    attack, rules = result.attack, draft.fight.rules
    if due.shared and result.criticals:
        roll = result.criticals[0].roll
    else:
        if due.shared:
            due = due._replace(shared=False)
        prompt = lookups.critical_prompt(due.severity, results.table_for(rules, attack, due))
        if draft.command.verb is not verbs.ATTACK:  # a volley or a spell may have several targets
            prompt = f"{attack.target.name}: {prompt}"
        roll = draft.roll(options.CRIT, results.critical_openness(attack), attack.attacker, prompt)
    rolled = results.critical_on(rules, attack, result.total, due, roll, attack.shift(len(result.criticals)))
    if results.softens(rules, attack, due, roll):
        rolled = evolve(rolled, softened=True)
    critical = _chosen_critical(draft, attack, rolled)
    result.criticals.append(critical)  # the resolver shows its line while it asks for the entry
    book = lookups.uses_book(draft.fight, attack.weapon.table)
    critical = lookups.read_critical(draft, critical, book, attack.target.id)
    if critical.entry and critical.softened:
        rolled_entry = lookups.table_entry(draft, rolled, book) if critical.rolled else None
        wound = attacks.softened(critical.entry.wound, (rolled_entry or critical.entry).wound)
        critical = evolve(critical, entry=evolve(critical.entry, wound=wound))
    movable = critical.softened or not attack.subdue or draft.command.get(options.FORCE)
    if critical.entry and movable and (location := draft.command.get(options.LOCATION)):
        critical = evolve(critical, entry=evolve(critical.entry, location=location))
    result.criticals[-1] = critical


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
