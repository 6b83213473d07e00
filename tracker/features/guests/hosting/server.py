"""The SSH server, from its first listening until it is stopped."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from tracker.features.guests.hosting import limits
from tracker.features.guests.hosting.addresses import listening_socket, reachable_at
from tracker.features.guests.hosting.connection import Connection
from tracker.features.guests.hosting.connections import Connections
from tracker.features.guests.hosting.host_key import host_key
from tracker.features.guests.hosting.listing import ListedSeat, Listing
from tracker.features.guests.hosting.seating import OfferedSeat, Seating

_SECONDS_BETWEEN_LOOKS = 0.5


async def serve(
    seating: Seating,
    address: str,
    port: int,
    *,
    stop: asyncio.Event,
    announce: Callable[[Listing], None],
    warn: Callable[[str], None],
) -> None:
    """Serve the seats until `stop` is set. `announce` is called once it listens, and after each change."""
    connections, key = Connections(seating), host_key(seating.library.home)
    listener = listening_socket(address, port)
    address, port = listener.getsockname()[:2]
    server = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: Connection(connections),
        process_factory=lambda session: session.get_extra_info("owner").serve(session),
        server_host_keys=[key],
        encoding=None,
        line_editor=False,
        kbdint_auth=False,  # it would ask for the same code again
        gss_host=None,
        agent_forwarding=False,
        max_sessions=1,
        max_startups=None,  # it turns the newest away, so idle connections would lock the players out
        login_timeout=limits.SECONDS_TO_LOG_IN,
        keepalive_interval=limits.KEEPALIVE_SECONDS,
        keepalive_count_max=limits.MOST_MISSED_KEEPALIVES,
    )
    announced, warned = None, ""
    addresses, fingerprint = reachable_at(address), key.get_fingerprint()
    try:
        while not stop.is_set():
            listing = Listing(port, fingerprint, addresses, list(map(_listed, connections.seats)))
            if listing != announced:
                announce(listing)
            if connections.fault not in ("", warned):
                warn(connections.fault)
            announced, warned = listing, connections.fault
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _SECONDS_BETWEEN_LOOKS)
            await connections.look()
    finally:
        server.close()
        await connections.close()


def _listed(seat: OfferedSeat) -> ListedSeat:
    return ListedSeat(seat.login.user, seat.login.code, [seat.name] if seat.name else [])
