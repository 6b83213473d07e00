"""Keeping a fight and the party in step, whichever way the GM has opened the fight.

Until its first action, the fight takes its characters as the party has them now. Once it is booked, a
treatment or a correction in it reaches the party.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from attrs import evolve

from tracker.core.base.bundled import is_example
from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.files import stamp, toml_files
from tracker.core.base.language import _
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.engine.opponents import clear_departed_targets
from tracker.core.engine.tactics.declaring import keep_up
from tracker.core.engine.wounds import with_health_updated
from tracker.core.experience.effective_log import as_they_joined
from tracker.core.fight import events
from tracker.core.fight.changes import changes_between
from tracker.core.fight.history import History
from tracker.core.fight.state import Combatant
from tracker.core.library.library import Library
from tracker.core.session.session import Session, Stale
from tracker.core.store.opening import Opening
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.journal.entries import Journal
from tracker.features.campaign.journal.file import current_journal
from tracker.features.campaign.journal.members import Member, lasting_state, members_in, members_of
from tracker.features.campaign.journal.values import value_changes, with_values
from tracker.features.campaign.untreated import unfit_warnings

_GROWING = ("level", "hits", "power_points", "ob", "bonus")  # the keys of what a level raises


class PartyLink:
    """The session's `Companion` that keeps its fight and the party in step."""

    def __init__(self, session: Session) -> None:
        self._session, self._library = session, session.library
        self._stamps = self._party_stamps()

    def opened(self) -> None:
        # Catching up straight after an undo would keep the next undo from getting past it.
        if not self._session.history.redoable and not self._session.torn:
            self._catch_up()

    def created(self) -> None:
        self._session.notify(*unfit_warnings(self._session.fight))

    def refresh(self) -> bool:
        before, self._stamps = self._stamps, self._party_stamps()
        return self._stamps != before and self._catch_up()

    def before(self, command: Command) -> None:
        if command.verb not in (verbs.UNDO, verbs.REDO):
            self._catch_up()
        if "title" in command.texts:
            self._update_booking()  # a renamed save is recognised by its title

    def after(self, record: events.Record) -> None:
        self._update_booking()

    def _party_stamps(self) -> object:
        return stamp(self._library.journal_file), stamp(self._library.bestiary.party_folder)

    def _catch_up(self) -> bool:
        """Give a fight that has had no action yet the party as it is now, and say if that changed it."""
        session, library = self._session, self._library
        if session.path and is_example(session.path):
            return False

        def decide_now(history: History) -> events.Record:
            if not (characters := _outdated(history, session.save.opening, library)):
                raise Stale.result()
            return _caught_up(history, characters, library)

        try:
            if not _outdated(session.history, session.save.opening, library):
                return False
            session.save.append(decide_now)
        except Stale:
            return True  # another terminal has just done it
        except Refusal as refusal:
            session.notify(_("The fight could not take the party as it is now. {reason}", reason=refusal))
            return False
        session.notify(*unfit_warnings(session.fight))
        return True

    def _update_booking(self) -> None:
        session = self._session
        if not session.fight.ended or session.save.opening.demo:
            return
        try:
            if (booking := Booking(session)).is_booked() and (booked := booking.enter()).is_new:
                session.notify(_("The party's booking has been brought up to date."), *booked.remarks)
        except Refusal as refusal:
            session.notify(_("This has not reached the party. {reason}", reason=refusal))


def _is_untouched(history: History) -> bool:
    """Return whether a fight has yet to have its first action."""
    is_at_its_start = history.fight.round == history.opening.round and not history.fight.ended
    return is_at_its_start and not any(record.event.is_action for record in history.in_force)


def _outdated(history: History, opening: Opening, library: Library) -> list[Combatant]:
    """Return the characters whose state has changed in the party since the fight was made, as they are now.

    Wounds or values that the fight itself has changed are left as they are.
    """
    bestiary = library.bestiary
    files = toml_files(bestiary.party_folder) if _is_untouched(history) and not opening.demo else []
    newer = [path for path in files if _changed_since(path, opening.began)]
    # In a copy of a booked fight, the party has the wounds of that very fight.
    if not newer or (journal := current_journal(library)).booking_of(opening.began):
        return []
    changed = {stored.name for stored in bestiary.party() if stored.path in newer}
    joined, characters = as_they_joined(history), []
    for who, member in members_in(history, members_of(library), bestiary, {}).items():
        new = old = history.fight[who]
        if member.name not in changed or old.removed:
            continue
        if not value_changes(joined[who].sheet, old.sheet):
            new = _with_new_values(old, member, journal, opening.began)
        now = member.in_fight(new, history.fight.rules)
        if lasting_state(joined[who]) == lasting_state(old) != lasting_state(now):
            new = now
        if new != old:
            characters.append(with_health_updated(new, history.fight.rules))
    return characters


def _with_new_values(combatant: Combatant, member: Member, journal: Journal, since: datetime) -> Combatant:
    """Return a character with the values that a level or a booking has given the member since then.

    Where they differ in any other, the encounter may mean that, as for one who is caught without armour.
    """
    changes = (change for entry, change in journal.changes_of(member.who) if entry.time > since)
    booked = {value.path for change in changes for value in change.written}
    grown = _GROWING if member.sheet.level > combatant.sheet.level else ()
    differences = value_changes(combatant.sheet, member.sheet)
    with suppress(Invalid):
        sheet = with_values(
            combatant.sheet,
            (value for value in differences if value.path in booked or value.path[-1] in grown),
        )
        if all(sheet.weapon(weapon.id) for weapon in combatant.declared_weapons):
            return evolve(combatant, sheet=sheet)
    return combatant


def _caught_up(history: History, characters: list[Combatant], library: Library) -> events.Record:
    """Return the record that puts these characters in place of the fight's own."""
    draft = Draft(
        history, verbs.SET(name=",".join(character.name for character in characters)), AutoDice(), library
    )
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
