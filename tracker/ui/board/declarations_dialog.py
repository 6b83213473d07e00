"""Everyone's declaration in one table. Each change is a command at once, so closing it loses nothing."""

from collections.abc import Callable
from string import digits
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Label

from tracker.core.base.language import N_, _
from tracker.core.fight.state import Combatant
from tracker.ui.bindings import bind, default_keys, named_bindings, shown
from tracker.ui.board.declarer import Declarer
from tracker.ui.board.models.declarations import (
    declaration_rows,
    is_declaring,
    joint_slide,
    misses_its_target,
)
from tracker.ui.board.widgets.declarations_table import DeclarationsTable
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.text import TextModal
from tracker.ui.runner import CommandRunner, Then

_WIDEST_TABLE = 96
_AROUND_TABLE = 8  # the margin, the dialog's border and padding, and the scrollbar


class DeclarationsGrid(BaseModal):
    """Everyone's declaration in a table. A key changes the marked rows, or else the chosen one.

    It opens on the first who has lost a target, or else on the combatant with the id `who`.

    A press too many must not begin the round, so the key for that is never the one that led here. That is
    enter if space has opened the table (`after_space`), and space once a dialog has been answered with enter.
    """

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("choose-action", "a w", N_("Action, weapon or spell"), footer=N_("Action")),
        bind("choose-target", "t", N_("Target"), footer=N_("Target")),
        bind("choose-attacks", "n", N_("Attacks"), footer=N_("Attacks")),
        bind("choose-parry", "p", N_("Set a parry, also against another foe")),
        bind("more-parry", "right", N_("More parry"), footer=N_("Parry")),
        bind("less-parry", "left", N_("Less parry")),
        bind("toggle-initiative", "i", N_("Initiative"), footer=N_("Initiative")),
        bind("mark", "x", N_("Mark"), footer=N_("Mark")),
        bind("mark-side", "s", N_("Mark the side"), footer=N_("Mark the side")),
        bind("begin", "space", N_("Begin the round"), footer=N_("Begin the round")),
        bind("go-on", "enter", N_("Begin the round"), footer=N_("Begin the round")),
        bind("help", "?", N_("Show the keys")),
        bind("done", "enter d", N_("Close")),
        *(Binding(digit, f"choose_parry('{digit}')", show=False) for digit in digits),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
    ]

    def __init__(
        self, runner: CommandRunner, who: str, begin: Callable[[Then], None], *, after_space: bool = False
    ) -> None:
        super().__init__()
        self.runner, self.who = runner, who
        self._begin, self._after_space = begin, after_space
        self.marked: set[str] = set()
        self.table = DeclarationsTable()
        self._scope = Label(classes="scope", markup=False)

    def compose(self) -> ComposeResult:
        title = f"{_('Declarations')} · {_('Round {n}', n=self.runner.session.fight.round)}"
        yield Dialog(title, self.table, self._scope)

    def on_mount(self) -> None:
        self.show_changes()
        combatants = self.table.combatants
        lost = [place for place, combatant in enumerate(combatants) if misses_its_target(combatant)]
        asked = [place for place, combatant in enumerate(combatants) if combatant.id == self.who]
        self.table.move_cursor(row=[*lost, *asked, 0][0])

    def on_resize(self) -> None:
        self.show_changes()

    def on_screen_suspend(self) -> None:
        self._after_space = False

    def fight_changed(self) -> None:
        self.show_changes()
        self.refresh_bindings()

    def show_changes(self) -> None:
        if not self.table.is_mounted:  # the end of a round opens this dialog before it is announced
            return
        width = min(self.app.size.width - _AROUND_TABLE, _WIDEST_TABLE)
        self.table.show(declaration_rows(self.runner.session.fight), self.marked, width)
        if marked := self._marked_combatants():
            self._scope.update(_("● {n} marked: a change goes to all of them.", n=len(marked)))
        else:
            self._scope.update(_("Digits set the parry. Marked rows change together."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("begin", "go_on"):
            return is_declaring(self.runner.session.fight) and self._after_space == (action == "go_on")
        return super().check_action(action, parameters)

    def _marked_combatants(self) -> list[Combatant]:
        return [combatant for combatant in self.table.combatants if combatant.id in self.marked]

    def _declarer(self) -> Declarer:
        chosen = [self.table.chosen] if self.table.chosen else []
        return Declarer(self.runner, self._marked_combatants() or chosen)

    # Declaring

    def action_choose_action(self) -> None:
        self._declarer().action()

    def action_choose_target(self) -> None:
        self._declarer().target()

    def action_choose_attacks(self) -> None:
        self._declarer().attacks()

    def action_choose_parry(self, typed: str = "") -> None:
        self._declarer().parry(typed)

    def action_more_parry(self) -> None:
        self._nudge(1)

    def action_less_parry(self) -> None:
        self._nudge(-1)

    def _nudge(self, direction: int) -> None:
        fight, combatants = self.runner.session.fight, self._declarer().combatants
        if command := joint_slide(fight, combatants, direction):
            self.runner.do(command)
        else:
            self.runner.nudge(fight, combatants[0], 0, direction)

    def action_toggle_initiative(self) -> None:
        self._declarer().initiative()

    def action_begin(self) -> None:
        self._begin(self.close)

    def action_go_on(self) -> None:
        self._begin(self.close)

    def action_help(self) -> None:
        keys = [
            f"{' '.join(map(shown, default_keys(binding))):<9}{_(binding.tooltip)}"
            for binding in named_bindings(type(self)).values()
            if binding.id != "go-on"  # this very dialog makes space the key
        ]
        remark = _("Digits set the parry. A change goes to all marked rows, or else to the chosen one.")
        self.app.push_screen(TextModal(_("Keys"), [*keys, "", remark]))

    def action_done(self) -> None:
        self.close()

    # Marking and moving

    def action_mark(self) -> None:
        if chosen := self.table.chosen:
            self.marked ^= {chosen.id}
            self.action_move(1)
            self.show_changes()

    def action_mark_side(self) -> None:
        if chosen := self.table.chosen:
            side = {other.id for other in self.table.combatants if other.sheet.side == chosen.sheet.side}
            self.marked = set() if side <= self.marked else side
            self.show_changes()

    def action_move(self, rows: int) -> None:
        self.table.move_cursor(row=self.table.cursor_row + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * (self.table.size.height - 1))

    def action_jump(self, row: int) -> None:
        self.table.move_cursor(row=row % max(1, self.table.row_count))
