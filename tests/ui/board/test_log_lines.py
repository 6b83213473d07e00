"""What the log leaves out of an entry that is taller than its pane."""

from textual.geometry import Size

from tests.support.fights import Game
from tracker.core.text.attacks import describe_attack
from tracker.core.text.gm_log import LogEntry
from tracker.ui.board.widgets.log import entry_lines


def test_a_tall_entry_keeps_the_headline_of_each_attack():
    game = Game("skirmish")
    record = game.decide('attack Bera Orc position=rear roll=50 result=10AS effect="2st"')
    sentences = describe_attack(record.event.blows[0], str.title) * 3

    def shown(height, **options):
        lines = entry_lines(LogEntry(1, sentences), Size(200, height), **options)
        return [line.plain.strip(" 1▶") for line in lines]

    assert shown(9) == shown(3, marked=True) == sentences
    assert shown(7) == [*sentences[:2] * 3, "… and 3 more."]
    assert shown(4) == [*sentences[:1] * 3, "… and 6 more."]
    assert shown(2) == [*sentences[:1] * 2, "… and 7 more."]
