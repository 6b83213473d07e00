"""The party between fights. Each change is an entry of the journal, and can be undone."""

from attrs import evolve

from tracker.core.base.errors import Illegal, Invalid
from tracker.core.base.language import _
from tracker.core.commands.command import Command
from tracker.core.commands.readers import dice_shown
from tracker.core.engine.dice import AutoDice, DiceSource, Die, Question, roll_die, thrown
from tracker.core.library.library import Library
from tracker.core.text.words import names as listed
from tracker.features.campaign.journal.entries import Change, Entry, Journal, Kind
from tracker.features.campaign.journal.file import append, current_journal, finish_interrupted, opened
from tracker.features.campaign.journal.members import Member, members_of, whole_party
from tracker.features.campaign.journal.timeline import revised
from tracker.features.campaign.verbs import PARTY_VERBS, PartyDraft


class Party:
    """A campaign's party and its journal. Nothing is kept in memory, since the files may be edited."""

    def __init__(self, library: Library) -> None:
        self.library = library

    def members(self) -> list[Member]:
        finish_interrupted(self.library)
        return members_of(self.library)

    def journal(self) -> Journal:
        return current_journal(self.library)

    def apply(self, command: Command, dice: DiceSource | None = None, *, by_player: bool = False) -> Entry:
        """Carry out a command of the `PARTY_VERBS` and return its entry, or refuse and change nothing.

        Without a source of dice, the tracker rolls those that the command does not give.
        """
        with opened(self.library) as journal:
            entry = PARTY_VERBS[command.verb](PartyDraft(self.library, journal, command, dice or AutoDice()))
            append(self.library, entry := evolve(entry, by_player=by_player))
            return entry

    def undo(self, *, force: bool = False) -> Entry:
        """Take back the last entry that stands, and return that one."""
        with opened(self.library) as journal:
            if not journal.done:
                raise Invalid(_("There is nothing to undo."))
            self._repeat(journal, "undo", journal.done[-1], force)
            return journal.done[-1]

    def redo(self, *, force: bool = False) -> Entry:
        """Carry out again what was undone last, and return that entry."""
        with opened(self.library) as journal:
            if not journal.undone:
                raise Invalid(_("There is nothing to redo."))
            self._repeat(journal, "redo", journal.undone[-1], force)
            return journal.undone[-1]

    def _repeat(self, journal: Journal, kind: Kind, about: Entry, force: bool) -> None:
        """Undo or redo an entry for those who are in the party. For the others it stays as it is."""
        members = {member.who: member for member in whole_party(self.library)}
        absent = [change for change in about.changes if change.who not in members]
        if not force and (missed := [change.name for change in absent if change.changes_the_file]):
            raise Illegal(
                _("This would leave out {who}, whose file is not in the party.", who=listed(missed))
            )
        present = [members[change.who] for change in about.changes if change.who in members]
        left_out = [Change(old.who, old.name, old.after, old.after, absent=True) for old in absent]
        unchanged = (member.change_to(member.state) for member in present)
        entry = journal.next_entry(kind, changes=(*unchanged, *left_out))
        changes = (revised(member, journal, entry, self.library) for member in present)
        append(self.library, evolve(entry, changes=(*changes, *left_out)))


def typed_dice(question: Question, typed: str) -> Die:
    """Return the dice as the GM has typed them. If nothing is typed, the tracker rolls them."""
    return thrown(dice_shown(typed), auto=False) if typed else roll_die(question, 0, None)
