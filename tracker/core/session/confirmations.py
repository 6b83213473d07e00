"""What the GM is asked before a command is applied, and told afterwards."""

from attrs import evolve

from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.engine import wounds
from tracker.core.engine.corrections.commands import amended_command, correctable_record
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.fight import order
from tracker.core.fight.events import Advanced, Healed, Parried, Record, Redone, Undone
from tracker.core.fight.history import History
from tracker.core.fight.order import Slot
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.session import Session
from tracker.core.text.records import describe_record, upkeep_sentence
from tracker.core.text.status import lost_action_sentences


def forced(command: Command) -> Command:
    """Return the command with the GM overruling whatever rule forbids it."""
    return command.but(force="yes")


def as_correction(command: Command) -> Command:
    """Return a late declaration or parry as a correction, which costs no penalty."""
    return command.but(free="yes")


def is_late_change(session: Session, command: Command) -> bool:
    """Tell whether the command changes a declaration in mid-round, as a late change or as a correction."""
    if options.FREE not in command.verb.options or options.FREE in command:
        return False
    if session.fight.step == DECLARATION:
        return False
    return "late" in session.preview(forced(command) if session.is_gm else command).remarks


def continued_slide(session: Session, command: Command) -> Command | None:
    """Return a further step of a slider in mid-round as the kind of change that its last step was."""
    if options.SLIDE not in command or not session.history.records:
        return None
    last = session.history.records[-1]
    if not (isinstance(last.event, Parried) and last.event.slid and last.remarks):
        return None
    names = ",".join(session.fight[who].name for who in last.event.who)
    if names != command[options.NAME] or last.seat != session.seat.name:
        return None
    return as_correction(command) if "correction" in last.remarks else command


_OWN_ACTIONS = (verbs.ATTACK, verbs.CAST, verbs.USE, verbs.MOVE, verbs.FLEE, verbs.PICK_UP)


def overtaken_actor(session: Session, command: Command, before: Fight) -> str:
    """Return the name of the command's actor, if its player has since chosen to do something else.

    An attack follows a new target by itself.
    """

    def plan(actor: Combatant) -> object:
        declaration, turn = actor.declaration, actor.turn
        if command.verb is verbs.ATTACK:
            return evolve(declaration, target=""), turn.passed
        return declaration, turn.passed, turn.intent.targets

    for who in session.connected & before.roster.keys() if command.verb in _OWN_ACTIONS else ():
        then, now = before[who], session.fight.roster.get(who, before[who])
        if then.name == command[options.NAME] and plan(then) != plan(now):
            return now.name
    return ""


def command_to_edit(session: Session, n: int) -> Command:
    """Return the command of record n without its dice, or refuse if that record cannot be edited."""
    record = correctable_record(session.history, n)
    return amended_command(record, record.command or "note -")


def news_in(session: Session, record: Record) -> list[str]:
    """Return the sentences of a new record that the GM must not miss: undos, lost actions, arrivals."""
    event = record.event
    if isinstance(event, Undone | Redone) or (isinstance(event, Healed) and event.surplus):
        return describe_record(session.history, record)
    news = lost_action_sentences(lost_actions(session, record))
    if isinstance(event, Advanced):
        upkeep = (result for result in event.upkeep if result.what in ("arrived", "expired"))
        news += [upkeep_sentence(result, session.fight[result.who].name) for result in upkeep]
    return news


# Those who are out have no action to lose, and those who reload or prepare are using theirs.
_NO_LOSS = (None, "absent", "out", "reloading", "preparing", "unarmed")


def lost_actions(session: Session, record: Record) -> list[Slot]:
    """Return the hindered actions in the steps that this record has ended or skipped."""
    history = session.history
    start, end = history.clock_at(record.n - 1), history.clock_at(record.n)
    if end <= start or isinstance(record.event, Undone | Redone):
        return []
    before = history.at(record.n - 1)
    # The wounds of a step hinder only those who act in a later one.
    later = _with_wounds_held(session, before) if isinstance(record.event, Advanced) else before
    slots = [
        *(slot for slot in order.order(before) if slot.step == before.step),
        *(slot for slot in order.order(later) if start < (before.round, slot.step) < end),
    ]
    return [slot for slot in slots if slot.hindrance not in _NO_LOSS and slot.left]


def _with_wounds_held(session: Session, fight: Fight) -> Fight:
    draft = Draft(History(fight), verbs.NEXT(), AutoDice(), session.library, session.seat)
    wounds.take_hold(draft)
    return draft.fight
