"""The fights that a campaign has played, as its saves hold them."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.base.files import is_file, toml_files
from tracker.core.base.language import N_, translations
from tracker.core.fight import events
from tracker.core.fight.history import History
from tracker.core.library.folders import Folders
from tracker.core.store.opening import Opening
from tracker.core.store.save import Save
from tracker.features.campaign.journal.entries import Entry

# The titles that the tracker gives to copies. A save has no other mark, and those of release 1 must do too.
_TITLES_OF_COPIES = (N_("{title} (what if)"), N_("{title} (run {number})"))


class PlayedFight(NamedTuple):
    """What is known of a save without keeping its records, since a campaign need not fit in memory."""

    path: Path
    opening: Opening
    first: events.Record | None
    title: str
    records: int
    is_copy: bool
    is_under_way: bool

    @property
    def began(self) -> datetime:
        return self.opening.began


class PlayedFights:
    """A campaign's saves, with those in its archive. `faults` says why each unreadable one is so."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self.faults: dict[Path, str] = {}
        paths = (*toml_files(folders.saves), *toml_files(folders.archive))
        self._fights = [fight for path in paths if (fight := self._read(path))]

    def _read(self, path: Path) -> PlayedFight | None:
        try:
            save = Save(path)
        except Refusal as error:
            self.faults[path] = str(error)
            return None
        history, fight = save.history, save.history.fight
        is_under_way = fight.ended or fight.round > history.opening.round
        return PlayedFight(
            path,
            save.opening,
            next(iter(history.records), None),
            fight.setup.title,
            len(history),
            is_copy(history),
            is_under_way,
        )

    def places_of(self, booking: Entry) -> list[Path]:
        """Return where a booked fight's save is, unless it was renamed: as booked, or in the archive."""
        return [self._folders.saves / booking.save, self._folders.archive / booking.save]

    def booked(self, booking: Entry) -> PlayedFight | None:
        """Find a booked fight by its start: where it was booked, or else by its title under another name.

        Copies share their start with the original, so the start alone would not do.
        """
        places = self.places_of(booking)
        fights = self._fights
        if Path(booking.save).is_absolute() and is_file(places[0]) and (outside := self._read(places[0])):
            fights = [outside, *fights]
        alike = [fight for fight in fights if fight.began == booking.began]
        in_place = [fight for fight in alike if fight.path in places]
        renamed = [fight for fight in alike if fight.title == booking.title]
        return max(in_place or renamed, key=lambda fight: fight.records, default=None)

    def unbooked(self, bookings: list[Entry]) -> list[PlayedFight]:
        """Return the other fights that were really played, the oldest first.

        Of a save and its recovered or hand-made copies, the longest stands for all.
        """
        booked = {booking.began: self.booked(booking) for booking in bookings}
        played: list[PlayedFight] = []
        for fight in sorted(self._fights, key=lambda fight: (fight.began, -fight.records)):
            # A script can begin several fights in the same second, so their start does not tell them apart.
            told = booked.get(fight.began) or fight
            is_booked = fight.began in booked and told.opening == fight.opening
            is_duplicate = any(
                (other.opening, other.first) == (fight.opening, fight.first) for other in played
            )
            if fight.is_under_way and not (fight.is_copy or is_booked or is_duplicate):
                played.append(fight)
        return played


def is_copy(history: History) -> bool:
    """Return whether a fight was ever titled as a what-if copy or a simulated run, in any language."""
    titles = [
        record.event.values.get("title", "")
        for record in history.records
        if isinstance(record.event, events.Configured)
    ]
    return any(ending.search(title) for ending in _endings_of_copies() for title in titles)


def _endings_of_copies() -> Iterator[re.Pattern[str]]:
    for title in _TITLES_OF_COPIES:
        for translated in translations(title):
            parts = translated.removeprefix("{title} ").split("{number}")
            yield re.compile(r"\d+".join(map(re.escape, parts)) + "$")
