"""What the `overroll` command does before its imports, which are most of a start."""

import gc
import sys
from contextlib import suppress
from typing import NoReturn

from tracker.base.errors import Refusal
from tracker.store import head_start
from tracker.store.places import Places

_SCREENS_OF_A_FIGHT = ("play", "watch", "join", "review")


def launch() -> NoReturn:
    gc.set_threshold(200_000)  # starting makes many objects, and hardly any garbage
    _read_ahead(*sys.argv[1:3])
    from tracker.cli.main import run

    run()


def _read_ahead(call: str = "", fight: str = "", /) -> None:
    """This only guesses at the arguments. A wrong guess costs time, and does no other harm."""
    if call in _SCREENS_OF_A_FIGHT:
        with suppress(Refusal, OSError):
            places = Places()
            if path := places.find_save(fight) if fight and fight[0] != "-" else places.current_fight():
                head_start.begin(path)
