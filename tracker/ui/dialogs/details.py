"""All of one combatant in a fight, and the way to change each part of it."""

from collections.abc import Iterator
from functools import partial

from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.engine.wound_commands import open_injuries
from tracker.fight.state import Combatant
from tracker.library.combatants.entries import CombatantEntry
from tracker.tables.critical_text import location_label
from tracker.text import descriptions
from tracker.text.words import wound_in_words
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.commanding import CommandForm
from tracker.ui.dialogs.offers import Offers
from tracker.ui.dialogs.sheets import SheetEditor
from tracker.ui.kit.picker import Choice, Picker


def editor_of(clerk: CommandRunner, one: Combatant) -> SheetEditor:
    return SheetEditor(clerk.stage, Offers(clerk.fight, clerk.session.library, one.name), one.sheet, clerk.do)


def show_details(clerk: CommandRunner, one: Combatant) -> None:
    def keep() -> None:
        clerk.session.library.bestiary.keep(CombatantEntry(one.sheet))
        clerk.stage.say(_("{who} is in the library now.", who=one.name))

    choices = [
        *_wounds(clerk, one),
        *editor_of(clerk, one).choices(),
        Choice(_("Keep it in the library"), keep),
        Choice(_("Remove from the fight"), partial(clerk.do, verbs.REMOVE(name=one.name))),
    ]
    clerk.stage.open(Picker(clerk.stage, one.name, choices))


def _wounds(clerk: CommandRunner, one: Combatant) -> Iterator[Choice]:
    def treat(number: int, intro: str) -> None:
        values = {"name": one.name, "wound": str(number), "shorthand": "all"}
        clerk.stage.open(
            CommandForm(clerk, verbs.HEAL, values, (k.CURE, k.BY), focus="shorthand", intro=intro)
        )

    for number, injury in enumerate(open_injuries(one), 1):
        words = wound_in_words(injury.wound)
        where = [location_label(injury.location)] if injury.location else []
        detail = " · ".join([words, *where, *([_("Round {n}", n=injury.round)] if injury.round else [])])
        yield Choice(
            _("Treat wound {n}", n=number), partial(treat, number, f"{words}  ({injury.wound})"), detail
        )
    for effect in one.effects:
        end = verbs.EFFECT(name=one.name, label=effect.label, end="yes")
        yield Choice(_("End an effect"), partial(clerk.do, end), descriptions.effect_in_full(effect))
