"""The GM's dialog for hosting: one seat's way in at a time, and keys to stop, start and renew."""

from functools import partial
from typing import ClassVar

from attrs import evolve
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Label, OptionList

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.fight.conversion import structure
from tracker.core.library.settings import Settings
from tracker.features.guests.hosting.codes import Codes, in_groups
from tracker.features.guests.hosting.listing import ListedSeat, Listing
from tracker.features.guests.ui.host import Hosting
from tracker.features.guests.ui.qr_code import qr_code
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.form import Field, Form
from tracker.ui.modals.question import confirm

_LINES_AROUND, _COLUMNS_BESIDE = 3, 36  # what the rest of the dialog needs of the window


class HostingModal(BaseModal):
    """Shows the chosen seat's address and code, and no other's. Closing it does not stop the hosting."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("renew", "r", N_("Give the chosen seat a new code"), footer=N_("New code")),
        bind("stop", "s", N_("Stop hosting"), footer=N_("Stop hosting")),
        bind("start", "s", N_("Start hosting"), footer=N_("Start hosting")),
        bind("next-address", "n", N_("Show the next address"), footer=N_("Next address")),
        bind("address", "a", N_("Address and port"), footer=N_("Address and port")),
    ]

    def __init__(self, hosting: Hosting) -> None:
        super().__init__(classes="-hosting")
        self.hosting = hosting
        self._state, self._qr = Label(classes="state"), Label(classes="qr")
        self._seats = OptionList(compact=True)
        self._way_in, self._remarks = Label(classes="way-in"), Label(classes="remarks")
        beside = VerticalGroup(self._seats, self._way_in, self._remarks, classes="seat")
        self._one_seat = HorizontalGroup(self._qr, beside)
        self._listed: list[ListedSeat] = []
        self._address = ""  # the one that the GM has chosen to show

    def compose(self) -> ComposeResult:
        yield Dialog(_("Hosting"), self._state, self._one_seat)

    def on_mount(self) -> None:
        self.hosting.changed.subscribe(self, lambda _nothing: self._show())
        self._show()

    def on_resize(self) -> None:
        self._show_seat()

    @property
    def _listing(self) -> Listing | None:
        """The host's listing, beginning with the chosen address."""
        listing = self.hosting.listing
        if listing and self._address in listing.addresses:
            place = listing.addresses.index(self._address)
            return evolve(listing, addresses=listing.addresses[place:] + listing.addresses[:place])
        return listing

    @property
    def _seat(self) -> ListedSeat | None:
        return self._listed[self._seats.highlighted or 0] if self._listed else None

    def _show(self) -> None:
        listing, chosen = self._listing, self._seat
        self._state.update(self._state_text())
        self._state.display, self._one_seat.display = listing is None, listing is not None
        self._listed = listing.seats if listing else []
        if listing:
            # It stays on its seat when others come or go, or it would show someone else's code.
            users = [seat.user for seat in listing.seats]
            self._seats.set_options(Content(printable(seat.label)) for seat in listing.seats)
            self._seats.highlighted = users.index(chosen.user) if chosen and chosen.user in users else 0
            self._seats.focus()
            self._remarks.update(Content("\n".join(listing.remarks())))
            self._show_seat()
        self.refresh_bindings()

    @on(OptionList.OptionHighlighted)
    def _show_seat(self) -> None:
        if (listing := self._listing) and (seat := self._seat):
            self._qr.update(code := qr_code(listing.url(seat)))
            width, height = self.app.size
            lines = code.split()
            fits = len(lines) + _LINES_AROUND <= height and lines[0].cell_length + _COLUMNS_BESIDE <= width
            self._qr.display = fits and not self.overroll.ascii_only
            self._way_in.update(
                Content.assemble(
                    (_("Scan, or type in any SSH client:") + "\n", "$text-muted"),
                    listing.line_to_type(seat) + "\n",
                    (_("Code, as the password:") + " ", "$text-muted"),
                    (in_groups(seat.code), "bold $accent"),
                )
            )

    def _state_text(self) -> Content:
        if failure := self.hosting.failure:
            return Content.styled("✗ " + "\n".join(map(printable, failure.split("\n"))), "$error")
        return Content(_("Hosting is starting…") if self.hosting.is_on else _("Hosting has stopped."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_on, listing = self.hosting.is_on, self.hosting.listing
        return {
            "renew": bool(self._listed),
            "next_address": bool(listing and listing.addresses[1:]),
            "stop": is_on,
            "start": not is_on,
        }.get(action, True)

    def action_next_address(self) -> None:
        if listing := self._listing:
            self._address = listing.addresses[1]
            self._show()

    def action_start(self) -> None:
        self.hosting.start()

    def action_stop(self) -> None:
        question = _("This disconnects all players and the display. Their codes stay the same.")
        self.app.push_screen(confirm(_("Stop hosting"), question, self.hosting.stop))

    def action_renew(self) -> None:
        seat = self._seat
        assert seat
        question = _(
            "{who}: the old code stops working, and whoever has used it is disconnected.", who=seat.label
        )
        renew = partial(Codes(self.overroll.library.home).renew, seat.user)
        self.app.push_screen(confirm(_("New code"), question, renew))

    def action_address(self) -> None:
        library = self.overroll.library

        def submit(form: Form) -> None:
            library.keep_settings(structure(form.values, Settings), form.changed)
            self.hosting.stop()
            self.hosting.start()

        fields = [
            Field("host_port", _("Port"), str(library.settings.host_port)),
            Field("host_address", _("Address"), library.settings.host_address),
        ]
        intro = _("Hosting starts anew with these. 0.0.0.0 stands for all addresses of this machine.")
        self.app.push_screen(Form(_("Address and port"), fields, submit, intro=intro))
