"""Frames, and putting blocks of lines together."""

from collections.abc import Sequence

from tracker.ui.kit.ink import Line, Span, clipped, cut, fit, unclickable, width_of


def boxed(
    title: str,
    lines: Sequence[Line],
    width: int,
    height: int,
    *,
    focused: bool = False,
    foot: Sequence[Span] = (),
) -> list[Line]:
    """The one in focus has a heavy frame as well as a colour. `foot` stands in the lower edge."""
    tone = "frame-focus" if focused else "frame"
    top_left, top_right, low_left, low_right, across, down = "┏┓┗┛━┃" if focused else "╭╮╰╯─│"
    inner, side = width - 2, Span(down, tone)
    heading = [Span(f" {clipped(title, inner - 2)} ", "title")] if title else []
    rows = [*lines[: height - 2], *[[]] * (height - 2 - len(lines))]
    return [
        [Span(top_left, tone), *fit(heading, inner, across, tone), Span(top_right, tone)],
        *([side, *fit(row, inner), side] for row in rows),
        [Span(low_left, tone), *fit(foot, inner, across, tone), Span(low_right, tone)],
    ]


def beside(*blocks: Sequence[Line]) -> list[Line]:
    """Blocks of the same height, each with lines of one width."""
    return [[span for line in row for span in line] for row in zip(*blocks, strict=True)]


def block(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    return [fit(line, width) for line in [*lines[:height], *[[]] * (height - len(lines))]]


def overlaid(ground: list[Line], lines: Sequence[Line], x: int, y: int) -> list[Line]:
    """What is covered over can no longer be clicked, anywhere."""
    result = [unclickable(line) for line in ground]
    for row, line in enumerate(lines[: len(ground) - y], y):
        result[row] = [*cut(result[row], 0, x), *line, *cut(result[row], x + width_of(line), 9999)]
    return result


def window(top: int, cursor: int, height: int, count: int) -> int:
    """The first row to show, moved as little as keeps the cursor in sight."""
    return max(0, min(max(top, cursor - height + 1), cursor, count - height))
