"""Opening the right modal for whoever acts, checks morale or is corrected."""

from functools import partial

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.tactics.spells import castable
from tracker.core.fight import side_morale
from tracker.core.fight.events import Undone
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import Combatant
from tracker.core.session.confirming import command_to_edit
from tracker.core.session.resolver.offers import needs_resolver
from tracker.core.session.turns import (
    IMPROVISED_SPELL,
    AimSpell,
    Apply,
    ChooseSpell,
    NextThing,
    Resolve,
    cast_spell,
    due_check,
)
from tracker.core.text.descriptions import spell_in_brief
from tracker.core.text.records import describe_record
from tracker.core.text.status import morale_due_sentence
from tracker.ui.board.command_form import CommandForm
from tracker.ui.board.runner import CommandRunner
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.question import confirm
from tracker.ui.resolver import resolve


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
            cast(runner, caster)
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


def cast(runner: CommandRunner, caster: Combatant) -> None:
    """Offer the caster's spells, the declared one first, or a spell that is not on the sheet."""

    def improvise() -> None:
        asked = (options.SPELL, *IMPROVISED_SPELL)
        runner.app.push_screen(CommandForm(runner, verbs.CAST, {options.NAME.name: caster.name}, asked))

    def choose(spell: Spell) -> None:
        take(runner, cast_spell(runner.session.fight, caster, spell.name))

    def likelihood(spell: Spell) -> tuple[bool, bool]:
        return castable(caster, spell), spell.name == caster.declaration.spell

    if spells := sorted(caster.sheet.spells, key=likelihood, reverse=True):
        choices = [Choice(spell.name, partial(choose, spell), spell_in_brief(spell)) for spell in spells]
        if not castable(caster, spells[0]):
            rest = partial(runner.do, verbs.PASS(name=caster.name))
            choices.insert(0, Choice(_("Skip an action"), rest, _("too few power points")))
        choices.append(Choice(_("Another spell…"), improvise))
        runner.app.push_screen(Picker(_("{who} casts", who=caster.name), choices))
    else:
        improvise()


def check_morale(runner: CommandRunner, chosen: Combatant | None) -> None:
    """Offer whole sides first, those with a check due ahead, and then each creature, the chosen one ahead.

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


def undo(runner: CommandRunner) -> None:
    """Take back the last command, but never one that another terminal has written since the GM looked."""
    history = runner.session.history
    numbers = history.undoable

    def take_back() -> None:
        runner.announce(
            runner.session.apply(verbs.UNDO(), None, lambda record: record.event == Undone(numbers))
        )

    if numbers and history[numbers[-1]].seat != runner.session.seat.name:
        question = _(
            "A player gave the last command: {sentence} Undo it?",
            sentence=describe_record(history, history[numbers[-1]])[0],
        )
        runner.app.push_screen(confirm(_("Undo"), question, take_back))
    else:
        take_back()


def edit_record(runner: CommandRunner, n: int) -> None:
    """Open the command of record `n` again, with its dice."""
    command = command_to_edit(runner.session, n)
    if needs_resolver(command.verb):
        resolve(runner, command, corrects=n)
    else:
        runner.app.push_screen(CommandForm(runner, command.verb, command.texts, corrects=n))
