"""The dialogs that build commands for a fight.

The GM's are imported when first named, as in `dialogs.grid`, so that the first screen need not wait for them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["command_bar", "commanding", "declaring", "details", "grid", "recruiting", "turns"]

if TYPE_CHECKING:
    from tracker.ui.dialogs import command_bar, commanding, declaring, details, grid, recruiting, turns
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")


def load() -> None:
    """Ahead of the first key."""
    for name in __all__:
        import_module(f"{__name__}.{name}")
