"""A booking reaches the whole party once, wherever it is interrupted."""

import subprocess
import sys

import pytest

from tests.support import interrupted_booking
from tests.support.party import Table
from tracker.core.base.errors import FileFault
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.party import Party

BEFORE, AFTER = [("(-1)", 10000), ("", 20000)], [("+20h", 10020), ("+20h", 20020)]


def interrupted(how, tmp_path):
    """Return a library for each interruption, and last one whose booking got through."""
    table = Table(tmp_path / "original")
    # Each file is larger than the one written before it, and Bera's shrinks, so that putting it back fails.
    table.edit("hits =", f'wounds = [{" " * 1000}"(-1)"]\n#{"x" * 2000}\nhits =')
    table.tam.write_text(f"{table.tam.read_text()}#{'x' * 3500}\n")
    table.fight("heal Bera all", "wound Bera,Tam +20h", book=False)
    arguments = [interrupted_booking.__file__, how, table.library.home, tmp_path / "copies"]
    subprocess.run([sys.executable, *arguments], check=True)
    return [Library(home) for home in sorted((tmp_path / "copies").iterdir())]


def states(library):
    return [(str(one.state.total), one.state.experience) for one in Party(library).members()]


def is_half_booked(library):
    return [stored.entry.extras.wounds.hits for stored in library.bestiary.party()] == [20, 0]


@pytest.mark.parametrize("how", ["kill", "limit"])
def test_all_are_booked_or_none_and_trying_again_doubles_nothing(tmp_path, how):
    libraries = interrupted(how, tmp_path)
    assert any(map(is_half_booked, libraries))
    for library in libraries:
        assert states(library) == (AFTER if Party(library).journal().entries else BEFORE)
        Booking(Session.open(library.find_save("fight"), library)).enter()
        assert (states(library), len(Party(library).journal().entries)) == (AFTER, 1)


def test_recovery_waits_for_a_member_whose_file_has_a_typo_or_is_away(tmp_path):
    library = next(filter(is_half_booked, interrupted("kill", tmp_path)))
    text = (tam := library.home / "party" / "tam.toml").read_text()
    tam.write_text(text.replace("hits = 60", "hits = "))
    with pytest.raises(FileFault, match=r"(?s)only part of the party.*tam\.toml"):
        states(library)
    tam.unlink()
    with pytest.raises(FileFault, match="The file of Tam is missing"):
        states(library)
    tam.write_text(f"power_spent = 3\n{text}")
    assert states(library) == AFTER
    assert Party(library).members()[1].state.power_spent == 3
