"""An attack before any die falls, and its OB and DB."""

from attrs import frozen

from tracker.fight import parries
from tracker.fight.events import AttackResult
from tracker.fight.sheet import Weapon
from tracker.fight.state import Combatant, Fight, FreeStrike
from tracker.rules import several_attacks, sums
from tracker.rules.sums import Part, Sum, adjusted, nonzero, total
from tracker.rules.terms import Position


@frozen
class AttackSetup:
    """It is blow number `place`, from 0, of the `attacks` among which the OB is divided."""

    attacker: Combatant
    target: Combatant
    weapon: Weapon
    attacks: int = 1
    place: int = 0
    free: FreeStrike | None = None
    position: Position = "front"
    cover: int = 0
    surprise: bool | int = False
    unseen: bool = False
    share: int | None = None
    chosen_ob: tuple[str, ...] = ()
    chosen_db: tuple[str, ...] = ()
    ob_parts: Sum = ()
    db_parts: Sum = ()
    aim: int = 0
    ambush: int | None = None
    subdue: bool = False
    ob: int | None = None
    db: int | None = None
    flanking: bool = True  # whether its position adds to the OB

    @property
    def larger_by(self) -> int:
        return max(0, self.target.size - self.attacker.size)

    @property
    def surprises(self) -> bool:
        return self.surprise is not False


def unrolled_result(fight: Fight, stroke: AttackSetup) -> AttackResult:
    """The blow as it stands before the roll."""
    return AttackResult(
        stroke.attacker.id,
        stroke.target.id,
        stroke.weapon.name,
        stroke.weapon.table,
        stroke.weapon.kind,
        stroke.target.sheet.at,
        ob_sum(fight, stroke),
        db_sum(fight, stroke),
        larger_by=stroke.larger_by,
        free_strike=stroke.free is not None,
    )


def ob_sum(fight: Fight, stroke: AttackSetup) -> Sum:
    late = [Part("aim", -stroke.aim), Part("subdue", fight.rules.subduing.penalty * stroke.subdue)]
    return adjusted(ob_before_aiming(fight, stroke) + nonzero(late), "overruled", stroke.ob)


def ob_before_aiming(fight: Fight, stroke: AttackSetup) -> Sum:
    """This attack's share of the whole OB."""
    one, plan = stroke.attacker, stroke.attacker.declaration
    changed = 0
    if one.turn.changed_from and not stroke.free:
        changed = sums.change_penalty(fight.rules.change_of_action, one.turn.changed_from, plan.action)
    modifiers = [
        Part("parry", -parries.parry_points(fight, one)),
        *parries.condition_modifiers(fight, one),
        Part("bonus", one.bonus),
        Part("change", changed),
        *_listed_ob(fight, stroke),
        Part("flight", stroke.free.ob if stroke.free else 0),
        *stroke.ob_parts,
    ]
    whole = (Part("weapon", stroke.weapon.ob, stroke.weapon.name), *nonzero(modifiers))
    split = plan.split if stroke.attacks > 1 else ()
    share = several_attacks.share_of(total(whole), stroke.attacks, split, stroke.place)
    return adjusted(whole, "split" if split else "attacks", share, stroke.attacks)


def _listed_ob(fight: Fight, stroke: AttackSetup) -> list[Part]:
    """The ruleset's modifiers that apply by themselves or were chosen."""
    target, listed = stroke.target, fight.rules.ob_modifiers
    applies = {
        "flank": stroke.flanking and stroke.position == "flank",
        "rear": stroke.flanking and stroke.position == "rear",
        "stunned": bool(target.held.stunned or target.held.no_parry),
        "down": target.helpless,
        "prone": target.held.prone,
        "surprise": stroke.surprise is True,
    }
    names = [*(name for name, does in applies.items() if does), *stroke.chosen_ob]
    parts = [
        Part(name, listed[name].value) if name in applies else Part("listed", listed[name].value, name)
        for name in sums.counting(listed, names, stroke.weapon.kind)
    ]
    return parts if isinstance(stroke.surprise, bool) else [*parts, Part("surprise", stroke.surprise)]


def db_sum(fight: Fight, stroke: AttackSetup) -> Sum:
    target, kind, listed = stroke.target, stroke.weapon.kind, fight.rules.db_modifiers
    guarded = stroke.position != "rear" and not target.helpless
    shields = {str(name): values.against(kind) for name, values in fight.rules.shields.items()}
    others = [
        Part("shield", shields.get(target.sheet.shield, 0) * guarded),
        Part("cover", stroke.cover),
        _parry(fight, stroke) if guarded else Part("parry", 0),
        *(Part("effect", each.influence.db, each.label) for each in target.effects),
        *(Part("listed", listed[name].value, name) for name in sums.counting(listed, stroke.chosen_db, kind)),
        Part("flight", stroke.free.db if stroke.free else 0),
        *stroke.db_parts,
    ]
    return adjusted((Part("own", target.sheet.own_db(kind)), *nonzero(others)), "overruled", stroke.db)


def _parry(fight: Fight, stroke: AttackSetup) -> Part:
    foe, weapon = stroke.attacker, stroke.weapon
    unseen = stroke.unseen or stroke.surprises
    share = 0 if weapon.kind != "melee" and unseen and stroke.share is None else stroke.share
    points = parries.points_against(fight, stroke.target, foe, weapon)
    db = parries.db_bought(fight, stroke.target, points, foe, weapon, stroke.cover, share)
    return Part("parry", db, basis=0 if db == points else points)
