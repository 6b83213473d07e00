"""The hits that a spell's own wound adds to its attack. They come whether or not the attack hits."""

from collections import defaultdict

from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.spells import resistance_parts
from tracker.core.fight.sheet import Spell
from tracker.core.odds.knockout import HitChances, hits_to_knock_out
from tracker.core.rules.chances import roll_chances
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.spells import resistance_needs
from tracker.core.rules.sums import total
from tracker.core.rules.wound_dice import AmountRoll, Dice, dice_in, with_amounts_rolled
from tracker.core.rules.wounds import Wound, parse_typed_wound


def further_hits(rules: Ruleset, attack: AttackSetup, spell: Spell | None) -> HitChances:
    """Return the chance of each number of hits, counting no more than knock the target out."""
    if spell is None or not spell.wound:
        return {0: 1.0}
    most = hits_to_knock_out(attack.target)
    lands = 1 - _resisting_chance(rules, attack, spell) if spell.resistible else 1.0
    chances = defaultdict(float, {0: 1 - lands})
    for hits, chance in _hit_chances(spell.wound, most).items():
        chances[hits] += lands * chance
    return chances


def _hit_chances(shorthand: str, most: int) -> HitChances:
    named = dice_in(shorthand)

    def wound_with(raised: int | None) -> Wound:
        """Return the wound if each roll comes to 1, but that at this place to 2."""
        rolls = (AmountRoll(Dice(1, 2), (1 + (place == raised),)) for place in range(len(named)))
        return parse_typed_wound(with_amounts_rolled(shorthand, rolls))

    least = wound_with(None)
    if least.dead or least.out:
        return {most: 1.0}
    chances = {min(most, least.hits): 1.0}
    for place, dice in enumerate(named):
        if wound_with(place).hits > least.hits:
            chances = _added(chances, _beyond_the_first_hit(dice, most), most)
    return chances


def _beyond_the_first_hit(dice: Dice, most: int) -> HitChances:
    shown, faces = {0: 1.0}, dict.fromkeys(range(1, dice.sides + 1), 1 / dice.sides)
    for _die in range(dice.count):
        shown = _added(shown, faces, most + abs(dice.added))
    chances: HitChances = defaultdict(float)
    for total_shown, chance in shown.items():
        chances[dice.amount(total_shown) - 1] += chance
    return chances


def _added(first: HitChances, second: HitChances, most: int) -> HitChances:
    chances: HitChances = defaultdict(float)
    for hits, chance in first.items():
        for more, its_chance in second.items():
            chances[min(most, hits + more)] += chance * its_chance
    return chances


def _resisting_chance(rules: Ruleset, attack: AttackSetup, spell: Spell) -> float:
    """Return the chance of a resistance roll, which is open-ended both ways."""
    needs = resistance_needs(rules.spells, attack.attacker.sheet.level, attack.target.sheet.level)
    needs -= total(resistance_parts(attack.target, spell.against))
    rolls, resists = roll_chances(rules.dice, "high"), 0.0
    for roll in rolls:
        if roll.natural <= rules.dice.low:
            resists += roll.chance * sum(down.chance for down in rolls if roll.natural - down.total >= needs)
        elif roll.total >= needs:
            resists += roll.chance
    return resists
