"""Which seats a host offers: one for each player character, and the display."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.base.language import current_language
from tracker.core.base.strings import folded, slug
from tracker.core.fight.state import Combatant
from tracker.core.library.campaigns import Campaign
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.features.guests.hosting.codes import Codes, Login


class OfferedSeat(NamedTuple):
    """A seat's login, and what its character is called now, which a renaming may have changed."""

    login: Login
    name: str


class _Character(NamedTuple):
    name: str
    campaign: str
    first_name: str = ""  # as a slug, for one who may have been renamed during a fight


class Seating:
    """The seats of one fight, or else of the party and of whichever fight the GM has open.

    A login belongs to one campaign, so that a code never opens a namesake in another group's.
    """

    def __init__(self, library: Library, fight: Path | None = None, *, one_campaign: bool = False) -> None:
        self.library = library.of_save(fight) if fight else library
        self.codes = Codes(library.home)
        self._fight = fight and fight.absolute()
        self._one_campaign = one_campaign or fight is not None
        self._party_library = self.library
        self._session: Session | None = None

    def seats(self) -> list[OfferedSeat]:
        """Return the seats as they are now, with the display last. A newcomer gets a login."""
        characters = self._characters()
        display = _Character("", "")
        if new := [
            character for character in (*characters, display) if not self._login_of(character, characters)
        ]:
            self.codes.add([(character.name, character.campaign) for character in new])
        names = {
            self._login_of(character, characters): character.name for character in (*characters, display)
        }
        return [OfferedSeat(login, name) for login, name in names.items() if login]

    def arguments(self, login: Login) -> list[str]:
        """Return the command line of the one screen that a login opens."""
        words = ["join", f"--as={login.character}", "--exact"] if login.character else ["watch"]
        if self._one_campaign:
            words.append(f"--campaign={self.library.campaign.word}")
        elif login.character:
            words.append(f"--campaign={Campaign(self.library.home, login.campaign).word}")
        return [*words, f"--lang={current_language()}", *([str(self._fight)] if self._fight else [])]

    def _login_of(self, character: _Character, everyone: list[_Character]) -> Login | None:
        logins = [login for login in self.codes.logins() if login.campaign == character.campaign]
        named = (login for login in logins if folded(login.character) == folded(character.name))
        in_the_fight = {folded(other.name) for other in everyone if other.first_name}
        renamed = (
            login
            for login in logins
            if character.first_name
            and slug(login.character) == character.first_name
            and folded(login.character) not in in_the_fight
        )
        return next(named, None) or next(renamed, None)

    def _characters(self) -> list[_Character]:
        if self._fight:
            return self._in_fight(self._fight, self.library)
        played = self.library
        if not self._one_campaign:
            played = self.library.of_campaign(self.library.campaigns.played())
            self._party_library = self._party_library.of_campaign(self.library.campaigns.usual())
        campaign = self._party_library.campaign.key
        party = [_Character(member.name, campaign) for member in self._party_library.bestiary.party()]
        in_fight = self._in_fight(path, played) if (path := played.current_fight()) else []
        return list(
            {
                (folded(character.name), character.campaign): character for character in (*party, *in_fight)
            }.values()
        )

    def _in_fight(self, path: Path, library: Library) -> list[_Character]:
        with suppress(Refusal):  # the seats stay while the save cannot be read, and their screens say why
            if self._session and self._session.path == path:
                self._session.refresh()
            else:
                self._session = guest_session(path, library, None)
        if not self._session:
            return []
        campaign = self._session.library.campaign.key
        combatants = self._session.fight.combatants
        return [
            _Character(combatant.name, campaign, _first_name(combatant))
            for combatant in combatants
            if combatant.sheet.player
        ]


def _first_name(combatant: Combatant) -> str:
    return combatant.id.split("#")[0]
