"""Putting a GM at a fight."""

from functools import partial
from pathlib import Path

from tracker.base.errors import FileFault
from tracker.base.language import _, ngettext
from tracker.library.encounters import Encounter, load_encounter, opening_of
from tracker.library.library import Library
from tracker.session.session import Session
from tracker.store import save
from tracker.store.reading import Damaged
from tracker.ui.kit.pager import Ask
from tracker.ui.kit.picker import Choice
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.game_master import GameMaster


def play(stage: Stage, library: Library, path: Path) -> None:
    remedy = partial(_offer_of_a_copy, stage, library, path)
    try:
        scene = GameMaster(stage, Session.open(path, library))
    except Damaged as damage:
        if not (stage.home and (offer := remedy(damage))):
            raise
        stage.show(stage.home())
        stage.open(offer)
    else:
        scene.remedy = remedy
        stage.show(scene)
        library.make_current(path)


def _offer_of_a_copy(stage: Stage, library: Library, path: Path, fault: FileFault) -> Ask | None:
    if not (isinstance(fault, Damaged) and fault.intact):
        return None
    copy = Choice(
        _("Play on in a copy, up to that line"), partial(_play_a_copy, stage, library, path), key="c"
    )
    damage = fault.damage
    advice = _("It is left as it is. Mend that line in an editor, or go on without all that follows it.")
    return Ask(stage, _("The save is damaged"), f"{damage}\n{advice}", [copy])


def _play_a_copy(stage: Stage, library: Library, path: Path) -> None:
    copy = library.recovery_path(path)
    kept = save.recover(path, copy)
    play(stage, library, copy)
    stage.say(
        ngettext("This copy has {n} record: {path}", "This copy has {n} records: {path}", kept, path=copy)
    )


def begin(stage: Stage, library: Library, source: Path) -> None:
    begin_with(stage, library, load_encounter(source, library))


def begin_with(stage: Stage, library: Library, encounter: Encounter) -> None:
    library.share_if_asked()  # the setting may have changed on the screen
    path = library.fresh_save_path(encounter.setup.title)
    save.create(path, opening_of(encounter), shared=library.settings.shared)
    play(stage, library, path)
    if notices := library.notices():
        stage.say("\n".join(notices), "refusal")
