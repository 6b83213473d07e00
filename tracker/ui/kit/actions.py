"""Named actions: the one table behind the keys, the footer, the help and the palette."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from tracker.base.language import _

Method = TypeVar("Method", bound=Callable[[Any], None])

_SHOWN = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
}


class Action(NamedTuple):
    """`when` names a property of its owner that says whether it applies now.

    A `hint` is in the footer, unless the property that `hinted` names says otherwise.
    """

    name: str
    keys: tuple[str, ...]
    label: str
    method: str
    hint: str
    when: str
    hinted: str

    @property
    def words(self) -> str:
        return _(self.label)


def action(
    keys: str, label: str, *, hint: str = "", when: str = "", hinted: str = ""
) -> Callable[[Method], Method]:
    """Make a method an action. `keys` has spaces between."""

    def mark(method: Method) -> Method:
        name = method.__name__
        method.action = Action(name.replace("_", "-"), tuple(keys.split()), label, name, hint, when, hinted)  # type: ignore[attr-defined]
        return method

    return mark


def actions_of(owner: type, own_keys: Mapping[str, str]) -> list[Action]:
    """A subclass's go first, each in the order of its source. A user's own keys go before any default."""
    found: dict[str, Action] = {}
    for base in owner.__mro__:
        for member in vars(base).values():
            if isinstance(marked := getattr(member, "action", None), Action):
                found.setdefault(marked.name, marked)
    own = {name: _keys_in(keys) for name, keys in own_keys.items() if name in found}
    taken = {key for keys in own.values() for key in keys}
    return [
        each._replace(keys=own[name])
        if name in own
        else each._replace(keys=tuple(key for key in each.keys if key not in taken))
        for name, each in found.items()
    ]


def _keys_in(text: str) -> tuple[str, ...]:
    """Spaces or commas are between them. A comma that stands alone is a key itself."""
    return tuple(key for word in text.split() for key in list(filter(None, word.split(","))) or [","])


def shown(key: str) -> str:
    return _SHOWN.get(key, key)
