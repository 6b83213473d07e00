"""Two fights that differ only in secrets give a player and the table's display the same screens."""

import pytest

from tests.support.screen import showing
from tests.support.secrets import SECRET_DEEDS, SECRETS, Seated, pair
from tracker.core.fight.seats import TABLE
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.player.screen import PlayerScreen

KEYS = ("m", "t", "a", "n", "p", "enter", "g", "?", "tab enter", "down down enter", "space", "5")


async def pictures(screen_class, session, keys=()):
    """The screen with its colours, at first and after each run of keys."""
    async with showing(lambda: screen_class(session), (100, 30), guest=True) as screen:
        taken = [screen.app.export_screenshot()]
        for script in keys:
            await screen.press(script)
            taken.append(screen.app.export_screenshot())
            await screen.press("escape")
        assert "Bera" in screen.text
    return taken


@pytest.mark.parametrize(
    ("known", "secrets", "keys"),
    [
        (["declare Bera target=Orc"], [*SECRETS, "undo", "redo", "void 5", "amend 16 shorthand=9h"], KEYS),
        (
            ["wound Bera 9h 1bl", "effect Bera Bless rounds=2", "next"],
            [f"{deed} force=yes" for deed in SECRET_DEEDS],
            ("enter", "g", "tab enter", "5"),
        ),
        (
            ["add Wolf like=Mage", "attack Orc Bera roll=10"],
            ["declare Orc spell spell=Doom", "initiative Orc yes"],
            (),
        ),
    ],
)
async def test_secrets_change_nothing_on_a_guests_screen(known, secrets, keys):
    plain, secret, seat = pair(*known)
    secret.do(*secrets)
    players = [await pictures(PlayerScreen, Seated(game, seat), keys) for game in (plain, secret)]
    assert players[0] == players[1]
    displays = [await pictures(DisplayScreen, Seated(game, TABLE)) for game in (plain, secret)]
    assert displays[0] == displays[1]
