"""The names and default keys of the actions, and the user's own keys."""

import tomllib

import pytest

from tests.support.paths import FORMATS
from tests.support.screen import playing
from tracker.features.campaign.ui.aftermath import AftermathScreen
from tracker.features.campaign.ui.party_screen import PartyScreen
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.player.screen import PlayerScreen
from tracker.features.importing.ui.combatant_import import CombatantImportScreen
from tracker.features.review.ui.review import ReviewScreen
from tracker.ui.bindings import default_keys, named_bindings
from tracker.ui.board.game_master import GameMasterScreen
from tracker.ui.keymap import ACTION_NAMES, keys_in, with_own_keys
from tracker.ui.library.builder import BuilderScreen
from tracker.ui.library.screen import LibraryScreen
from tracker.ui.library.unconfirmed import UnconfirmedScreen
from tracker.ui.start.screen import StartScreen

RELEASED = tomllib.loads((FORMATS / "1/names/actions.toml").read_text())
SCREENS = {
    "start": StartScreen,
    "builder": BuilderScreen,
    "bestiary": LibraryScreen,
    "game-master": GameMasterScreen,
    "review": ReviewScreen,
    "player": PlayerScreen,
    "display": DisplayScreen,
    "aftermath": AftermathScreen,
    "party": PartyScreen,
    "unconfirmed": UnconfirmedScreen,
    "import": CombatantImportScreen,
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_screen_has_the_released_actions_with_their_keys(name):
    bindings = named_bindings(SCREENS[name])
    assert {action: default_keys(binding) for action, binding in bindings.items()}.items() >= RELEASED[
        name
    ].items()


def test_the_settings_know_every_action():
    assert {action for screen in SCREENS.values() for action in named_bindings(screen)} == ACTION_NAMES


@pytest.mark.parametrize(("written", "keys"), [("u,Z", "uZ"), ("u, Z", "uZ"), ("u Z", "uZ"), ("u ,", "u,")])
def test_own_keys_have_commas_or_spaces_between_them(written, keys):
    assert keys_in(written) == list(keys)


def test_own_keys_go_before_the_defaults_of_the_same_screen():
    defaults = {"add": ["+", "a"], "undo": ["u"]}
    assert with_own_keys(defaults, {"undo": "a", "sort": "+"}) == {"add": ["+"], "undo": ["a"]}


async def test_own_keys_act_and_show_in_the_help_and_the_palette(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[keys]\nnote = "y"\nundo = "+ ,"\ndetails = "o"\nclose = "y"\n')
    async with playing(size=(120, 40)) as screen:
        text = await screen.press("?")
        assert text.split("Write a private note")[0].split()[-1] == "y"
        assert "not the published ones" in await screen.press("end")
        await screen.press("escape y one enter ctrl+p private enter two enter")
        assert [record.event.text for record in screen.session.history.records] == ["one", "two"]
        await screen.press("tab enter")
        assert "two" in screen.dialog
        await screen.press("escape + ,")
        assert screen.session.history.in_force == []
