"""The keys that add, change and remove combatants, and the dialog with all about one of them."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve
from textual.content import Content

from tracker.core.base.language import N_, _
from tracker.core.base.strings import folded, printable
from tracker.core.commands import options, verbs
from tracker.core.fight.names import unnumbered
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Combatant, Fight, Injury
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.library import Library
from tracker.core.library.suggestions import Suggestions
from tracker.core.rules.sums import total
from tracker.core.session.overview import Overview
from tracker.core.tables.critical_text import location_label
from tracker.core.text import descriptions, sums
from tracker.core.text.conditions import tags
from tracker.core.text.words import number, wound_in_words
from tracker.ui.bindings import bind
from tracker.ui.board.command_form import CommandForm
from tracker.ui.board.parts.declarations import tactics_choices
from tracker.ui.modals.form import Form
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.parts import GameMasterPart
from tracker.ui.runner import CommandRunner
from tracker.ui.sheets.forms import SheetEditor, new_combatant_form
from tracker.ui.sheets.recruiter import Recruiter

_combatants = partial(bind, group=N_("Combatants"))


class CombatantKeys(GameMasterPart):
    BINDINGS = (
        _combatants("details", "enter", N_("Wounds, effects, weapons and spells"), footer=N_("Details")),
        _combatants("set-values", "s", N_("Change a combatant's values")),
        _combatants("add", "+", N_("Add combatants"), footer=N_("Add")),
        _combatants("reinforce", "*", N_("Bring in a saved encounter")),
        _combatants("remove", "-", N_("Remove combatants")),
    )

    def applies(self, action: str) -> bool:
        return not (action == "details" and self.screen.in_log)

    def action_details(self) -> None:
        self.app.push_screen(DetailsModal(self.screen.runner, self.screen.combatant))

    def action_set_values(self) -> None:
        _sheet_editor(self.screen.runner, self.screen.combatant).edit_values()

    def action_add(self) -> None:
        """Offer more of a known kind, or go on to the form for someone new."""
        runner, session = self.screen.runner, self.screen.session

        def take(name: str, count: int) -> None:
            """Copy a kind that is here already, or else take the library's of that name."""
            command = verbs.ADD(name=name, count=count)
            is_here = any(unnumbered(combatant.name) == name for combatant in session.fight.combatants)
            runner.do(command if is_here else command.but(like=name))

        def create(name: str, count: int) -> None:
            suggestions = Suggestions(session.fight, session.library)
            values = {"name": name, "count": str(count)}
            self.app.push_screen(new_combatant_form(suggestions, values, submit, closes=False))

        def submit(form: Form) -> None:
            runner.do(verbs.ADD(**form.values), form.close)

        def describe(line: str, entry: CombatantEntry) -> None:
            runner.do(verbs.ADD(name=entry.sheet.name, count=entry.extras.count, stats=line))

        sheets = _sheets_to_add(session.fight, session.library)
        self.app.push_screen(Recruiter(sheets, session.fight.setup, take, create, describe))

    def action_reinforce(self) -> None:
        choices = [
            Choice(path.stem, partial(self.screen.runner.do, verbs.REINFORCE(encounter=path)))
            for path in self.screen.session.library.encounter_files()
        ]
        self.app.push_screen(Picker(_("Bring in a saved encounter"), choices))

    def action_remove(self) -> None:
        self.screen.ask(verbs.REMOVE)


def _sheets_to_add(fight: Fight, library: Library) -> list[Sheet]:
    """Return the kinds that are here already and then the library's, without the players who are here."""
    players = {folded(combatant.name) for combatant in fight.combatants if combatant.sheet.player}
    here = [evolve(combatant.sheet, name=unnumbered(combatant.name)) for combatant in fight.combatants]
    sheets = {folded(sheet.name): sheet for sheet in here}
    for sheet in library.creatures():
        sheets.setdefault(folded(sheet.name), sheet)
    return [sheet for name, sheet in sheets.items() if name not in players]


def _sheet_editor(runner: CommandRunner, combatant: Combatant) -> SheetEditor:
    """Return the editor of the combatant's values, weapons and spells, whose changes go into the fight."""
    suggestions = Suggestions(runner.session.fight, runner.session.library, combatant.name)
    return SheetEditor(runner.app, suggestions, combatant.sheet, runner.do)


class DetailsModal(Picker):
    """Shows a combatant's hits, OB and DB above a list of its wounds, effects and sheet, to change them."""

    def __init__(self, runner: CommandRunner, combatant: Combatant) -> None:
        self.runner, self.combatant = runner, combatant
        choices = [
            *self._wounds(),
            *self._effects(),
            *self._reveal(),
            *_sheet_editor(runner, combatant).choices(),
            *tactics_choices(runner, combatant),
            Choice(_("Keep it in the library"), self._keep),
            Choice(_("Remove from the fight"), partial(runner.do, verbs.REMOVE(name=combatant.name))),
        ]
        super().__init__(combatant.name, choices, intro=_numbers(runner.session.overview(), combatant))

    def _wounds(self) -> Iterator[Choice]:
        for n, injury in enumerate(self.combatant.open_injuries, 1):
            if self.combatant.health == "dead":  # it is no longer dying
                injury = evolve(injury, wound=evolve(injury.wound, dies_in=0))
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


def _numbers(overview: Overview, combatant: Combatant) -> Content:
    """Return a line each for the hits, the OB and the DB, with what they are made of."""
    conditions = " · ".join(tag.text for tag in tags(overview.fight, combatant))
    rows = [(_("Hits"), f"{number(combatant.hits_left)}/{combatant.sheet.hits}", conditions)]
    for label, parts in ((_("OB"), overview.ob(combatant)), (_("DB"), overview.db(combatant))):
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
