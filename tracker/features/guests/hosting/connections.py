"""All connections of a host: who may log in, who has to wait, and who has to make room."""

import asyncio
from collections import Counter
from collections.abc import Coroutine
from typing import Any, Protocol

from tracker.core.base.errors import Refusal
from tracker.core.base.language import _
from tracker.features.guests.hosting import limits
from tracker.features.guests.hosting.codes import Login
from tracker.features.guests.hosting.offered_seats import OfferedSeat, Seating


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


class Client(Protocol):
    address: str
    login: Login | None

    def end(self, farewell: str) -> None: ...


class Connections:
    """The clients that are logging in or seated.

    At a limit the oldest connection gives way, so that idle or dead ones cannot keep a player out. While the
    codes cannot be read, the last `seats` hold and `fault` says why.
    """

    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.seats: list[OfferedSeat] = seating.seats()
        self.fault = ""
        self.failures = Failures()
        self._logging_in: list[Client] = []
        self._seated: list[Client] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._looking = asyncio.Lock()

    async def look(self) -> None:
        """Catch up with the seats, and end the connections whose code has been renewed."""
        async with self._looking:
            try:  # in a thread, since opening a long fight must not hold up the screens
                self.seats = await asyncio.to_thread(self.seating.seats)
                valid, self.fault = self.seating.codes.logins(), ""
            except Refusal as refusal:
                self.fault = str(refusal)
                return
        for client in [client for client in self._seated if client.login not in valid]:
            self._end(client, _("The GM has given this seat a new code."))

    async def login_for(self, user: str, code: str) -> Login | None:
        await asyncio.shield(self.run(self.look()))  # a client that hangs up must not free the lock early
        logins = (seat.login for seat in self.seats)
        return next(
            (login for login in logins if login.accepts(code) and login.user == user.casefold()), None
        )

    def arrive(self, client: Client) -> None:
        self._logging_in.append(client)
        if len(self._logging_in) > limits.MOST_LOGGING_IN:
            counts = Counter(other.address for other in self._logging_in)
            oldest_of_busiest = max(self._logging_in, key=lambda other: counts[other.address])
            self._end(oldest_of_busiest, _("Too many are logging in at once. Try again."))

    def has_room_for(self, login: Login) -> bool:
        return len(self._seated) < limits.MOST_CONNECTIONS or len(self._at(login)) >= limits.MOST_FOR_A_SEAT

    def seat(self, client: Client) -> None:
        self.leave(client)
        self._seated.append(client)
        for oldest in self._at(client.login)[: -limits.MOST_FOR_A_SEAT]:
            self._end(oldest, _("A newer connection to this seat has taken the place of this one."))

    def leave(self, client: Client) -> None:
        for clients in (self._logging_in, self._seated):
            if client in clients:
                clients.remove(client)

    def run(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start a task that `close` will wait for."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def close(self) -> None:
        """End all connections, and return once their screens are gone."""
        for client in [*self._logging_in, *self._seated]:
            self._end(client, _("The GM has stopped hosting."))
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _at(self, login: Login | None) -> list[Client]:
        return [client for client in self._seated if client.login == login]

    def _end(self, client: Client, farewell: str) -> None:
        self.leave(client)
        client.end(farewell)
