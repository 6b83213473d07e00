"""What opens on top of a scene.

A scene names them as `dialogs.grid`. That imports each when first needed, so the first screen need not wait.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_IN_EVERY_FIGHT = ["command_bar", "commanding", "declaring", "details", "grid", "recruiting", "turns"]
__all__ = [
    "command_bar",
    "commanding",
    "declaring",
    "details",
    "files",
    "grid",
    "recruiting",
    "reporting",
    "settings",
    "statistics",
    "tables",
    "turns",
]

if TYPE_CHECKING:
    from tracker.ui.dialogs import (
        command_bar,
        commanding,
        declaring,
        details,
        files,
        grid,
        recruiting,
        reporting,
        settings,
        statistics,
        tables,
        turns,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")


def load() -> None:
    """Ahead of a fight's first key."""
    for name in _IN_EVERY_FIGHT:
        import_module(f"{__name__}.{name}")
