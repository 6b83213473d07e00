"""The keys that play the round: whatever is next, the chosen one's actions, wounds and morale."""

from functools import partial

from tracker.core.base.errors import Invalid
from tracker.core.base.language import N_, _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.fight import side_morale
from tracker.core.fight.places import distance, has_distances
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import possible_targets, within_reach
from tracker.core.session.turns import (
    IMPROVISED_SPELL,
    AimSpell,
    Apply,
    ChooseSpell,
    NextThing,
    Resolve,
    cast_spell,
    due_check,
    is_over,
    next_thing,
    spells_to_choose,
)
from tracker.core.text.descriptions import spell_in_brief
from tracker.core.text.places import feet
from tracker.core.text.status import morale_due_sentence, waiting_names
from tracker.core.text.words import names
from tracker.ui.bindings import bind
from tracker.ui.board.command_form import CommandForm, WoundForm
from tracker.ui.board.models import abilities
from tracker.ui.board.models.declarations import is_declaring
from tracker.ui.board.models.reminders import yet_to_act
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.parts import GameMasterPart
from tracker.ui.resolver.modal import resolve
from tracker.ui.runner import CommandRunner

_round = partial(bind, group=N_("The round"))
_acting = partial(bind, group=N_("The chosen one acts"))
_wounds = partial(bind, group=N_("Wounds and morale"))


class RoundKeys(GameMasterPart):
    BINDINGS = (
        _round("next-thing", "space", N_("The next action, or on to the next step"), footer=N_("Next")),
        _round("volley", "v", N_("Roll all of the GM's attacks in this step"), footer=N_("Roll all")),
        _round("end-step", "n", N_("End the step")),
        _round("end-round", "N", N_("End the round")),
    )

    def action_next_thing(self) -> None:
        self.screen.require_combatants()
        if self.screen.do_first():
            return
        if not self._stop_on_declarations():
            match next_thing(self.screen.session.fight, self.screen.session.connected):
                case Apply(command) if command.verb is verbs.NEXT:
                    self.screen.runner.do(command, self._stop_on_declarations)
                case thing:
                    take(self.screen.runner, thing)

    def _stop_on_declarations(self) -> bool:
        """Show the declarations if the next thing is to begin the round, and tell whether it is."""
        fight = self.screen.session.fight
        if stops := is_declaring(fight) and not due_check(fight) and not is_over(fight):
            self.screen.show_declarations(after_space=True)
        return stops

    def action_volley(self) -> None:
        resolve(self.screen.runner, verbs.VOLLEY(), rolling=True)

    def action_end_step(self) -> None:
        self._skip(verbs.NEXT(), waiting_names(self.screen.overview.waiting))

    def action_end_round(self) -> None:
        self._skip(verbs.NEXT(round="round"), yet_to_act(self.screen.overview))

    def _skip(self, command: Command, skipped: list[str]) -> None:
        notice = _(
            "Passed over: {who}. {key} takes that back.", who=names(skipped), key=self.screen.key_for("undo")
        )
        self.screen.runner.do(command, partial(self.app.say, notice) if skipped else None)


class ActionKeys(GameMasterPart):
    BINDINGS = (
        _acting("attack", "a", N_("Attack with the chosen one"), footer=N_("Attack")),
        _acting("cast", "c", N_("Cast a spell"), card=abilities.can_act),
        _acting("move", "M", N_("Move, with or without a manoeuvre roll"), card=abilities.can_move),
        _acting("flee", "f", N_("Leave a melee"), card=abilities.can_flee),
        _acting("let-pass", "k", N_("Skip an action"), card=abilities.has_action_left),
        _acting("delay", "l", N_("Act later this round"), card=abilities.has_action_left),
        _acting("conflict", "x", N_("Settle a conflict of actions"), card=abilities.takes_part),
        _acting("resist", "R", N_("Make a resistance roll"), card=abilities.is_alive),
    )

    def action_attack(self) -> None:
        resolve(self.screen.runner, verbs.ATTACK(name=self.screen.combatant.name))

    def action_cast(self) -> None:
        _cast(self.screen.runner, self.screen.combatant)

    def action_move(self) -> None:
        """Ask where to, unless that is declared or everyone stands in one place."""
        runner, mover = self.screen.runner, self.screen.combatant
        move, declared = verbs.MOVE(name=mover.name), mover.declaration
        is_declared = declared.action == "move" and (declared.target or declared.place is not None)
        if is_declared or not has_distances(self.screen.fight):
            resolve(runner, move)
            return
        choices = [
            Choice(
                other.name, partial(resolve, runner, move.but(to=other.name)), feet(distance(mover, other))
            )
            for other in sorted(possible_targets(self.screen.fight, mover), key=partial(distance, mover))
            if distance(mover, other) and within_reach(other)
        ]
        place = CommandForm(runner, verbs.MOVE, move.texts, (options.TO, options.PACE))
        choices.append(Choice(_("Somewhere else…"), partial(self.app.push_screen, place)))
        self.app.push_screen(Picker(_("Where does {who} go?", who=mover.name), choices))

    def action_flee(self) -> None:
        self.screen.ask(verbs.FLEE, (options.NAME, options.SKILL, options.TOTAL, options.RUN, options.FROM))

    def action_let_pass(self) -> None:
        self.screen.runner.do(verbs.PASS(name=self.screen.combatant.name))

    def action_delay(self) -> None:
        self.screen.ask(verbs.DELAY)

    def action_conflict(self) -> None:
        self.screen.ask(verbs.CONFLICT)

    def action_resist(self) -> None:
        self.screen.ask(verbs.RESIST)


class WoundKeys(GameMasterPart):
    BINDINGS = (
        _wounds("morale", "m", N_("Check morale"), footer=N_("Morale"), card=side_morale.can_check),
        _wounds("wound", "w", N_("Wound or heal"), footer=N_("Wound"), card=abilities.is_alive),
        _wounds("heal", "h", N_("Heal"), card=abilities.is_hurt),
        _wounds("effect", "e", N_("Begin or end a timed effect"), card=abilities.is_alive),
        _wounds("hazard", "z", N_("Apply a fall, a trap or a fire"), card=abilities.is_alive),
    )

    def action_wound(self) -> None:
        self.app.push_screen(WoundForm(self.screen.runner, self.screen.combatant.name, healing=False))

    def action_heal(self) -> None:
        self.app.push_screen(WoundForm(self.screen.runner, self.screen.combatant.name, healing=True))

    def action_effect(self) -> None:
        self.screen.ask(verbs.EFFECT)

    def action_hazard(self) -> None:
        self.screen.ask(verbs.HAZARD)

    def action_morale(self) -> None:
        _check_morale(self.screen.runner, self.screen.chosen)


def take(runner: CommandRunner, next_thing: NextThing) -> None:
    """Do the next thing, or open the modal that it needs."""
    match next_thing:
        case Apply(command) if command.verb is verbs.DECLARE:
            who, spell = command[options.NAME], command[options.SPELL]
            begun = _("{who} begins to prepare {spell}.", who=who, spell=spell)
            runner.do(command, partial(runner.app.say, begun))
        case Apply(command) if command.verb is verbs.MORALE:
            runner.do(command, partial(_tell_last_record, runner))
        case Apply(command):
            runner.do(command)
        case Resolve(command, rolling):
            resolve(runner, command, rolling=rolling)
        case ChooseSpell(caster):
            _cast(runner, caster)
        case AimSpell(command, ask):
            form = CommandForm(
                runner,
                verbs.CAST,
                command.texts,
                ask,
                focus=options.TARGETS.name,
                intro=_("Several with commas, or a pattern such as orc*"),
                title=_("{who} casts {spell}", who=command[options.NAME], spell=command[options.SPELL]),
            )
            runner.app.push_screen(form)


def _tell_last_record(runner: CommandRunner) -> None:
    session = runner.session
    runner.app.say("\n".join(session.describe(session.history.records[-1]).sentences))


def _cast(runner: CommandRunner, caster: Combatant) -> None:
    """Offer the caster's spells, the declared one first, or a spell that is not on the sheet."""

    def improvise() -> None:
        asked = (options.SPELL, *IMPROVISED_SPELL)
        runner.app.push_screen(CommandForm(runner, verbs.CAST, {options.NAME.name: caster.name}, asked))

    def choose(spell: Spell) -> None:
        take(runner, cast_spell(runner.session.fight, caster, spell.name))

    if spells := spells_to_choose(caster):
        choices = [
            Choice(spell.name, partial(choose, spell), spell_in_brief(spell, caster.sheet))
            for spell, _can in spells
        ]
        if not any(can_be_cast for _spell, can_be_cast in spells):
            rest = partial(runner.do, verbs.PASS(name=caster.name))
            choices.insert(0, Choice(_("Skip an action"), rest, _("too few power points")))
        choices.append(Choice(_("Another spell…"), improvise))
        runner.app.push_screen(Picker(_("{who} casts", who=caster.name), choices))
    else:
        improvise()


def _check_morale(runner: CommandRunner, chosen: Combatant | None) -> None:
    """Ask who checks morale. Sides whose check is due come first, and the chosen one leads the creatures.

    A check that is due for a side which plays itself is made at once.
    """

    def choice(name: str, detail: str) -> Choice:
        return Choice(name, partial(resolve, runner, verbs.MORALE(name=name)), detail)

    overview = runner.session.overview()
    fight = overview.fight
    if check := due_check(fight):
        take(runner, check)
        return
    choices = [
        choice(
            side_morale.who_checks(morale), morale_due_sentence(morale) if morale.due else _("the whole side")
        )
        for morale in sorted(overview.morale.values(), key=lambda morale: not morale.due)
        if morale.checkers
    ]
    choices += [
        choice(combatant.name, _("score {n}", n=side_morale.score_of(fight, combatant)))
        for combatant in sorted(fight.combatants, key=lambda combatant: combatant is not chosen)
        if side_morale.has_morale(combatant) and fight.engaged(combatant) and not combatant.helpless
    ]
    if not choices:
        raise Invalid(_("Nobody here checks morale."))
    runner.app.push_screen(Picker(_("Who checks morale?"), choices))
