"""What is left of a crash. Its details may hold the GM's secrets, so they go to a private file."""

from datetime import datetime

from tracker.base.errors import FileFault
from tracker.base.files import unused_path, write_atomically
from tracker.base.language import _
from tracker.library.library import Library
from tracker.store.save import PRIVATE


def report_crash(error: BaseException, library: Library, *, guest: bool = False) -> str:
    """Write the details, and give the sentence that the terminal may show."""
    import traceback

    sentence = _("Overroll has met an error of its own. Every command that it confirmed is saved.")
    path = unused_path(library.home / "crashes" / f"{datetime.now():%Y%m%d-%H%M%S}.txt")
    try:
        write_atomically(
            path, "".join(traceback.format_exception(error)).encode(errors="replace"), mode=PRIVATE
        )
    except FileFault:
        return sentence
    return sentence + " " + (_("Tell the GM.") if guest else _("The details are in {path}.", path=path))
