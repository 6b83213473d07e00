"""The GM's dialog for hosting: each seat's line and code, and keys to stop, start and renew."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Label, OptionList

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.fight.conversion import structure
from tracker.core.library.settings import Settings
from tracker.features.guests.hosting.codes import Codes
from tracker.features.guests.hosting.listing import ListedSeat, Listing, headings
from tracker.features.guests.ui.host import Hosting
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.form import Field, Form
from tracker.ui.modals.question import confirm

_WIDTH = 74
_SHORTEST_LABEL = 6
_GAP = "  "


class HostingModal(BaseModal):
    """Lists each seat's address and code. Closing it does not stop the hosting."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("renew", "r", N_("Give the chosen seat a new code"), footer=N_("New code")),
        bind("stop", "s", N_("Stop hosting"), footer=N_("Stop hosting")),
        bind("start", "s", N_("Start hosting"), footer=N_("Start hosting")),
        bind("address", "a", N_("Address and port"), footer=N_("Address and port")),
    ]

    def __init__(self, hosting: Hosting) -> None:
        super().__init__(classes="-hosting")
        self.hosting = hosting
        self._state, self._headings = Label(classes="state"), Label(classes="headings")
        self._seats, self._remarks = OptionList(compact=True), Label(classes="remarks")
        self._listed: list[ListedSeat] = []

    def compose(self) -> ComposeResult:
        yield Dialog(_("Hosting"), self._state, self._headings, self._seats, self._remarks)

    def on_mount(self) -> None:
        self.hosting.changed.subscribe(self, lambda _nothing: self._show())
        self._show()

    def _show(self) -> None:
        listing = self.hosting.listing
        self._state.update(self._state_text())
        self._headings.display = self._seats.display = self._remarks.display = listing is not None
        self._listed = listing.seats if listing else []
        if listing:
            head, *rows = _lines(listing)
            chosen = min(self._seats.highlighted or 0, len(rows) - 1)
            self._headings.update(head.plain)
            self._seats.set_options(rows).highlighted = chosen
            self._seats.focus()
            self._remarks.update(Content("\n".join(listing.remarks())))
        self.refresh_bindings()

    def _state_text(self) -> Content:
        if self.hosting.listing:
            return Content(_("Each player types their line in any SSH client, and the code as password."))
        if failure := self.hosting.failure:
            return Content.styled("✗ " + "\n".join(map(printable, failure.split("\n"))), "$error")
        return Content(_("Hosting is starting…") if self.hosting.is_on else _("Hosting has stopped."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_on = self.hosting.is_on
        return {"renew": bool(self._listed), "stop": is_on, "start": not is_on}.get(action, True)

    def action_start(self) -> None:
        self.hosting.start()

    def action_stop(self) -> None:
        question = _("This disconnects all players and the display. Their codes stay the same.")
        self.app.push_screen(confirm(_("Stop hosting"), question, self.hosting.stop))

    def action_renew(self) -> None:
        seat = self._listed[self._seats.highlighted or 0]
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


def _lines(listing: Listing) -> list[Content]:
    """Return the headings and a line for each seat. A name is cut short, but never what has to be typed."""
    rows = [
        [Content(printable(cell)) for cell in row] for row in (headings(), *map(listing.row, listing.seats))
    ]
    names, lines, codes = (max(cell.cell_length for cell in column) for column in zip(*rows, strict=True))
    names = max(min(names, _WIDTH - lines - codes - 3 * len(_GAP)), _SHORTEST_LABEL)
    return [
        Content(_GAP).join(
            [
                name.truncate(names, ellipsis=True, pad=True),
                line.truncate(lines, pad=True),
                code.stylize("bold"),
            ]
        )
        for name, line, code in rows
    ]
