"""The offer to book the last fight before the next one begins."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.core.base.language import _
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.journal.descriptions import level_sentences
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.question import Question

if TYPE_CHECKING:
    from tracker.app import OverrollApp


def offer_to_book(app: "OverrollApp", ended: Session, go_on: Callable[[], None]) -> Question:
    """Return the question. After either answer comes `go_on`, but not if the booking is refused."""

    def book() -> None:
        booked = Booking(ended).enter()
        go_on()
        if news := [*level_sentences(booked.entry), *booked.remarks]:
            app.say("\n".join(news))

    text = _("This fight is over, but the party does not have its wounds and experience yet. Book it first?")
    answers = [Choice(_("Yes"), book, key="y"), Choice(_("No"), go_on, key="n")]
    return Question(ended.fight.setup.title or _("A fight"), text, answers)
