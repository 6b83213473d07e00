"""Who is connected, for the GM's top bar and status line."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.text.words import names
from tracker.features.guests.attendance import Attendance, Progress
from tracker.ui.widgets.lines import MUTED, short_name

_SIGNS: dict[Progress, tuple[str, str]] = {
    "away": ("○", MUTED),
    "connected": ("●", "$primary"),
    "declared": ("✓", "bold $success"),
    "rolled": ("◆", "bold $accent"),
    "unknown": ("?", "bold $text-error"),
}
_LONGEST_NAME, _SHORTEST_NAME = 12, 3


def attendance_legend() -> str:
    return _("At the top: ● is connected · ✓ has declared · ◆ has sent dice · ○ is away · ? is no character")


def attendance_badge(attendance: Attendance, width: int) -> Content:
    """Return a sign and a name for each seat, in the fullest form that fits."""
    for badge in _ever_shorter(attendance):
        if badge.cell_length <= width:
            break
    return badge


def _ever_shorter(attendance: Attendance) -> Iterator[Content]:
    seats = list(attendance.characters)
    seats += [(name, "unknown") for name in attendance.unknown]
    if attendance.displays:
        seats.append((_("Display"), "connected"))
    yield _row(seats, _LONGEST_NAME, " ")
    yield _row(seats, _LONGEST_NAME, "")
    connected = [(name, progress) for name, progress in seats if progress != "away"]
    for name_width in range(_LONGEST_NAME, _SHORTEST_NAME - 1, -1):
        yield _row(connected, name_width, "")


def _row(seats: Sequence[tuple[str, Progress]], name_width: int, gap: str) -> Content:
    return Content(f" {gap}").join(
        Content.assemble(
            _SIGNS[progress], gap, (short_name(name, name_width), MUTED if progress == "away" else "")
        )
        for name, progress in seats
    )


def attendance_warnings(attendance: Attendance, curtain_key: str) -> tuple[Content, Content]:
    """Return what is to be said of the curtain, and of seats for unknown names. Each may be empty."""
    curtain = _("The curtain is down; {key} raises it.", key=curtain_key) if attendance.curtained else ""
    unknown = _("A seat waits for {who}, but nobody is called so.", who=names([*attendance.unknown]))
    style = "bold $text-warning"
    return Content.styled(curtain, style), Content.styled(unknown if attendance.unknown else "", style)
