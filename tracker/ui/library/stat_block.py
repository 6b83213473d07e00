"""All of a combatant's sheet at a glance."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.fight.sheet import Sheet
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.text.descriptions import carried, spell_in_brief, traits, weapon_details
from tracker.core.text.words import number

_LEAST_FIGURE_WIDTH = 6


class StatBlock(Container):
    """Its two halves stand side by side on a narrow screen, where the preview is wide and low."""

    entry: reactive[CombatantEntry | None] = reactive(None)

    def __init__(self) -> None:
        super().__init__()
        self._figures = Static(classes="figures")
        self._carried = Static(classes="carried")
        self._weapons, self._spells, self._traits = Static(), Static(), Static()
        self._notes = Static(classes="notes")

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self._figures, self._carried, self._weapons, classes="first")
        yield VerticalGroup(self._spells, self._traits, self._notes)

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
            self._spells: _section(_("Spells"), _spells(sheet)),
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
    width = max((cell_len(weapon.name) for weapon in sheet.weapons), default=0)
    return [
        Content.assemble(
            Content(printable(weapon.name)).truncate(width, pad=True),
            (f" {number(weapon.ob):>4}  ", "bold"),
            (printable(weapon_details(weapon)), "$text-muted"),
        )
        for weapon in sheet.weapons
    ]


def _spells(sheet: Sheet) -> list[Content]:
    return [
        Content.assemble(
            (printable(spell.name), "$boon"), "  ", (printable(spell_in_brief(spell)), "$text-muted")
        )
        for spell in sheet.spells
    ]
