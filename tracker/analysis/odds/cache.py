"""Keeping what has been worked out for as long as its ruleset and its tables are the same objects.

A shelf makes a new table when a file changes, and a fight has a new ruleset when its rules do,
so nothing kept here goes stale.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class TableGap(Exception):
    """A result that is needed is only in the printed book."""


class Cache(Generic[T]):
    """Forgets what was used longest ago."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept = OrderedDict[Hashable, tuple[T, object]]()

    def recall(self, objects: tuple[object, ...], values: Hashable, make: Callable[[], T]) -> T:
        key = (*map(id, objects), values)
        # The objects are kept too, so that no others can get their ids.
        kept = self._kept[key] = self._kept.pop(key) if key in self._kept else (make(), objects)
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return kept[0]
