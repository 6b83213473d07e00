"""`report` and `tally`."""

import sys
from argparse import Namespace
from pathlib import Path

from tracker.cli.notices import mention_torn
from tracker.fight.history import History
from tracker.fight.seats import GAME_MASTER
from tracker.library.library import Library
from tracker.reports.formats import written_report, written_tally
from tracker.session.guests import guest_path, guest_session
from tracker.store.save import Save


def report(arguments: Namespace, library: Library) -> None:
    if arguments.seat is None:
        _put_out(written_report(_history(library.find_save(arguments.fight)), GAME_MASTER, arguments.format))
    else:
        session = guest_session(guest_path(library, arguments.fight), library, arguments.seat)
        _put_out(written_report(session.history, session.seat, arguments.format))


def tally(arguments: Namespace, library: Library) -> None:
    """A fight that is named twice counts once."""
    paths = dict.fromkeys(library.find_save(name).resolve() for name in arguments.fights)
    _put_out(written_tally(map(_history, paths), arguments.format))


def _history(path: Path) -> History:
    save = Save(path)
    mention_torn(save)
    return save.history


def _put_out(document: bytes) -> None:
    """As bytes, since a document is UTF-8 whatever the locale."""
    if sys.stdout is not None:
        sys.stdout.buffer.write(document)
