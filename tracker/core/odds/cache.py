"""A cache for what is worked out from rulesets and tables, which cannot be hashed.

A table set makes a new table when a file changes, and a fight gets a new ruleset when its rules do,
so a value that is kept under the identity of those objects never goes stale.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class TableGap(Exception):
    """The odds need a result that is only in the printed book."""


class Cache(Generic[T]):
    """Holds up to `size` values, and drops the least recently used."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries = OrderedDict[Hashable, tuple[T, object]]()

    def get(self, objects: tuple[object, ...], values: Hashable, compute: Callable[[], T]) -> T:
        """Return what is cached for these very `objects` and for equal `values`, computing it if need be."""
        key = (*map(id, objects), values)
        if key in self._entries:
            self._entries.move_to_end(key)
        else:
            self._entries[key] = compute(), objects  # holding the objects keeps their ids from being reused
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        return self._entries[key][0]
