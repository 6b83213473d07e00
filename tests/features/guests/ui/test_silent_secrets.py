"""On a real pty, a player cannot even tell that a secret record has been written."""

import pytest

from tests.support.screen import do, new_save
from tests.support.terminal import OVERROLL, Pty
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.guests.curtain import Curtain

AT_ANY_TIME = ("note The bridge will fall", "set Mage db=45", "set Phantom hits=90")
FOES_PLANS = ("declare Orc target=Ylva", "declare Phantom target=Ylva", "parry Orc 10")
HIDDEN_MISS = "attack Phantom Ylva roll=10 db=200 force=yes"


@pytest.mark.parametrize(
    ("lines", "keys", "shown", "secrets"),
    [
        ([], "", "Declared", [*AT_ANY_TIME, *FOES_PLANS, "undo"]),
        ([], "?", "Keys", AT_ANY_TIME),
        ([], "t", "Bera's target", [*AT_ANY_TIME, *FOES_PLANS]),
        (["next"], "", "Roll your attack", [*AT_ANY_TIME, HIDDEN_MISS, "undo"]),
        (["next"], "8", "Bera's dice", [*AT_ANY_TIME, HIDDEN_MISS]),
        (["next", "dice Bera roll=90"], "", "Roll the critical", [*AT_ANY_TIME, HIDDEN_MISS]),
        (["wound Mage dead by=Bera", "end"], "", "The story", ["note A good fight"]),
    ],
    ids=["declaring", "the help", "choosing", "her turn", "typing", "rolled", "the end"],
)
def test_a_secret_record_sends_a_player_no_byte(lines, keys, shown, secrets):
    path = new_save(
        "add Phantom like=Orc hidden=yes",
        "declare Mage hold",
        "declare Bera target=Orc",
        *lines,
        encounter="skirmish",
    )
    Curtain(Session.open(path, Library())).move(down=False)
    Library().make_current(path)
    with Pty([*OVERROLL, "join", "--as", "Bera"], cols=80, rows=24) as player:
        player.wait_for("Bera →" if keys else shown)
        player.send(keys)
        player.wait_for(shown)
        assert any(player.idle(0.6).bytes_per_s == 0 for _attempt in range(20))  # once the last frame is out
        sent = {}
        for line in secrets:
            do(path, line)
            sent[line] = player.idle(0.3).bytes_per_s
        assert sent == dict.fromkeys(secrets, 0)
        do(path, "fight title=Awake")
        player.send("\x1b" if keys == "?" else "")  # the help covers the title
        player.wait_for("Awake")
