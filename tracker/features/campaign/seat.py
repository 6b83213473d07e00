"""What a player may see of the party between fights, and do in it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.engine.dice import DiceSource
from tracker.core.fight.names import matches
from tracker.core.fight.sheet import Item, Spell
from tracker.core.library.library import Library
from tracker.core.session.seating import WholeName, names_in
from tracker.core.session.session import Session
from tracker.features.campaign import verbs
from tracker.features.campaign.journal.entries import Entry
from tracker.features.campaign.journal.file import read_journal
from tracker.features.campaign.journal.members import Member, members_of
from tracker.features.campaign.party import Party

Remedy = Spell | Item


class PartySeat:
    """A player's place in the party. `own` has the `who` of each of their characters."""

    def __init__(self, library: Library, own: Collection[str]) -> None:
        self.library, self.own = library, own

    def characters(self) -> list[Member]:
        return [member for member in self.known() if member.who in self.own]

    def known(self) -> list[Member]:
        """Return the player's characters, and those of the others who are neither hidden nor in disguise."""
        with discreetly():
            members = members_of(self.library)
        return [member for member in members if member.who in self.own or not member.is_secret]

    def heal(self, healer: str, remedy: Remedy, patient: str, dice: DiceSource) -> Entry:
        """Have one of the player's characters cast its spell or use its item. No rule can be overruled."""
        known = {member.who: member for member in self.known()}
        if healer not in self.own or not {healer, patient} <= known.keys():
            raise Invalid(_("You can act only for your own character, and only on the party."))
        if remedy not in remedies(known[healer]):
            raise Invalid(_("{who} cannot do that now.", who=known[healer].name))
        by, on = known[healer].name, known[patient].name
        if isinstance(remedy, Item):
            command = verbs.USE(owner=by, item=remedy.name, target=on)
        else:
            command = verbs.CAST(spell=remedy.name, name=on, by=by)
        with discreetly():
            return Party(self.library).apply(command, dice, by_player=True)


def remedies(member: Member) -> list[Remedy]:
    """Return the healing spells that the member can cast now, and the healing items that it has left."""
    combatant = member.combatant
    spells = filter(combatant.can_pay_for, member.healing_spells)
    items = (item for item in member.sheet.items if item.heal and item.count)
    return [*spells, *items] if combatant.health == "conscious" else []


def seat_after(session: Session) -> PartySeat | None:
    """Return the place of a fight's player, if the fight is over and the party has it."""
    own = _booked_as(session, session.seat.characters)
    return PartySeat(session.library, own) if own else None


def party_after(session: Session) -> list[Member]:
    """Return those whom the table has seen in a fight as they are now, if it is over and booked."""
    overview = session.overview()
    seen = _booked_as(session, overview.fight.roster.keys() - overview.veiled.keys())
    return [member for member in PartySeat(session.library, ()).known() if member.who in seen] if seen else []


def _booked_as(session: Session, combatants: Collection[str]) -> list[str]:
    if not (session.fight.ended and session.path):
        return []
    with discreetly():
        booking = read_journal(session.library.journal_file).booking_of(session.save.opening.began)
    return [change.who for change in (booking.changes if booking else ()) if change.combatant in combatants]


def seat_by_names(library: Library, characters: str) -> PartySeat | None:
    """Return the place of these characters' player. As in a fight, a secret one must be named in full."""
    with discreetly():
        members = members_of(library)
    in_the_open = [] if isinstance(characters, WholeName) else [one for one in members if not one.is_secret]
    own = []
    for name in (characters, *names_in(characters)):
        exact = [member for member in members if folded(member.name) == folded(name)]
        if len(found := exact or matches(name, in_the_open, lambda member: member.name)) == 1:
            own.append(found[0].who)
            if exact and name is characters:  # its commas, if any, belong to the name
                break
    return PartySeat(library, own) if own else None


@contextmanager
def discreetly() -> Iterator[None]:
    """Keep from a player what is wrong with a file, since its name and its text can be secrets."""
    try:
        yield
    except FileFault:
        raise FileFault(_("Something is wrong with the party's files. Tell your GM.")) from None
