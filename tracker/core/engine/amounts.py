"""Rolling the dice in the shorthand of a wound or a healing."""

from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.engine.dice import Question, Throw
from tracker.core.engine.draft import Draft
from tracker.core.fight.events import amounts_of
from tracker.core.fight.state import Combatant
from tracker.core.rules.wound_dice import AmountRoll, Dice, as_they_fell, dice_in, with_amounts_rolled


def roll_shorthand(
    draft: Draft, shorthand: str, roller: Combatant, purpose: str
) -> tuple[str, tuple[AmountRoll, ...]]:
    """Return the shorthand with numbers in the place of its dice, and the rolls that gave them."""
    rolls = tuple(_roll(draft, dice, roller, purpose) for dice in dice_in(shorthand))
    return with_amounts_rolled(shorthand, rolls), rolls


def _roll(draft: Draft, dice: Dice, roller: Combatant, purpose: str) -> AmountRoll:
    """Take the dice from the command, or else from the amended event, or else from the dice source."""
    place, among_alike = draft.place(options.DICE.name), draft.place(str(dice.thrown))
    if (typed := draft.given(options.DICE, place)) is not None:
        return AmountRoll(dice, as_they_fell(dice, typed))
    for event in draft.versions:
        alike = [roll for roll in amounts_of(event) if roll.dice.thrown == dice.thrown]
        if among_alike < len(alike):
            return AmountRoll(dice, alike[among_alike].shown, alike[among_alike].auto)
    question = Question(
        options.DICE,
        f"{purpose}, {asking_for(dice)}",
        place,
        subject=str(dice.thrown),
        may_roll=not draft.fight.rolls_own_dice(roller),
        forced=draft.command.value(options.FORCE, False),
        dice=dice,
    )
    die = draft.dice.die(question, draft.n, draft.fight.setup.seed)
    return AmountRoll(dice, as_they_fell(dice, die.each if isinstance(die, Throw) else (die.face,)), die.auto)


def asking_for(dice: Dice) -> str:
    """Name the dice for a question, which must not leave open whether to add their number."""
    if not dice.added:
        return str(dice)
    return _("{dice} without the {added}", dice=dice.thrown, added=f"{dice.added:+}")
