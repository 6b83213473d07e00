"""Choosing whom the tracker plays, and how."""

from functools import partial

from tracker.core.base.language import _
from tracker.core.commands import verbs
from tracker.core.engine.tactics.kinds import kind_of
from tracker.core.fight.state import Combatant
from tracker.core.text.descriptions import tactics_in_brief
from tracker.core.text.words import term
from tracker.ui.board.runner import CommandRunner
from tracker.ui.modals.picker import Choice, Picker


def tactics_menu(runner: CommandRunner, chosen: Combatant) -> Picker:
    fight = runner.session.fight
    choices = [
        Choice(
            _("Declare by tactics now"), partial(runner.do, verbs.AUTO()), _("all but the player characters")
        ),
        Choice(
            _("Declare anew for {who}", who=chosen.name),
            partial(runner.do, verbs.AUTO(name=chosen.name, anew="yes")),
        ),
        *tactics_choices(runner, chosen),
    ]
    for side in fight.sides:
        others = [other for other in fight.setup.auto if other != side and other in fight.sides]
        if side in fight.setup.auto:
            label, sides = _("Play the side “{side}” yourself", side=side), others
        else:
            label, sides = _("Let the side “{side}” play itself", side=side), [*others, side]
        choices.append(Choice(label, partial(runner.do, verbs.FIGHT(auto=",".join(sides) or "-"))))
    return Picker(_("Tactics"), choices)


def tactics_choices(runner: CommandRunner, combatant: Combatant) -> list[Choice]:
    """Return the choices that change one combatant's tactics, and hand it to the tracker or take it back."""
    fight, name, sheet = runner.session.fight, combatant.name, combatant.sheet

    def choose_kind() -> None:
        kinds = [
            Choice(
                term(kind), partial(runner.do, verbs.SET(name=name, tactics=kind)), tactics_in_brief(tactics)
            )
            for kind, tactics in fight.rules.tactics.items()
        ]
        kinds.append(Choice(_("whichever fit"), partial(runner.do, verbs.SET(name=name, tactics=""))))
        runner.app.push_screen(Picker(_("{who}'s tactics", who=name), kinds))

    choices = [Choice(_("{who}'s tactics", who=name), choose_kind, term(kind_of(fight.rules, sheet)))]
    if sheet.auto:
        choices.append(
            Choice(
                _("Take {who} back from the tracker", who=name),
                partial(runner.do, verbs.SET(name=name, auto="no")),
            )
        )
    elif not fight.plays_itself(combatant):
        choices.append(
            Choice(
                _("Hand {who} to the tracker", who=name), partial(runner.do, verbs.SET(name=name, auto="yes"))
            )
        )
    return choices
