"""Keys with names. The footer, the help, the palette and the user's own keys are all made from these."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from textual.binding import Binding

from tracker.core.base.language import N_
from tracker.core.fight.state import Combatant, Fight

GENERAL = N_("General")  # the help's heading for the keys that have no other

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


@dataclass(frozen=True)
class NamedBinding(Binding):
    """A binding whose `id` is its name in the user's settings. `bind` makes one."""

    before: str = ""
    card: Callable[[Fight, Combatant], bool] | None = None


def bind(
    name: str,
    keys: str,
    help: str,
    *,
    footer: str = "",
    group: str = "",
    priority: bool = False,
    before: str = "",
    card: Callable[[Fight, Combatant], bool] | None = None,
) -> NamedBinding:
    """Bind keys, with spaces between them, to the action that the user's settings know by this name.

    `help`, `footer` and `group` are translated when they are shown. `group` is the heading in the help.
    A feature names in `before` the screen's own key that this one is listed ahead of. With `card`, the
    key is in the menu of each combatant for whom that function is true.
    """
    return NamedBinding(
        key_list(keys.split()),
        name.replace("-", "_"),
        footer,
        show=bool(footer),
        priority=priority,
        tooltip=help,
        id=name,
        group=Binding.Group(group) if group else None,
        before=before,
        card=card,
    )


def key_list(keys: Iterable[str]) -> str:
    """Join keys in the way that Textual reads them."""
    return ",".join(_COMMA if key == "," else key for key in keys)


def default_keys(binding: Binding) -> list[str]:
    return ["," if key == _COMMA else key for key in binding.key.split(",")]


def named_bindings(*owners: type) -> dict[str, NamedBinding]:
    """Return the named bindings of these classes and of their bases, in the order that the help has."""
    found: dict[str, NamedBinding] = {}
    for owner in owners:
        for base in owner.__mro__:
            for binding in vars(base).get("BINDINGS", ()):
                if isinstance(binding, NamedBinding) and binding.id:
                    found.setdefault(binding.id, binding)
    names = [name for name, binding in found.items() if not binding.before]
    for name, binding in found.items():
        if binding.before:
            names.insert(names.index(binding.before), name)
    return {name: found[name] for name in names}


def shown(key: str) -> str:
    """Return a key as the footer and the help write it."""
    return _SHOWN.get(key, key)


def keys_in(text: str) -> list[str]:
    """Split a setting into its keys. Spaces or commas are between them, and a lone comma is a key itself."""
    return [key for word in text.split() for key in list(filter(None, word.split(","))) or [","]]


def with_own_keys(defaults: Mapping[str, list[str]], own_keys: Mapping[str, str]) -> dict[str, list[str]]:
    """Return the keys of one screen's actions. A key that the user has given away loses its default use."""
    own = {name: keys_in(text) for name, text in own_keys.items() if name in defaults}
    taken = {key for keys in own.values() for key in keys}
    return {name: [key for key in keys if key not in taken] for name, keys in defaults.items()} | own


BACK = bind("back", "escape", N_("Go back"), footer=N_("Back"))
