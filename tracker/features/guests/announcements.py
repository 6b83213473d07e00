"""What the table would hear once a player has rolled, before the GM has applied it.

This is the one place where a player learns something from secret numbers: whether the roll hits, and which
critical is due. It is told only for the first roll that was sent, so that nobody can try out others.
"""

from collections.abc import Container
from itertools import takewhile
from typing import Literal, NamedTuple, get_args

from tracker.core.base.errors import Refusal
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine.decide import carry_out
from tracker.core.engine.dice import Die, Question, thrown
from tracker.core.engine.draft import Draft
from tracker.core.fight import order
from tracker.core.fight.events import Offered
from tracker.core.fight.history import History
from tracker.core.session.resolver.resolution import Answers, Unanswered
from tracker.core.session.session import Session
from tracker.core.session.turns import AimSpell, Resolve, take_turn

Outcome = Literal["fumble", "hit", "miss"]


class Announcement(NamedTuple):
    """What a player's roll has come to.

    `wanted` names the roll that is due next, such as a critical, and `typed` is what comes before it.
    """

    outcome: Outcome
    wanted: str = ""
    typed: str = ""


class OnlyAsking(Answers):
    """Stops at these dice of one roller's. Any other, such as a foe's resistance, is a middling one."""

    def __init__(self, who: str, keys: Container[str]) -> None:
        super().__init__({})
        self._who, self._keys = who, keys

    def die(self, question: Question, n: int, seed: int | None) -> Die:
        if question.who == self._who and question.key.name in self._keys:
            return super().die(question, n, seed)
        return thrown((1,) * question.dice.count if question.dice else (50,), auto=True)


def announcement(session: Session, who: str) -> Announcement | None:
    """Return what the dice that were sent for this character come to, or None if only the GM can say."""
    seat, history = session.seat, session.history
    fight = seat.with_known_names(history.fight)
    slot = next((slot for slot in order.waiting(fight) if slot.combatant.id == who), None)
    if (
        slot is None
        or options.ROLL.name not in slot.combatant.turn.offered
        or _has_rolled_again(history, who)
    ):
        return None
    turn = take_turn(fight, slot)
    if not isinstance(turn, Resolve | AimSpell) or turn.command.verb not in (verbs.ATTACK, verbs.CAST):
        return None
    dice = OnlyAsking(who, {option.name for option in turn.command.verb.options})
    draft, question = Draft(history, turn.command, dice, session.library), None
    draft.fight = fight
    try:
        carry_out(draft)
    except Unanswered as unanswered:
        question = unanswered.question
    except Refusal:
        return None
    named = {slot.combatant.declaration.target, slot.target, *slot.combatant.turn.intent.targets}
    if not all(result.target in named and seat.sees(fight, fight[result.target]) for result in draft.results):
        return None  # the GM has yet to say at whom, or the target is unseen
    outcomes = {result.outcome for result in draft.results}
    if not draft.results and question and question.key is options.CRIT:  # the spell has failed
        outcomes = {"fumble"}
    if not (outcome := next((known for known in get_args(Outcome) if known in outcomes), None)):
        return None
    if question is None or question.key is not options.CRIT:
        return Announcement(outcome)
    rolls = "/".join(
        ",".join(map(str, roll)) for roll in slot.combatant.turn.offered.get(options.CRIT.name, ())
    )
    wanted = question.prompt
    # The critical's table would tell the size of one with an alias.
    if outcome != "fumble" and seat.is_deceived_by(victim := history.fight[draft.results[-1].target]):
        wanted = f"{seat.name_of(victim)}: {_('Critical')}"
    return Announcement(outcome, wanted, rolls and rolls + ("," if question.die else "/"))


def _has_rolled_again(history: History, who: str) -> bool:
    """Whether another attack roll has been sent since the character last acted in this round."""
    rolls = set()
    for record in takewhile(
        lambda record: history.at(record.n)[who].turn.offered, reversed(history.in_force)
    ):
        if (
            isinstance(event := record.event, Offered)
            and event.who == who
            and options.ROLL.name in event.dice
        ):
            rolls.add(event.dice[options.ROLL.name])
    return len(rolls) > 1
