"""The table's display: whose turn it is, who fights whom and the last blow, and afterwards the story."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.session.session import Session
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.status import round_and_phase, waiting_names
from tracker.features.guests.spectator import Blow, Spectator
from tracker.features.guests.ui.display.pairings import Pairings
from tracker.features.guests.ui.large_letters import ROWS, Headline
from tracker.features.guests.ui.player.log import PlayerLogPane
from tracker.ui.board.board import BoardScreen
from tracker.ui.board.live import LiveFight
from tracker.ui.board.models.declarations import is_declaring
from tracker.ui.board.widgets.battle_line import BattleLine
from tracker.ui.board.widgets.pane import Move
from tracker.ui.screen import QuietFooter

_SMALL_PARTY = 4  # a larger one takes rows from the headline


class DisplayScreen(BoardScreen):
    """Shows a live fight to the whole table. Its only keys are for help, quitting and scrolling the story."""

    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (48, "-huge")]  # noqa: RUF012

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._spectator = Spectator(session)
        self.live = LiveFight(self, self._spectator.story)
        self.parts.append(self.live)
        self._line, self._story = BattleLine(), PlayerLogPane()
        self._headline, self._caption = Headline(id="turn"), Static(id="caption")
        self._pairings, self._last_blow = Pairings(), LastBlow()
        self.log_pane.disabled = True  # a click or the wheel would hold it at an old entry
        self.show_changes()

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield self._headline
        yield self._caption
        yield self._line
        yield self._pairings
        yield from self.compose_extra()
        yield self._story
        with Vertical(id="news"):
            yield self._last_blow
            yield self.log_pane
        yield QuietFooter()

    def show_changes(self) -> None:
        self.live.note_shown()
        self.show(self.session.overview(), self.session.log())

    def show_status(self) -> None:
        super().show_status()
        if self._composed:
            pairings, others = self._spectator.pairings()
            self._headline.texts = self._headlines()
            if (status := self.status()) != self._caption.content:  # a secret record must send no byte
                self._caption.update(status, layout=False)
            story, log = self._spectator.story(), self.session.log()
            if story:
                assert isinstance(log, PlayerLog)
                self._story.show(log, story)
            self.set_class(story is not None, "-ended")
            if story or self._pairings.styles.inline.height is not None:  # clearing it always repaints
                self._pairings.styles.height = self._rows_for(len(pairings)) if story else None
            self._line.show(self.overview)
            self._pairings.show(self.overview, pairings, [] if story else others)
            self._last_blow.show(self._spectator.last_blow())
            self.set_class(len(pairings) > _SMALL_PARTY, "-crowded")

    def on_resize(self) -> None:
        self.show_status()

    def _rows_for(self, members: int) -> int:
        """Return the party's height beside the story, which keeps at least half of the window."""
        half = self.size.height // 2
        return next((rows for each in (ROWS, 2, 1) if (rows := each * members + 1) <= half - ROWS), half)

    def _headlines(self) -> tuple[str, ...]:
        """Return the headline and a shorter one: all who are waiting, or one alone with its target."""
        if names := waiting_names(waiting := self.overview.waiting):
            if len(names) == 1 and waiting[0].target:
                return f"{names[0]} > {self.fight[waiting[0].target].name}", names[0]
            return ", ".join(names), names[0]
        return (self._spectator.outcome() if self.fight.ended else _("Round {n}", n=self.fight.round),)

    def status(self) -> Content:
        """Say nothing while only foes are left to act, whom the table does not see in the order."""
        if self.live.fault:
            return self.live.fault_line
        return super().status() if self.overview.waiting or is_declaring(self.fight) else Content()

    def moment(self) -> str:
        return round_and_phase(self.fight)

    def help_remarks(self) -> list[str]:
        return []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in ("help", "quit") or (self.fight.ended and action in ("up", "down", "move_in_pane"))

    def action_move_in_pane(self, move: Move) -> None:
        self._story.move(move)


class LastBlow(Horizontal):
    """What came of the last blow in large letters, and beside that the whole of it."""

    def __init__(self) -> None:
        super().__init__()
        self.border_title = _("The last blow")
        self._verdict, self._names, self._story = Headline(id="verdict"), Headline(id="names"), Static()
        self._blow: Blow | None = None

    def compose(self) -> ComposeResult:
        yield self._verdict
        with Vertical():
            yield self._names
            yield self._story

    def show(self, blow: Blow | None) -> None:
        self.display = blow is not None
        if blow and blow != self._blow:
            self._blow = blow
            self._verdict.texts = blow.verdicts
            self._verdict.set_classes(f"-{blow.weight}")
            self._names.texts = (" > ".join(blow.names),)
            first, *rest = blow.sentences
            self._story.update(
                Content("\n").join([Content.styled(first, "bold"), *map(Content, rest)]), layout=False
            )
