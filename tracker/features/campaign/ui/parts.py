"""What the campaign adds to the start screen and to the GM's, and its question before a new fight."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.screen import Screen

from tracker.core.base.errors import Invalid
from tracker.core.base.language import N_, _
from tracker.features.campaign.booking import Booking, unbooked_fight
from tracker.features.campaign.journal.members import characters_of
from tracker.features.campaign.words import level_sentences
from tracker.ui.bindings import bind
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.question import Question
from tracker.ui.parts import AppPart, GameMasterPart, ScreenPart

if TYPE_CHECKING:
    from tracker.ui.start.screen import StartScreen  # noqa: F401

_PREPARING = N_("Preparing")


class BookingOffer(AppPart):
    """Offers to book the last fight before the next. If the booking is refused, the next does not begin."""

    def question_before_fight(self, begin: Callable[[], None]) -> Screen[None] | None:
        if not (ended := unbooked_fight(self.app.library)):
            return None

        def book() -> None:
            booked = Booking(ended).enter()
            begin()
            if news := [*level_sentences(booked.entry), *booked.remarks]:
                self.app.say("\n".join(news))

        text = _(
            "This fight is over, but the party does not have its wounds and experience yet. Book it first?"
        )
        answers = [Choice(_("Yes"), book, key="y"), Choice(_("No"), begin, key="n")]
        return Question(ended.fight.setup.title or _("A fight"), text, answers)


class OnStart(ScreenPart["StartScreen"]):
    BINDINGS = (
        bind(
            "party",
            "P",
            N_("The party between fights: rest, healing and experience"),
            footer=N_("Party"),
            group=_PREPARING,
            before="bestiary",
        ),
        bind(
            "campaigns",
            "C",
            N_("Pick, begin or rename a campaign"),
            footer=N_("Campaign"),
            group=_PREPARING,
            before="find",
        ),
    )

    def action_party(self) -> None:
        from tracker.features.campaign.ui.party_screen import PartyScreen

        self.app.switch_screen(PartyScreen(self.app.library))

    def action_campaigns(self) -> None:
        from tracker.features.campaign.ui.campaign_picker import pick_campaign

        pick_campaign(self.app)


class OnGameMaster(GameMasterPart):
    """Opens the aftermath, by its key or when a fight with player characters ends."""

    BINDINGS = (
        bind(
            "carry-over",
            "C",
            N_("The aftermath: treat the wounded, and book the fight"),
            footer=N_("Aftermath"),
            group=N_("The fight"),
            before="command-bar",
        ),
    )

    def adds_to_footer(self, name: str) -> bool:
        return name == "carry-over" and self.screen.fight.ended

    def on_fight_ended(self) -> None:
        if self._has_characters():
            self.action_carry_over()

    def action_carry_over(self) -> None:
        from tracker.features.campaign.ui.aftermath import AftermathScreen

        if not self._has_characters():
            raise Invalid(_("There is no player character here."))
        self.app.push_screen(AftermathScreen(self.screen.runner))

    def _has_characters(self) -> bool:
        return bool(characters_of(self.screen.runner.session.history))
