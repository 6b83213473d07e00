"""Crash reports. A traceback may hold the GM's secrets, so it goes to a private file."""

import traceback
from datetime import datetime

from tracker.core.base.errors import FileFault
from tracker.core.base.files import unused_path, write_atomically
from tracker.core.base.language import _
from tracker.core.library.library import Library
from tracker.core.store.save import PRIVATE


def report_crash(error: BaseException, library: Library, *, guest: bool = False) -> str:
    """Write the traceback to the library, and return a message that is safe to show."""
    message = _("Overroll has stopped because of an internal error. Every confirmed command is saved.")
    path = unused_path(library.home / "crashes" / f"{datetime.now():%Y%m%d-%H%M%S}.txt")
    details = "".join(traceback.format_exception(error))
    try:
        write_atomically(path, details.encode(errors="replace"), mode=PRIVATE)
    except FileFault:
        return message
    advice = _("Tell the GM.") if guest else _("The details are in {path}.", path=path)
    return f"{message} {advice}"
