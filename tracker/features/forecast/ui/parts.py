"""What the forecast adds to the GM's screen, the replay and the builder."""

from typing import TYPE_CHECKING, Protocol

from textual.app import ComposeResult

from tracker.core.base.language import N_
from tracker.core.session.session import Session
from tracker.ui.base_app import BaseApp
from tracker.ui.bindings import bind
from tracker.ui.parts import GameMasterPart, ScreenPart

if TYPE_CHECKING:
    from tracker.ui.library.builder import BuilderScreen  # noqa: F401

_FROM_HERE = N_("Forecast the fight from here")


class OnGameMaster(GameMasterPart):
    BINDINGS = (bind("forecast", "F", _FROM_HERE, group=N_("The fight"), before="note"),)

    def action_forecast(self) -> None:
        _forecast_fight(self.app, self.screen.session, None)


class ShowsMoment(Protocol):
    """A screen that shows a fight as it was after the record `record_shown`."""

    session: Session

    @property
    def record_shown(self) -> int: ...


class OnReview(ScreenPart[ShowsMoment]):
    BINDINGS = (bind("forecast", "F", _FROM_HERE, group=N_("The whole fight"), before="report"),)

    def action_forecast(self) -> None:
        _forecast_fight(self.app, self.screen.session, self.screen.record_shown)


def _forecast_fight(app: BaseApp, session: Session, at: int | None) -> None:
    from tracker.features.forecast.forecast import Forecast
    from tracker.features.forecast.ui.dialog import ForecastModal

    app.push_screen(ForecastModal(Forecast.of_fight(session, at)))


class OnBuilder(ScreenPart["BuilderScreen"]):
    """A line below the list that forecasts the encounter after each change, and the keys for more."""

    BINDINGS = (
        bind(
            "how-many",
            "h",
            N_("How many? Forecast several numbers of the chosen creature"),
            footer=N_("How many?"),
            group=N_("Combatants"),
            before="save",
        ),
        bind(
            "forecast",
            "F",
            N_("Forecast the fight"),
            footer=N_("Forecast"),
            group=N_("The encounter"),
            before="save",
        ),
    )

    def compose(self) -> ComposeResult:
        from tracker.features.forecast.ui.forecast_line import ForecastLine

        self._line = ForecastLine()
        yield self._line

    def show_changes(self) -> None:
        from tracker.features.forecast.forecast import Forecast

        self._line.restart(lambda: Forecast.of_encounter(self.screen.builder.encounter, self.app.library))

    def applies(self, action: str) -> bool:
        return action == "forecast" or self.screen.chosen is not None

    def action_forecast(self) -> None:
        from tracker.features.forecast.forecast import Forecast
        from tracker.features.forecast.ui.dialog import ForecastModal

        self.app.push_screen(
            ForecastModal(Forecast.of_encounter(self.screen.builder.current(), self.app.library))
        )

    def action_how_many(self) -> None:
        from tracker.features.forecast.how_many import HowMany
        from tracker.features.forecast.ui.how_many import HowManyModal

        if (place := self.screen.chosen) is not None:
            how_many = HowMany(self.screen.builder.encounter, place, self.app.library)
            self.app.push_screen(
                HowManyModal(how_many, lambda count: self.screen.change_count(count - how_many.now))
            )
