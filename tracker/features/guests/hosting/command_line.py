"""Carrying out `host`: what it prints, and what stops it."""

import asyncio
import json
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.limits import HIGHEST_PORT
from tracker.core.documents.table import aligned
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.shell.arguments import named_campaign
from tracker.core.shell.output import say, say_lines, warn
from tracker.features.guests.hosting.codes import Codes, in_groups
from tracker.features.guests.hosting.listing import Listing, headings
from tracker.features.guests.hosting.offered_seats import Seating


def renew(arguments: Namespace, library: Library) -> None:
    login = Codes(library.home).renew(arguments.renew)
    if arguments.json:
        say(json.dumps({"user": login.user, "code": login.code}))
    else:
        say_lines(_("The new code for {user} is: {code}", user=login.user, code=in_groups(login.code)))


def host(arguments: Namespace, library: Library) -> None:
    if sys.platform == "win32":
        raise Invalid(_("Hosting needs Linux or another Unix. On Windows, run Overroll in WSL."))
    address = library.settings.host_address if arguments.listen is None else arguments.listen
    port = library.settings.host_port if arguments.port is None else arguments.port
    if not 0 <= port <= HIGHEST_PORT:
        raise Invalid(_("A port is a number from 0 to {most}, not {port}.", most=HIGHEST_PORT, port=port))
    # Opening the fight here tells the GM what is wrong with it, which its guests are never told.
    fight = (
        None if arguments.fight is None else Session.open(library.find_save(arguments.fight), library).path
    )
    seating = Seating(library, fight, one_campaign=named_campaign(arguments) is not None)
    asyncio.run(_serve(seating, address, port, arguments))


async def _serve(seating: Seating, address: str, port: int, arguments: Namespace) -> None:
    from tracker.features.guests.hosting.server import serve  # it needs a Unix, and `renew` does not

    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for ending in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(ending, stop.set)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        loop.add_signal_handler(signal.SIGHUP, stop.set)
    if arguments.attached:
        threading.Thread(target=_stop_when_input_ends, daemon=True).start()
    await serve(seating, address, port, stop=stop, announce=_announcer(arguments), warn=warn)


def _stop_when_input_ends() -> None:
    with open(0, "rb", buffering=0, closefd=False) as unbuffered:
        unbuffered.readall()
    signal.raise_signal(signal.SIGTERM)


def _announcer(arguments: Namespace) -> Callable[[Listing], None]:
    earlier: Listing | None = None

    def announce(listing: Listing) -> None:
        nonlocal earlier
        if arguments.attached or (arguments.json and not earlier):
            say(listing.as_json())
        elif not earlier or (not arguments.json and listing.addresses != earlier.addresses):
            say_lines(*listing.remarks(), _("ctrl+c stops hosting."), "")
            say_lines(*aligned([headings(), *map(listing.row, listing.seats)]))
        elif not arguments.json and (new := [seat for seat in listing.seats if seat not in earlier.seats]):
            say_lines(*aligned(list(map(listing.row, new))))
        earlier = listing

    return announce
