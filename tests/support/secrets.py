"""Two fights that differ only in secrets."""

import re
from types import SimpleNamespace

from tests.support.fights import LIBRARY, Game
from tracker.core.base.errors import Refusal
from tracker.core.fight.seats import TABLE
from tracker.core.fight.visibility.state import view_of
from tracker.core.session.seating import seat_of
from tracker.core.session.session import Session
from tracker.core.shell.fight_json import view_data
from tracker.core.shell.fight_summary import view_summary
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.story import whole_story
from tracker.features.guests.spectator import Spectator
from tracker.features.review.playback import GuestPlayback
from tracker.features.review.reports.formats import written_report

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
    "item Orc,Ghost Venom wound=1d10h count=3",
    "weapon Orc sling table=yardstick ob=40 kind=missile shots=4",
    "set Orc move=70 skills=running:45 resistances=poison:30 crit_reduction=1",
    "set Beryl away=-60",
)
SECRET_DEEDS = (
    "attack Ghost Bera roll=10 mod=-200",
    "attack Orc Ghost roll=60 mod=-200",
    "attack Ghost Beryl roll=70",
    "cast Ghost Hex targets=Bera",
    "conflict Ghost Orc winner=Ghost",
    "move Ghost",
    "move Ghost to=-25",
    "move Ghost to=Bera pace=3 manoeuvre=100",
    "item Ghost Salve heal=2h count=1",
    "use Ghost Salve",
    "wound Ghost drop",
    "pickup Ghost",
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


# A view holds the numbers of records in ids, wounds and effects. No screen shows those.
_RECORD_NUMBER = re.compile(r"\brecord=\d+|#\d+|(?<=Injury\()id='[^']*'")


def shown(session):
    """All that a screen is given."""
    overview, fight = session.overview(), session.overview().fight
    slots = [(slot.combatant.id, slot.step, slot.target) for slot in (*overview.order, *overview.waiting)]
    state = fight.setup, fight.round, fight.step, fight.ended, overview.camps, overview.veiled, slots
    return _RECORD_NUMBER.sub("", repr(state)), list(session.log())


def replayed(session):
    """All that a replay shows, step by step."""
    playback = GuestPlayback(session)
    steps = []
    for stop in playback.stops:
        playback.jump(stop.n)
        steps.append((stop, playback.actor(), playback.overview().everyone))
    return _RECORD_NUMBER.sub("", repr(steps))


def displayed(session):
    """Who fights whom, and the last blow."""
    spectator = Spectator(session)
    return _RECORD_NUMBER.sub("", repr(spectator.pairings())), spectator.last_blow()


def output(game, seat):
    """All that a player and the table get. The chronicle's fights are the table's stories."""
    log = PlayerLog(game.history, seat)
    states = (game.fight, *map(log.at, range(len(log.told) + 1)))
    views = [view_of(fight, seat, game.history) for fight in states]
    sessions = [Seated(game, guest) for guest in (seat, TABLE)]
    return (
        list(log.told.values()),
        [(view_data(view), view_summary(view)) for view in views],
        [written_report(game.history, seat, form) for form in ("md", "html", "csv", "json")],
        [(shown(session), replayed(session), displayed(session)) for session in sessions],
        whole_story(game.history, TABLE),
    )
