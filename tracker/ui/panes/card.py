"""One combatant's card: two lines where there is room across, and otherwise three."""

from collections.abc import Callable
from functools import partial

from tracker.base.language import _, current_language
from tracker.fight import parries, side_morale
from tracker.fight.state import Combatant
from tracker.rules.sums import total
from tracker.session.overview import Overview
from tracker.text.conditions import tags
from tracker.text.words import number, signed, term
from tracker.ui.kit.ink import Line, Span, clickable, fit, flowed, short_name, spread, toned, width_of
from tracker.ui.panes.gauges import hits_bar, morale_bar, slider

_TWO_LINES_FROM = 52
_TONES = {"harm": "harm", "pending": "pending", "boon": "boon", "plain": "dim"}


def slider_count(outlook: Overview, one: Combatant) -> int:
    shown = one.fighting and one.weapon is not None and one.id not in outlook.veiled
    return len(parries.sliders(outlook.fight, one)) if shown else 0


class Card:
    """`chosen` is the place of the chosen slider, or None if this card is not the chosen one."""

    def __init__(
        self,
        outlook: Overview,
        one: Combatant,
        chosen: int | None,
        choose: Callable[[int], None],
        slide: Callable[[int, int], None] | None,
    ) -> None:
        self.outlook, self.fight, self.one = outlook, outlook.fight, one
        self.chosen, self.choose, self.slide = chosen, choose, slide

    def basis(self) -> tuple[object, ...]:
        """All that its lines depend on, beside their width."""
        one, fight, outlook = self.one, self.fight, self.outlook
        foes = [one.turn.parry_foe, one.declaration.target, *(each.against for each in one.parries)]
        spirit = outlook.morale.get(one.sheet.side)
        return (
            (
                one,
                outlook.ob(one),
                outlook.db(one),
                [fight[foe] for foe in foes if foe],
                fight.rules,
                fight.round,
            ),
            (outlook.veiled.get(one.id), outlook.shows_morale, spirit and (spirit.parts, spirit.alarms)),
            (self.chosen, self.slide is None, current_language()),
        )

    def lines(self, width: int) -> list[Line]:
        room, one = width - 2, self.one
        marks = [[Span(tag.text, _TONES[tag.tone])] for tag in tags(self.fight, one)]
        if one.id in self.outlook.veiled:
            health = [[Span(words, "warn")]] if (words := self.outlook.veiled[one.id]) else []
            rows = flowed([self._name(room // 2), *health, *marks], room)
        elif not self.fight.engaged(one) and not (one.sheet.player and one.health != "dead"):
            rows = flowed(
                [self._name(room // 2), *([self._hits(0)] * (one.health == "unconscious")), *marks], room
            )
        else:
            rows = self._rows(room, marks)
        edge = [Span("▶ ", "key")] if self.chosen is not None else [Span("  ")]
        lines = [
            fit([*(edge if place == 0 else [Span("  ")]), *row], width) for place, row in enumerate(rows)
        ]
        if self.chosen is not None:
            lines[0] = toned(lines[0], "chosen")
        return [clickable(line, partial(self.choose, 0)) for line in lines]

    def _rows(self, room: int, marks: list[Line]) -> list[Line]:
        sheet = self.one.sheet
        db = number(total(self.outlook.db(self.one)))
        armour = [
            Span(f" {_('AT')} ", "dim"),
            Span(f"{sheet.at:<2}"),
            Span(f" {_('DB')} ", "dim"),
            Span(f"{db:<5}"),
        ]
        sliders = [self._slider(place, room) for place in range(slider_count(self.outlook, self.one))]
        if room + 2 >= _TWO_LINES_FROM:
            right = [*armour, Span(" "), *self._hits(min(20, room // 5))]
            rows = [spread(self._name(room - width_of(right)), right, room), *sliders]
            extras = [*marks, *filter(None, [self._reserve(5)])]
            if sliders and (joined := flowed([sliders[0], *extras], room))[1:] == []:
                return [rows[0], *joined, *sliders[1:]]
            if sliders and extras[len(marks) :] and width_of([*sliders[0], *extras[-1]]) < room:
                rows[1], extras = spread(sliders[0], extras[-1], room), marks
            return rows + flowed(extras, room, " · ")
        hits, reserve = self._hits(room - 28), self._reserve(6)
        rows = [
            spread(self._name(room - width_of(armour)), armour, room),
            spread(hits, reserve, room),
            *sliders,
        ]
        return rows + flowed(marks, room, " · ")

    def _name(self, width: int) -> Line:
        one = self.one
        signs = " ★" * one.sheet.leader + " !" * (one.initiative and one.fighting)
        tone = "dim" if not self.fight.engaged(one) else "party" if one.sheet.player else "foe"
        return [Span(short_name(one.name, width - len(signs)), tone), Span(signs, "warn")]

    def _hits(self, width: int) -> Line:
        whole = self.one.sheet.hits
        left = whole - self.one.wounds.hits
        return [
            *hits_bar(left, whole, width),
            Span(f"{number(left):>4}", "strong"),
            Span(f"/{whole:<3}", "dim"),
        ]

    def _reserve(self, width: int) -> Line:
        """Its morale where it checks, or else its power points."""
        one, spirit = self.one, self.outlook.morale.get(self.one.sheet.side)
        if spirit and side_morale.can_check(self.fight, one):
            chances = side_morale.chances_of(self.fight, one, spirit)
            due = "!" if any(each not in one.nerve.faced for each in spirit.alarms) else " "
            checks = f" {one.nerve.checks}/{self.fight.rules.morale.checks}" if one.nerve.checks else ""
            return [
                *morale_bar(chances, width),
                Span(f"{chances.holds:>4}%"),
                Span(checks, "dim"),
                Span(due, "key"),
            ]
        if one.power_left is not None:
            return [Span(_("PP") + " ", "dim"), Span(f"{one.power_left}/{one.sheet.power_points} ", "boon")]
        return [Span(_("fearless") + " ", "dim")] if one.sheet.fearless and self.outlook.shows_morale else []

    def _slider(self, place: int, room: int) -> Line:
        one, fight = self.one, self.fight
        parry = parries.sliders(fight, one)[place]
        ob = total(self.outlook.ob(one) or ())
        label = [Span(f"{_('OB')} ", "dim"), Span(f"{number(ob):>3}")] if place == 0 else []
        marked = self.chosen == place and slider_count(self.outlook, one) > 1
        label = [*fit(label, max(6, width_of(label))), Span("▷" if marked else " ", "key")]
        move = partial(self.slide, place) if self.slide else None
        track = slider(
            parries.effective_points(fight, one, parry), parries.max_points(fight, one, parry), 11, move
        )
        foe = parries.parried_foe(one, parry)
        weapon = foe and parry.weapon and fight[foe].sheet.weapon(parry.weapon)
        against = short_name(fight[foe].name, max(8, room - 40, min(room - 27, 12))) if foe else ""
        if not parries.can_parry(one):
            return [*label, track, Span(" " + term("no-parry"), "harm")]
        bought = parries.parry_db(fight, one, parry)
        unsure = "?" * bool(bought and foe in self.outlook.veiled)  # it depends on a weapon that is secret
        spans = [*label, track, Span(f" {_('DB')} ", "dim"), Span(f"{signed(bought) + unsure:<3}")]
        spans += [Span(f" {against}" + (f" ({weapon.name})" if weapon else ""), "dim")] if against else []
        return clickable(spans, partial(self.choose, place))
