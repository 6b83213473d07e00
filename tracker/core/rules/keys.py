"""Declaring a field that users fill in.

A field that is declared with `key` is a key in files, an option of a command, a row of a form with its help,
and a column of an import. Its type says which values it takes.
"""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import attrs

from tracker.core.base.limits import Between

YES_NO = ("yes", "no")
_MOST_NUMBERS_TO_CHOOSE_FROM = 4


class Key(NamedTuple):
    """A field as users meet it."""

    name: str
    type: Any  # without its bounds, and without None
    bounds: Between | None
    default: object
    label: str
    group: str  # the heading under which a form has it
    note: str  # the help that a form shows while it has the focus
    when_empty: str  # what leaving it out means, if the default does not say that
    suggests: tuple[str, ...] | str  # fixed choices, or a kind of name such as "table"
    trait: bool  # a stat block lists it among the traits, unless it is an essential or has its default

    @property
    def pair(self) -> tuple[str, ...]:
        """The two field names of the entries, if this is a list that is typed as `100:0,200:-35`."""
        entry = get_args(self.type)[0] if get_origin(self.type) is tuple else NoneType
        names = tuple(attrs.fields_dict(entry)) if attrs.has(entry) else ()
        return names if len(names) == 2 else ()


def key(
    label: str,
    group: str,
    note: str = "",
    *,
    default: object = attrs.NOTHING,
    when_empty: str = "",
    suggests: str = "",
    trait: bool = True,
) -> Any:
    """Return an attrs field that users fill in. `Key` explains the parameters."""
    described = {"label": label, "group": group, "note": note, "when_empty": when_empty, "trait": trait}
    return attrs.field(default=default, kw_only=True, metadata=described | {"suggests": suggests})


@cache
def keys_of(cls: type) -> tuple[Key, ...]:
    """Return a class's keys in their order. Those of a part, as of a spell's influence, count too."""
    keys: list[Key] = []
    for field in attrs.fields(cls):
        plain, bounds = _unwrapped(field.type)
        if field.metadata:
            suggests = field.metadata["suggests"] or _choices(plain, bounds)
            keys.append(
                Key(field.name, plain, bounds, field.default, **{**field.metadata, "suggests": suggests})
            )
        elif attrs.has(plain):
            keys += keys_of(plain)
    return tuple(keys)


def _unwrapped(annotation: Any) -> tuple[Any, Between | None]:
    """Return the plain type in an annotation such as `Bonus | None`, and the bounds of a number."""
    if get_origin(annotation) in (Union, UnionType):
        annotation = get_args(annotation)[0]
    plain, bounds = get_args(annotation) if get_origin(annotation) is Annotated else (annotation, None)
    return plain, bounds if isinstance(bounds, Between) else None


def _choices(plain: Any, bounds: Between | None) -> tuple[str, ...]:
    if plain is bool:
        return YES_NO
    if get_origin(plain) is Literal:
        return get_args(plain)
    if bounds and bounds.most - bounds.least < _MOST_NUMBERS_TO_CHOOSE_FROM:
        return tuple(map(str, range(bounds.least, bounds.most + 1)))
    return ()
