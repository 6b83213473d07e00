"""One client's connection: logging in, and then its seat's screen and nothing else."""

import asyncio
import time
from contextlib import suppress

import asyncssh

from tracker.core.base.errors import system_reason
from tracker.core.base.language import _
from tracker.features.guests.hosting import limits
from tracker.features.guests.hosting.codes import Login
from tracker.features.guests.hosting.connections import Connections
from tracker.features.guests.hosting.screen_process import SshSession, run_screen

_REFUSED = 2
_SECONDS_FOR_FAREWELL = 0.5


class Connection(asyncssh.SSHServer):
    """One client. asyncssh refuses all that is not allowed here, such as keys and any forwarding."""

    _link: asyncssh.SSHServerConnection

    def __init__(self, connections: Connections) -> None:
        self.address = ""
        self.login: Login | None = None
        self._connections = connections
        self._accepted: Login | None = None
        self._tries = 0
        self._ending = asyncio.Event()
        self._farewell = ""
        self._screens: set[asyncio.Task[None]] = set()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link = conn
        self.address = conn.get_extra_info("peername", ("",))[0]
        conn.set_extra_info(owner=self)
        self._connections.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.leave(self)
        self.end("")

    # Logging in

    def begin_auth(self, username: str) -> bool:
        self._link.send_auth_banner(_("Overroll: the password is the code that your GM gives you.") + "\n")
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        """Check a code. An unknown user gets the same answer, and as late, since a name can be a secret."""
        self._tries += 1
        failures = self._connections.failures
        if self._tries <= limits.MOST_TRIES:
            await asyncio.sleep(failures.seconds_to_wait(self.address, time.monotonic()))
            self._accepted = await self._connections.login_for(username, password)
        if self._accepted is None:
            failures.add(self.address, time.monotonic())
            await asyncio.sleep(limits.SECONDS_AFTER_WRONG_CODE)
            if self._tries >= limits.MOST_TRIES:
                reason = _("The user name or the code is wrong. Ask your GM, and connect again.")
                self._link.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, reason)
            return False
        if not self._connections.has_room_for(self._accepted):
            reason = _("The table is full: it takes {most} connections.", most=limits.MOST_CONNECTIONS)
            self._link.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
            return False
        return True

    def auth_completed(self) -> None:
        self.login = self._accepted
        self._connections.seat(self)

    # The screen

    def serve(self, session: SshSession) -> None:
        task = self._connections.run(self._serve(session))
        self._screens.add(task)
        task.add_done_callback(self._screens.discard)

    async def _serve(self, session: SshSession) -> None:
        assert self.login
        status, seating = _REFUSED, self._connections.seating
        if not (message := self._farewell or _refusal_of(session)):
            try:
                arguments = seating.arguments(self.login)
                status = await run_screen(session, arguments, seating.library.home, self._ending)
                message = self._farewell
            except OSError as error:
                message = _("Your screen cannot be opened: {reason}.", reason=system_reason(error))
        with suppress(BrokenPipeError):
            if message:
                session.stderr.write(message.encode() + (b"\r\n" if session.term_type else b"\n"))
            session.exit(0 if self._farewell else status if status >= 0 else 128 - status)

    def end(self, farewell: str) -> None:
        """End the screen, tell the client why, and close the connection even if the client has stalled."""
        if not self._ending.is_set():
            self._farewell = farewell
            self._ending.set()
            self._connections.run(self._close())

    async def _close(self) -> None:
        if self._screens:
            await asyncio.wait(self._screens)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._link.wait_closed(), _SECONDS_FOR_FAREWELL)
        self._link.disconnect(asyncssh.DISC_BY_APPLICATION, self._farewell)


def _refusal_of(session: SshSession) -> str:
    if session.command is not None or session.subsystem is not None:
        return _("This host only shows your seat's screen. Connect without a command.")
    if session.term_type is None:
        return _("Your seat's screen needs a terminal. Connect from one, or with ssh -tt.")
    return ""
