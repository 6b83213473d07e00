"""Everyone's declaration on one screen. Each change is a command at once, so closing loses nothing."""

from functools import partial

from tracker.base.language import N_, _
from tracker.commands.verbs import NEXT, PARRY
from tracker.fight import order
from tracker.fight import parries as guard
from tracker.fight.state import Combatant
from tracker.rules.steps import DECLARATION
from tracker.session.sliders import points_after_step
from tracker.text import descriptions
from tracker.text.words import term
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.declaring import Declarer
from tracker.ui.kit.actions import action
from tracker.ui.kit.entry import is_digit
from tracker.ui.kit.help import Help
from tracker.ui.kit.ink import Line, Span, clickable, padded, short_name
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.picker import Cursor
from tracker.ui.sliding import nudge


class Grid(Dialog):
    """A key changes the marked rows, or else the chosen one."""

    width = 110

    def __init__(self, clerk: CommandRunner, who: str) -> None:
        super().__init__(clerk.stage)
        self.clerk, self.title = clerk, _("Declarations")
        self.cursor, self.marked = Cursor(), set[str]()
        rows = self.rows
        ids = [one.id for one in rows]
        lost = [place for place, one in enumerate(rows) if one.turn.lost_target]
        self.cursor.place = lost[0] if lost else ids.index(who) if who in ids else 0

    @property
    def rows(self) -> list[Combatant]:
        fight = self.clerk.fight
        sides = fight.sides
        return sorted(filter(fight.engaged, fight.combatants), key=lambda one: sides.index(one.sheet.side))

    @property
    def _chosen(self) -> list[Combatant]:
        return self.rows[self.cursor.place : self.cursor.place + 1]

    @property
    def _declarer(self) -> Declarer:
        return Declarer(
            self.clerk, self.clerk.fight, [one for one in self.rows if one.id in self.marked] or self._chosen
        )

    @property
    def declaring(self) -> bool:
        return self.clerk.fight.step == DECLARATION

    @action("a w", N_("Action, weapon or spell"), hint=N_("Action"))
    def choose_action(self) -> None:
        self._declarer.action()

    @action("t", N_("Target"), hint=N_("Target"))
    def choose_target(self) -> None:
        self._declarer.target()

    @action("n", N_("Attacks"), hint=N_("Attacks"))
    def choose_attacks(self) -> None:
        self._declarer.attacks()

    @action("p", N_("Set a parry, also against another foe"))
    def choose_parry(self) -> None:
        self._declarer.parry()

    @action("right", N_("More parry"), hint=N_("Parry"))
    def more_parry(self) -> None:
        self._nudge(1)

    @action("left", N_("Less parry"))
    def less_parry(self) -> None:
        self._nudge(-1)

    def _nudge(self, direction: int) -> None:
        """All that are marked go to where the first one's slider goes."""
        fight, (first, *others) = self.clerk.fight, self._declarer.those
        if able := [one.name for one in others if guard.can_parry(one)]:
            points = points_after_step(fight, first, 0, direction)
            self.clerk.do(PARRY(name=",".join([first.name, *able]), points=points, slide="yes"))
        else:
            nudge(self.clerk, fight, first, 0, direction)

    @action("i", N_("Initiative"), hint=N_("Initiative"))
    def toggle_initiative(self) -> None:
        self._declarer.initiative()

    @action("x", N_("Mark"), hint=N_("Mark"))
    def mark(self) -> None:
        self.marked ^= {one.id for one in self._chosen}
        self.cursor.press("down", len(self.rows))

    @action("s", N_("Mark the side"), hint=N_("Mark the side"))
    def mark_side(self) -> None:
        sides = {one.sheet.side for one in self._chosen}
        side = {one.id for one in self.rows if one.sheet.side in sides}
        self.marked = set() if side <= self.marked else side

    @action("space", N_("Begin the round"), hint=N_("Begin the round"), when="declaring")
    def begin(self) -> None:
        self.clerk.do(NEXT(), self.close)

    @action("?", N_("Show the keys"))
    def help(self) -> None:
        self.stage.open(Help(self.stage, self))

    def remarks(self) -> list[str]:
        return [_("Digits set the parry. A change goes to all marked rows, or else to the chosen one.")]

    @action("enter d", N_("Close"))
    def done(self) -> None:
        self.close()

    def other_key(self, key: str) -> None:
        if is_digit(key):
            self._declarer.parry(key)
        else:
            self.cursor.press(key, len(self.rows))

    def body(self, width: int, height: int) -> list[Line]:
        rows, free = self.rows, width - 30
        widths = (free * 3 // 10, 11, free * 4 // 10, free - free * 3 // 10 - free * 4 // 10, 8, 6)
        heads = (_("Who"), _("Action"), _("Weapon or spell"), _("Target"), _("Parry"), _("Init."))
        lines = [[Span("    " + "".join(map(padded, heads, widths)), "dim")]]
        shown = self.cursor.visible(len(rows), height - 2)
        for place in shown:
            line = self.cursor.row(place, self._line(rows[place], widths), width)
            lines.append(clickable(line, partial(setattr, self.cursor, "place", place)))
        if len(shown) < len(rows):
            lines.append([Span(f"    {self.cursor.place + 1}/{len(rows)}", "dim")])
        return lines

    def _line(self, one: Combatant, widths: tuple[int, ...]) -> Line:
        fight, plan = self.clerk.fight, one.declaration
        why = order.hindrance(fight, one)
        aims = plan.action in ("melee", "missile") and not why
        target = (
            fight[plan.target].name if plan.target else _("lost!") if one.turn.lost_target else "?" * aims
        )
        parries = "+".join(str(each.points) for each in guard.sliders(fight, one))
        cells = [
            (short_name(one.name, widths[0] - 1), "party" if one.sheet.player else "foe"),
            (term(why or plan.action), "harm" if why else ""),
            (descriptions.weapons_or_spell(plan, one.sheet), ""),
            (short_name(target, widths[3] - 1), "" if plan.target else "key"),
            (parries, "dim" if parries == "0" else "strong"),
            ("!" * one.initiative, "warn"),
        ]
        spans = [
            Span(padded(text, room - 1) + " ", tone) for (text, tone), room in zip(cells, widths, strict=True)
        ]
        mark = "● " if one.id in self.marked else "✓ " if one.sheet.player and one.turn.declared else "  "
        return [Span(mark, "key"), *spans]
