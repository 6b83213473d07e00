"""What the GM is offered when a save is damaged, overwritten or gone."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.core.base.errors import FileFault
from tracker.core.base.language import _, ngettext
from tracker.core.session.recovery import Damaged, Overwritten, recover_save, restore, write_again
from tracker.core.session.session import Session
from tracker.ui.base_app import BaseApp
from tracker.ui.modals.picker import Choice
from tracker.ui.modals.question import Question


def offer_of_a_copy(app: BaseApp, path: Path, fault: FileFault) -> Question | None:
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


def offer_to_restore(session: Session, lost: Overwritten) -> Question:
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


def offer_to_write_again(session: Session, reason: str, leave: Callable[[], None] | None = None) -> Question:
    """With `leave`, the GM is about to leave the screen, which has the only copy of the fight."""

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
