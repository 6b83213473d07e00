"""The keys that declare, and that choose whom the tracker plays."""

from functools import partial

from tracker.core.base.language import N_, _
from tracker.core.commands import verbs
from tracker.core.fight.state import Combatant
from tracker.core.text.descriptions import tactics_in_brief
from tracker.core.text.words import term
from tracker.ui.bindings import bind
from tracker.ui.board.declarer import Declarer
from tracker.ui.board.models.abilities import can_declare, can_parry, takes_part
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.parts import GameMasterPart
from tracker.ui.runner import CommandRunner

_declaring = partial(bind, group=N_("Declaring"))


class DeclarationKeys(GameMasterPart):
    BINDINGS = (
        _declaring("declare", "d", N_("Declare for everyone"), footer=N_("Declare")),
        _declaring("tactics", "A", N_("Tactics: whom the tracker plays, and how")),
        _declaring("surprise", "U", N_("Take a side by surprise")),
        _declaring("target", "t", N_("Choose a target"), card=takes_part),
        _declaring("more-parry", "right", N_("More parry"), footer=N_("Parry")),
        _declaring("less-parry", "left", N_("Less parry")),
        _declaring("parry", "p", N_("Set a parry, also against another foe"), card=can_parry),
        _declaring("initiative", "i", N_("Give or take the initiative"), card=can_declare),
    )

    def action_declare(self) -> None:
        self.screen.show_declarations(self.screen.combatant.id)

    def action_tactics(self) -> None:
        self.app.push_screen(_tactics_menu(self.screen.runner, self.screen.combatant))

    def action_surprise(self) -> None:
        names = [*self.screen.fight.sides, self.screen.combatant.name]
        choices = [Choice(name, partial(self.screen.runner.do, verbs.SURPRISE(name=name))) for name in names]
        self.app.push_screen(Picker(_("Who is taken by surprise?"), choices))

    def action_target(self) -> None:
        self._declarer().target()

    def action_more_parry(self) -> None:
        self.screen.runner.nudge(self.screen.fight, self.screen.combatant, self.screen.chosen_slider, 1)

    def action_less_parry(self) -> None:
        self.screen.runner.nudge(self.screen.fight, self.screen.combatant, self.screen.chosen_slider, -1)

    def action_parry(self) -> None:
        self._declarer().parry()

    def action_initiative(self) -> None:
        self._declarer().initiative()

    def _declarer(self) -> Declarer:
        return Declarer(self.screen.runner, [self.screen.combatant])


def _tactics_menu(runner: CommandRunner, chosen: Combatant) -> Picker:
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

    present = runner.session.overview().tactics_of(combatant)
    choices = [Choice(_("{who}'s tactics", who=name), choose_kind, term(present))]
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
