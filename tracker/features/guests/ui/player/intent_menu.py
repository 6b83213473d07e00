"""A player's menu of all that can be declared beside the action and the target. Taps are enough for it."""

from functools import partial
from typing import Any

from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Option
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import declared_purpose, possible_targets
from tracker.core.rules.sums import total
from tracker.core.session.turns import possible_intents
from tracker.ui.board.declarer import Declarer
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.runner import CommandRunner

_AIM_STEP = 10


class IntentMenu:
    def __init__(self, runner: CommandRunner, who: str) -> None:
        self._runner, self._who = runner, who

    @property
    def _character(self) -> Combatant:
        return self._runner.session.overview().fight[self._who]

    def open(self) -> None:
        character, intent = self._character, self._character.turn.intent
        fight, declarer = self._runner.session.overview().fight, Declarer(self._runner, [character])
        offers: dict[Option[Any], Choice] = {
            options.TARGETS: Choice(_("Several targets…"), self._choose_targets),
            options.AIM: Choice(_("Aim…"), self._choose_aim, str(intent.aim or "")),
            **{
                option: Choice(
                    _(option.label), partial(self._declare, **{option.name: "no" if on else "yes"}), "✓" * on
                )
                for option, on in (
                    (options.SUBDUE, intent.subdue),
                    (options.WILL_PUSH, intent.push),
                    (options.WILL_FLEE, intent.flee),
                )
            },
        }
        choices = [offers[option] for option in possible_intents(fight, character, offers)]
        choices += [Choice(f"{_('Attacks')}…", declarer.attacks), Choice(f"{_('Parry')}…", declarer.parry)]
        self._runner.app.push_screen(Picker(character.name, choices))

    def _choose_aim(self) -> None:
        ob = total(self._runner.session.overview().ob(self._character) or ())
        choices = [
            Choice(str(points), partial(self._declare, aim=str(points)))
            for points in range(0, max(0, ob) + 1, _AIM_STEP)
        ]
        self._runner.app.push_screen(Picker(_(options.AIM.label), choices))

    def _choose_targets(self) -> None:
        """List the possible targets. Each choice is declared at once, and the list opens again."""
        fight, caster = self._runner.session.overview().fight, self._character
        chosen = [
            fight[who].name for who in caster.turn.intent.targets or (caster.declaration.target,) if who
        ]

        def toggle(name: str) -> None:
            names = [other for other in chosen if other != name] if name in chosen else [*chosen, name]
            self._runner.do(
                verbs.DECLARE(name=caster.name, targets=",".join(names) or "-"), self._choose_targets
            )

        candidates = possible_targets(fight, caster, declared_purpose(fight, caster))
        choices = [
            Choice(other.name, partial(toggle, other.name), "✓" * (other.name in chosen))
            for other in candidates
            if fight.engaged(other) or other.name in chosen or other.sheet.side == caster.sheet.side
        ]
        self._runner.app.push_screen(
            Picker(_(options.TARGETS.label), [Choice(_("Done"), lambda: None), *choices])
        )

    def _declare(self, **texts: str) -> None:
        self._runner.do(verbs.DECLARE(name=self._character.name, **texts))
