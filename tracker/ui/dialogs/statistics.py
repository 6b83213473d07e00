"""A fight's statistics, and the tally of one fight or several."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from tracker.analysis.statistics.dice import dice_statistics
from tracker.analysis.statistics.progress import fight_progress
from tracker.analysis.statistics.tally import tally
from tracker.base.language import N_, _, ngettext
from tracker.fight.history import History
from tracker.fight.seats import GAME_MASTER
from tracker.library.library import Library
from tracker.ui.dialogs.reporting import export_tally
from tracker.ui.kit.actions import action
from tracker.ui.kit.ink import Line, Span, clickable
from tracker.ui.kit.pager import Pager
from tracker.ui.kit.stage import Stage
from tracker.ui.panes.statistics import dice_page, hits_page, sides_page, tally_page

_WIDTH = 120

Page = Callable[[int, int], list[Line]]


def show_statistics(stage: Stage, history: History) -> None:
    """A page is worked out when it is first turned to."""
    went = fight_progress(history, GAME_MASTER)
    dice, counted = cache(lambda: dice_statistics(history, GAME_MASTER)), cache(lambda: tally([history]))
    pages: dict[str, Page] = {
        _("Hits"): partial(hits_page, went),
        _("Sides"): partial(sides_page, went),
        _("Dice"): lambda width, _height: dice_page(dice(), width),
        _("Tally"): lambda width, _height: tally_page(counted(), width),
    }
    stage.open(_Statistics(stage, pages))


def show_tally(stage: Stage, library: Library, histories: Sequence[History]) -> None:
    title = ngettext(
        "Tally for experience of {n} fight", "Tally for experience of {n} fights", len(histories)
    )
    stage.open(_Tally(stage, title, library, histories))


class _Tally(Pager):
    def __init__(self, stage: Stage, title: str, library: Library, histories: Sequence[History]) -> None:
        super().__init__(stage, title, partial(tally_page, tally(histories)), _WIDTH)
        self.library, self.histories = library, histories

    @action("x", N_("Write it to a file"), hint=N_("Report"))
    def export(self) -> None:
        export_tally(self.stage, self.library, self.histories)


class _Statistics(Pager):
    def __init__(self, stage: Stage, pages: dict[str, Page]) -> None:
        super().__init__(stage, _("Statistics"), self._page, _WIDTH)
        self._pages, self._place, self._height = list(pages.items()), 0, 0

    @action("right tab", N_("Next page"), hint=N_("Page"))
    def next_page(self) -> None:
        self._turn_to(self._place + 1)

    @action("left shift+tab", N_("Previous page"))
    def previous_page(self) -> None:
        self._turn_to(self._place - 1)

    def _turn_to(self, place: int) -> None:
        self._place, self.top, self._lines = place % len(self._pages), 0, (0, [])

    def _page(self, width: int) -> list[Line]:
        return self._pages[self._place][1](width, self._height)

    def body(self, width: int, height: int) -> list[Line]:
        """Every page is as tall as the window allows, so that the tabs stay in place."""
        if self._height != height - 2:
            self._height, self._lines = height - 2, (0, [])
        tabs = [
            span
            for place, (name, _page) in enumerate(self._pages)
            for span in clickable(
                [Span(f"[{name}]", "key") if place == self._place else Span(f" {name} "), Span(" ")],
                partial(self._turn_to, place),
            )
        ]
        lines = super().body(width, self._height)
        return [tabs, [], *lines, *[[]] * (self._height - len(lines))]
