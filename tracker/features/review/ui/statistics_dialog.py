"""A fight's statistics, and the tally of one fight or several."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import TabbedContent, TabPane, Tabs

from tracker.core.base.language import N_, _, ngettext
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER
from tracker.core.library.library import Library
from tracker.features.review.dice_statistics import dice_statistics
from tracker.features.review.progress import fight_progress
from tracker.features.review.tally import tally
from tracker.features.review.ui.report_forms import tally_form
from tracker.features.review.ui.statistics_pages import (
    DicePage,
    HitsPage,
    SidesPage,
    StatisticsPage,
    TallyPage,
)
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog


class StatisticsModal(BaseModal):
    """A fight's statistics on four pages. Each is worked out when it is first turned to."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("next-page", "right tab", N_("Next page"), footer=N_("Page"), priority=True),
        bind("previous-page", "left shift+tab", N_("Previous page"), priority=True),
    ]

    def __init__(self, history: History) -> None:
        super().__init__()
        progress = fight_progress(history, GAME_MASTER)
        self._pages: dict[str, tuple[str, Callable[[], StatisticsPage]]] = {
            "hits": (_("Hits"), lambda: HitsPage(progress)),
            "sides": (_("Sides"), lambda: SidesPage(progress)),
            "dice": (_("Dice"), lambda: DicePage(dice_statistics(history, GAME_MASTER))),
            "tally": (_("Tally"), lambda: TallyPage(tally([history]))),
        }

    def compose(self) -> ComposeResult:
        with Dialog(_("Statistics")), TabbedContent():
            for name, (title, _page) in self._pages.items():
                yield TabPane(Content(title), id=name)

    def action_next_page(self) -> None:
        self.query_one(Tabs).action_next_tab()

    def action_previous_page(self) -> None:
        self.query_one(Tabs).action_previous_tab()

    @on(TabbedContent.TabActivated)
    async def _show_page(self, message: TabbedContent.TabActivated) -> None:
        tabs, pane = message.tabbed_content, message.pane
        if pane is not tabs.active_pane:  # the focus would turn back to a page that was only passed
            return
        if not pane.children:
            _title, page = self._pages[tabs.active]
            await pane.mount(page())
        self.set_focus(pane.query_one(StatisticsPage))


class TallyModal(BaseModal):
    AUTO_FOCUS = "TallyPage"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("export", "x", N_("Write it to a file"), footer=N_("Report"))
    ]

    def __init__(self, library: Library, histories: Sequence[History]) -> None:
        super().__init__()
        self._library, self._histories, self._tally = library, histories, tally(histories)

    def compose(self) -> ComposeResult:
        count = self._tally.fights
        title = ngettext("Tally for experience of {n} fight", "Tally for experience of {n} fights", count)
        yield Dialog(title, TallyPage(self._tally))

    def action_export(self) -> None:
        self.app.push_screen(tally_form(self._library, self._histories))
