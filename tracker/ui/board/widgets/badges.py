"""A combatant's conditions as coloured badges."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from textual.content import Content

from tracker.core.text.conditions import Tag
from tracker.ui.widgets.lines import flowed, wrapped

_STYLES = {
    "harm": "$text-error on $panel",
    "pending": "$pending on $panel",
    "boon": "$boon on $panel",
    "plain": "$text on $panel",
}


def badge(tag: Tag) -> Content:
    return Content.styled(f" {tag.text} ", _STYLES[tag.tone])


@lru_cache(maxsize=256)
def badge_lines(tags: tuple[Tag, ...], width: int) -> list[Content]:
    """Return the badges in full, on as many lines as they need."""
    pieces = [badge(tag._replace(text=part.plain)) for tag in tags for part in _broken(tag, width - 2)]
    return flowed(pieces, width, " ")


def _broken(tag: Tag, width: int) -> list[Content]:
    """Break a badge's text into lines. What is pending takes its sign, if that saves a line."""
    wordings = (tag.text, tag.short[0]) if tag.tone == "pending" else (tag.text,)
    return min((wrapped(Content(text), width) for text in wordings), key=len)


def badges_abridged(tags: Sequence[Tag], width: int, most: int) -> list[Content]:
    """Return the badges on one or two lines. With two, what has yet to take hold gets a line of its own."""
    pending = [tag for tag in tags if tag.tone == "pending"]
    groups = [pending, [tag for tag in tags if tag not in pending]] if most > 1 else [list(tags)]
    return [badges_in_brief(group, width) for group in groups if group]


def badges_in_brief(tags: Sequence[Tag], width: int) -> Content:
    """Return the badges on one line: all of them, or the gravest and a count of the rest.

    Only the first is ever cut, if not even that one fits.
    """
    for line in _ever_shorter(tags):
        if line.cell_length <= width:
            return line
    return line.truncate(max(1, width), ellipsis=True)


def least_width(tags: Sequence[Tag]) -> int:
    """Return the room that the gravest badge needs, with the count of the rest."""
    return _gravest(tags, 1, brief=2).cell_length


def _ever_shorter(tags: Sequence[Tag]) -> Iterator[Content]:
    yield Content(" ").join(map(badge, tags))
    # The gravest keeps its number for as long as it can, and the others are counted.
    for brief in range(3):
        yield from (_gravest(tags, count, brief) for count in range(len(tags), 0, -1))
    yield _gravest(tags[:1], 1, brief=2)


def _gravest(tags: Sequence[Tag], count: int, brief: int) -> Content:
    shown = [Content.styled((tag.text, *tag.short[:brief])[-1], _STYLES[tag.tone]) for tag in tags[:count]]
    rest = f" +{len(tags) - count}" if len(tags) > count else ""
    return Content.assemble(Content(", ").join(shown), (rest, "bold"))
