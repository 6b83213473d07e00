"""The log pane. Only the entries in view are put into words, however long the fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from textual import events
from textual.content import Content, Span
from textual.geometry import Size
from textual.message import Message

from tracker.core.base.language import _
from tracker.core.fight.events import AttackResult, Critical
from tracker.core.text.gm_log import Log, LogEntry, Tone
from tracker.core.text.sentence import Result, Sentence, highlights_of
from tracker.ui.board.widgets.pane import Move, Pane, distance
from tracker.ui.widgets.lines import MUTED, wrapped

TONES: dict[Tone, str] = {"round": "bold $primary", "grave": "", "void": MUTED, "quiet": MUTED, "plain": ""}
_RESULTS: dict[Result, str] = {"hit": "bold", "critical": "bold $text-warning", "fall": "bold $text-error"}
_MOST_SENTENCES = 60  # a crowd's upkeep has hundreds
_NUMBER_WIDTH = 3
_PAGE = 5


class LogPane(Pane):
    """Shows a log, of which one entry is chosen.

    `place` is that entry's index, or None while the pane follows the newest. The chosen entry is marked while
    the pane has the focus, or always if `marked` is set.
    """

    @dataclass
    class Chosen(Message):
        """The user has chosen the entry at this place."""

        place: int

    def __init__(self) -> None:
        super().__init__(_("Log"))
        self.entries: Log = ()
        self.place: int | None = None
        self.marked = False
        self._bottom = 0  # the last entry in view
        self._places: list[int] = []  # the entry of each line in view
        self._lines_of: dict[tuple[int, Size, bool], tuple[LogEntry, list[Content]]] = {}

    @property
    def chosen(self) -> LogEntry | None:
        return self.entries[self._chosen_place] if len(self.entries) else None

    @property
    def _chosen_place(self) -> int:
        last = len(self.entries) - 1
        return last if self.place is None else max(0, min(self.place, last))

    def show(self, entries: Log) -> None:
        """Show this log. It is drawn after the next paint, so that the cards answer a key first."""
        self.entries = entries
        if self.is_mounted:
            self.call_after_refresh(self.draw)

    def choose(self, place: int | None) -> None:
        self.place = place
        self.draw()

    def move(self, move: Move) -> None:
        if count := len(self.entries):
            self._pick(max(0, min(count - 1, self._chosen_place + distance(move, _PAGE, count))))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None and offset.y < len(self._places):
            self._pick(self._places[offset.y])

    def _pick(self, place: int) -> None:
        self.choose(place if place < len(self.entries) - 1 else None)
        self.post_message(self.Chosen(place))

    def on_focus(self) -> None:
        self.draw()

    def on_blur(self) -> None:
        self.draw()

    def draw(self) -> None:
        if not self.size:
            return
        if not len(self.entries):
            self._places = []
            self.show_lines([Content.styled(" " + _("Nothing to tell."), MUTED)])
            return
        rows = self._rows_in_view()
        self._places = [place for place, _line in rows]
        self._lines_of = {key: kept for key, kept in self._lines_of.items() if key[0] in self._places}
        self.show_lines([line for _place, line in rows])

    def _rows_in_view(self) -> list[tuple[int, Content]]:
        """Begin with the chosen entry, and add those around it so that the view moves as little as it can."""
        height, chosen, last = self.size.height, self._chosen_place, len(self.entries) - 1
        self._bottom = max(chosen, min(self._bottom, last, chosen + height))
        rows = self._rows(chosen)[:height]
        for place in range(chosen + 1, self._bottom + 1):
            if len(rows) + len(below := self._rows(place)) > height:
                self._bottom = place - 1
                break
            rows += below
        for place in range(chosen - 1, -1, -1):
            if len(rows) >= height:
                break
            rows = self._rows(place) + rows
        for place in range(self._bottom + 1, last + 1):
            if len(rows) >= height:
                break
            rows = (rows + self._rows(place))[:height]
        return rows[-height:]

    def _rows(self, place: int) -> list[tuple[int, Content]]:
        entry = self.entries[place]
        marked = place == self._chosen_place and (self.marked or self.screen.focused is self)
        key = (place, self.size, marked)
        if key not in self._lines_of or self._lines_of[key][0] != entry:
            self._lines_of[key] = entry, entry_lines(entry, self.size, marked=marked)
        return [(place, line) for line in self._lines_of[key][1]]


def entry_lines(entry: LogEntry, room: Size, *, marked: bool = False) -> list[Content]:
    """Return the entry's number and first sentence, and the other sentences indented below it.

    An entry that is taller than the room loses its details first, unless it is the marked one.
    """
    mark = "▶ " if marked else ""
    number = Content.assemble(
        (mark, "$accent"), (str(entry.n).rjust(_NUMBER_WIDTH - len(mark)), "$text-disabled"), " "
    )
    indent, (first, *rest) = number.cell_length, entry.sentences
    head, *more = wrapped(
        highlighted(first, entry.tone).stylize_before(TONES[entry.tone]), room.width - indent
    )
    lines = [number + head, *(line.pad_left(indent) for line in more)]

    @cache
    def below(sentence: str) -> list[Content]:
        detail = highlighted(sentence, entry.tone).stylize_before("$foreground 75%")
        return [line.pad_left(indent + 2) for line in wrapped(detail, room.width - indent - 2)]

    shown, spare = rest[:_MOST_SENTENCES], room.height - len(lines)
    if not marked:
        for shown in _ever_fewer(rest[:_MOST_SENTENCES]):
            if sum(len(below(sentence)) for sentence in shown) <= spare:
                break
        else:
            ends = accumulate(len(below(sentence)) for sentence in shown)
            shown = shown[: max(1, sum(end < spare for end in ends))]
    lines += [line for sentence in shown for line in below(sentence)]
    if left_out := len(rest) - len(shown):
        lines.append(Content.styled(_("… and {count} more.", count=left_out), MUTED).pad_left(indent + 2))
    if marked:
        return [line.truncate(room.width, pad=True).stylize_before("on $panel") for line in lines]
    return lines


def _ever_fewer(sentences: list[str]) -> Iterator[list[str]]:
    """Yield all the sentences, then the attacks, criticals and falls, then those without the criticals."""
    yield sentences
    told: list[str] = [text for text in sentences if isinstance(text, Sentence)]
    if told:
        yield told
    if any(isinstance(text, Sentence) and isinstance(text.subject, AttackResult) for text in told):
        yield [
            text for text in told if not (isinstance(text, Sentence) and isinstance(text.subject, Critical))
        ]


def highlighted(sentence: str, tone: Tone) -> Content:
    """Return the sentence with its results standing out, unless its entry is void."""
    highlights = () if tone == "void" else highlights_of(sentence)
    return Content(str(sentence), [Span(start, end, _RESULTS[result]) for result, start, end in highlights])
