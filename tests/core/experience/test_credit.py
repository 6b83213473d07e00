"""A foe felled by a wound which nobody dealt counts for nobody, and by a spell for its caster."""

import pytest

from tests.support.fights import Game
from tracker.core.experience.credit import credits_for_fallen
from tracker.core.experience.points import experience_lines

ROUNDS = ["next round"] * 9


@pytest.mark.parametrize(
    ("lines", "health", "by"),
    [
        (["wound Orc 50h"], "unconscious", ""),
        (["wound Orc 50h by=Ylva"], "unconscious", "ylva"),
        (["hazard Orc hits=50"], "unconscious", ""),
        (["wound Orc 200h", *ROUNDS], "dead", ""),
        (["wound Orc 200h", "wound Orc 1h by=Ylva", *ROUNDS], "dead", ""),
        (["wound Orc 40bl", *ROUNDS[:2]], "unconscious", ""),
        (["wound Orc 40bl", *ROUNDS * 2], "dead", ""),
        (["wound Orc 40bl by=Bera", "wound Orc 1h", *ROUNDS[:2]], "unconscious", "bera"),
        (["wound Orc 1bl", "attack Ylva Orc roll=50 result=50", *ROUNDS[:1]], "unconscious", "ylva"),
        (["wound Orc 50h by=Bera", "wound Orc 200h", *ROUNDS], "dead", "bera"),
        (["wound Orc 1h", "amend 2 wound Orc 60h by=Bera"], "unconscious", "bera"),
        (["wound Orc 1h", "wound Orc 20h by=Ylva", "amend 3 wound Orc 30h"], "unconscious", "ylva"),
        (["effect Orc poison hits=-45", *ROUNDS[:1]], "unconscious", ""),
        (["effect Orc poison hits=-45 caster=Ylva", *ROUNDS[:1]], "unconscious", "ylva"),
        (["effect Orc poison hits=-45 caster=Ylva", *ROUNDS * 2], "dead", "ylva"),
        (["wound Orc 50h", "amend 3 by=Ylva"], "unconscious", "ylva"),
    ],
)
def test_who_has_the_credit(lines, health, by):
    game = Game("skirmish")
    game.do("set Orc hits=50 constitution=100", "wound Orc 10h by=Bera", *lines)
    assert game.fight["orc"].health == health
    assert credits_for_fallen(game.history) == {"orc": by}
    earned = experience_lines(game.history)
    assert {who for who in earned if any(line.kind == "kill" for line in earned[who])} == {by} - {""}
