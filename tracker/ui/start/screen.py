"""The start screen: go on with a fight, review one, begin one, or prepare.

The screens that it leads to are imported by their actions, so that it opens sooner.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Static
from textual.worker import get_current_worker

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.files import is_file
from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.commands.verbs import FIGHT
from tracker.core.fight.state import Setup
from tracker.core.library.copies import original_of
from tracker.core.library.encounter_plans import EncounterSummary, summarise_encounter
from tracker.core.library.encounters import load_encounter
from tracker.core.library.saved_fights import FightList, SavedFight
from tracker.core.session.session import Session
from tracker.core.text.descriptions import rounds
from tracker.ui.bindings import bind
from tracker.ui.listing import Column, ListingScreen, ListRow, fault_preview
from tracker.ui.modals.form import Field, prompt
from tracker.ui.start.forms import begin_ruleset, check_a_file, settings_form
from tracker.ui.start.previews import (
    FightPreview,
    encounter_preview,
    fault_text,
    fight_preview,
    outcome_text,
    read_fight_preview,
)

_FIRST_SAVES = 40  # enough to fill the screen
_PAUSE_FOR_KEYS = 0.02  # seconds between saves, in which the screen has the interpreter to itself
_FIGHTS, _PREPARING = N_("Fights"), N_("Preparing")


_NAME = """\
╭─╮ ╷ ╷ ╭─╴ ╭─╮ ╭─╮ ╭─╮ ╷   ╷
│ │ │╭╯ ├╴  ├┬╯ ├┬╯ │ │ │   │
╰─╯ ╰╯  ╰─╴ ╵╰╴ ╵╰╴ ╰─╯ ╰─╴ ╰─╴"""


class Banner(Horizontal):
    """The product's name in large letters, above the list."""

    def compose(self) -> ComposeResult:
        yield Static(Content(_NAME), classes="name")
        yield Static(
            Content.assemble(
                (_("A combat tracker for Rolemaster"), "bold"),
                "\n",
                (_("Go on with a fight, review one that is over, or begin an encounter"), "$text-muted"),
            ),
            classes="purpose",
        )


class StartScreen(ListingScreen[Path]):
    """Lists the fights, the encounters and the examples. A row's subject is the path of its file."""

    COLUMNS = (Column(""), Column("", width=43))
    OPEN = "open"
    FOOTER_ROWS = 2  # it is the way to all else
    BINDINGS: ClassVar[list[BindingType]] = [
        bind(
            "open",
            "enter",
            N_("Go on with a fight, review one that is over, or begin an encounter"),
            footer=N_("Open"),
            group=_FIGHTS,
        ),
        bind("resume", "p", N_("Play on, even if it is over"), group=_FIGHTS),
        bind("rename", "R", N_("Rename the chosen fight"), group=_FIGHTS),
        bind("archive", "a", N_("Move the chosen fight into the archive, or out of it"), group=_FIGHTS),
        bind("show-archive", "A", N_("Show the archive, or the fights"), group=_FIGHTS),
        bind("sort", "o", N_("Sort the fights another way"), group=_FIGHTS),
        bind("mark", "x", N_("Mark a fight for the tally"), group=_FIGHTS),
        bind("new-encounter", "n", N_("Build a new encounter"), footer=N_("New"), group=_PREPARING),
        bind("edit-encounter", "e", N_("Change the chosen encounter"), footer=N_("Change"), group=_PREPARING),
        bind("bestiary", "l", N_("Party and creatures"), footer=N_("Library"), group=_PREPARING),
        bind("tables", "t", N_("Tables"), footer=N_("Tables"), group=_PREPARING),
        bind("own-ruleset", "k", N_("Begin a ruleset of your own"), group=_PREPARING),
        bind("check", "c", N_("Look for mistakes in a file"), group=_PREPARING),
        bind("settings", "s", N_("Settings"), footer=N_("Settings"), group=_PREPARING),
    ]

    class SavesRead(Message):
        def __init__(self, fights: list[SavedFight]) -> None:
            super().__init__()
            self.fights = fights

    class PreviewRead(Message):
        def __init__(self, path: Path, preview: FightPreview) -> None:
            super().__init__()
            self.path, self.preview = path, preview

    def __init__(self) -> None:
        super().__init__()
        self.library = self.overroll.library
        self.saves = FightList(self.library)
        self._encounters: dict[Path, EncounterSummary] = {}
        self._load_encounter = lru_cache(maxsize=1)(partial(load_encounter, library=self.library))
        self._previewed: Path | None = None
        self._details: FightPreview | None = None

    def compose_banner(self) -> ComposeResult:
        yield Banner()

    def on_mount(self) -> None:
        campaign = self.library.campaign
        # A group that has never used campaigns has no need to read that this is its first.
        is_named = len(self.library.campaigns.all()) > 1 or is_file(campaign.file)
        badges = [campaign.name] if is_named else []
        self.top_bar.show("Overroll", badges, right=_("A combat tracker for Rolemaster"))
        self._encounters = {
            path: summarise_encounter(path, self.library) for path in self.library.encounter_files()
        }
        self._reload()

    # The list

    def _reload(self) -> None:
        self.saves.reload()
        self._previewed = None
        self._load_encounter.cache_clear()
        self._list()
        if unread := self.saves.unread():
            self._read_saves(unread)

    @work(thread=True, exclusive=True, group="saves")
    def _read_saves(self, paths: list[Path]) -> None:
        """Read the saves, and hand them over in ever larger lots, since drawing a long list anew is slow."""
        worker, fights, due = get_current_worker(), [], _FIRST_SAVES
        for path in paths:
            if worker.is_cancelled:
                return
            fights.append(self.saves.index.read(path))
            time.sleep(_PAUSE_FOR_KEYS)
            if len(fights) == due:
                self.post_message(self.SavesRead(fights))
                fights, due = [], 2 * due
        self.saves.index.write()
        self.post_message(self.SavesRead(fights))

    def on_start_screen_saves_read(self, message: SavesRead) -> None:
        self.saves.update(message.fights)
        self._list()

    def _list(self) -> None:
        self.set_rows(
            [
                *(self._fight_row(self.saves.heading, fight) for fight in self.saves.own()),
                *(
                    _encounter_row(path, self.preview_title(path), summary)
                    for path, summary in self._encounters.items()
                ),
                *(self._fight_row(_("Review an example"), fight) for fight in self.saves.examples()),
            ]
        )

    def _fight_row(self, section: str, fight: SavedFight) -> ListRow[Path]:
        path, summary = fight.path, fight.summary
        mark = "● " if path in self.saves.marked else ""
        title = Content.assemble((mark, "$text-accent"), self.preview_title(path))
        if summary is None:
            state = fault_text(fight.fault, path) if fight.fault else Content.styled("…", "$text-muted")
            return ListRow(section, [title, state], path)
        facts = f"{summary.began[:10]}  {summary.rules:<6.6} {rounds(summary.rounds):>9}  "
        cells = [title, Content.styled(facts, "$text-muted") + outcome_text(summary)]
        return ListRow(section, cells, path, keywords=" ".join([summary.rules, *summary.sides]))

    def heading(self, section: str) -> Sequence[Content | str]:
        order = self.saves.order if section == self.saves.heading else ""
        return [*super().heading(section), Content.styled(order, "italic $text-muted")]

    # The preview

    def preview_title(self, subject: Path) -> str:
        """Return the title. A copy has the title of its original, so it goes by the name of its file."""
        summary = self._encounters.get(subject) or self.saves.fights[subject].summary
        is_copy = original_of(subject, self._encounters) or original_of(subject, self.saves.fights)
        return printable(summary.title if summary and summary.title and not is_copy else subject.stem)

    def preview(self, subject: Path) -> Content:
        brief = self.has_class("-narrow")
        if subject in self._encounters:
            try:
                return encounter_preview(self._load_encounter(subject), brief=brief)
            except Refusal as refusal:
                return fault_preview(str(refusal))
        fight = self.saves.fights[subject]
        if fight.fault:
            return fault_preview(fight.fault)
        if subject != self._previewed:
            self._previewed, self._details = subject, None
            self._read_preview(subject)
        return fight_preview(fight.summary, self._details, brief=brief) if fight.summary else Content("…")

    @work(thread=True, exclusive=True, group="preview")
    def _read_preview(self, path: Path) -> None:
        time.sleep(_PAUSE_FOR_KEYS)
        if get_current_worker().is_cancelled:  # the cursor has moved on
            return
        with suppress(Refusal):  # the list says what is wrong with the save
            self.post_message(self.PreviewRead(path, read_fight_preview(path, self.library)))

    def on_start_screen_preview_read(self, message: PreviewRead) -> None:
        if message.path == self._previewed:
            self._details = message.preview
            self.show_chosen()

    def status(self) -> Content:
        if self.saves.shows_archive:
            return Content(
                _("This is the archive; {key} shows the fights.", key=self.key_for("show-archive"))
            )
        return Content(printable(str(self.chosen or "")))

    # Actions

    @property
    def path(self) -> Path:
        if self.chosen is None:
            raise Invalid(_("Nothing fits."))
        return self.chosen

    @property
    def _on_own_fight(self) -> bool:
        return self.chosen in self.saves.fights and self.chosen not in self.saves.example_paths

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "resume" | "rename" | "archive":
                return self._on_own_fight
            case "mark":
                return self.chosen in self.saves.fights
            case "edit_encounter":
                return self.chosen in self._encounters
            case "start_screen":
                return False
        return super().check_action(action, parameters)

    def action_open(self) -> None:
        if self.path in self._encounters:
            self.overroll.begin(partial(load_encounter, self.path, self.library))
        elif self._on_own_fight and not self.saves.has_ended(self.path):
            self.action_resume()
        else:
            self.overroll.review(self.path)

    def action_resume(self) -> None:
        self.overroll.play(self.path)

    def action_rename(self) -> None:
        session = Session.open(self.path, self.library)

        def retitle(title: str) -> None:
            session.apply(FIGHT(title=title))
            self._reload()

        field = Field("title", _("Title"), session.fight.setup.title)
        self.app.push_screen(prompt(_("Rename"), field, retitle))

    def action_archive(self) -> None:
        archived = self.saves.toggle_archived(self.path)
        self._reload()
        if archived:
            self.overroll.say(_("It is in the archive, which {key} shows.", key=self.key_for("show-archive")))

    def action_show_archive(self) -> None:
        self.saves.shows_archive = not self.saves.shows_archive
        self._reload()
        self.listing.action_first()

    def action_sort(self) -> None:
        self.saves.next_order()
        self._list()

    def action_mark(self) -> None:
        self.saves.marked ^= {self.path}
        self._list()
        self.listing.action_move(1)

    def action_new_encounter(self) -> None:
        self._build(None)

    def action_edit_encounter(self) -> None:
        self._build(self.path)

    def _build(self, path: Path | None) -> None:
        from tracker.ui.library.builder import BuilderScreen

        self.overroll.show(BuilderScreen(path))

    def action_bestiary(self) -> None:
        from tracker.ui.library.screen import LibraryScreen

        self.overroll.show(LibraryScreen())

    def action_tables(self) -> None:
        from tracker.ui.library.tables import TablesScreen

        self.app.push_screen(TablesScreen(self.library, Setup()))

    def action_own_ruleset(self) -> None:
        begin_ruleset(self.overroll)

    def action_check(self) -> None:
        check_a_file(self.overroll)

    def action_settings(self) -> None:
        self.app.push_screen(settings_form(self.library, self._follow_settings))

    def _follow_settings(self) -> None:
        self.app.theme = self.library.settings.theme
        self.app.call_later(self.overroll.show_start)


def _encounter_row(path: Path, title: str, summary: EncounterSummary) -> ListRow[Path]:
    combatants = Content.styled(printable(summary.combatants), "$text-muted")
    cells: list[Content | str] = [
        title,
        fault_text(summary.fault, path) if summary.fault else combatants,
    ]
    return ListRow(_("Begin an encounter"), cells, path)
