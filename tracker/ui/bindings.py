"""Named bindings: the one table behind the keys, the footer, the help and the palette."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.dom import DOMNode

_COMMA = "comma"  # Textual separates keys with commas
_SHOWN = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
    _COMMA: ",",
}


def bind(
    name: str, keys: str, help: str, *, footer: str = "", group: str = "", priority: bool = False
) -> Binding:
    """Bind keys, with spaces between them, to the action that the user's settings know by this name.

    `help`, `footer` and `group` are translated when they are shown. `group` is the heading in the help.
    """
    return Binding(
        key_list(keys.split()),
        name.replace("-", "_"),
        footer,
        show=bool(footer),
        priority=priority,
        tooltip=help,
        id=name,
        group=Binding.Group(group) if group else None,
    )


def key_list(keys: Iterable[str]) -> str:
    """Join keys in the way that Textual reads them."""
    return ",".join(_COMMA if key == "," else key for key in keys)


def default_keys(binding: Binding) -> list[str]:
    return ["," if key == _COMMA else key for key in binding.key.split(",")]


def named_bindings(owner: type[DOMNode]) -> dict[str, Binding]:
    """Return the bindings that `bind` made for a class, by name. Its own come before those it inherits."""
    found: dict[str, Binding] = {}
    for base in owner.__mro__:
        for binding in vars(base).get("BINDINGS", ()):
            if isinstance(binding, Binding) and binding.id:
                found.setdefault(binding.id, binding)
    return found


def shown(key: str) -> str:
    """Return a key as the footer and the help write it."""
    return _SHOWN.get(key, key)
