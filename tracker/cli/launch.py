"""What the `overroll` command does before its imports, which are most of a start."""

import gc
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from tracker.store import head_start
from tracker.store.places import Places

_SCREENS_OF_A_FIGHT = ("play", "watch", "join", "review")
_WITH_A_VALUE = ("--lang", "--as")


def launch() -> NoReturn:
    gc.set_threshold(200_000)  # starting makes many objects, and hardly any garbage
    read_ahead(sys.argv[1:])
    from tracker.cli.main import run

    run()


def read_ahead(words: Sequence[str]) -> None:
    """This only guesses at the arguments. Whatever is wrong with them or the save, the call itself says."""
    call, *rest = words or [""]
    if call in _SCREENS_OF_A_FIGHT:
        pairs = zip([call, *rest], rest, strict=False)
        fight = next((word for last, word in pairs if last not in _WITH_A_VALUE and word[:1] != "-"), "")
        with suppress(Exception):
            places = Places()
            if path := places.find_save(fight) if fight else places.current_fight():
                head_start.begin(path)
