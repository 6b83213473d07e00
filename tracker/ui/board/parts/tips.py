"""The demo's line that says what to try next."""

from collections.abc import Callable
from string import Formatter

from textual.app import ComposeResult
from textual.content import Content

from tracker.core.base.language import N_, _
from tracker.core.fight.state import Fight
from tracker.core.rules.steps import DECLARATION
from tracker.ui.parts import GameMasterPart
from tracker.ui.widgets.lines import Lines

# Each round has one tip for its declaration and one for the rest of it. Braces hold the name of an action.
_TIPS = (
    N_("{next_thing} shows what everyone means to do. Then enter begins the round."),
    N_("{next_thing} brings up whoever is next. enter rolls, and enter applies."),
    N_("Try {more_parry} for a parry, or {declare} to see what everyone means to do."),
    N_("Have a d100? Type what it shows, where enter would roll."),
    N_("Try {tactics} to let the party play itself, too."),
    N_("Try ? while an attack is open: it explains each number."),
    N_("Try {details} on a card for all that it can do."),
    N_("A slip? {undo} takes anything back."),
)


class Tips(GameMasterPart):
    def compose(self) -> ComposeResult:
        self._line = Lines(id="tip")
        yield self._line

    def on_mount(self) -> None:
        self.show_changes()

    def show_changes(self) -> None:
        self._line.show_lines([Content(f"› {_tip(self.screen.fight, self.screen.key_for)}")])


def _tip(fight: Fight, key_for: Callable[[str], str]) -> str:
    place = 2 * (fight.round - 1) + (fight.step != DECLARATION)
    if fight.ended:
        text = _("{review} replays the fight, and {start_screen} leads to fights of your own.")
    elif place < len(_TIPS):
        text = _(_TIPS[place])
    else:
        text = _("{next_thing} and enter play on to the end. {help} lists all keys.")
    actions = (field for _text, field, _spec, _conversion in Formatter().parse(text) if field)
    return text.format(**{action: key_for(action.replace("_", "-")) for action in actions})
