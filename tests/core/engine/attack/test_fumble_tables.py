"""A weapon fumbles on the column that the group's table has for its kind."""

import pytest

from tests.support import fights
from tracker.cli.main import main
from tracker.core.library.library import Library

EVERY = "roll,One-handed,Two-handed,Polearms,Thrown,Bows\n1-100,+1h,+2h,+3h,+4h,+5h"
UNARMED = "roll,One-handed,MA strikes,MA sweeps,Animal,Elemental\n1-100,+1h,+2h,+3h,+4h,+5h"
FEW = "roll,One-handed,Two-handed,Bows\n1-100,+1h,+2h,+5h"


@pytest.mark.parametrize(
    ("text", "table", "hits"),
    [
        (EVERY, "broadsword", 1),
        (EVERY, "two-handed-sword", 2),
        (EVERY, "halberd", 3),
        (EVERY, "javelin", 4),
        (EVERY, "long-bow", 5),
        (UNARMED, "martial-strike", 2),
        (UNARMED, "martial-sweep", 3),
        (UNARMED, "claw", 4),
        (EVERY, "claw", 1),
        (FEW, "halberd", 2),
        (FEW, "spear", 1),
        (FEW, "javelin", 5),
        ("roll,Two-handed,Bows\n1-100,+2h,+5h", "broadsword", 2),
    ],
)
def test_each_group_of_weapons_has_its_column(tmp_path, monkeypatch, text, table, hits):
    (path := tmp_path / "fumbles.csv").write_text(text, encoding="utf-8")
    assert main(["tables", "import", str(path)]) == 0
    game = fights.Game()
    monkeypatch.setattr(fights, "LIBRARY", Library())
    game.do(f"weapon Bera spare table={table} ob=50", "attack Bera Orc weapon=spare roll=1 crit=70")
    assert game.show("Bera")["hits_taken"] == hits
