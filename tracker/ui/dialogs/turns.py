"""Opening the right dialog for whoever acts, checks morale or is corrected."""

from functools import partial

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.fight import side_morale
from tracker.fight.events import Undone
from tracker.fight.sheet import Spell
from tracker.fight.state import Combatant
from tracker.session.confirming import command_to_edit
from tracker.session.overview import Overview
from tracker.session.resolver.offered import needs_resolver
from tracker.session.turns import (
    IMPROVISED_SPELL,
    AimSpell,
    Apply,
    ChooseSpell,
    NextThing,
    Resolve,
    cast_spell,
)
from tracker.text.descriptions import spell_in_brief
from tracker.text.records import describe_record
from tracker.text.status import morale_due_sentence
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.commanding import CommandForm, resolve
from tracker.ui.kit.pager import confirm
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.panes.morale import checking_sides


def take(clerk: CommandRunner, thing: NextThing) -> None:
    match thing:
        case Apply(command) if command.verb is verbs.DECLARE:
            begun = _("{who} begins to prepare {spell}.", who=command[k.NAME], spell=command[k.SPELL])
            clerk.do(command, partial(clerk.stage.say, begun))
        case Apply(command):
            clerk.do(command)
        case Resolve(command):
            resolve(clerk, command)
        case ChooseSpell(caster):
            cast(clerk, caster)
        case AimSpell(command, ask):
            intro = _("Several with commas, or a pattern such as orc*")
            form = CommandForm(clerk, verbs.CAST, command.texts, ask, focus=k.TARGETS.name, intro=intro)
            form.title = _("{who} casts {spell}", who=command[k.NAME], spell=command[k.SPELL])
            clerk.stage.open(form)


def cast(clerk: CommandRunner, one: Combatant) -> None:
    def another() -> None:
        clerk.stage.open(CommandForm(clerk, verbs.CAST, {"name": one.name}, (k.SPELL, *IMPROVISED_SPELL)))

    def choose(spell: Spell) -> None:
        take(clerk, cast_spell(clerk.fight, one, spell.name))

    spells = sorted(one.sheet.spells, key=lambda each: each.name != one.declaration.spell)
    choices = [Choice(each.name, partial(choose, each), spell_in_brief(each)) for each in spells]
    if choices:
        clerk.stage.open(
            Picker(
                clerk.stage, _("{who} casts", who=one.name), [*choices, Choice(_("Another spell…"), another)]
            )
        )
    else:
        another()


def check_morale(clerk: CommandRunner, outlook: Overview, chosen: Combatant | None) -> None:
    """Whole sides first, and then each creature, the chosen one ahead."""

    def choice(name: str, detail: str) -> Choice:
        return Choice(name, partial(resolve, clerk, verbs.MORALE(name=name)), detail)

    fight = outlook.fight
    sides = [each for each in checking_sides(outlook) if each.checkers]
    choices = [
        choice(each.side, morale_due_sentence(each) if each.due else _("the whole side")) for each in sides
    ]
    for one in sorted(
        (one for one in fight.combatants if side_morale.has_morale(one) and fight.engaged(one)),
        key=lambda one: one is not chosen,
    ):
        choices.append(choice(one.name, _("score {n}", n=side_morale.score_of(fight, one))))
    if not choices:
        raise Invalid(_("Nobody here checks morale."))
    clerk.stage.open(Picker(clerk.stage, _("Who checks morale?"), choices))


def undo(clerk: CommandRunner) -> None:
    """It never takes back what another terminal has written since the GM last looked."""
    history = clerk.session.history
    numbers = history.undoable

    def take_back() -> None:
        clerk.write(verbs.UNDO(), agreed=lambda record: record.event == Undone(numbers))

    if numbers and history[numbers[-1]].seat != clerk.session.seat.name:
        question = _(
            "A player gave the last command: {sentence} Undo it?",
            sentence=describe_record(history, history[numbers[-1]])[0],
        )
        confirm(clerk.stage, _("Undo"), question, take_back)
    else:
        take_back()


def enter_anew(clerk: CommandRunner, n: int) -> None:
    command = command_to_edit(clerk.session, n)
    if needs_resolver(command.verb):
        resolve(clerk, command, corrects=n)
    else:
        clerk.stage.open(CommandForm(clerk, command.verb, command.texts, corrects=n))
