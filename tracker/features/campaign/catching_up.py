"""Bringing the characters of a fight that has not had its first action up to date with the party."""

from datetime import datetime
from pathlib import Path

from tracker.core.base.files import toml_files
from tracker.core.commands import verbs
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.engine.round.opponents import clear_departed_targets
from tracker.core.engine.tactics.declaring import keep_up
from tracker.core.experience.effective_log import as_they_joined
from tracker.core.fight import events
from tracker.core.fight.changes import changes_between
from tracker.core.fight.history import History
from tracker.core.fight.state import Combatant
from tracker.core.library.library import Library
from tracker.core.store.opening import Opening
from tracker.features.campaign.journal.matching import members_in
from tracker.features.campaign.journal.members import lasting_state, members_of
from tracker.features.campaign.journal.writing import current_journal


def is_untouched(history: History) -> bool:
    """Return whether a fight has yet to have its first action."""
    is_at_its_start = history.fight.round == history.opening.round and not history.fight.ended
    return is_at_its_start and not any(record.event.is_action for record in history.in_force)


def outdated(history: History, opening: Opening, library: Library) -> list[Combatant]:
    """Return the characters whose state has changed in the party since the fight was made, as they are now.

    One whom the fight itself has wounded or healed is left as it is.
    """
    bestiary = library.bestiary
    files = toml_files(bestiary.party_folder) if is_untouched(history) else []
    newer = [path for path in files if _changed_since(path, opening.began)]
    # In a copy of a booked fight, the party has the wounds of that very fight.
    if not newer or current_journal(library).booking_of(opening.began):
        return []
    changed = {stored.name for stored in bestiary.party() if stored.path in newer}
    joined, characters = as_they_joined(history), []
    for who, member in members_in(history, members_of(bestiary, library.ruleset("")), bestiary, {}).items():
        old, new = history.fight[who], member.in_fight(history.fight[who], history.fight.rules)
        if member.name in changed and lasting_state(joined[who]) == lasting_state(old) != lasting_state(new):
            characters.append(new)
    return characters


def catching_up(history: History, characters: list[Combatant], library: Library) -> events.Record:
    """Return the record that puts these characters in place of the fight's own."""
    draft = Draft(history, verbs.SET(name=",".join(one.name for one in characters)), AutoDice(), library)
    for character in characters:
        draft.apply(*changes_between(history.fight[character.id], character))
    clear_departed_targets(draft)
    keep_up(draft, history.fight)
    event = events.CaughtUp(tuple(character.id for character in characters))
    return events.Record(draft.n, datetime.now().astimezone(), draft.seat.name, event, tuple(draft.changes))


def _changed_since(path: Path, time: datetime) -> bool:
    try:
        return path.stat().st_mtime > time.timestamp()
    except OSError:
        return False
