"""Merging a user's edits into a combatant or an encounter whose file may have changed meanwhile."""

from collections import Counter
from collections.abc import Sequence

from tracker.core.base.strings import folded
from tracker.core.fight.conversion import Raw

_NAMED_LISTS = ("combatant", "weapons", "spells", "items")


def with_changes(now: Raw, old: Raw, new: Raw) -> Raw:
    """Return `now` with each edit that leads from `old` to `new`, even within one weapon or spell."""
    result = dict(now)
    for key in old | new:
        if old.get(key) == new.get(key):
            continue
        versions = [version.get(key, ()) for version in (now, old, new)]
        if key in _NAMED_LISTS and all(isinstance(items, list | tuple) for items in versions):
            result[key] = _items_with_changes(*versions)
        elif key in new:
            result[key] = new[key]
        else:
            result.pop(key, None)
    return result


def by_name(items: Sequence[Raw]) -> dict[tuple[str, int], Raw]:
    """Return the items by their names. Namesakes are numbered."""
    named, seen = {}, Counter[str]()
    for item in items:
        name = folded(str(item.get("name") or item.get("like")))
        seen[name] += 1
        named[name, seen[name]] = item
    return named


def _items_with_changes(now: Sequence[Raw], old: Sequence[Raw], new: Sequence[Raw]) -> list[Raw]:
    if list(now) == list(old):
        return list(new)
    nows, olds, news = by_name(now), by_name(old), by_name(new)
    if len(olds) == len(news) and sum(name != other for name, other in zip(olds, news, strict=True)) == 1:
        news = dict(zip(olds, new, strict=True))  # one was renamed
    removed = olds.keys() - news.keys()
    kept = [
        with_changes(item, olds.get(name, {}), news.get(name, {}))
        for name, item in nows.items()
        if name not in removed
    ]
    return kept + [item for name, item in news.items() if name not in nows and item != olds.get(name)]
