"""What the GM is offered when a save is damaged, overwritten or gone."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.core.base.errors import FileFault
from tracker.core.base.language import _, ngettext
from tracker.core.session.recovery import (
    Damaged,
    Gone,
    Overwritten,
    overwritten,
    recover_save,
    restore,
    write_again,
)
from tracker.core.session.session import Session
from tracker.ui.base_app import BaseApp
from tracker.ui.board.live import LiveFight, LiveScreen
from tracker.ui.modals.picker import Choice
from tracker.ui.modals.question import Question


class GuardedFight(LiveFight):
    """Follows the GM's fight, and offers a way on for as long as something is wrong with its save."""

    def __init__(self, screen: LiveScreen) -> None:
        super().__init__(screen)
        self._offer: Question | None = None
        self._lost: Overwritten | None = None
        self._is_gone, self._last_path = False, self.session.path

    @property
    def path(self) -> Path:
        assert self.session.path, "the screen opens only fights that are saved"
        return self.session.path

    def on_mount(self) -> None:
        super().on_mount()
        if self.session.torn:
            self.app.say(_("The save ends in an unfinished record. It is left out, and will be kept aside."))

    def poll(self) -> None:
        super().poll()
        if (lost := overwritten(self.session)) is not self._lost and not self.fault:
            self._lost = lost
            if lost:
                self.session.notices()  # the question says it better
            self._make_offer(_offer_to_restore(self.session, lost) if lost else None)
        elif self.path != self._last_path:
            self._last_path = self.path
            self.session.library.make_current(self.path)
            if notices := self.session.notices():
                self.app.say(" ".join(notices))

    def save_failed(self, fault: FileFault) -> None:
        self._is_gone = isinstance(fault, Gone)
        if self._is_gone:
            self._make_offer(_offer_to_write_again(self.session, self.fault))
        else:
            self._make_offer(offer_of_a_copy(self.app, self.path, fault))
        if not self._offer:
            super().save_failed(fault)

    def save_recovered(self) -> None:
        self._is_gone = False
        self._make_offer(None)
        super().save_recovered()

    def leave(self, then: Callable[[], None]) -> None:
        """Call `then`, but ask first if the screen has the only copy of the fight."""
        self.poll()
        if self._is_gone:
            self._make_offer(_offer_to_write_again(self.session, self.fault, then))
        else:
            then()

    def _make_offer(self, offer: Question | None) -> None:
        """Close the last offer, whose cause has passed, and open this one."""
        if self._offer:
            self._offer.close()
        self._offer = offer
        if offer:
            self.app.push_screen(offer)


def offer_of_a_copy(app: BaseApp, path: Path, fault: FileFault) -> Question | None:
    """Return the question whether to play on in a copy of a damaged save, if any of it is intact."""
    if not (isinstance(fault, Damaged) and fault.intact):
        return None
    copy = Choice(_("Play on in a copy, up to that line"), partial(_play_a_copy, app, path), key="c")
    advice = _("It is left as it is. Mend that line in an editor, or go on without all that follows it.")
    return Question(_("The save is damaged"), f"{fault.damage}\n{advice}", [copy])


def _play_a_copy(app: BaseApp, path: Path) -> None:
    copy, records, _was_damaged = recover_save(path, app.library)
    app.play(copy)
    app.say(
        ngettext("This copy has {n} record: {path}", "This copy has {n} records: {path}", records, path=copy)
    )


def _offer_to_restore(session: Session, lost: Overwritten) -> Question:
    text = _(
        "An older copy has taken its place. It ends at record {now}, and the fight was at record {was}. "
        "All of that is kept in {path}.",
        now=len(session.history),
        was=len(lost.history),
        path=lost.backup,
    )
    answers = [
        Choice(_("Restore the fight as it was"), partial(restore, session), key="r"),
        Choice(_("Go on from the older copy"), lambda: None, key="g"),
    ]
    return Question(_("The save has been overwritten"), text, answers)


def _offer_to_write_again(session: Session, reason: str, leave: Callable[[], None] | None = None) -> Question:
    """Return the question where to write a save that is gone. With `leave`, the GM was about to leave."""

    def write(path: Path | None) -> None:
        write_again(session, path or session.library.fresh_save_path(session.fight.setup.title))
        if leave:
            leave()

    answers = [
        Choice(_("Write it again where it was"), partial(write, session.path), key="w"),
        Choice(_("Write it into the library, as a new save"), partial(write, None), key="l"),
    ]
    if leave:
        answers.append(Choice(_("Leave, and lose the fight"), leave, key="X"))
    return Question(_("The save is gone"), f"{reason}\n{_('The whole fight is still here.')}", answers)
