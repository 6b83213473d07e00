"""Closing in on the target of a blow: how far that is, at which pace, and whether the attacker gets there."""

from typing import NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import moves
from tracker.core.engine.attack import situation
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.draft import Draft
from tracker.core.fight import places
from tracker.core.fight.events import Moved, rolls_of
from tracker.core.rules import movement
from tracker.core.rules.movement import FULL_MANOEUVRE, Closing


class Approach(NamedTuple):
    """The way to a target. `run` is its manoeuvre, if one was rolled."""

    way: Closing
    run: Moved | None = None

    @property
    def falls_short(self) -> bool:
        return not self.way.reaches


def approach(draft: Draft, attack: AttackSetup, *, rolls: bool) -> Approach | None:
    """Return how the attacker closes in, or None if it is at its target and the command gives no distance.

    Unless it `rolls`, a manoeuvre that the command leaves open counts in full.
    """
    command, rules, attacker = draft.command, draft.fight.rules.closing_in, attack.attacker
    feet, move = command.value(options.DISTANCE, attack.feet_to_close), attacker.sheet.move
    if not feet and options.DISTANCE not in command:
        if command.verb is verbs.ATTACK and command.given(options.CLOSING_IN):
            raise Invalid(_("Closing in needs the distance too."))
        return None
    has_roll = _has_roll(draft, attacker.id)
    percent = FULL_MANOEUVRE if has_roll else max(0, command.value(options.MANOEUVRE, FULL_MANOEUVRE))
    way = movement.closing(rules, move, feet, moves.pace_of(draft, command.get(options.PACE)), percent)
    if way.pace is None:
        if command.value(options.PACE, movement.WALK) != movement.WALK or options.MANOEUVRE in command:
            draft.remark("walked")
        return Approach(way)
    pace, run = way.pace, None
    is_open = options.DISTANCE not in command and options.MANOEUVRE not in command and way.is_run
    if has_roll or (rolls and way.reaches and (is_open or options.DIFFICULTY in command)):
        if command.verb is verbs.ATTACK:  # what the blow does not allow is refused before the run is rolled
            situation.with_options(draft, attack, situation.given_position(draft, attack))
        run = moves.manoeuvre(draft, attacker, pace.pace, options.MOVE_ROLL, looks_up=rolls)
        percent = run.percent or 0
        way = movement.closing(rules, move, feet, pace, percent)
        run = evolve(run, toward=attack.target.id)
        draft.moves.append(run)
        _keep_for_the_odds(draft, run)
    becomes_a_move = run and rolls and places.closing(draft.fight, attacker, attack.target).reaches
    if not way.reaches and (command.get(options.FORCE) or not becomes_a_move):
        draft.forbid(
            _(
                "At pace ×{pace:g}, {who} gets only {reach} feet, so there is no attack this round.",
                pace=pace.pace,
                who=attacker.name,
                reach=int(movement.reach(pace, move, percent)),
            )
        )
        way = way._replace(reaches=True)
    return Approach(way, run)


def _has_roll(draft: Draft, who: str) -> bool:
    """Tell whether the command, or the attack that it amends, has a roll for the manoeuvre."""
    if draft.command.verb is not verbs.ATTACK:
        return False
    earlier = (roll for event in draft.versions[:1] for roll in rolls_of(event) if roll.who == who)
    return options.MOVE_ROLL in draft.command or any(roll.key == options.MOVE_ROLL.name for roll in earlier)


def _keep_for_the_odds(draft: Draft, run: Moved) -> None:
    """Put the roll into the command, from which the resolver works out the odds of the blow."""
    if draft.command.verb is verbs.ATTACK and run.attempt and run.attempt.roll:
        draft.command = draft.command.but(move_roll=",".join(map(str, run.attempt.roll.dice)))
