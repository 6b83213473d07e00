"""Slowing down whoever guesses codes."""

from tracker.features.guests.hosting import limits


class Failures:
    """The recent wrong codes of each address. Times are in seconds, on any clock that only goes forward.

    An address waits before its code is looked at, so that hanging up early tells a guesser nothing. The wait
    is short and nobody is ever banned, because the real player may be behind the same router.
    """

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}
        self._latest: dict[str, float] = {}

    def add(self, address: str, now: float) -> None:
        self._forget(now)
        self._counts[address] = self._counts.get(address, 0) + 1
        self._latest[address] = now

    def seconds_to_wait(self, address: str, now: float) -> float:
        self._forget(now)
        return min(
            self._counts.get(address, 0) * limits.SECONDS_FOR_EACH_FAILURE, limits.LONGEST_WAIT_SECONDS
        )

    def _forget(self, now: float) -> None:
        for address, latest in list(self._latest.items()):
            if now - latest > limits.SECONDS_TO_FORGET_FAILURES:
                del self._counts[address], self._latest[address]
