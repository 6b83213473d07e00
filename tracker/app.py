"""The app with all of its features. Only this module says what each of them adds to which screen."""

from tracker.features.campaign.ui import parts as campaign
from tracker.features.campaign.ui import seat_parts as between_fights
from tracker.features.forecast.ui import parts as forecast
from tracker.features.guests.ui import parts as guests
from tracker.features.guests.ui.host import Hosting
from tracker.features.importing.ui import parts as importing
from tracker.features.review.ui import parts as review
from tracker.ui.base_app import BaseApp


class OverrollApp(BaseApp):
    APP_PARTS = (review.Replays, Hosting, guests.CurtainForTryOuts, campaign.BookingOffer)

    # Screens are named and not imported, so that a start loads only the one that it shows. One that no
    # feature adds to is listed all the same, since `check` learns the names of the keys from this table.
    SCREEN_PARTS = {  # noqa: RUF012
        "tracker.ui.start.screen.StartScreen": [
            review.OnStart,
            guests.OnStart,
            campaign.OnStart,
            between_fights.NewsFromPlayers,
        ],
        "tracker.ui.board.game_master.GameMasterScreen": [
            forecast.OnGameMaster,
            review.OnGameMaster,
            guests.OnGameMaster,
            guests.CallsForDice,
            campaign.OnGameMaster,
            between_fights.NewsFromPlayers,
        ],
        "tracker.ui.library.builder.BuilderScreen": [forecast.OnBuilder],
        "tracker.ui.library.screen.LibraryScreen": [importing.OnLibrary],
        "tracker.ui.library.tables.TablesScreen": [importing.OnTables],
        "tracker.ui.library.table_view.TableView": [importing.OnTableView],
        "tracker.ui.library.unconfirmed.UnconfirmedScreen": [],
        "tracker.ui.sheets.recruiter.Recruiter": [importing.OnRecruiter],
        "tracker.features.campaign.ui.aftermath.AftermathScreen": [
            review.OnAftermath,
            between_fights.NewsFromPlayers,
        ],
        "tracker.features.campaign.ui.party_screen.PartyScreen": [between_fights.NewsFromPlayers],
        "tracker.features.campaign.ui.character_screen.CharacterScreen": [],
        "tracker.features.guests.ui.guest_screens.WaitingScreen": [between_fights.OnWaiting],
        "tracker.features.guests.ui.player.screen.PlayerScreen": [review.OnPlayer, between_fights.OnPlayer],
        "tracker.features.guests.ui.display.screen.DisplayScreen": [between_fights.OnDisplay],
        "tracker.features.importing.ui.combatant_import.CombatantImportScreen": [],
        "tracker.features.review.ui.review.ReviewScreen": [forecast.OnReview],
        "tracker.features.review.ui.review.GuestReviewScreen": [],
    }
