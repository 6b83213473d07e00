"""Who fights whom and how everyone stands, for the table's display."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from textual.content import Content

from tracker.core.base.language import _
from tracker.core.fight.state import Combatant
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.overview import Overview
from tracker.core.text import words
from tracker.core.text.conditions import Tag, tags
from tracker.features.guests.spectator import Opponent, Pairing
from tracker.features.guests.ui.large_letters import ROWS, large_letters
from tracker.ui.board.widgets.badges import badge, badges_in_brief
from tracker.ui.widgets.gauges import hits_bar, hits_colour
from tracker.ui.widgets.lines import MUTED, Lines, flowed, short_name

Block = list[Content]

# By whether the opponent is the member's target, and whether it is its attacker.
_ARROWS = {(True, True): "⇄", (True, False): "→", (False, True): "←"}
_LARGE_ARROWS = {
    "⇄": ("", " ▄▀   ▀▄ ", "▀█▀▀▀▀▀█▀", "  ▀   ▀  "),
    "→": ("", "      ▀▄ ", "▀▀▀▀▀▀▀█▀", "      ▀  "),
    "←": ("", " ▄▀      ", "▀█▀▀▀▀▀▀▀", "  ▀      "),
}
_LARGE_ARROW_WIDTH = 12
_LEAST_WIDTH_FOR_LARGE = 110
_LEAST_FOE_WIDTH, _USUAL_FOE_WIDTH = 10, 24  # of a name with its looks
_GAP = "   "


class Pairings(Lines):
    """The party at the left, each facing its opponents, and below them all others.

    Names are in large letters where the whole party has room for that.
    """

    def __init__(self) -> None:
        super().__init__()
        self._title = Content()
        self._shown: tuple[Overview, Sequence[Pairing], Sequence[Combatant]] | None = None

    def show(self, overview: Overview, pairings: Sequence[Pairing], others: Sequence[Combatant]) -> None:
        self._shown = overview, pairings, others
        party, foes = (
            words.names(list(dict.fromkeys(member.sheet.side for member in camp))) for camp in overview.camps
        )
        title = Content(" · ").join(
            filter(None, (Content.styled(party, "$party"), Content.styled(foes, "$foe")))
        )
        if title != self._title:  # setting it repaints all
            self._title = self.border_title = title
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if not (self._shown and self.size):
            return
        (overview, pairings, others), (width, height) = self._shown, self.size
        fits_large = ROWS * len(pairings) + bool(others) <= height
        blocks = _large_blocks(overview, pairings, width) if fits_large else None
        foes = [_foe(overview, other) for other in others[: width * height // _LEAST_FOE_WIDTH]]
        kept_free = len(_first_that_fit(foes, len(others), width, 2))
        blocks = blocks or _small_blocks(overview, pairings, width, height - kept_free)
        rest = _first_that_fit(foes, len(others), width, height - sum(map(len, blocks)))
        self.show_lines(_spread([*blocks, rest] if rest else blocks, height))


def _spread(blocks: list[Block], height: int) -> Block:
    """Put the blocks below one another in the middle of the height, with what air there is between them."""
    spare = max(0, height - sum(map(len, blocks)))
    gap = min(2, spare // max(1, len(blocks) - 1))
    lines = [line for block in blocks for line in (*[Content()] * gap, *block)][gap:]
    return [Content()] * max(0, (height - len(lines)) // 2) + lines


def _first_that_fit(foes: Sequence[Content], total: int, width: int, height: int) -> Block:
    """Return lines with as many of the foes as fit, and the number of those left out."""

    def lines(count: int) -> Block:
        more = [_more(total - count)] if count < total else []
        return [line.pad_left(2) for line in flowed([*foes[:count], *more], width - 2, _GAP)]

    if len(whole := lines(len(foes))) <= height:
        return whole
    fitting = bisect_right(range(len(foes)), height, key=lambda count: len(lines(count)))
    return lines(fitting - 1) if fitting else []


def _more(count: int) -> Content:
    return Content.styled(_("↓ {n} more", n=count), MUTED)


def _beside(*columns: tuple[Sequence[Content], int]) -> Block:
    """Put columns of lines side by side, each cut or padded to its width."""
    rows = zip_longest(*(lines for lines, _width in columns), fillvalue=Content())
    widths = [width for _lines, width in columns]
    return [
        Content.assemble(
            *(cell.truncate(width, ellipsis=True, pad=True) for cell, width in zip(row, widths, strict=True))
        )
        for row in rows
    ]


# In ordinary letters


def _small_blocks(overview: Overview, pairings: Sequence[Pairing], width: int, height: int) -> list[Block]:
    """Return a block for each member. Those who need more than one line get them while there are any.

    If a line would be cut, its badges and its opponents share its width as they need it.
    """
    shown = pairings if len(pairings) <= height else pairings[: max(0, height - 1)]
    left = width * 9 // 20
    name_width = min(left // 3, max((cell_len(pairing.member.name) for pairing in shown), default=0))
    wanting = [len(opponents) > 1 or bool(_conditions(overview, member)) for member, opponents in shown]
    spare, blocks = height - len(pairings), list[Block]()
    for member, opponents in shown:
        name = Content.styled(short_name(member.name, name_width), _name_style(member, "$party"))
        head = Content.assemble(
            _mark(overview, member),
            name.truncate(name_width + 2, pad=True),
            _health(overview, member, min(left // 2, left - name_width - 12)),
        )
        foes = [_opponent(overview, opponent) for opponent in opponents]
        share = 1 + ceil(max(0, spare) / max(1, sum(wanting[len(blocks) :])))
        blocks.append(_small_block(head, _conditions(overview, member), foes, left, width, share))
        spare -= len(blocks[-1]) - 1
    if len(shown) < len(pairings):
        blocks.append([_more(len(pairings) - len(shown)).pad_left(2)])
    return blocks


def _small_block(
    head: Content, conditions: list[Tag], foes: Block, left: int, width: int, share: int
) -> Block:
    """Put a member beside its opponents, on no more than its `share` of the lines."""

    def columns(edge: int) -> tuple[Block, Block]:
        first, *rest = flowed([head, *map(badge, conditions)], edge - 3, " ")
        return [first, *(line.pad_left(2) for line in rest)], flowed(foes, max(1, width - edge), _GAP)

    widest = width - max((foe.cell_length for foe in foes), default=0)
    edges = range(left, max(left, widest) + 1, 2)
    edge = min(edges, key=lambda edge: max(share, *map(len, columns(edge))))
    mine, theirs = columns(edge)
    if len(mine) > share:
        edge = edges[-1]
        mine = [Content(" ").join([head, badges_in_brief(conditions, edge - head.cell_length - 2)])]
        theirs = columns(edge)[1]
    rows = min(max(len(mine), len(theirs)), share)
    return _beside((mine, edge), (_cut(theirs, rows), width - edge))


def _cut(lines: Block, rows: int) -> Block:
    """Keep this many lines. The last takes the rest, so that the screen marks it as cut off."""
    return [*lines[: rows - 1], Content(" ").join(lines[rows - 1 :])]


def _health(overview: Overview, member: Combatant, bar_width: int) -> Content:
    if member.id in overview.veiled:
        return _looks(overview, member)
    left = member.hits_left
    return hits_bar(left, member.sheet.hits, bar_width) + Content.styled(f"{words.number(left):>4}", "bold")


def _opponent(overview: Overview, opponent: Opponent) -> Content:
    return Content.assemble((_arrow(opponent), "bold $accent"), " ", _foe(overview, opponent.combatant))


def _foe(overview: Overview, foe: Combatant) -> Content:
    return Content.assemble((foe.name, _name_style(foe, "$foe")), " ", _looks(overview, foe))


# In large letters


def _large_blocks(overview: Overview, pairings: Sequence[Pairing], width: int) -> list[Block] | None:
    """Return a block for each member, or None if the window is narrow or a name or a badge does not fit."""
    names = [
        _large_name(member, "$accent" if _is_waiting(overview, member) else "$party", width // 4)
        for member, _opponents in pairings
    ]
    if width < _LEAST_WIDTH_FOR_LARGE or not all(names):
        return None
    name_width = max((name[0].cell_length for name in names), default=0) + len(_GAP)
    for health_width in range(width // 5, width // 2, len(_GAP)):
        healths = [_large_health(overview, member, health_width - len(_GAP)) for member, _foes in pairings]
        if all(len(health) <= ROWS for health in healths):
            break
    else:
        return None
    foes_width = width - 2 - name_width - health_width
    return [
        _beside(
            ([Content(), Content(), _mark(overview, member)], 2),
            (name, name_width),
            (health, health_width),
            (_large_opponents(overview, opponents, foes_width), foes_width),
        )
        for name, health, (member, opponents) in zip(names, healths, pairings, strict=True)
    ]


def _large_name(combatant: Combatant, colour: str, width: int) -> Block:
    """Return the name in large letters, or no line if it cannot be drawn so."""
    rows = large_letters(combatant.name, width) or ()
    return [Content.styled(row, colour if combatant.fighting else "$text-disabled") for row in rows]


def _large_health(overview: Overview, member: Combatant, width: int) -> Block:
    if member.id in overview.veiled:
        return [Content(), Content(), _looks(overview, member)]
    left, whole = member.hits_left, member.sheet.hits
    hits = Content.styled(f"{words.number(left)}/{whole}", f"bold {hits_colour(left, whole)}")
    text = flowed([hits, *map(badge, _conditions(overview, member))], width, " ")
    return [Content(), hits_bar(left, whole, width, solid=True), *text]


def _large_opponents(overview: Overview, opponents: Sequence[Opponent], width: int) -> Block:
    """Draw as many in large letters as leave room for the others in ordinary ones."""
    columns: list[tuple[Block, int]] = []
    for index, opponent in enumerate(opponents):
        looks = _looks(overview, opponent.combatant)
        looks_width = min(20, looks.cell_length) + 2 * len(_GAP)
        kept_free = _USUAL_FOE_WIDTH * ceil(len(opponents[index + 1 :]) / (ROWS - 1))
        room = width - sum(taken for _lines, taken in columns)
        name = _large_name(opponent.combatant, "$foe", room - _LARGE_ARROW_WIDTH - looks_width - kept_free)
        if not name:
            small = flowed((_opponent(overview, other) for other in opponents[index:]), room, _GAP)
            return _beside(*columns, ([Content(), *_cut(small, ROWS - 1)], room))
        described = [line.pad_left(2) for line in _cut(flowed([looks], 20), ROWS - 1)]
        columns += [
            ([Content.styled(row, "$accent") for row in _LARGE_ARROWS[_arrow(opponent)]], _LARGE_ARROW_WIDTH),
            (name, name[0].cell_length),
            ([Content(), *described], looks_width),
        ]
    return _beside(*columns)


# In both


def _arrow(opponent: Opponent) -> str:
    return _ARROWS[opponent.is_target, opponent.is_attacker]


def _name_style(combatant: Combatant, colour: str) -> str:
    return f"bold {colour}" if combatant.fighting else MUTED


def _conditions(overview: Overview, combatant: Combatant) -> list[Tag]:
    if combatant.id in overview.veiled:
        return []
    return [tag for tag in tags(overview.fight, combatant) if tag.tone in ("harm", "pending")]


def _looks(overview: Overview, combatant: Combatant) -> Content:
    """Return how a combatant looks, which is all that the table sees of a foe."""
    status = [tag.text for tag in tags(overview.fight, combatant) if tag.tone == "harm"]
    looks = ", ".join(filter(None, [*status, overview.veiled.get(combatant.id)]))
    return Content.styled(looks, "" if combatant.fighting else MUTED)


def _is_waiting(overview: Overview, combatant: Combatant) -> bool:
    return any(slot.combatant.id == combatant.id for slot in overview.waiting)


def _mark(overview: Overview, combatant: Combatant) -> Content:
    if _is_waiting(overview, combatant):
        return Content.styled("▶ ", "$accent")
    if combatant.turn.declared and overview.fight.step == DECLARATION:
        return Content.styled("✓ ", "$success")
    return Content("  ")
