"""What a fight did to a character, and when."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from datetime import datetime

from tracker.core.experience.effective_log import as_they_joined, effective_log
from tracker.core.fight.changes import touched_by
from tracker.core.fight.events import CaughtUp, Record, Voided
from tracker.core.fight.history import History
from tracker.features.campaign.journal.differences import with_difference
from tracker.features.campaign.journal.entries import Stage
from tracker.features.campaign.journal.members import lasting_state


def stages_of(
    history: History, characters: Collection[str], began: datetime, breaks: Sequence[datetime]
) -> dict[str, tuple[Stage, ...]]:
    """Return the stages of these characters by their ids. The first is the state in which each joined.

    There is one more for each stretch between the sorted `breaks`, such as rests, in which the fight changed
    the character. A correction counts from the time of what it corrects.
    """
    joined = as_they_joined(history)
    stages = {who: [Stage(began, lasting_state(joined[who]))] for who in characters}
    for step in effective_log(history):
        if isinstance(step.record.event, CaughtUp):
            continue
        for who in stages.keys() & touched_by(step.record.changes) & step.before.roster.keys():
            before, after = lasting_state(step.before[who]), lasting_state(step.after[who])
            if before == after:
                continue
            time, own = _first_entered(history, step.record), stages[who]
            stretch = bisect_left(breaks, time)
            stretches = [-1, *(bisect_left(breaks, stage.time) for stage in own[1:])]
            place = bisect_left(stretches, stretch)
            if stretch not in stretches:
                own.insert(place, Stage(time, own[place - 1].state))
            own[place:] = [
                Stage(stage.time, with_difference(stage.state, before, after)) for stage in own[place:]
            ]
    return {who: tuple(own) for who, own in stages.items()}


def _first_entered(history: History, record: Record) -> datetime:
    meant = history[record.event.record] if isinstance(record.event, Voided) else record
    return history.entries(meant)[-1].time
