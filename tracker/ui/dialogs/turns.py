"""Opening the right dialog for whoever acts, checks morale or is corrected."""

from functools import partial

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.engine.corrections import commands
from tracker.engine.round.declarations import CASTING
from tracker.fight import side_morale
from tracker.fight.events import Undone
from tracker.fight.order import FREE, Slot, aimed_at
from tracker.fight.sheet import Spell
from tracker.fight.state import Combatant
from tracker.text.descriptions import spell_in_brief
from tracker.text.records import describe_record
from tracker.text.status import due_notice
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.commanding import CommandForm, has_dice, resolve
from tracker.ui.kit.pager import confirm
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.panes.morale import checking_sides
from tracker.ui.panes.outlook import Outlook

# What a spell needs that is not stored. The resolver's options have the rest.
_MADE_UP = (
    k.SPELL,
    k.TARGETS,
    k.LEVEL,
    k.POWER,
    k.RESISTIBLE,
    k.CAUSES,
    k.ROUNDS,
    k.WOUND,
    k.HEALS,
    k.WEAPON,
)


def take_turn(clerk: CommandRunner, slot: Slot) -> None:
    one, plan = slot.one, slot.one.declaration
    if slot.name == FREE:
        resolve(clerk, verbs.ATTACK(name=one.name, target=clerk.fight[slot.target].name))
    elif plan.action == "move":
        resolve(clerk, verbs.MOVE(name=one.name))
    elif plan.action in CASTING and plan.spell:
        _aim_spell(clerk, one, plan.spell)
    elif plan.action in CASTING and (one.sheet.spells or not plan.weapons):
        cast(clerk, one)
    else:
        resolve(clerk, verbs.ATTACK(name=one.name))


def cast(clerk: CommandRunner, one: Combatant) -> None:
    def another() -> None:
        clerk.stage.open(CommandForm(clerk, verbs.CAST, {"name": one.name}, _MADE_UP))

    def choose(spell: Spell) -> None:
        if spell.prepare and one.declaration.spell != spell.name:
            begun = _("{who} begins to prepare {spell}.", who=one.name, spell=spell.name)
            declaration = verbs.DECLARE(name=one.name, action="spell", spell=spell.name)
            clerk.do(declaration, partial(clerk.stage.say, begun))
        else:
            _aim_spell(clerk, one, spell.name)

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


def _aim_spell(clerk: CommandRunner, one: Combatant, name: str) -> None:
    spell, target = one.sheet.spell(name), aimed_at(clerk.fight, one)
    values = {"name": one.name, "spell": name} | ({"targets": clerk.fight[target].name} if target else {})
    weapon = spell and one.sheet.weapon(spell.weapon)
    bolt = bool(weapon and weapon.table.endswith("bolt"))  # all else may have several targets
    if bolt and target:
        resolve(clerk, verbs.CAST(**values))
        return
    keys = _MADE_UP[1:] if spell is None else (k.TARGETS, k.CENTRE) if weapon and not bolt else (k.TARGETS,)
    intro = _("Several with commas, or a pattern such as orc*")
    form = CommandForm(clerk, verbs.CAST, values, keys, focus=k.TARGETS.name, intro=intro)
    form.title = _("{who} casts {spell}", who=one.name, spell=name)
    clerk.stage.open(form)


def check_morale(clerk: CommandRunner, outlook: Outlook, chosen: Combatant | None) -> None:
    """Whole sides first, and then each creature, the chosen one ahead."""

    def choice(name: str, detail: str) -> Choice:
        return Choice(name, partial(resolve, clerk, verbs.MORALE(name=name)), detail)

    fight = outlook.fight
    sides = [each for each in checking_sides(outlook) if each.checkers]
    choices = [choice(each.side, due_notice(each) if each.due else _("the whole side")) for each in sides]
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
    record = commands.correctable(clerk.session.history, n)
    command = commands.amended(record, record.command or "note -")
    if has_dice(command.verb):
        resolve(clerk, command, corrects=n)
    else:
        clerk.stage.open(CommandForm(clerk, command.verb, command.texts, corrects=n))
