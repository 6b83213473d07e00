"""What a member has in its pack: items, the shots of its weapons, and weapons that are broken."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.fight.names import find
from tracker.core.fight.sheet import Item, Sheet, Weapon
from tracker.core.text.descriptions import weapon_state

Supply = Item | Weapon


def supplies_of(sheet: Sheet) -> list[Supply]:
    """Return the items, and the weapons that count their shots or are broken."""
    return [*sheet.items, *(weapon for weapon in sheet.weapons if weapon.shots is not None or weapon.broken)]


def count_of(supply: Supply) -> int:
    return supply.count if isinstance(supply, Item) else supply.shots or 0


def in_words(supply: Supply) -> str:
    if isinstance(supply, Item):
        return f"{supply.count} × {supply.name}"
    return f"{supply.name} ({', '.join(weapon_state(supply))})"


def find_supply(name: str, among: Sequence[Supply], owner: str) -> Supply:
    missing = _("{who} has no item called “{name}”.", who=owner, name="{name}")
    return find(name, among, lambda supply: supply.name, missing)


def with_more(sheet: Sheet, supply: Supply, count: int) -> Sheet:
    """Return the sheet with so many more of an item or of a weapon's shots. It need not have the item yet."""
    if isinstance(supply, Item) and not sheet.item(supply.name):
        supply = evolve(supply, count=0)
        sheet = evolve(sheet, items=(*sheet.items, supply))
    if (left := count_of(supply) + count) < 0:
        raise Invalid(_("{who} has only this: {supply}.", who=sheet.name, supply=in_words(supply)))
    return with_changed(sheet, supply, **{"count" if isinstance(supply, Item) else "shots": left})


def with_changed(sheet: Sheet, supply: Supply, **values: Any) -> Sheet:
    key = "items" if isinstance(supply, Item) else "weapons"
    changed = tuple(evolve(old, **values) if old == supply else old for old in getattr(sheet, key))
    return evolve(sheet, **dict[str, Any]({key: changed}))


def counterpart_in(sheet: Sheet, supply: Supply) -> Supply:
    """Return what another's item or shots are added to: the namesake, or the one weapon that counts shots."""
    if isinstance(supply, Item):
        return sheet.item(supply.name) or supply
    counting = [weapon for weapon in sheet.weapons if weapon.shots is not None]
    fitting = [weapon for weapon in counting if weapon.name == supply.name] or counting
    if len(fitting) != 1:
        raise Invalid(_("{who} has no one weapon that takes these shots.", who=sheet.name))
    return fitting[0]
