"""A player's log, which leaves out no sentence and scrolls line by line."""

from collections.abc import Iterator
from itertools import islice

from textual.content import Content

from tracker.core.base.language import _
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.story import Story
from tracker.ui.board.widgets.log import TONES, highlighted
from tracker.ui.board.widgets.pane import Move, Pane, distance
from tracker.ui.widgets.lines import MUTED, wrapped

_MOST_LINES = 5000  # to which one can scroll back


class PlayerLogPane(Pane):
    """The log. What was done to the player's characters comes last in an entry, where it stays in view."""

    FOCUS_ON_CLICK = False  # a phone has no key that would give the focus back

    def __init__(self) -> None:
        super().__init__(_("Log"))
        self._log: PlayerLog | None = None
        self._back = 0  # the number of lines below the view
        self._story: Story | None = None
        self._newest: object = None
        self._is_unread = False  # then a story stays at its beginning, even if the pane gets smaller

    def show(self, log: PlayerLog, story: Story | None = None) -> None:
        """Show the log, or in its place a `story`, which is read from its beginning."""
        newest = log[-1] if len(log) else None
        if story != self._story:
            self._back, self._is_unread = 0, story is not None
        elif newest != self._newest and newest and newest.tone != "quiet" and not story:
            self._back = 0
        self._log, self._story, self._newest = log, story, newest
        self.draw()

    @property
    def has_news(self) -> bool:
        """Whether it has more to tell than declarations."""
        log = self._log
        return log is not None and any(log[place].tone != "quiet" for place in reversed(range(len(log))))

    def move(self, move: Move) -> None:
        self._is_unread = False
        self._back = max(
            0, min(_MOST_LINES, self._back - distance(move, max(1, self.size.height - 1), _MOST_LINES))
        )
        self.draw()

    def draw(self) -> None:
        if self._log is None or not (height := self.size.height):
            return
        backwards = (
            reversed(list(self._story_lines(self._story)))
            if self._story
            else self._lines_backwards(self._log)
        )
        if self._is_unread:
            self._back = _MOST_LINES
        lines = list(islice(backwards, self._back + height + 1))
        self._back = max(0, min(self._back, len(lines) - height))
        self.show_lines(
            lines[self._back : self._back + height][::-1] or [Content.styled(_("Nothing to tell."), MUTED)]
        )
        self.set_title(
            (_("The story") if self._story else _("Log"))
            + " ↑" * (len(lines) > self._back + height)
            + " ↓" * bool(self._back)
        )

    def _story_lines(self, story: Story) -> Iterator[Content]:
        parts = [
            ("", story.summary),
            *((_("Round {n}", n=chapter.round), chapter.paragraphs) for chapter in story.chapters),
        ]
        for heading, paragraphs in parts:
            yield from [Content(), Content.styled(f" {heading}", TONES["round"])] if heading else []
            for paragraph in paragraphs:
                text = Content(" ").join(
                    Content.styled(sentence.text, "bold" if sentence.grave else "") for sentence in paragraph
                )
                yield from (line.pad_left(1) for line in wrapped(text, self.size.width - 2))

    def _lines_backwards(self, log: PlayerLog) -> Iterator[Content]:
        for place in reversed(range(len(log))):
            entry, own = log[place], log.suffered(place)
            # Declarations and dice would push the last blows out of view, so only the newest shows.
            if entry.tone == "quiet" and place < len(log) - 1:
                continue
            for index in sorted(
                range(len(entry.sentences)), key=lambda index: (index in own, index), reverse=True
            ):
                style = TONES[entry.tone] if index == 0 or entry.tone != "round" else ""
                first, *rest = wrapped(
                    highlighted(entry.sentences[index], entry.tone).stylize_before(style), self.size.width - 2
                )
                bar = Content.styled("▌", "$error") if index in own else Content(" ")
                yield from reversed([bar + first, *(bar + line.pad_left(1) for line in rest)])
