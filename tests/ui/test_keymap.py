"""The names and default keys of the actions, and the user's own keys."""

import tomllib
from pkgutil import resolve_name, walk_packages

import pytest

import tracker
from tests.support.paths import FORMATS
from tests.support.screen import playing
from tracker.app import OverrollApp
from tracker.features.campaign.ui.aftermath import AftermathScreen
from tracker.features.campaign.ui.party_screen import PartyScreen
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.player.screen import PlayerScreen
from tracker.features.importing.ui.combatant_import import CombatantImportScreen
from tracker.features.review.ui.review import ReviewScreen
from tracker.ui.bindings import default_keys, keys_in, named_bindings, with_own_keys
from tracker.ui.board.game_master import GameMasterScreen
from tracker.ui.library.builder import BuilderScreen
from tracker.ui.library.screen import LibraryScreen
from tracker.ui.library.unconfirmed import UnconfirmedScreen
from tracker.ui.screen import BaseScreen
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
    bindings = OverrollApp.bindings_of(SCREENS[name])
    assert {action: default_keys(binding) for action, binding in bindings.items()}.items() >= RELEASED[
        name
    ].items()


def screens_below(base):
    return [screen for child in base.__subclasses__() for screen in (child, *screens_below(child))]


def test_the_settings_know_every_action_of_every_screen():
    for module in walk_packages(tracker.__path__, "tracker."):
        if ".ui." in module.name:
            resolve_name(module.name)
    screens = screens_below(BaseScreen)
    assert {
        name for screen in screens for name in OverrollApp.bindings_of(screen)
    } == OverrollApp.action_names()


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_no_feature_takes_a_name_or_a_key_that_its_screen_has_already(screen):
    taken = list(named_bindings(*screen.PARTS, screen).values())
    for part in OverrollApp.feature_parts(screen):
        for binding in part.BINDINGS:
            assert binding.id not in [other.id for other in taken]
            assert binding.key not in [key for other in taken for key in default_keys(other)]
            taken.append(binding)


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
        text = await screen.press("? ?")
        assert text.split("Write a private note")[0].split()[-1] == "y"
        await screen.press("end")
        await screen.until("not the published ones")
        await screen.press("escape y one enter ctrl+p private enter two enter")
        assert [record.event.text for record in screen.session.history.records] == ["one", "two"]
        await screen.press("tab enter")
        assert "two" in screen.dialog
        await screen.press("escape + ,")
        assert screen.session.history.in_force == []


async def test_a_features_key_can_be_given_away_and_is_in_the_palette(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[keys]\nreview = "o"\n')
    async with playing() as screen:
        assert "replay 0/0" not in await screen.press("H")
        assert "replay 0/0" in await screen.press("o")
        assert "replay 0/0" in await screen.press("escape ctrl+p replay enter")
