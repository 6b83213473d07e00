"""What the library, the builder and an import share: a table of combatants beside a stat block."""

from collections.abc import Sequence
from typing import TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.fight.sheet import Sheet
from tracker.core.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.core.rules.rest import needs_treatment
from tracker.core.text.descriptions import carried, item_in_brief, spell_in_brief, traits, weapon_details
from tracker.core.text.words import hits, number, term
from tracker.ui.listing import Column, ListingScreen, ListRow

_LEAST_FIGURE_WIDTH = 6

T = TypeVar("T")


class EntriesScreen(ListingScreen[T]):
    """A list of combatants. A subclass says in `entry_of` which of them a row's subject stands for."""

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

    def row(self, section: str, subject: T) -> ListRow[T]:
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
        return ListRow(section, cells, subject, keywords)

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


class StatBlock(Container):
    """A whole sheet at a glance. Its halves stand side by side where the preview is wide and low."""

    entry: reactive[CombatantEntry | None] = reactive(None)

    def __init__(self) -> None:
        super().__init__()
        self._figures = Static(classes="figures")
        self._carried = Static(classes="carried")
        self._weapons, self._spells, self._traits = Static(), Static(), Static()
        self._items = Static()
        self._notes = Static(classes="notes")

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self._figures, self._carried, self._weapons, classes="first")
        yield VerticalGroup(self._spells, self._items, self._traits, self._notes)

    def watch_entry(self, entry: CombatantEntry | None) -> None:
        self.display = entry is not None
        if entry is None:
            return
        sheet = entry.sheet
        parts = {
            self._figures: _figures(sheet),
            self._carried: Content(
                f"✚ {wounds}" if (wounds := carried(entry.extras.wounds, entry.extras.power_spent)) else ""
            ),
            self._weapons: _section(_("Weapons"), _weapons(sheet)),
            self._spells: _section(
                _("Spells"), [_named(spell.name, spell_in_brief(spell, sheet)) for spell in sheet.spells]
            ),
            self._items: _section(
                _("Items"), [_named(item.name, item_in_brief(item)) for item in sheet.items]
            ),
            self._traits: _section(_("Traits"), [Content(" · ".join(traits(sheet)))]),
            self._notes: Content("\n".join(map(printable, sheet.notes.splitlines()))),
        }
        for part, content in parts.items():
            part.update(content)
            part.display = bool(content)


def _figures(sheet: Sheet) -> Content:
    """Return the main values in a row, each below its label."""
    figures = {_("Level"): sheet.level, _("Hits"): sheet.hits, _("AT"): sheet.at, _("DB"): sheet.db}
    if sheet.power_points is not None:
        figures[_("PP")] = sheet.power_points
    labels, values = [], []
    for label, value in figures.items():
        width = max(_LEAST_FIGURE_WIDTH, len(label), len(number(value)))
        labels.append(label.ljust(width))
        values.append(number(value).ljust(width))
    return Content.assemble(("  ".join(labels), "$text-muted"), "\n", ("  ".join(values), "bold"))


def _section(heading: str, lines: Sequence[Content]) -> Content:
    return Content("\n").join([Content.styled(heading, "bold $text-primary"), *lines]) if lines else Content()


def _weapons(sheet: Sheet) -> list[Content]:
    width = max((cell_len(weapon.name) for weapon in sheet.arms), default=0)
    return [
        Content.assemble(
            Content(printable(weapon.name)).truncate(width, pad=True),
            (f" {number(weapon.ob):>4}  ", "bold"),
            (printable(weapon_details(weapon)), "$text-muted"),
        )
        for weapon in sheet.arms
    ]


def _named(name: str, details: str) -> Content:
    return Content.assemble((printable(name), "$boon"), "  ", (printable(details), "$text-muted"))
