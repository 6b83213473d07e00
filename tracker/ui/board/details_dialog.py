"""All about one combatant in a fight, and the way to change each part of it."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.commands import options, verbs
from tracker.core.fight.state import Combatant, Injury
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.rules.sums import total
from tracker.core.session.suggestions import Suggestions
from tracker.core.tables.critical_text import location_label
from tracker.core.text import descriptions, sums
from tracker.core.text.words import number, wound_in_words
from tracker.ui.board.command_form import CommandForm
from tracker.ui.board.models.details import Details, details_of
from tracker.ui.board.runner import CommandRunner
from tracker.ui.board.tactics import tactics_choices
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.sheets.forms import SheetEditor


def sheet_editor(runner: CommandRunner, combatant: Combatant) -> SheetEditor:
    """Return the editor of the combatant's values, weapons and spells, whose changes go into the fight."""
    suggestions = Suggestions(runner.session.fight, runner.session.library, combatant.name)
    return SheetEditor(runner.app, suggestions, combatant.sheet, runner.do)


class DetailsModal(Picker):
    """The numbers stand above a list of the wounds, the effects and the sheet."""

    def __init__(self, runner: CommandRunner, combatant: Combatant) -> None:
        self.runner, self.combatant = runner, combatant
        details = details_of(runner.session.overview(), combatant)
        choices = [
            *self._wounds(details),
            *self._effects(),
            *self._reveal(),
            *sheet_editor(runner, combatant).choices(),
            *tactics_choices(runner, combatant),
            Choice(_("Keep it in the library"), self._keep),
            Choice(_("Remove from the fight"), partial(runner.do, verbs.REMOVE(name=combatant.name))),
        ]
        super().__init__(combatant.name, choices, intro=_numbers(combatant, details))

    def _wounds(self, details: Details) -> Iterator[Choice]:
        for n, injury in enumerate(details.injuries, 1):
            intro = f"{wound_in_words(injury.wound)}  ({injury.wound})"
            detail = _injury_in_full(injury)
            yield Choice(_("Treat wound {n}", n=n), partial(self._treat, n, intro), detail)

    def _effects(self) -> Iterator[Choice]:
        for effect in self.combatant.effects:
            end = verbs.EFFECT(name=self.combatant.name, label=effect.label, end="yes")
            yield Choice(
                _("End an effect"),
                partial(self.runner.do, end),
                descriptions.effect_in_full(effect, lambda who: self.runner.session.fight[who].name),
            )

    def _reveal(self) -> Iterator[Choice]:
        if alias := self.combatant.sheet.alias:
            reveal = verbs.SET(name=self.combatant.name, alias="")
            yield Choice(
                _("Reveal the true name"), partial(self.runner.do, reveal), _("known as {alias}", alias=alias)
            )

    def _treat(self, n: int, intro: str) -> None:
        values = {"name": self.combatant.name, "wound": str(n), "shorthand": "all"}
        fields = (options.CURE, options.BY)
        form = CommandForm(self.runner, verbs.HEAL, values, fields, focus="shorthand", intro=intro)
        self.runner.app.push_screen(form)

    def _keep(self) -> None:
        session = self.runner.session
        session.library.keep(CombatantEntry(self.combatant.sheet), session.fight.setup)
        self.runner.app.say(_("{who} is in the library now.", who=self.combatant.name))


def _numbers(combatant: Combatant, details: Details) -> Content:
    """Return a line each for the hits, the OB and the DB, with what they are made of."""
    conditions = " · ".join(tag.text for tag in details.tags)
    rows = [(_("Hits"), f"{number(details.hits_left)}/{combatant.sheet.hits}", conditions)]
    for label, parts in ((_("OB"), details.ob), (_("DB"), details.db)):
        if parts:
            rows.append((label, number(total(parts)), sums.parts_of(parts)))
    label_width, value_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    return Content("\n").join(
        Content.assemble(
            (label.ljust(label_width + 2), "$text-muted"),
            (value.rjust(value_width), "bold $text"),
            (f"  {printable(parts)}", "$text"),
        )
        for label, value, parts in rows
    )


def _injury_in_full(injury: Injury) -> str:
    facts = [wound_in_words(injury.wound)]
    if injury.location:
        facts.append(location_label(injury.location))
    if injury.round:
        facts.append(_("Round {n}", n=injury.round))
    return " · ".join(facts)
