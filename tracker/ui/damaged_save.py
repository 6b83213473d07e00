"""The offer to play on in a copy of a damaged save."""

from functools import partial
from pathlib import Path

from tracker.base.errors import FileFault
from tracker.base.language import _, ngettext
from tracker.session.recovery import Damaged, recover_save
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
