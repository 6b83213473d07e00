"""The table's display: whose turn it is in large letters, how everyone stands, and what has just happened."""

from tracker.base.language import _
from tracker.fight.state import Combatant
from tracker.rules.steps import DECLARATION
from tracker.text import words
from tracker.text.conditions import tags
from tracker.ui.kit.actions import Action
from tracker.ui.kit.banner import banner
from tracker.ui.kit.boxes import beside, block, boxed
from tracker.ui.kit.ink import Line, Span, cells, centred, padded, short_name, unclickable, width_of
from tracker.ui.panes.gauges import hits_bar
from tracker.ui.scenes.guest import Guest


class Display(Guest):
    def applies(self, action: Action) -> bool:
        return action.name in ("help", "quit")

    def known_actions(self) -> list[Action]:
        return list(self.actions())

    def other_key(self, key: str) -> None:
        """Nothing moves here but the fight."""

    def scroll(self, x: int, y: int, rows: int) -> None:
        """Nor by the mouse."""

    def remarks(self) -> list[str]:
        return []

    def status(self) -> Line:
        return super().status() if self.fault or self.outlook.waiting else []

    def draw(self, width: int, height: int) -> list[Line]:
        top = [self.header(width), *(centred([Span(row, "key")], width) for row in self._headline(width))]
        lower = max(5, height // 4)
        room, (ours, theirs) = height - len(top) - lower, self.outlook.camps
        crowded = len(theirs) * 2 > room - 2 >= len(ours) * 2  # their conditions get no lines of their own
        half = width * 2 // 5 if crowded else width // 2
        middle = beside(self._camp(ours, half, room), self._camp(theirs, width - half, room))
        told = self.log.draw(self.chronicle, width - 2, lower - 2)
        # Without their clicks, one of which would hold the log at that record.
        log = boxed("", [unclickable(line) for line in told], width, lower)
        return [*block(top, width, len(top)), *middle, *log]

    def _headline(self, width: int) -> list[str]:
        names = list(dict.fromkeys(slot.one.name for slot in self.outlook.waiting))
        otherwise = _("The end") if self.fight.ended else _("Round {n}", n=self.fight.round)
        texts = [", ".join(names), names[0]] if names else [otherwise]
        return next(filter(None, (banner(text, width) for text in texts)), ["", "", texts[0], ""])

    def _camp(self, members: list[Combatant], width: int, height: int) -> list[Line]:
        rows, names = height - 2, min(width // 3, max((cells(one.name) for one in members), default=0)) + 1
        shown = members if len(members) <= rows else members[: rows - 1]
        entries = [self._entry(one, names, width - 2) for one in shown]
        lines, spare = [], rows - len(shown) - (len(shown) < len(members))
        airy = len(members) * 2 <= rows
        for head, marks in entries:
            if width_of([*head, marks]) > width - 2 and spare:
                lines += [head, [Span("    "), marks]]
                spare -= 1
            else:
                lines += [[*head, marks], *[[]] * airy]
        if len(shown) < len(members):
            lines.append([Span("  " + _("↓ {n} more", n=len(members) - len(shown)), "dim")])
        return boxed(
            words.names(list(dict.fromkeys(one.sheet.side for one in members))), lines, width, height
        )

    def _entry(self, one: Combatant, names: int, width: int) -> tuple[Line, Span]:
        """Its name and hits, and its conditions, which may need a line of their own."""
        waits = any(slot.one is one for slot in self.outlook.waiting)
        ready = one.turn.declared and self.fight.step == DECLARATION
        tone = "dim" if not one.fighting else "foe" if one.id in self.outlook.veiled else "party"
        line = [
            Span("▶ ", "key") if waits else Span("✓ " if ready else "  ", "good"),
            Span(padded(short_name(one.name, names - 1), names), tone),
        ]
        conditions = [tag.text for tag in tags(self.fight, one) if tag.tone in ("harm", "pending")]
        if one.id in self.outlook.veiled:
            return line, Span(", ".join(filter(None, [*conditions, self.outlook.veiled[one.id]])))
        left = one.sheet.hits - one.wounds.hits
        bar = hits_bar(left, one.sheet.hits, (width - names) // 3)
        return [*line, *bar, Span(f"{words.number(left):>4} ", "strong")], Span(", ".join(conditions), "harm")
