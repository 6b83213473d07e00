"""A combatant's conditions as coloured badges."""

from collections.abc import Sequence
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
_LEAST_WIDTH = 5  # any less of a badge cannot be read


def badge(tag: Tag) -> Content:
    return Content.styled(f" {tag.text} ", _STYLES[tag.tone])


@lru_cache(maxsize=256)
def badge_lines(tags: tuple[Tag, ...], width: int) -> list[Content]:
    """Return the badges in full, on as many lines as they need."""
    pieces = [
        badge(tag._replace(text=part.plain)) for tag in tags for part in wrapped(Content(tag.text), width - 2)
    ]
    return flowed(pieces, width, " ")


def badges_abridged(tags: Sequence[Tag], width: int, most: int) -> list[Content]:
    """Return the badges on one or two lines. With two, what has yet to take hold gets a line of its own."""
    pending = [tag for tag in tags if tag.tone == "pending"]
    groups = [pending, [tag for tag in tags if tag not in pending]] if most > 1 else [list(tags)]
    return [badges_in_brief(group, width) for group in groups if group]


def badges_in_brief(tags: Sequence[Tag], width: int) -> Content:
    """Return the badges on one line: in full, or in shorthand, or as many as fit and a count of the rest."""
    padded = Content(" ").join(map(badge, tags))
    if padded.cell_length <= width:
        return padded
    for brevity in range(3):
        badges = [Content.styled((tag.text, *tag.short[:brevity])[-1], _STYLES[tag.tone]) for tag in tags]
        if (line := Content(" ").join(badges)).cell_length <= width:
            return line
    rest = Content()
    while len(badges) > 1 and line.cell_length + rest.cell_length > width:
        badges.pop()
        line, rest = Content(" ").join(badges), Content.styled(f" +{len(tags) - len(badges)}", "bold")
    if width - rest.cell_length < min(line.cell_length, _LEAST_WIDTH):
        return Content.styled(f"+{len(tags)}", "bold") if tags else line
    return line.truncate(max(1, width - rest.cell_length), ellipsis=True) + rest
