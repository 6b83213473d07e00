"""The SSH server: where it listens, the key by which it is known, and serving until it is stopped."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path

import asyncssh
import asyncssh.auth
import ifaddr

from tracker.core.base.errors import FileFault, Invalid, excerpt, system_reason
from tracker.core.base.files import is_file, locked, read_bytes
from tracker.core.base.language import _
from tracker.features.guests.hosting import limits
from tracker.features.guests.hosting.codes import private_folder, write_privately
from tracker.features.guests.hosting.connection import Connection
from tracker.features.guests.hosting.connections import Connections
from tracker.features.guests.hosting.listing import ListedSeat, Listing
from tracker.features.guests.hosting.offered_seats import OfferedSeat, Seating

_SECONDS_BETWEEN_LOOKS = 0.5
_HOME_NETWORKS = ip_network("192.168.0.0/16")
# How the adapters of containers, virtual machines and tunnels begin. A phone at the table is seldom on one.
_VIRTUAL = (
    *("docker", "br-", "veth", "podman", "cni", "flannel", "lxc", "lxd", "incus"),
    *("virbr", "vboxnet", "vmnet", "vmenet", "bridge", "tun", "tap", "utun", "wg", "tailscale", "zt"),
)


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
    # asyncssh would end the connection over a control character in a code, such as an arrow key's.
    vars(asyncssh.auth)["saslprep"] = str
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
    fingerprint = key.get_fingerprint()
    try:
        while not stop.is_set():
            listing = Listing(port, fingerprint, reachable_at(address), list(map(_listed, connections.seats)))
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


def host_key(home: Path) -> asyncssh.SSHKey:
    """Return the library's key, which is made when it is first needed."""
    path = private_folder(home) / "host_key"
    with locked(path.parent):
        if not is_file(path):
            write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.import_private_key(read_bytes(path))
    except asyncssh.KeyImportError:
        raise FileFault(
            _(
                "{path} is damaged. Delete it to get a new host key, which the players must then accept.",
                path=path,
            )
        ) from None


def listening_socket(address: str, port: int) -> socket.socket:
    """Return a socket that listens there, or refuse with the reason why none can."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    unknown = _("“{address}” is not an address of this machine.", address=excerpt(address))
    try:
        place = socket.getaddrinfo(address, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(place, family=family)
    except (socket.gaierror, UnicodeError):
        raise Invalid(unknown) from None
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: _(
                "Port {port} is in use, perhaps by another Overroll. Stop that, or choose another port.",
                port=port,
            ),
            errno.EACCES: _("Port {port} is only for root. Choose one above 1023.", port=port),
            errno.EADDRNOTAVAIL: unknown,
        }
        otherwise = _("Hosting cannot start: {reason}.", reason=system_reason(error))
        raise Invalid(reasons.get(error.errno or 0, otherwise)) from None


def reachable_at(bound: str) -> list[str]:
    """Return the addresses that a socket bound to this one answers on, with the likeliest first.

    They come from the system's list of interfaces, so no packet is sent.
    """
    listening = ip_address(bound)
    if not listening.is_unspecified:
        return [bound]
    adapters = {
        ip_address(own.ip if isinstance(own.ip, str) else own.ip[0]): adapter.name
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
    }
    fitting = (address for address in adapters if address.version == listening.version)
    ordered = sorted(fitting, key=lambda address: _unlikeliness(address, adapters[address]))
    return list(map(str, ordered)) or [bound]


def _unlikeliness(address: IPv4Address | IPv6Address, adapter: str) -> tuple[bool, ...]:
    return (
        address.is_loopback,
        adapter.startswith(_VIRTUAL),
        address.is_link_local,
        address not in _HOME_NETWORKS,
    )
