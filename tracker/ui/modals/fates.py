"""The keys that say what a critical does, in the resolver and in the list of unconfirmed cells."""

import re
from collections.abc import Callable

from textual.screen import Screen

from tracker.core.base.language import N_, _
from tracker.core.commands import readers
from tracker.core.rules.wounds import Wound
from tracker.core.tables.managing.confirming import dying_in, toggled
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.times import rounds_in
from tracker.ui.bindings import bind
from tracker.ui.modals.form import Field, Form

# They are capitals, because the resolver's options have the small letters.
FATE_KEYS = (
    ("fate-dead", "X", N_("The critical kills"), N_("dead")),
    ("fate-dies", "D", N_("It kills after some rounds"), N_("dies in…")),
    ("fate-out", "O", N_("It knocks out"), N_("out")),
    ("fate-prone", "P", N_("It knocks down"), N_("prone")),
    ("fate-right", "Y", N_("It is right as it is"), N_("is right")),
)
FATE_BINDINGS = [bind(name, key, help_, footer=label) for name, key, help_, label in FATE_KEYS]


class FateKeys(Screen[None]):
    """The actions of those bindings, for a screen that has `doubted_entry` and `settle`."""

    def doubted_entry(self) -> Entry | None:
        raise NotImplementedError

    def settle(self, wound: Wound) -> None:
        raise NotImplementedError

    def _change(self, change: Callable[[Wound], Wound]) -> None:
        if entry := self.doubted_entry():
            self.settle(change(entry.wound))

    def action_fate_dead(self) -> None:
        self._change(lambda wound: toggled(wound, "dead"))

    def action_fate_out(self) -> None:
        self._change(lambda wound: toggled(wound, "out"))

    def action_fate_prone(self) -> None:
        self._change(lambda wound: toggled(wound, "prone"))

    def action_fate_right(self) -> None:
        self._change(lambda wound: wound)

    def action_fate_dies(self) -> None:
        def submit(_form: Form) -> None:
            rounds = readers.amount(field.value)
            self._change(lambda wound: dying_in(wound, rounds))

        if entry := self.doubted_entry():
            likely = (
                entry.wound.dies_in
                or rounds_in(entry.text)
                or next(iter(re.findall("[0-9]+", entry.text)), "")
            )
            field = Field("rounds", _("Rounds"), str(likely), note=_("With 0 it does not kill."))
            self.app.push_screen(Form(_("It kills after some rounds"), [field], submit, intro=entry.text))
