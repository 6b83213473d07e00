"""What if: a new fight from any moment of an old one."""

from pathlib import Path

from tracker.base.language import _
from tracker.base.limits import LONGEST_TEXT
from tracker.commands.verbs import FIGHT
from tracker.library.library import Library
from tracker.session.session import Session
from tracker.store.save import Save, create


def branch_off(source: Save, n: int, library: Library, path: Path | None = None) -> Path:
    """The copy has the log up to record n, so its mistakes can still be undone and corrected."""
    title = _("{title} (what if)", title=source.history.at(n).setup.title).strip()[-LONGEST_TEXT:]
    path = path or library.fresh_save_path(title)
    create(path, source.opening, tuple(source.history.records[:n]), shared=library.settings.shared)
    Session(path, library).do(FIGHT(title=title))
    return path
