"""What the GM is asked before a command is applied, and told afterwards."""

from tracker.core.commands import options
from tracker.core.commands.command import Command
from tracker.core.engine.corrections.commands import amended_command, correctable_record
from tracker.core.fight.events import Advanced, Healed, Parried, Record, Redone, Undone
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.lost_actions import lost_actions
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
    if not session.is_gm or session.fight.step == DECLARATION:
        return False
    return "late" in session.preview(forced(command)).remarks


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
