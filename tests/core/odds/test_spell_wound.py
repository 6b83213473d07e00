"""The odds of a spell count its own wound."""

import pytest

import tracker
from tests.support.fights import CASES

# Nothing that the attack rolls can hit, so only the wound counts. The orc has 10 hits left.
HARMLESS = ("spell Bera Frost like=bolt ob=-9000 failure=0", "set Orc hits=10 level=1", "set Bera level=1")


@pytest.mark.parametrize("command", ["cast Bera Frost targets=Orc", "attack Bera Orc weapon=Frost"])
@pytest.mark.parametrize(
    ("values", "out"),
    [
        ("wound=200h", 1),
        ("wound=dead", 1),
        ("wound=9h", 0),
        ("wound=2d6", 6 / 36),
        ('wound="1d10+4 1d5bl"', 0.5),
        ("wound=1d20-5", 0.3),
        ("wound=10h resistible=yes", 0.49),
    ],
)
def test_the_wound_counts_with_its_dice_and_the_resistance_roll(tmp_path, command, values, out):
    session = tracker.start_fight(CASES / "arena.toml", save=str(tmp_path / "fight.toml"))
    for line in (*HARMLESS, f"spell Bera Frost {values}"):
        session.apply(line)
    assert session.odds_by_target(command)["Orc"].out == pytest.approx(out)
