"""What is read in the book is offered the next time."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.saves import new_save, play, seat_at
from tracker.cli.main import main
from tracker.core.base.bundled import EXAMPLES
from tracker.core.commands.verbs import parse_command
from tracker.core.engine.dice import AutoDice
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.core.tables.managing.catalogue import Catalogue
from tracker.core.tables.managing.editing import CellEdit
from tracker.core.tables.model import Cell
from tracker.core.tables.spans import Span

ATTACK = "attack Bera Orc1 roll=30 crit=40"


class Accepting(AutoDice):
    def __init__(self):
        self.offers = []

    def text(self, question):
        self.offers.append(question.offer)
        return question.offer or "-"


@pytest.fixture
def session(tmp_path):
    return seat_at(new_save(tmp_path, "fight book=yes"))


def offers(session):
    session.apply(parse_command(ATTACK), dice := Accepting())
    return dice.offers


def catalogue(tables=""):
    setup = Setup(tables=tables)
    return Catalogue(Library().tables(setup), Library().learned())


def another_fight(folder):
    folder.mkdir()
    return seat_at(new_save(folder, "fight book=yes"))


def test_an_answer_is_offered_and_a_later_one_corrects_it(session, tmp_path):
    play(session, f"{ATTACK} result=91CS effect=22st")
    assert offers(another_fight(tmp_path / "2")) == ["91CS", "22st"]
    play(another_fight(tmp_path / "3"), f"{ATTACK} result=9CS effect=2st")
    assert offers(another_fight(tmp_path / "4")) == ["9CS", "2st"]


def test_an_answer_is_forgotten(session, tmp_path):
    play(another_fight(tmp_path / "2"), f"{ATTACK} result=9")
    assert main(["tables", "forget", "broadsword", "120", "1"]) == 0
    assert offers(session) == [None]


def test_a_softened_critical_is_not_learned(session, home):
    play(session, f"{ATTACK} subdue=yes result=9CK effect=3die")
    assert [path.name for path in home.glob("tables/learned/*/*.csv")] == ["broadsword.csv"]


def test_overruling_a_table_teaches_nothing(tmp_path, home):
    new_save(tmp_path, f"{ATTACK} result=9CS effect=2st")
    assert not (home / "tables").exists()


def test_a_folder_that_cannot_be_written_does_not_stop_the_fight(session, home):
    (home / "tables").write_text("a file in the folder's place")
    play(session, f"{ATTACK} result=9")
    assert "could not be remembered" in session.notices()[0]
    assert session.notices() == []


def test_the_examples_learn_nothing(home):
    path = catalogue(str(EXAMPLES)).learn("attack", "axe", [CellEdit(Span(1, 1), 1, Cell(1))])
    assert path.is_relative_to(home)


def test_terminals_learn_at_once_and_lose_nothing():
    def learn(total):
        catalogue().learn("attack", "axe", [CellEdit(Span(total, total), 1, Cell(total))])

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(learn, range(1, 21)))
    assert len(catalogue().find("axe").load().grid.rows) == 20
