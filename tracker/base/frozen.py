"""The decorator of every frozen class: `attrs.frozen`, made quicker to start.

attrs compiles comparing, hashing and `repr` anew for each class, which takes longer than all else in it.
For slots it would build each class twice, and slow down every attribute of one with a cached property.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(body: Any = None, *, order: bool = False) -> Any:
    if order:  # attrs orders only what it also compares
        return attrs.frozen(body, order=True, slots=False)
    shape = attrs.frozen(body, eq=False, repr=False, slots=False)
    names = [each.name for each in attrs.fields(shape)]
    values = attrgetter("__class__", "__class__", *names)  # a tuple, even without fields

    def equals(one: object, other: object) -> Any:
        return values(one) == values(other) if type(other) is shape else NotImplemented

    def written(one: object) -> str:
        return f"{shape.__name__}({', '.join(f'{name}={getattr(one, name)!r}' for name in names)})"

    shape.__eq__, shape.__hash__, shape.__repr__ = equals, lambda one: hash(values(one)), written
    return shape


if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
