"""The text of each screen at both sizes. After a change that is meant, run this with `--snapshot-update`."""

import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.screen import new_save, playing, showing, starting
from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.how_many import HowMany
from tracker.features.forecast.ui.dialog import ForecastModal
from tracker.features.forecast.ui.how_many import HowManyModal
from tracker.features.guests.ui.guest_screens import WaitingScreen, guest_screen

SIZES = ((80, 24), (120, 40))
DECLARED = ("declare Orc,Mage target=Bera", "declare Bera target=Orc", "parry Bera 20")
WOUNDED = (*DECLARED, 'wound Orc "12h 2bl"', "effect Bera bless rounds=2", "next")


class TextFile(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    _file_extension = file_extension = "txt"  # syrupy 5 has renamed it


@pytest.fixture
def compare(snapshot):
    """Compare the screen with its snapshot, which holds both sizes, one below the other."""

    async def compare(screen, name):
        pictures = {}
        # The size that the window already has comes first, which saves a resize.
        for size in sorted(SIZES, key=lambda size: size != screen.app.size):
            while size != screen.app.screen.size:
                await screen.resize(*size)
            pictures[size] = await screen.settled()
        text = "\n\n".join(pictures[size] for size in SIZES)
        text = re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", text)
        text = re.sub(r"\d\d:\d\d", "HH:MM", text)
        text = re.sub(r"(?m)^  [/~].*", "  PATH", text)
        lines = "".join(f"{line.rstrip()}\n" for line in text.split("\n"))
        assert lines == snapshot(name=name, extension_class=TextFile)

    return compare


async def walk(screen, compare, **keys_by_name):
    for name, keys in keys_by_name.items():
        await screen.press(keys)
        await compare(screen, name)


async def test_preparing(compare):
    async with starting() as screen:
        await screen.app.workers.wait_for_complete()
        await walk(screen, compare, start="", library="l", character="p")
        await screen.press("escape escape")
        await screen.app.workers.wait_for_complete()
        await walk(screen, compare, tables="t down down down", builder="escape e")


async def test_playing(compare):
    async with playing(*DECLARED, encounter="skirmish") as screen:
        await walk(screen, compare, declarations="d", menu="escape enter", first_keys="escape ?", help="?")
        await screen.press("escape")
        await screen.elsewhere(*WOUNDED[len(DECLARED) :])
        await walk(
            screen,
            compare,
            board="",
            resolver="space 87 enter 40 enter",
            refusal="enter r",
            replay="H",
            statistics="s",
        )


async def test_after_the_fight(compare):
    fought = ("wound Bera +20h 3bl", "wound Ylva +5h (-10) 4die", "wound Orc,Mage dead by=Bera", "end")
    async with playing(*fought, encounter="skirmish") as screen:
        await walk(screen, compare, aftermath="C", party="b", rest="r")


async def test_forecasting(compare):
    library = Library()
    encounter = load_encounter(library.find_encounter("first-blood"), library)
    how_many = HowMany(encounter, len(encounter.entries) - 1, library, most=3, runs=5)
    modals = {
        "forecast": ForecastModal(Forecast.of_encounter(encounter, library, runs=5)),
        "how-many": HowManyModal(how_many, print),
    }
    async with playing() as screen:
        for name, modal in modals.items():
            screen.app.push_screen(modal)
            await screen.until(lambda: re.search(r"(?<!of) 1?5 runs", screen.text))
            await compare(screen, name)
            await screen.press("escape")


@pytest.mark.parametrize("characters", ["Bera", None], ids=["player", "display"])
async def test_guest(compare, characters):
    session = guest_session(new_save(*WOUNDED, encounter="skirmish"), Library(), characters)
    async with showing(lambda: guest_screen(session), guest=True) as screen:
        await compare(screen, "screen")


async def test_waiting(compare):
    async with showing(lambda: WaitingScreen(""), guest=True) as screen:
        await compare(screen, "screen")
