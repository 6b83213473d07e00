"""An attack before any die is rolled: the parts of its OB and DB, and its position, cover and range."""

from attrs import evolve, field, frozen

from tracker.core.fight import parries, places
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import AttackPosition, Combatant, Fight, FreeStrike
from tracker.core.rules import sums
from tracker.core.rules.attacks import share_of
from tracker.core.rules.sums import Part, Sum, adjusted, nonzero, parts_for, total
from tracker.core.rules.terms import Position


@frozen
class AttackSetup:
    """Everything that is settled about an attack before its roll."""

    attacker: Combatant
    target: Combatant
    weapon: Weapon
    attacks: int = 1  # among how many attacks the OB is divided
    place: int = 0  # which of those attacks this is, from 0
    free_strike: FreeStrike | None = None
    position: Position = "front"
    flanking: bool = True  # whether the position adds to the OB
    cover: int = 0
    surprise: bool | int = False  # a number replaces the ruleset's bonus
    unseen: bool = False  # the target does not see the shot coming
    parry_share: int | None = None  # the percentage of the parry that counts, if the GM sets it
    chosen_ob: tuple[str, ...] = ()  # names of the ruleset's modifiers
    chosen_db: tuple[str, ...] = ()
    ob_parts: Sum = ()  # further parts, such as range
    db_parts: Sum = ()
    aim: int = 0  # the OB given up for a better critical
    ambush: tuple[int, ...] = ()  # the shift of each critical roll, or one for all; empty if it is no ambush
    subdue: bool = False
    push: str = ""  # "free" or "resisted", if the attack is to push the target back
    partners: tuple[Combatant, ...] = ()  # the friends who make a declared shot one into melee
    ob: int | None = None  # a total that the GM gives in place of the sum
    db: int | None = None
    larger_by: int = field(init=False)

    @larger_by.default
    def _larger_by(self) -> int:
        """By how many sizes the target is larger than the attacker."""
        return max(0, self.target.size - self.attacker.size)

    @property
    def surprises(self) -> bool:
        return self.surprise is not False

    @property
    def feet_to_close(self) -> int:
        """How far it is to the target of a blow. A free strike falls before its target has got away."""
        is_blow = self.weapon.kind == "melee" and not self.free_strike
        return places.distance(self.attacker, self.target) if is_blow else 0

    def shift(self, place: int) -> int:
        """Return how far the ambush shifts the roll of the critical at this place, from 0."""
        if len(self.ambush) == 1:
            return self.ambush[0]
        return self.ambush[place] if place < len(self.ambush) else 0


def ob_sum(fight: Fight, attack: AttackSetup) -> Sum:
    """Return the parts of the OB that the attack is rolled with."""
    parts = ob_before_aiming(fight, attack)
    if attack.aim:
        parts += (Part("aim", -attack.aim),)
    if attack.subdue:
        parts += parts_for(subdue=fight.rules.subduing.penalty)
    return adjusted(parts, "overruled", attack.ob)


def ob_to_aim_with(fight: Fight, attack: AttackSetup) -> int:
    return max(0, total(ob_before_aiming(fight, attack)))


def ob_before_aiming(fight: Fight, attack: AttackSetup) -> Sum:
    """Return this attack's share of the attacker's whole OB, from which aiming and subduing are paid."""
    attacker, declaration = attack.attacker, attack.attacker.declaration
    parts = [Part("bonus", attacker.bonus)] if attacker.bonus else []
    if (was := attacker.turn.changed_from) and not attack.free_strike:
        parts.append(
            Part("change", sums.change_penalty(fight.rules.change_of_action, was, declaration.action))
        )
    parts += _ruleset_ob_modifiers(fight, attack)
    if attack.free_strike:
        parts.append(Part("flight", attack.free_strike.ob))
    parts += attack.ob_parts
    whole = parries.ob_after_parrying(fight, attacker, attack.weapon) + nonzero(parts)
    if attack.attacks == 1:
        return whole
    split = declaration.split
    share = share_of(total(whole), attack.attacks, split, attack.place)
    return adjusted(whole, "split" if split else "attacks", share, attack.attacks)


def _ruleset_ob_modifiers(fight: Fight, attack: AttackSetup) -> list[Part]:
    """Return the ruleset's modifiers that follow from the situation or that the GM has chosen."""
    target, modifiers = attack.target, fight.rules.ob_modifiers
    automatic = {
        "flank": attack.flanking and attack.position == "flank",
        "rear": attack.flanking and attack.position == "rear",
        "stunned": bool(target.held.stunned or target.held.no_parry),
        "down": target.helpless,
        "prone": target.held.prone,
        "surprise": attack.surprise is True or (attack.surprise is False and target.turn.unready),
    }
    parts = []
    if names := [*filter(automatic.get, automatic), *attack.chosen_ob]:
        for name in sums.counting(modifiers, names, attack.weapon.kind):
            value = modifiers[name].value
            parts.append(Part(name, value) if name in automatic else Part("listed", value, name))
    if not isinstance(attack.surprise, bool):
        parts.append(Part("surprise", attack.surprise))
    return parts


def db_sum(fight: Fight, attack: AttackSetup) -> Sum:
    """Return the parts of the DB that the attack meets."""
    target, kind, modifiers = attack.target, attack.weapon.kind, fight.rules.db_modifiers
    defends = attack.position != "rear" and not target.helpless
    parts: list[Part] = []
    if defends and target.sheet.shield != "none" and (shield := fight.rules.shields.get(target.sheet.shield)):
        parts += parts_for(shield=shield.against(kind))
    if attack.cover:
        parts.append(Part("cover", attack.cover))
    if defends and target.parries:
        parts.append(_parry_part(fight, attack))
    for effect in target.effects:
        parts.append(Part("effect", effect.influence.db, effect.label))
    for name in sums.counting(modifiers, attack.chosen_db, kind):
        parts.append(Part("listed", modifiers[name].value, name))
    if attack.free_strike:
        parts.append(Part("flight", attack.free_strike.db))
    parts += attack.db_parts
    return adjusted((Part("own", target.sheet.own_db(kind)), *nonzero(parts)), "overruled", attack.db)


def _parry_part(fight: Fight, attack: AttackSetup) -> Part:
    attacker, weapon, share = attack.attacker, attack.weapon, attack.parry_share
    if (
        share is None
        and weapon.kind != "melee"
        and (attack.unseen or attack.surprises or attack.target.turn.unready)
    ):
        share = 0
    points = parries.points_against(fight, attack.target, attacker, weapon)
    db = parries.db_for_points(fight, attack.target, points, attacker, weapon, attack.cover, share)
    return Part("parry", db, basis=0 if db == points else points)


def remembered_position(attack: AttackSetup) -> AttackPosition:
    """Return the position of the last attack on this target, at the range that it has now.

    A free strike has a direction of its own.
    """
    position = places.position(attack.attacker, attack.target)
    if attack.free_strike:
        return evolve(position, position="rear" if attack.free_strike.rear else "front")
    return position


def in_position(
    attack: AttackSetup, position: AttackPosition, closing_in: Sum, *, range_given: bool = False
) -> AttackSetup:
    """Return the attack as made from this position. In melee, a range counts only if the GM has given it."""
    ranged = range_given or attack.weapon.kind != "melee"
    modifier = places.range_modifier(attack.weapon, position) if ranged else 0
    stays = position.position == attack.position and position.cover == attack.cover
    if stays and not (modifier or closing_in):
        return attack
    ob_parts = attack.ob_parts + nonzero([Part("range", modifier, basis=position.feet)]) + closing_in
    return evolve(attack, position=position.position, cover=position.cover, ob_parts=ob_parts)
