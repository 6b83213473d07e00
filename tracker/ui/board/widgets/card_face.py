"""The text on a card, in its full form and in its compact one."""

from typing import Literal, NamedTuple

from rich.cells import cell_len
from textual.content import Content

from tracker.core.base.language import _
from tracker.core.text.words import number, term
from tracker.ui.board.models.cards import CardData, Hits, Morale, Slider
from tracker.ui.board.widgets.badges import badge_lines, badges_abridged, badges_in_brief, least_width
from tracker.ui.widgets import gauges
from tracker.ui.widgets.lines import MUTED, name_and_target, short_name, spread, wrapped

Mark = Literal["", "chosen", "target", "attacker", "opponent"]  # an opponent is target and attacker
MARKS: dict[Mark, str] = {"": "", "chosen": "▶ ", "target": "◎ ", "attacker": "» ", "opponent": "◎» "}
_TARGET_STYLES = {"chosen": "$accent", "attacker": "bold $text-error", "opponent": "bold $text-error"}
_LINES = 3


class CardShape(NamedTuple):
    """The room that a card has: its whole width, and how many lines its badges may take."""

    width: int
    compact: bool
    badge_lines: int

    @property
    def inner_width(self) -> int:
        return self.width - (2 if self.compact else 4)

    @property
    def border_lines(self) -> int:
        return 0 if self.compact else 2


class Track(NamedTuple):
    """Where a slider is among a card's lines."""

    x: int
    y: int
    width: int


class CardFace:
    """The lines, the title and the subtitle of one card. `slider` is the place of the chosen slider."""

    def __init__(self, card: CardData, shape: CardShape, mark: Mark = "", slider: int = 0) -> None:
        self.card, self.shape, self.mark, self.slider = card, shape, mark, slider
        self.width = shape.inner_width
        self.lines: list[Content] = []
        self.tracks: list[Track] = []
        self.title = self.subtitle = Content()
        self.shows_all_badges = False
        # The labels and the numbers stand in columns, with the bars between them.
        self._label = (
            len(_("OB")) + 4 if shape.compact else max(len(_("OB")) + 4, len(_("Morale")), len(_("Hits")))
        )
        self._value = len(_("DB")) + 4 if shape.compact else max(7, len(_("DB")) + 4)
        self._bar = max(2, self.width - self._label - self._value - 2)
        if card.out:
            self._lay_out_small()
        elif shape.compact:
            self._lay_out_compact()
        else:
            self._lay_out_full()

    @property
    def height(self) -> int:
        """The card's height. It is the same for all who fight, unless badges or sliders need more."""
        least = 1 if self.card.out else 2 if self.card.looks is not None else _LINES
        return max(least, len(self.lines)) + self.shape.border_lines

    def _lay_out_small(self) -> None:
        """Lay out the card of one who is out: only its conditions, and its hits if they still matter."""
        card, heading = self.card, self._heading(self.width - (0 if self.shape.compact else 2))
        hits = Content.styled(f"{number(card.hits.left)}/{card.hits.whole}" if card.hits else "", MUTED)
        badges = badges_in_brief(card.badges, self.width)
        if not self.shape.compact:
            self.title, self.subtitle, self.lines = heading, hits, [badges]
        elif hits or heading.cell_length + badges.cell_length >= self.width:
            has_room = heading.cell_length + hits.cell_length < self.width
            self.lines = [spread(heading, hits, self.width) if has_room else heading, badges]
        else:
            self.lines = [spread(heading, badges, self.width)]

    def _lay_out_full(self) -> None:
        card = self.card
        self.title = self._heading(self.width - 2)
        if card.hits:
            left, whole = number(card.hits.left), f"/{card.hits.whole}"
            self._add_row(
                _("Hits"),
                self._hits_bar(card.hits, self._bar),
                Content.assemble((left, "bold"), (whole, MUTED)),
            )
        self._add_looks()
        self._add_sliders()
        if card.morale:
            self._add_row(
                _("Morale"), gauges.morale_bar(card.morale.chances, self._bar), _morale_value(card.morale)
            )
        if card.power:
            value = Content.assemble(str(card.power[0]), (f"/{card.power[1]}", MUTED))
            self._add_row(_("PP"), gauges.power_bar(*card.power, self._bar), value)
        if card.fearless:
            self.lines.append(Content.styled(f"{_('Morale'):<{self._label}} {_('fearless')}", MUTED))
        self._add_badges()
        if card.at is not None:
            armour = f"{_('AT')} {card.at}"
            facts = [fact for fact in (card.place, card.weapon, armour) if fact]
            while len(facts) > 1 and cell_len(" · ".join(facts)) > self.width - 2:
                del facts[-2]
            self.subtitle = Content(" · ".join(facts))

    def _lay_out_compact(self) -> None:
        """Put the badges beside the name, in place of the bar of hits, or on a line of their own."""
        card, heading = self.card, self._heading(self.width)
        badges = () if self.shape.badge_lines else card.badges
        if badges and least_width(badges) < (room := self.width - heading.cell_length):
            heading, badges = spread(heading, badges_in_brief(badges, room - 1), self.width), ()
        self.lines.append(heading)
        if card.hits:
            hits = Content.assemble(("♥ ", MUTED), (f"{number(card.hits.left):>3} ", "bold"))
            if badges and least_width(badges[:1]) <= (room := self.width - hits.cell_length):
                self.lines.append(hits + badges_in_brief(badges, room))
                badges = ()
            else:
                bar = self._hits_bar(card.hits, self.width - hits.cell_length - self._value - 1)
                self.lines.append(spread(hits + bar, self._reserve_in_brief(), self.width))
        self._add_looks()
        self._add_sliders()
        if self.shape.badge_lines:
            self._add_badges()
        elif badges:
            self.lines.append(badges_in_brief(badges, self.width))

    def _heading(self, width: int) -> Content:
        """Return the name with its mark, signs and target. Those give way before the name is cut."""
        card, mark = self.card, MARKS[self.mark]
        signs = (" ★" if card.leader else "") + (" !" if card.initiative else "")
        if cell_len(mark + card.name + signs) > width:
            mark, signs = mark.strip(), signs.replace(" ", "")
        if cell_len(mark + card.name + signs) > width:
            signs = ""
        name, target = name_and_target(card.name, card.target, width - cell_len(mark + signs))
        colour = MUTED if card.out else "$party" if card.party else "$foe"
        target_style = _TARGET_STYLES.get(self.mark, "$foreground 70%")
        return Content.assemble(
            (mark, "bold $text-error" if self.mark == "attacker" else "bold $accent"),
            (name, f"bold {colour}"),
            (signs, "$warning"),
            (target, target_style),
        )

    def _add_row(self, label: str | Content, bar: Content, value: Content) -> None:
        label = Content.styled(label, MUTED) if isinstance(label, str) else label
        left = Content.assemble(label.truncate(self._label, pad=True), " ", bar)
        self.lines.append(Content.assemble(left.truncate(self.width - value.cell_length, pad=True), value))

    def _hits_bar(self, hits: Hits, width: int) -> Content:
        return gauges.hits_bar(hits.left, hits.whole, width, hits.fresh)

    def _add_looks(self) -> None:
        if self.card.looks:
            self.lines += wrapped(Content.styled(self.card.looks, "italic"), self.width)

    def _add_sliders(self) -> None:
        card = self.card
        if not card.sliders and card.db is not None:
            self._add_row("", Content(), _labelled(_("DB"), number(card.db)))
        for place, slider in enumerate(card.sliders):
            label = _labelled(_("OB"), number(card.ob or 0))
            if place:
                self.lines.append(
                    Content.styled(short_name(_("parries {foe}", foe=slider.against), self.width), MUTED)
                )
                label = Content()
            db = _labelled(_("DB"), number(slider.db) + ("?" if slider.unsure else ""))
            self.tracks.append(Track(self._label + 1, len(self.lines), self._bar if slider.usable else 0))
            self._add_row(label, self._track(slider, place), db)

    def _track(self, slider: Slider, place: int) -> Content:
        if not slider.usable:
            words = term("no-parry")
            return Content.styled(words if len(words) <= self._bar else "✗", "$text-error")
        chosen = self.mark == "chosen" and place == self.slider and len(self.card.sliders) > 1
        return gauges.slider_track(slider.points, slider.most, self._bar, chosen=chosen)

    def _add_badges(self) -> None:
        # A card without a morale gauge or power points has a line to spare.
        spare = 0 if self.shape.compact else max(0, _LINES - len(self.lines))
        most = self.shape.badge_lines + spare
        lines = badge_lines(self.card.badges + self.card.supplies, self.width)
        if len(lines) >= most:  # supplies never take the last line, which would push another card out of view
            lines = badge_lines(self.card.badges, self.width)
        self.shows_all_badges = len(lines) <= most
        self.lines += lines if self.shows_all_badges else badges_abridged(self.card.badges, self.width, most)

    def _reserve_in_brief(self) -> Content:
        card = self.card
        if card.morale:
            flag = ("⚑!", "bold $warning") if card.morale.due else ("⚑", "$primary")
            return Content.assemble(flag, (f"{card.morale.chances.holds:>{5 - len(flag[0])}}%", MUTED))
        if card.power:
            return Content.assemble((_("PP"), MUTED), (f"{card.power[0]:>4}", "$boon"))
        return Content() if card.at is None else Content.styled(f"{_('AT')}{card.at:>4}", MUTED)


def _labelled(label: str, value: str) -> Content:
    return Content.assemble((label, MUTED), f"{value:>4}")


def _morale_value(morale: Morale) -> Content:
    checks = f"{morale.checks}/{morale.most_checks} " if morale.checks and not morale.due else ""
    return Content.assemble(
        (checks, MUTED), ("! " if morale.due else "", "bold $warning"), f"{morale.chances.holds}%"
    )
