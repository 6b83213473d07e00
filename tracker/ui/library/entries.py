"""What the library, the builder and an import share: a table of combatants beside a stat block."""

from collections.abc import Sequence
from typing import TypeVar

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.core.rules.rest import needs_treatment
from tracker.core.text.descriptions import carried
from tracker.core.text.words import hits, number, term
from tracker.ui.library.stat_block import StatBlock
from tracker.ui.listing import Column, ListingScreen, Row

T = TypeVar("T")


class EntriesScreen(ListingScreen[T]):
    """A subclass says in `entry_of` which combatant a row's subject stands for."""

    def __init__(self) -> None:
        super().__init__()
        self.stat_block = StatBlock()

    def on_mount(self) -> None:
        self.preview_pane.mount(self.stat_block)

    def entry_of(self, subject: T) -> CombatantEntry | None:
        raise NotImplementedError

    def columns(self) -> Sequence[Column]:
        numbers = (_("Level"), _("Hits"), _("AT"), _("DB"))
        return [
            Column(_("Name"), share=5),
            *(Column(label, max(3, len(label)), right=True) for label in numbers),
            Column(_("OB"), 3, right=True),
            Column(_("Best attack"), share=4),
        ]

    def row(self, section: str, subject: T) -> Row[T]:
        entry = self.entry_of(subject)
        assert entry is not None
        sheet, count = entry.sheet, entry.extras.count
        name = Content.assemble(
            (f"{count} × " if count > 1 else "", "bold"),
            (printable(sheet.name), "$party" if sheet.player else "$foe"),
            (" ★" if sheet.leader else "", "$accent"),
            _state_mark(entry.extras),
        )
        cells: list[Content | str] = [name, *map(number, (sheet.level, sheet.hits, sheet.at, sheet.db))]
        if best := max(sheet.weapons, key=lambda weapon: weapon.ob, default=None):
            cells += [number(best.ob), Content.styled(printable(best.name), "$text-muted")]
        else:
            cells += ["", Content.styled(_("no weapon"), "$text-warning")]
        keywords = " ".join(
            [
                carried(entry.extras.wounds, entry.extras.power_spent),
                *(weapon.name for weapon in sheet.weapons),
            ]
        )
        return Row(section, cells, subject, keywords)

    def preview_title(self, subject: T) -> str:
        entry = self.entry_of(subject)
        return printable(f"{entry.sheet.name} · {entry.sheet.side}") if entry else ""

    def show_chosen(self) -> None:
        super().show_chosen()
        self.stat_block.entry = None if self.chosen is None else self.entry_of(self.chosen)


def _state_mark(extras: EntryExtras) -> Content:
    if extras.wounds.dead:
        return Content.styled(f" ✚ {term('dead')}", "bold $text-error")
    if not carried(extras.wounds, extras.power_spent):
        return Content()
    colour = "$text-error" if needs_treatment(extras.wounds) else "$text-warning"
    return Content.styled(f" ✚ {hits(extras.wounds.hits)}" if extras.wounds.hits else " ✚", colour)
