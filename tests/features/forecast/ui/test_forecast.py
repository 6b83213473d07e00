import multiprocessing

import pytest

from tests.support.screen import showing, skirmish
from tracker.core.base.errors import Invalid
from tracker.core.fight.seats import Seat
from tracker.core.library.library import Library
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.ui import forecast_line
from tracker.features.review.ui.review import ReviewScreen
from tracker.ui.library.builder import BuilderScreen


@pytest.fixture(autouse=True)
def _forecasts_begin_at_once(monkeypatch, _builder_forecasts_wait):
    monkeypatch.setattr(forecast_line, "PAUSE", 0.01)


def building(name="first-blood"):
    return showing(lambda: BuilderScreen(Library().find_encounter(name) if name else None))


async def test_the_builder_forecasts_again_after_each_change():
    async with building() as screen:
        await screen.until("of 1000 runs")
        assert "The party wins" in screen.text
        assert "The party wins" not in await screen.press("end" + " right" * 8)
        await screen.until("The party wins 0%")
        assert "deadly" in screen.text
        await screen.press("- -")
        await screen.until("it takes two sides")
        await screen.until(lambda: not multiprocessing.active_children())


async def test_how_many_draws_each_number_and_takes_the_chosen_one():
    async with building() as screen:
        assert "only one Hedda" in await screen.press("h")
        await screen.press("end h")
        await screen.until(lambda: "deadly" in screen.dialog)
        assert screen.dialog.startswith("How many? Robber")
        await screen.press("m")
        await screen.until("of 2000 runs")
        await screen.press("down down enter")
        assert screen.board.builder.entries[-1].extras.count == 4


async def test_how_many_goes_on_after_a_question_on_top_of_it():
    async with building() as screen:
        await screen.press("end right h ctrl+q")
        assert "Save the encounter first?" in screen.dialog
        await screen.until(lambda: not multiprocessing.active_children())
        await screen.press("escape")
        assert screen.dialog.startswith("How many?")
        await screen.until(lambda: "deadly" in screen.dialog)


@pytest.mark.parametrize("keys", ["", "F", "end h"], ids=["builder", "forecast", "how many"])
async def test_it_says_so_when_its_workers_keep_being_killed(keys, monkeypatch):
    monkeypatch.setattr("tracker.core.base.system.cores", lambda: 1)

    def has_given_up():
        for worker in multiprocessing.active_children():
            worker.kill()
        return "The forecast has stopped" in (screen.dialog if keys == "F" else screen.text)

    async with building() as screen:
        await screen.press(keys)
        await screen.until(has_given_up)


async def test_a_run_is_replayed_without_losing_the_unsaved_encounter():
    async with building() as screen:
        await screen.press("end right F")
        await screen.until("Replay the worst")
        assert "Hedda" in screen.dialog
        assert "There is no map" in screen.dialog
        await screen.press("w")
        assert isinstance(screen.board, ReviewScreen)
        assert len(Library().saved_fights()) == 1
        await screen.press("Q")
        assert "Save the encounter first?" in screen.dialog
        await screen.press("escape escape escape")
        assert screen.board.builder.unsaved


async def test_a_fight_and_its_replay_forecast_from_their_moment():
    async with skirmish("wound Bera,Ylva dead") as screen:
        assert "it takes two sides" in await screen.press("F")
        await screen.press("H home F")
        await screen.until("The party wins")
        await screen.press("escape")
        await screen.until(lambda: not multiprocessing.active_children())
        screen.session.change_seat(Seat("player", ("bera",)))
        with pytest.raises(Invalid, match="Only the GM"):
            Forecast.of_fight(screen.session)
