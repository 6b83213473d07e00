"""Where the host listens, and the addresses by which players reach it."""

import errno
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

from tracker.core.base.errors import Invalid, excerpt, system_reason
from tracker.core.base.language import _

_HOME_NETWORKS = ip_network("192.168.0.0/16")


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
    interfaces = [own.ip for adapter in ifaddr.get_adapters() for own in adapter.ips]
    own = dict.fromkeys(ip_address(ip if isinstance(ip, str) else ip[0]) for ip in interfaces)
    ordered = sorted((address for address in own if address.version == listening.version), key=_unlikeliness)
    return list(map(str, ordered)) or [bound]


def _unlikeliness(address: IPv4Address | IPv6Address) -> tuple[bool, ...]:
    return address.is_loopback, address.is_link_local, address not in _HOME_NETWORKS
