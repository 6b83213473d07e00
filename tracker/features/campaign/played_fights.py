"""The fights that a campaign has played, as its saves hold them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.base.files import Stamp, is_file, stamp, toml_files
from tracker.core.base.language import N_, translations
from tracker.core.fight import events
from tracker.core.fight.history import History
from tracker.core.library.folders import Folders
from tracker.core.library.save_cache import SaveCache
from tracker.core.store.save import Save
from tracker.features.campaign.journal.entries import Entry

# The titles that the tracker gives to copies. A save has no other mark, and those of release 1 must do too.
_TITLES_OF_COPIES = (N_("{title} (what if)"), N_("{title} (run {number})"))


class PlayedFight(NamedTuple):
    """What is known of a save without keeping its records, since a campaign need not fit in memory.

    `opening` and `first` are digests of its opening and of its first record.
    """

    path: Path
    began: datetime
    opening: str
    first: str
    title: str
    records: int
    curtain: bool
    is_played: bool  # it is under way, and neither a copy nor the demo


class PlayedFights:
    """A campaign's saves, with those in its archive. `faults` says why each unreadable one is so.

    `on_read` gets each played fight that is not in the cache, with its stamp, so that none is read twice.
    """

    def __init__(
        self, folders: Folders, on_read: Callable[[Path, Stamp, History], object] | None = None
    ) -> None:
        self._on_read = on_read
        self._folders, self.cache = folders, campaign_cache(folders, "fights")
        self.faults: dict[Path, str] = {}
        paths = (*toml_files(folders.saves), *toml_files(folders.archive))
        self._fights = [fight for path in paths if (fight := self._read(path))]

    def _read(self, path: Path) -> PlayedFight | None:
        with suppress(TypeError, ValueError):
            began, *facts = self.cache.get(path)
            return PlayedFight(path, datetime.fromisoformat(began), *facts)
        before = stamp(path)
        try:
            fight = _played_fight(save := Save(path))
        except Refusal as error:
            self.faults[path] = str(error)
            return None
        self.cache.put(path, before, [fight.began.isoformat(), *fight[2:]])
        if self._on_read and fight.is_played:
            self._on_read(path, before, save.history)
        return fight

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
            if fight.is_played and not (is_booked or is_duplicate):
                played.append(fight)
        return played


def campaign_cache(folders: Folders, name: str) -> SaveCache:
    """Return a cache that lasts until the tracker is updated, since it may then tell a fight otherwise."""
    return SaveCache(folders.cache / f"{name}.json", _stamp_of_the_tracker())


@cache
def _stamp_of_the_tracker() -> Stamp:
    files = (path for path in Path(__file__).parents[2].rglob("*") if path.suffix in (".py", ".mo"))
    return (max(path.stat().st_ctime_ns for path in files),)


def _played_fight(save: Save) -> PlayedFight:
    opening, history, fight = save.opening, save.history, save.history.fight
    is_under_way = fight.ended or fight.round > history.opening.round
    return PlayedFight(
        save.path,
        opening.began,
        _digest(opening),
        _digest(history.records[:1]),
        fight.setup.title,
        len(history),
        opening.curtain,
        is_under_way and not (is_copy(history) or opening.demo),
    )


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()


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
