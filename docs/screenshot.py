"""Regenerate screenshot.svg from the real screen: python docs/screenshot.py"""

import asyncio
import tempfile
from pathlib import Path

from tracker.app import OverrollApp
from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import DEMO, Library
from tracker.core.session.session import Session
from tracker.ui.board.game_master import GameMasterScreen

PLAYED = (
    "declare Bera target=Chief",
    "declare Odo,Tam target=orc1",
    "declare Ylva target=archer1",
    "declare Mirel spell=Ember target=orc2",
    "declare Chief,orc3 target=Bera",
    "declare orc1,orc2,archer* target=Odo",
    "declare orc4,orc5,orc6 target=Tam",
    "parry Bera 40",
    "parry Tam 30",
    "parry orc*,Chief 15",
    "initiative Bera,Odo yes",
    "attack Bera roll=71 crit=58",
    "attack Odo roll=97,43 crit=99",
    "next",
    "volley orc*",
    "attack Chief roll=88 crit=64",
)


async def shoot(home: Path) -> str:
    library = Library(home)
    session = Session.create(home / "fight.toml", load_encounter(DEMO, library), library, seed=4)
    for line in PLAYED:
        session.apply(line)
    app = OverrollApp(library, lambda: GameMasterScreen(session))
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("home")
        await pilot.pause(0.3)
        picture = app.export_screenshot(title="overroll demo", simplify=True)
    return picture.replace("<text ", '<text xml:space="preserve" ')  # some viewers drop leading spaces


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(__file__).with_suffix(".svg").write_text(asyncio.run(shoot(Path(folder))), encoding="utf-8")
