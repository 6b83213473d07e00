"""What the GM is told about a running host, as JSON and in words."""

import json
from ipaddress import ip_address
from typing import Self

from attrs import asdict, field, frozen

from tracker.core.base.language import _
from tracker.features.guests.hosting.codes import in_groups

_SSH_PORT = 22


@frozen
class ListedSeat:
    user: str
    code: str = field(repr=False)
    characters: list[str]

    @property
    def label(self) -> str:
        return ", ".join(self.characters) or _("The display")


@frozen
class Listing:
    """Where the host listens, and its seats. With each seat's `url`, it is `overroll host --json`."""

    port: int
    fingerprint: str
    addresses: list[str]
    seats: list[ListedSeat]

    @classmethod
    def from_json(cls, line: str) -> Self:
        data = json.loads(line)
        seats = [ListedSeat(seat["user"], seat["code"], seat["characters"]) for seat in data["seats"]]
        return cls(**data | {"seats": seats})

    def as_json(self) -> str:
        seats = [asdict(seat) | {"url": self.url(seat)} for seat in self.seats]
        return json.dumps(asdict(self) | {"seats": seats})

    def url(self, seat: ListedSeat) -> str:
        """Return the address that an SSH app opens. It never holds the code."""
        address = self.addresses[0]
        return f"ssh://{seat.user}@{f'[{address}]' if ':' in address else address}:{self.port}"

    def line_to_type(self, seat: ListedSeat) -> str:
        port = "" if self.port == _SSH_PORT else f"-p {self.port} "
        return f"ssh {port}{seat.user}@{self.addresses[0]}"

    def row(self, seat: ListedSeat) -> list[str]:
        """Return whose seat it is, the line to type, and the code."""
        return [seat.label, self.line_to_type(seat), in_groups(seat.code)]

    def remarks(self) -> list[str]:
        """Return where the host listens, and how a client can know that it is this one."""
        where = ", ".join(self.addresses)
        remarks = [_("Listening on port {port} of {addresses}.", port=self.port, addresses=where)]
        if all(ip_address(address).is_loopback for address in self.addresses):
            remarks.append(_("Only this machine can reach that address."))
        return [" ".join(remarks), _("Fingerprint: {fingerprint}", fingerprint=self.fingerprint)]


def headings() -> list[str]:
    return [_("Seat"), _("Line to type"), _("Code")]
