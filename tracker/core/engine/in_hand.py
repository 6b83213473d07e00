"""Things in hand: spending shots and items, losing a weapon, and picking it up again.

What is left of each is a value of the sheet, so the cards, the forms and a booking all read it there.
"""

from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import turns
from tracker.core.engine.draft import Draft, find_weapon, handles
from tracker.core.fight import order, places
from tracker.core.fight.changes import Set
from tracker.core.fight.events import PickedUp
from tracker.core.fight.names import find
from tracker.core.fight.sheet import Item, Weapon
from tracker.core.fight.state import Combatant, Declaration
from tracker.core.fight.targeting import friends, helps, suits
from tracker.core.rules.wounds import Wound

# Weapons


def check_usable(draft: Draft, owner: Combatant, weapon: Weapon) -> None:
    """Forbid a weapon that is broken, dropped or out of shots."""
    if owner.can_wield(weapon):
        return
    if weapon.broken:
        reason = _("{who}'s {weapon} is broken. Draw another weapon.")
    elif weapon.dropped:
        reason = _("{who} has dropped the {weapon}. Pick it up, or draw another weapon.")
    else:
        reason = _("{who} has no shots left for the {weapon}.")
    draft.forbid(reason.format(who=owner.name, weapon=weapon.name))


def check_ready(draft: Draft, owner: Combatant, weapon: Weapon) -> None:
    """Forbid an attack with a weapon that cannot be used, or that is not loaded yet."""
    check_usable(draft, owner, weapon)
    if order.reloading(draft.fight, owner, weapon):
        draft.forbid(order.hindrance_reason(owner, "reloading"))


def discharge(draft: Draft, who: str, weapon: Weapon) -> None:
    """Spend a shot of the weapon, and begin to reload it."""
    if weapon.shots:
        _change_weapon(draft, who, weapon.id, shots=weapon.shots - 1)
    if weapon.reload:
        ready = draft.fight.round + weapon.reload + 1
        draft.apply(Set(who, loaded_in=draft.fight[who].loaded_in | {weapon.id: ready}))


def disarm(draft: Draft, who: str, wound: Wound, *, at_once: bool, fumbled: Weapon | None = None) -> None:
    """Drop or break the fumbled weapon, or else the one in hand."""
    weapon = fumbled or draft.fight[who].weapon
    if weapon is None or not weapon.can_be_lost:
        return
    if wound.breaks and not (fumbled and weapon.quality != "normal"):
        _change_weapon(draft, who, weapon.id, broken=True)
    else:
        _change_weapon(draft, who, weapon.id, dropped=True)
    if not at_once:
        draft.set_turn(who, losing=weapon.id)


def _change_weapon(draft: Draft, who: str, weapon_id: str, **values: Any) -> None:
    sheet = draft.fight[who].sheet
    weapons = tuple(
        evolve(weapon, **values) if weapon.id == weapon_id else weapon for weapon in sheet.weapons
    )
    draft.apply(Set(who, sheet=evolve(sheet, weapons=weapons)))


def _weapon_to_pick_up(draft: Draft, owner: Combatant) -> Weapon:
    """Return the named weapon, or else the first dropped one of those declared or on the sheet."""
    name = draft.command.get(options.WEAPON)
    for weapon in [find_weapon(owner, name)] if name else (*owner.declared_weapons, *owner.sheet.weapons):
        if weapon.dropped:
            return weapon
    if name:
        raise Invalid(_("{who} has not dropped that weapon.", who=owner.name))
    raise Invalid(_("{who} has dropped no weapon.", who=owner.name))


@handles(verbs.PICK_UP)
def pick_up(draft: Draft) -> PickedUp:
    owner = draft.find_combatant(draft.command[options.NAME])
    weapon = _weapon_to_pick_up(draft, owner)
    turns.check_able(draft, owner, moving=True)
    turns.end_declaration(draft)
    turns.use_action(draft, owner.id)
    _change_weapon(draft, owner.id, weapon.id, dropped=False)
    return PickedUp(owner.id, weapon.name)


def pick_up_declaration(draft: Draft, owner: Combatant) -> Declaration:
    return Declaration("pickup", weapons=(_weapon_to_pick_up(draft, owner).id,))


# Items


def item_to_use(draft: Draft, user: Combatant) -> Item:
    """Return the named item, or else the declared or the only one. One that is used up is forbidden."""
    items = user.sheet.items
    name = draft.command.get(options.USED_ITEM) or user.declaration.item
    if not items:
        raise Invalid(_("{who} has no items.", who=user.name))
    if not name and len(items) > 1:
        raise Invalid(_("Name the item that {who} uses.", who=user.name))
    missing = _("{who} has no item called “{name}”.", who=user.name, name="{name}")
    item = find(name, items, lambda item: item.name, missing) if name else items[0]
    if not item.count:
        draft.forbid(_("{who} has no {item} left.", who=user.name, item=item.name))
    return item


def target_of_item(draft: Draft, user: Combatant, item: Item) -> Combatant:
    """Return the named target, or else the declared one, or else the user unless the item does harm."""
    fight, declaration = draft.fight, user.declaration
    if draft.command.value(options.TARGET, "") not in ("", "-"):
        return draft.find_combatant(draft.command[options.TARGET])
    harms = not suits(fight, user, item.spell, user)
    if declaration.target and declaration.item == item.name and options.TARGET not in draft.command:
        return fight[declaration.target]
    if not harms:
        return user
    if target_id := order.spell_target(fight, user, item.spell):
        return fight[target_id]
    raise Invalid(_("Name the one on whom {who} uses {item}.", who=user.name, item=item.name))


def use_declaration(draft: Draft, user: Combatant) -> Declaration:
    """Return the declaration to use an item. The weapon stays in hand, to parry with."""
    item = item_to_use(draft, user)
    target, weapon = target_of_item(draft, user, item), user.weapon
    check_target_of_item(draft, user, item, target)
    return Declaration("use", target.id, (weapon.id,) if weapon else (), item=item.name)


def check_target_of_item(draft: Draft, user: Combatant, item: Item, target: Combatant) -> None:
    """Forbid a target that is not there, or that the item is not meant for. The dead may be raised."""
    if not draft.fight.arrived(target) or target.status == "fled":
        draft.forbid(order.absence_reason(target))
    if feet := places.distance(user, target):
        draft.forbid(
            _("{who} is {feet}' away. An item is used in the same place.", who=target.name, feet=feet)
        )
    if helps(draft.fight.rules, item.spell) and not friends(user, target):
        draft.forbid(_("{item} is for a friend, and {who} is none.", item=item.name, who=target.name))


def spend(draft: Draft, who: str, item: Item) -> None:
    if item.count:
        sheet = draft.fight[who].sheet
        items = tuple(evolve(old, count=old.count - 1) if old == item else old for old in sheet.items)
        draft.apply(Set(who, sheet=evolve(sheet, items=items)))
