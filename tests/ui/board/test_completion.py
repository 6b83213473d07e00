"""Completing a command while it is being typed."""

import pytest

from tests.support.fights import CASES, LIBRARY
from tracker.core.library.encounters import load_encounter
from tracker.core.session.session import Session
from tracker.ui.board.models.completion import Completion


@pytest.fixture(scope="module")
def session():
    session = Session.in_memory(load_encounter(CASES / "skirmish.toml", LIBRARY), LIBRARY)
    session.apply('add "Old Troll" like=Orc')
    return session


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("ATT", ["attack "]),
        ("attack b", ["attack Bera "]),
        ("attack Bera o", ["attack Bera Orc", 'attack Bera "Old Troll"']),
        ('attack Bera "old t', ['attack Bera "Old Troll" ']),
        ("attack Bera Orc pos", ["attack Bera Orc position="]),
        ("attack Bera Orc position=r", ["attack Bera Orc position=rear "]),
        ("attack Bera Orc position=rear pos", []),
        ("declare Bera,y", ["declare Bera,Ylva "]),
        ("note f", []),
        ("nonsense b", []),
    ],
)
def test_the_last_word_is_completed(session, line, lines):
    assert Completion(session, line).lines == lines
