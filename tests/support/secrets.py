"""Two fights that differ only in secrets."""

from types import SimpleNamespace

from tests.support.fights import LIBRARY, Game
from tracker.base.errors import Refusal
from tracker.session.seat_names import seat_of
from tracker.session.session import Session

UNSEEN = (
    "add Ghost like=Orc hidden=yes hits=900",
    "add Bergtroll like=Orc arrives=90",
    "add Beryl like=Bera hidden=yes side=rogues",
)
SECRETS = (
    "note The bridge will fall",
    "set Orc db=75 at=17 level=9 size=large notes=Coward morale=3 leader=yes",
    "weapon Orc whip table=yardstick ob=140 kind=melee grip=two-handed",
    "spell Mage Doom effect=Doom",
    "declare Orc melee weapon=whip target=Ylva attacks=2",
    "declare Mage spell spell=Doom",
    "declare Ghost target=Bera",
    "parry Orc 30",
    "initiative Orc,Ghost yes",
    "effect Orc Bless ob=10",
    "fight own_dice=rogues",
    "wound Ghost 5h 1bl",
    "set Ghost rename=Ghost",
)
SECRET_DEEDS = (
    "attack Ghost Bera roll=10 mod=-200",
    "attack Orc Ghost roll=60 mod=-200",
    "attack Ghost Beryl roll=70",
    "cast Ghost Hex targets=Bera",
    "conflict Ghost Orc winner=Ghost",
    "move Ghost",
    "morale Orc outcome=holds",
)


class Seated(Session):
    """A session on a fight in memory, which it cannot change."""

    def __init__(self, game, seat):
        super().__init__(
            SimpleNamespace(history=game.history, path=None, refresh=lambda: False), LIBRARY, seat
        )

    def apply(self, *_arguments):
        raise Refusal("Not saved.")


def pair(*lines):
    plain, secret = Game("skirmish"), Game("skirmish", seed=2)
    secret.do(*UNSEEN)
    for game in (plain, secret) if lines else ():
        game.do(*lines)
    return plain, secret, seat_of(plain.fight, "Bera")
