"""Immutable classes for what a fight builds by the thousand, such as its combatants.

To the type checker, `immutable` is attrs' `frozen`, so no checked code can assign to a field. Only the guard
at run time is left out, because it makes building an instance three times as slow.
"""

from functools import partial
from typing import TYPE_CHECKING

from attrs import define, setters

__all__ = ["immutable"]

if TYPE_CHECKING:
    from attrs import frozen as immutable
else:
    immutable = partial(define, unsafe_hash=True, on_setattr=setters.NO_OP)
