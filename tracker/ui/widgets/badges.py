"""A combatant's conditions as coloured badges."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content

from tracker.text.conditions import Tag
from tracker.ui.widgets.lines import flowed, wrapped

_STYLES = {
    "harm": "$text-error on $error 20%",
    "pending": "$pending on $pending 18%",
    "boon": "$boon on $boon 18%",
    "plain": "$foreground 80% on $foreground 10%",
}


def badge(tag: Tag) -> Content:
    return Content.styled(f" {tag.text} ", _STYLES[tag.tone])


@lru_cache(maxsize=256)
def badge_lines(tags: tuple[Tag, ...], width: int) -> list[Content]:
    """Return the badges in full, on as many lines as they need."""
    pieces = [
        badge(tag._replace(text=part.plain)) for tag in tags for part in wrapped(Content(tag.text), width - 2)
    ]
    return flowed(pieces, width, " ")


def badges_in_brief(tags: Sequence[Tag], width: int) -> Content:
    """Return the badges on one line: in full, or in shorthand, or as many as fit and a count of the rest."""
    line = Content(" ").join(map(badge, tags))
    if line.cell_length <= width:
        return line
    short = [Content.styled(tag.short or tag.text, _STYLES[tag.tone]) for tag in tags]
    for shown in range(len(short), 0, -1):
        rest = Content.styled(f" +{len(short) - shown}", "bold") if shown < len(short) else Content()
        line = Content(" ").join(short[:shown])
        if line.cell_length + rest.cell_length <= width:
            break
    return line.truncate(max(1, width - rest.cell_length), ellipsis=True) + rest
