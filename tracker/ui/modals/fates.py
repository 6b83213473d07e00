"""The keys that say what a critical does, in the resolver and in the list of unconfirmed cells."""

import re
from collections.abc import Callable

from textual.content import Content
from textual.screen import Screen

from tracker.core.base.language import N_, _
from tracker.core.commands import readers
from tracker.core.rules.wounds import Wound, parse_typed_wound
from tracker.core.tables.cases import each_case, with_wound
from tracker.core.tables.critical_text import describe_entry
from tracker.core.tables.managing.confirming import dying_in, toggled
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.times import rounds_in
from tracker.core.text.words import wound_in_words
from tracker.ui.bindings import bind
from tracker.ui.modals.fields import wound_as_understood
from tracker.ui.modals.form import Field, Form

# They are capitals, because the resolver's options have the small letters.
FATE_KEYS = (
    ("fate-dead", "X", N_("The critical kills"), N_("dead")),
    ("fate-dies", "D", N_("It kills after some rounds"), N_("dies in…")),
    ("fate-out", "O", N_("It knocks out"), N_("out")),
    ("fate-prone", "P", N_("It knocks down"), N_("prone")),
    ("fate-wound", "W", N_("Type what the critical does"), N_("fix…")),
    ("fate-case", "C", N_("Go to its next case"), N_("other case")),
    ("fate-right", "Y", N_("It is right as it is"), N_("is right")),
)
FATE_BINDINGS = [bind(name, key, help_, footer=label) for name, key, help_, label in FATE_KEYS]


class FateKeys(Screen[None]):
    """The actions of those bindings, for a screen that has `chosen_case`, `settle` and `action_fate_case`."""

    def chosen_case(self) -> tuple[Entry, str] | None:
        """Return the entry that the keys change, and the label of the case if it has several."""
        raise NotImplementedError

    def settle(self, entry: Entry) -> None:
        raise NotImplementedError

    def fate_key_applies(self, action: str) -> bool:
        chosen = self.chosen_case()
        return chosen is not None and (action != "fate_case" or chosen[1] != "")

    def _change(self, change: Callable[[Wound], Wound]) -> None:
        if chosen := self.chosen_case():
            self.settle(with_wound(*chosen, change(_wound(*chosen))))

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

        if chosen := self.chosen_case():
            text = chosen[0].text
            likely = _wound(*chosen).dies_in or rounds_in(text) or next(iter(re.findall("[0-9]+", text)), "")
            field = Field("rounds", _("Rounds"), str(likely), note=_("With 0 it does not kill."))
            self.app.push_screen(Form(_("It kills after some rounds"), [field], submit, intro=text))

    def action_fate_wound(self) -> None:
        def submit(_form: Form) -> None:
            typed = parse_typed_wound(field.value)
            self._change(lambda _wound: typed)

        if chosen := self.chosen_case():
            field = Field("wound", chosen[1] or _("Wound"), str(_wound(*chosen)), reading=wound_as_understood)
            self.app.push_screen(
                Form(_("What the critical does"), [field], submit, intro=describe_entry(chosen[0]))
            )


def _wound(entry: Entry, case: str) -> Wound:
    return each_case(entry).get(case, entry).wound


def effects_shown(entry: Entry, chosen: str = "") -> Content:
    """Return what an entry does, with a line for each case and a mark at the chosen one."""
    if not entry.cases:
        return Content.styled(f"→ {wound_in_words(entry.wound)}", "bold")
    return Content("\n").join(
        Content.styled(
            f"{'→' if case.label == chosen else ' '} {case.label}: {wound_in_words(case.wound)}",
            "bold" if case.label == chosen else "$text-muted",
        )
        for case in entry.cases
    )
