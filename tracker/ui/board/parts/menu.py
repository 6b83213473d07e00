"""The menu of all that a combatant can do now, with its numbers, its wounds and its sheet."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve
from textual import on
from textual.content import Content
from textual.widgets import Input

from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.commands import options, verbs
from tracker.core.fight.order import may_relieve_own_stun
from tracker.core.fight.sheet import Item, Spell, Weapon
from tracker.core.fight.state import Combatant, Injury
from tracker.core.fight.targeting import ACTION_FOR, CASTING
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.suggestions import Suggestions
from tracker.core.rules.sums import total
from tracker.core.session.overview import Overview
from tracker.core.session.turns import cast_spell, spells_to_choose
from tracker.core.tables.critical_text import location_label
from tracker.core.text import descriptions, sums
from tracker.core.text.conditions import supplies, tags
from tracker.core.text.words import number, wound_in_words
from tracker.ui.board.command_form import CommandForm
from tracker.ui.board.declarer import Declarer
from tracker.ui.board.models.abilities import can_act, can_declare, can_move
from tracker.ui.board.models.declarations import dropped_weapons, items_left, usable_weapons
from tracker.ui.board.parts.declarations import tactics_choices
from tracker.ui.board.parts.turns import take
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.parts import GameMasterPart
from tracker.ui.resolver.modal import resolve
from tracker.ui.runner import CommandRunner
from tracker.ui.sheets.forms import SheetEditor


def sheet_editor(runner: CommandRunner, combatant: Combatant) -> SheetEditor:
    """Return the editor of the combatant's values, weapons and spells, whose changes go into the fight."""
    suggestions = Suggestions(runner.session.fight, runner.session.library, combatant.name)
    return SheetEditor(runner.app, suggestions, combatant.sheet, runner.do)


class CombatantMenu(Picker):
    """Lists what the chosen combatant's sheet lets it do, then the keys that apply to it, then its values.

    One enter too many opens it, so at first no row is chosen: enter does nothing, and space goes on.
    """

    CHOOSES_FIRST = False

    def __init__(self, opener: GameMasterPart) -> None:
        board = opener.screen
        self.board, self.runner, self.combatant = board, board.runner, board.combatant
        choices = [
            *self._actions(),
            *self._wounds(),
            *self._effects(),
            *self._keys(),
            *self._drop(),
            *self._reveal(),
            *self._values(),
            *tactics_choices(self.runner, self.combatant),
            Choice(_("Keep it in the library"), self._keep),
            Choice(_("Remove from the fight"), self._remove, key=board.key_for("remove")),
        ]
        intro = _numbers(board.overview, self.combatant)
        super().__init__(self.combatant.name, choices, _("↓ to choose, or type to search"), intro=intro)

    @on(Input.Changed)
    def pass_on_space(self, event: Input.Changed) -> None:
        if event.value == " ":
            self.close()
            self._press("next_thing")

    def _press(self, action: str) -> None:
        self.board.app.call_next(self.board.app.run_action, action, self.board)

    def _actions(self) -> Iterator[Choice]:
        """Yield what the sheet offers. While everyone declares, a choice declares it."""
        fight, combatant, key_for = self.board.fight, self.combatant, self.board.key_for
        if can_declare(fight, combatant):
            declarer = Declarer(self.runner, [combatant])
            for choice in declarer.sheet_choices():
                yield choice._replace(label=_("Declare: {what}", what=choice.label), key=key_for("declare"))
            yield Choice(_("Declare another action…"), declarer.action, key=key_for("declare"))
        elif can_move(fight, combatant):
            yield from self._actions_in_the_round()

    def _actions_in_the_round(self) -> list[Choice]:
        """Return what it can do with its weapons, spells and items, the declared kind of action first."""
        fight, combatant = self.board.fight, self.combatant
        declared, is_able = combatant.declaration, can_act(fight, combatant)

        def is_possible(spell: Spell) -> bool:
            return is_able or may_relieve_own_stun(fight, combatant, spell)

        weapons = usable_weapons(combatant) if is_able else []
        weapons.sort(key=lambda weapon: weapon != combatant.weapon)
        spells = [spell for spell, is_paid in spells_to_choose(combatant) if is_paid and is_possible(spell)]
        kinds = {
            "pickup": map(self._pick_up, dropped_weapons(combatant) if is_able else ()),
            "melee": map(self._attack, weapons),
            "spell": map(self._cast, spells),
            "use": (self._use(item) for item in items_left(combatant) if is_possible(item.spell)),
            "draw": (
                self._draw(weapon) for weapon in weapons[1:] if ACTION_FOR[weapon.kind] == declared.action
            ),
        }
        first = "spell" if declared.action in CASTING else "use" if declared.item else ""
        return [choice for kind in sorted(kinds, key=lambda kind: kind != first) for choice in kinds[kind]]

    def _pick_up(self, weapon: Weapon) -> Choice:
        command = verbs.PICK_UP(name=self.combatant.name, weapon=weapon.name)
        return Choice(_("Pick up the {weapon}", weapon=weapon.name), partial(self.runner.do, command))

    def _draw(self, weapon: Weapon) -> Choice:
        command = verbs.DECLARE(name=self.combatant.name, weapon=weapon.name, free="yes")
        label = _("Draw the {weapon}", weapon=weapon.name)
        return Choice(label, partial(self.runner.do, command), _("takes no action"))

    def _drop(self) -> Iterator[Choice]:
        if (weapon := self.combatant.weapon) and weapon.can_be_lost:
            command = verbs.WEAPON(name=self.combatant.name, item=weapon.name, dropped="yes")
            label = _("Drop the {weapon}", weapon=weapon.name)
            yield Choice(label, partial(self.runner.do, command), _("takes no action"))

    def _use(self, item: Item) -> Choice:
        def use(**texts: str) -> None:
            resolve(self.runner, verbs.USE(name=self.combatant.name, **texts))

        aim = partial(Declarer(self.runner, [self.combatant]).aim_item, item, use)
        return Choice(_("Use {item}", item=item.name), aim, descriptions.item_in_brief(item))

    def _attack(self, weapon: Weapon) -> Choice:
        command = verbs.ATTACK(name=self.combatant.name, weapon=weapon.name)
        return Choice(
            _("Attack with {weapon}", weapon=weapon.name),
            partial(resolve, self.runner, command),
            descriptions.weapon_in_brief(weapon),
            self.board.key_for("attack"),
        )

    def _cast(self, spell: Spell) -> Choice:
        return Choice(
            _("Cast {spell}", spell=spell.name),
            lambda: take(self.runner, cast_spell(self.board.fight, self.combatant, spell.name)),
            descriptions.spell_in_brief(spell, self.combatant.sheet),
            self.board.key_for("cast"),
        )

    def _keys(self) -> Iterator[Choice]:
        for name, binding in self.board.bindings_by_name.items():
            if binding.card and binding.card(self.board.fight, self.combatant):
                press = partial(self._press, binding.action)
                yield Choice(_(binding.tooltip), press, key=self.board.key_for(name))

    def _values(self) -> Iterator[Choice]:
        values, *others = sheet_editor(self.runner, self.combatant).choices()
        yield values._replace(key=self.board.key_for("set-values"))
        yield from others

    def _remove(self) -> None:
        self.runner.do(verbs.REMOVE(name=self.combatant.name))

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
        """Ask what is healed. The field begins empty, or one enter too many would heal it all."""
        values = {"name": self.combatant.name, "wound": str(n)}
        intro += "\n" + _("Type what is healed, or “all”.")
        fields = (options.CURE, options.BY)
        form = CommandForm(self.runner, verbs.HEAL, values, fields, focus="shorthand", intro=intro)
        self.runner.app.push_screen(form)

    def _keep(self) -> None:
        session = self.runner.session
        session.library.keep(CombatantEntry(self.combatant.sheet), session.fight.setup)
        self.runner.app.say(_("{who} is in the library now.", who=self.combatant.name))


def _numbers(overview: Overview, combatant: Combatant) -> Content:
    """Return a line each for the hits, the OB and the DB, with what they are made of."""
    conditions = " · ".join(tag.text for tag in (*tags(overview.fight, combatant), *supplies(combatant)))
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
