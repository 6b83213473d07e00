"""The line above the panes that says who is in front, who behind and who is far off."""

from collections.abc import Sequence

from textual.content import Content

from tracker.core.base.strings import printable
from tracker.core.session.overview import Overview
from tracker.core.text.places import Group, line_in_words
from tracker.ui.widgets.lines import MUTED, Lines

_STYLES = {"party": "$party", "foe": "$foe", "plain": MUTED}


class BattleLine(Lines):
    """Shows where everyone stands. It takes no room in a fight in which that says nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._line: Sequence[Group] = ()
        self._width = 0
        self.display = False

    def show(self, overview: Overview) -> None:
        line, fight = overview.battle_line, overview.fight
        if (line, fight.setup.width) != (self._line, self._width):
            self._line, self._width = line, fight.setup.width
            self.display = bool(line)
            self.on_resize()

    def on_resize(self) -> None:
        pieces = line_in_words(self._line, self._width, self.size.width)
        self.show_lines([Content.assemble(*((printable(text), _STYLES[tone]) for text, tone in pieces))])
