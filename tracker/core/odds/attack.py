"""An attack's exact chances, found by putting every roll through the functions that resolve an attack."""

from itertools import product
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.attack import results
from tracker.core.engine.attack.command import PlannedAttack, plan_attack
from tracker.core.engine.attack.into_melee import ShotIntoMelee, shot_into_melee
from tracker.core.engine.attack.setup import AttackSetup, db_sum, ob_sum
from tracker.core.engine.column import Column, Outcome, TableGap, column_of
from tracker.core.engine.draft import Draft
from tracker.core.engine.spell_costs import spell_using
from tracker.core.engine.spells import plan_spell
from tracker.core.fight import places
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import Combatant, Fight
from tracker.core.odds.knockout import HitChances, KnockoutOdds, hits_to_knock_out
from tracker.core.odds.spell_wound import further_hits
from tracker.core.rules.attacks import diverted, picked_partner
from tracker.core.rules.chances import FACES, RollChance, closing_chances
from tracker.core.rules.dice import Roll
from tracker.core.rules.movement import Closing
from tracker.core.rules.sums import Part, total
from tracker.core.tables.managing.confirming import unconfirmed_cells
from tracker.core.tables.table_set import TableSet

# Rounding to this many places makes what is certain 1, and what cannot happen 0.
PLACES = 13


class Odds(NamedTuple):
    """The chances of an attack. All but `fumble` are about the intended target.

    `out` is the chance that it ends up unconscious or dead. `mean_hits` counts only the attack table's.
    """

    fumble: float
    hit: float
    critical: float
    out: float
    mean_hits: float


def attack_odds(draft: Draft) -> Odds | None:
    """Return the odds for a fresh draft of an `attack`, ignoring its dice, or None if it needs the book."""
    plan = plan_attack(draft)
    attack, shot = plan.attack, shot_into_melee(draft, plan.attack)
    spell = spell_using(attack.attacker, attack.weapon)
    return _rounded_odds(draft, shot.attack if shot else attack, shot, spell, _after_the_run(draft, plan))


def _after_the_run(draft: Draft, plan: PlannedAttack) -> list[tuple[AttackSetup, float]] | None:
    """Return the attack for each way in which a run that is yet to be rolled can arrive, with its chance."""
    fight, attack, coming = draft.fight, plan.attack, plan.approach
    if not (coming and coming.way.pace and coming.way.is_run) or coming.run:
        return None
    if draft.command.given((options.DISTANCE, options.MANOEUVRE, options.DIFFICULTY, options.SKILL)):
        return None
    chances = arrivals(fight, attack.attacker, coming.way)
    return [(arriving_with(attack, penalty), chance) for penalty, chance in chances.items()]


def arrivals(fight: Fight, runner: Combatant, run: Closing) -> dict[int, float]:
    """Return the chance of each penalty with which the runner arrives. The rest, up to 1, falls short."""
    assert run.pace
    return closing_chances(
        fight.rules, runner.sheet.move, run, places.run_bonus(fight, runner, run.pace.pace)
    )


def arriving_with(attack: AttackSetup, penalty: int) -> AttackSetup:
    """Return the attack with this penalty for closing in, in the place of any that it has."""
    others = (part for part in attack.ob_parts if part.key != "closing")
    return evolve(attack, ob_parts=(*others, Part("closing", penalty)))


def odds_by_target(draft: Draft) -> dict[str, Odds | None]:
    """Return the odds for a fresh draft of an `attack` or of an elemental `cast`, by each target's name."""
    if draft.command.verb is verbs.ATTACK:
        odds = attack_odds(draft)
        return {draft.fight[draft.results[-1].target].name: odds}
    if draft.command.verb is verbs.CAST and (plan := plan_spell(draft)).attacks:
        return {attack.target.name: _rounded_odds(draft, attack, None, plan.spell) for attack in plan.attacks}
    raise Invalid(
        _("Only an attack or an elemental spell has odds. Write: {usage}", usage=verbs.ATTACK.usage)
    )


def rests_on_unconfirmed(draft: Draft) -> bool:
    """Tell whether a fresh draft's attack can lead to a column of criticals that has unconfirmed cells."""
    fight, tables = draft.fight, draft.sources.tables(draft.fight.setup)
    if not any(tables.path("critical", name) for name in tables.critical_names()):
        return False
    is_spell = draft.command.verb is verbs.CAST
    for attack in plan_spell(draft).attacks if is_spell else [plan_attack(draft).attack]:
        column, bonus = column_of(fight, tables, attack), net_bonus(fight, attack)
        dues = {due for roll in column.rolls() for due in column.outcome(roll, bonus).criticals}
        for due in dues:
            critical = results.critical_on(fight.rules, attack, 0, due, Roll((1,)), 0)
            cells = unconfirmed_cells(tables, [critical.table])
            if any(key == critical.column for cell in cells for _span, key in cell.places):
                return True
    return False


def _rounded_odds(
    draft: Draft,
    attack: AttackSetup,
    shot: ShotIntoMelee | None,
    spell: Spell | None,
    versions: list[tuple[AttackSetup, float]] | None = None,
) -> Odds | None:
    """`versions` are the attack with each OB that it may turn out to have, and their chances."""
    tables = draft.sources.tables(draft.fight.setup)
    try:
        bonuses = [
            (net_bonus(draft.fight, version), chance)
            for version, chance in ([(attack, 1.0)] if versions is None else versions)
        ]
        odds = _odds(
            draft.fight, tables, attack, bonuses, shot, further_hits(draft.fight.rules, attack, spell)
        )
    except TableGap:
        return None
    return Odds(*(abs(round(value, PLACES)) for value in odds))


def net_bonus(fight: Fight, attack: AttackSetup) -> int:
    """Return the OB less the DB, which is what is added to the roll."""
    return total(ob_sum(fight, attack)) - total(db_sum(fight, attack))


def _odds(
    fight: Fight,
    tables: TableSet,
    attack: AttackSetup,
    bonuses: list[tuple[int, float]],
    shot: ShotIntoMelee | None,
    further: HitChances,
) -> Odds:
    column = column_of(fight, tables, attack)
    knockout = KnockoutOdds(fight.rules, tables, attack)
    straying = _StrayOdds(fight, tables, shot) if shot else None
    fumble = hit = critical = out = hits = 0.0
    for (bonus, share), roll in product(bonuses, column.rolls(shot.widened if shot else 0)):
        chance = share * roll.chance
        if roll.natural <= attack.weapon.fumble:
            fumble += chance
            continue
        outcome = column.outcome(roll, bonus)
        if straying and (strays := straying.chance(roll, outcome)):
            fumble += chance * strays * straying.fumble_chance(roll)
            chance *= 1 - strays
        if outcome.fumble:
            fumble += chance
            continue
        for more, its_chance in further.items():
            if chance and (outcome.hit or more):
                with_wound = outcome._replace(hits=outcome.hits + more) if more else outcome
                out += chance * its_chance * knockout.chance(with_wound, roll.total + bonus)
        if outcome.hit and chance:
            hit += chance
            hits += chance * outcome.hits
            if outcome.criticals:
                critical += chance
    return Odds(fumble, hit, critical, out if hits_to_knock_out(attack.target) else 1.0, hits)


class _StrayOdds:
    """The chances that a shot into melee goes at a partner, and that the table then makes it a fumble."""

    def __init__(self, fight: Fight, tables: TableSet, shot: ShotIntoMelee) -> None:
        self._shot = shot
        rules = fight.rules.shooting_into_melee
        self._diverted = sum(diverted(rules, shot.amount, face) for face in FACES) / len(FACES)
        self._partners: list[tuple[Column, int, float]] = []  # the column, net bonus and chance of each
        self._second_roll_fumbles = 0.0
        columns = [column_of(fight, tables, attack) for attack in shot.astray]
        if not any(cell.fumble for column in columns for cell in column.naturals.values()):
            return
        picks = [picked_partner(shot.weights, face) for face in FACES]
        for place, (column, attack) in enumerate(zip(columns, shot.astray, strict=True)):
            bonus, share = net_bonus(fight, attack), picks.count(place) / len(FACES)
            self._partners.append((column, bonus, share))
            self._second_roll_fumbles += share * sum(
                roll.chance
                for roll in column.rolls(shot.widened)
                if roll.natural > shot.widened and _table_fumbles(column, roll, bonus)
            )

    def chance(self, roll: RollChance, at_target: Outcome) -> float:
        """Return the chance that the shot strays with this roll."""
        match self._shot.method:
            case "stray":
                return 1.0 if roll.natural <= self._shot.widened else 0.0
            case "percent":
                return self._diverted
            case "position":
                return 0.0 if at_target.hit else 1.0

    def fumble_chance(self, roll: RollChance) -> float:
        """Return the chance of a fumble once the shot has strayed with this roll."""
        if self._shot.method == "stray":
            return self._second_roll_fumbles
        return sum(share for column, bonus, share in self._partners if _table_fumbles(column, roll, bonus))


def _table_fumbles(column: Column, roll: RollChance, bonus: int) -> bool:
    cell = column.naturals.get(roll.natural)
    return cell is not None and cell.fumble and column.outcome(roll, bonus).fumble
