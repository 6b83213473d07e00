"""The log pane. Only the entries in sight are put into words, however long the fight."""

from collections.abc import Callable
from functools import partial

from tracker.base.language import _
from tracker.text.gm_log import Log, LogEntry
from tracker.ui.kit.ink import Line, Span, clickable, fit, toned, wrapped

_TONES = {"round": "title", "grave": "warn", "void": "dim", "quiet": "dim", "plain": ""}
_PAGE = 5
_MOST_SENTENCES = 60  # a crowd's upkeep has hundreds, and is drawn for each key


class LogPane:
    """`place` is the chosen entry's, or None while the pane follows the newest."""

    def __init__(self) -> None:
        self.place: int | None = None
        self.marked = False  # whether the chosen entry shows as such without the focus
        self.choose: Callable[[int], None] = partial(setattr, self, "place")
        self._bottom = 0

    def chosen(self, chronicle: Log) -> LogEntry | None:
        if not len(chronicle):
            return None
        return chronicle[min(len(chronicle) - 1, len(chronicle) if self.place is None else self.place)]

    def press(self, key: str, chronicle: Log) -> None:
        count = len(chronicle)
        step = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE, "home": -count, "end": count}[key]
        place = max(0, (count - 1 if self.place is None else min(self.place, count - 1)) + step)
        self.place = place if place < count - 1 else None

    def draw(self, chronicle: Log, width: int, height: int, *, focused: bool = False) -> list[Line]:
        if not len(chronicle):
            return [[Span(" " + _("Nothing to tell."), "dim")]]
        last = len(chronicle) - 1
        chosen = last if self.place is None else min(self.place, last)
        self._bottom = max(chosen, min(self._bottom, last, chosen + height))
        gutter = len(str(chronicle[last].n)) + 2

        def entry(place: int) -> list[Line]:
            lines = _lines(chronicle[place], width, gutter, (focused or self.marked) and place == chosen)
            return [clickable(line, partial(self.choose, place)) for line in lines]

        lines = entry(chosen)[:height]
        for place in range(chosen + 1, self._bottom + 1):
            if len(lines) + len(below := entry(place)) > height:
                self._bottom = place - 1
                break
            lines += below
        for place in range(chosen - 1, -1, -1):
            if len(lines) >= height:
                break
            lines = entry(place) + lines
        for place in range(self._bottom + 1, last + 1):
            if len(lines) >= height:
                break
            lines = (lines + entry(place))[:height]
        return lines[-height:]


def _lines(passage: LogEntry, width: int, gutter: int, chosen: bool) -> list[Line]:
    first, *rest = passage.sentences
    if (beyond := len(rest) - _MOST_SENTENCES) > 0:
        rest[_MOST_SENTENCES:] = [_("… and {count} more.", count=beyond)]
    rows = [Span(row, _TONES[passage.tone]) for row in wrapped(first, width - gutter - 1)]
    detail = "dim" if passage.tone == "void" else ""
    rows += [Span("  " + row, detail) for sentence in rest for row in wrapped(sentence, width - gutter - 3)]
    head = [Span(f"{passage.n:>{gutter - 1}}", "dim"), Span("▶" if chosen else " ", "key"), rows[0]]
    lines = [head, *([Span(" " * gutter), row] for row in rows[1:])]
    return [toned(fit(line, width), "chosen") for line in lines] if chosen else lines
