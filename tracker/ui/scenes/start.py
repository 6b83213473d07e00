"""The start screen: go on with a fight, review one, begin one, or prepare."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from tracker.base.bundled import is_example
from tracker.base.errors import Invalid, Refusal
from tracker.base.files import toml_files
from tracker.base.language import N_, _
from tracker.base.strings import alphabetical, printable
from tracker.commands.verbs import FIGHT
from tracker.fight.state import Setup
from tracker.library.encounter_plans import read_plan
from tracker.library.folders import example_fights
from tracker.library.library import Library
from tracker.library.saved_fights import FightIndex, FightSummary, SavedFight
from tracker.session.session import Session
from tracker.store.save import Save
from tracker.text import words
from tracker.text.descriptions import rounds
from tracker.ui import dialogs
from tracker.ui.kit.actions import action
from tracker.ui.kit.form import Field, prompt
from tracker.ui.kit.ink import Span
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.bestiary import BestiaryScene
from tracker.ui.scenes.builder import Builder
from tracker.ui.scenes.opening import begin, play
from tracker.ui.scenes.review import Review

_READING_TIME = 0.04  # at a stretch, so that keys get their turn
_ORDERS: tuple[tuple[str, Callable[[FightSummary], object] | None], ...] = (
    (N_("Fights, the last played first"), None),
    (N_("Fights, by date"), lambda each: each.began),
    (N_("Fights, by title"), lambda each: alphabetical(each.title)),
    (N_("Fights, by ruleset"), lambda each: each.rules),
    (N_("Fights, by rounds"), lambda each: f"{each.rounds:06}"),
    (N_("Fights, by outcome"), lambda each: _outcome(each)),
)


class Start(Listing[SavedFight | Path]):
    """A subject is a fight, or an encounter's path."""

    title = "Overroll"
    away = False

    def __init__(self, stage: Stage, library: Library) -> None:
        super().__init__(stage)
        self.library, self.index = library, FightIndex(library)
        self.order, self.archived, self.marked = 0, False, set[Path]()
        self._encounters = [
            Item[SavedFight | Path](_("Begin an encounter"), _encounter_cells(path, library), path)
            for path in library.encounter_files()
        ]
        self._load()

    def _load(self) -> None:
        own = toml_files(self.library.archive) if self.archived else self.library.saved_fights()
        self._examples = toml_files(example_fights())
        last = None if self.archived else self.library.current_fight()
        listed = last and (is_example(last) or any(each.resolve() == last for each in own))
        elsewhere = [last] if last and not listed else []
        self._fights = {path: self.index.known(path) for path in (*elsewhere, *own, *self._examples)}
        self._list()
        self.poll()

    def _list(self) -> None:
        """The cursor stays on its fight, which a title that is read or changed can move."""
        heading, key = _ORDERS[self.order]
        chosen = _path_of(subject) if (subject := self.chosen) else None
        own = [each for path, each in self._fights.items() if path not in self._examples]
        if key:
            own.sort(key=lambda each: (not each.summary, str(each.summary and key(each.summary))))
        self.items = [
            *(self._item(_("Archive") if self.archived else _(heading), each) for each in own),
            *self._encounters,
            *(self._item(_("Review an example"), self._fights[path]) for path in self._examples),
        ]
        paths = [_path_of(each.subject) for each in self.found]
        self.cursor.place = paths.index(chosen) if chosen in paths else self.cursor.place

    def _item(self, section: str, listed: SavedFight) -> Item[SavedFight | Path]:
        glance, mark = listed.summary, "● " * (listed.path in self.marked)
        title = Span(mark + printable((glance and glance.title) or listed.path.stem))
        if glance is None:
            return Item(
                section,
                [title, _fault(listed.fault, listed.path) if listed.fault else Span("…", "dim")],
                listed,
            )
        facts = [glance.began[:10], glance.rules, rounds(glance.rounds)]
        outcome = Span(_outcome(glance), "" if glance.ended else "notice")
        return Item(
            section,
            [title, *(Span(each, "dim") for each in facts), outcome, Span(", ".join(glance.sides), "dim")],
            listed,
        )

    def widths(self, width: int) -> Sequence[int]:
        return (27, 11, 6, 10, 14) if width < 100 else (width * 3 // 10, 11, 10, 11, 24)

    def poll(self) -> bool:
        """Read some of the saves that the index does not know."""
        unread = [path for path, each in self._fights.items() if not each.read]
        until = time.monotonic() + _READING_TIME
        for path in unread:
            self._fights[path] = self.index.read(path)
            if path == unread[-1]:
                self.index.write()
            elif time.monotonic() > until:
                break
        if unread:
            self._list()
        return bool(unread)

    @property
    def on_an_encounter(self) -> bool:
        return isinstance(self.chosen, Path)

    @property
    def on_a_fight(self) -> bool:
        return isinstance(self.chosen, SavedFight)

    @property
    def on_own_fight(self) -> bool:
        return isinstance(self.chosen, SavedFight) and self.path not in self._examples

    @property
    def path(self) -> Path:
        if (chosen := self.chosen) is None:
            raise Invalid(_("Nothing fits."))
        return _path_of(chosen)

    # Fights

    @action(
        "enter", N_("Go on with a fight, review one that is over, or begin an encounter"), hint=N_("Open")
    )
    def open(self) -> None:
        if not isinstance(chosen := self.chosen, SavedFight):
            begin(self.stage, self.library, self.path)
        elif not self.on_own_fight or (chosen.summary and chosen.summary.ended):
            self.review()
        else:
            self.resume()

    @action("p", N_("Play on, even if it is over"), when="on_own_fight")
    def resume(self) -> None:
        play(self.stage, self.library, self.path)

    @action("r", N_("Review the chosen fight"), hint=N_("Review"), when="on_a_fight")
    def review(self) -> None:
        self.stage.show(Review(self.stage, self.library, self.path))

    @action("R", N_("Rename the chosen fight"), when="on_own_fight")
    def rename(self) -> None:
        session = Session.open(self.path, self.library)

        def retitle(title: str) -> None:
            session.apply(FIGHT(title=title))
            self._load()

        prompt(self.stage, _("Rename"), Field("title", _("Title"), session.fight.setup.title), retitle)

    @action("a", N_("Move the chosen fight into the archive, or out of it"), when="on_own_fight")
    def archive(self) -> None:
        path, moved = self.path, self.library.toggle_archived(self.path)
        self.marked = {moved if each == path else each for each in self.marked}
        self._load()
        if moved.parent == self.library.archive:
            self.stage.say(_("It is in the archive, which {key} shows.", key=self.key_for("show-archive")))

    @action("A", N_("Show the archive, or the fights"))
    def show_archive(self) -> None:
        self.archived = not self.archived
        self._load()
        self.cursor.place = 0

    @action("o", N_("Sort the fights another way"))
    def sort(self) -> None:
        self.order = (self.order + 1) % len(_ORDERS)
        self._list()

    @action("x", N_("Mark a fight for the tally"), when="on_a_fight")
    def mark(self) -> None:
        self.marked ^= {self.path}
        self._list()
        self.cursor.press("down", len(self.found))

    @property
    def can_tally(self) -> bool:
        return bool(self.marked) or self.on_a_fight

    @action("T", N_("The tally for experience, of the marked fights"), when="can_tally")
    def tally(self) -> None:
        dialogs.statistics.show_tally(
            self.stage, self.library, [Save(path).history for path in sorted(self.marked) or [self.path]]
        )

    # Preparing

    @action("n", N_("Build a new encounter"), hint=N_("New"))
    def new_encounter(self) -> None:
        self.stage.show(Builder(self.stage, self.library))

    @action("e", N_("Change the chosen encounter"), hint=N_("Change"), when="on_an_encounter")
    def edit_encounter(self) -> None:
        self.stage.show(Builder(self.stage, self.library, self.path))

    @action("l", N_("Party and creatures"), hint=N_("Library"))
    def bestiary(self) -> None:
        self.stage.show(BestiaryScene(self.stage, self.library))

    @action("t", N_("Tables"), hint=N_("Tables"))
    def tables(self) -> None:
        dialogs.tables.browse_tables(self.stage, self.library, Setup())

    @action("k", N_("Begin a ruleset of your own"))
    def own_ruleset(self) -> None:
        dialogs.files.begin_ruleset(self.stage, self.library)

    @action("c", N_("Look for mistakes in a file"))
    def check(self) -> None:
        from tracker.ui.scenes.every import action_names  # this scene is among them

        dialogs.files.check_a_file(self.stage, self.library, action_names())

    @action("s", N_("Settings"), hint=N_("Settings"))
    def settings(self) -> None:
        dialogs.settings.edit_settings(
            self.stage, self.library, then=lambda: self.stage.show(Start(self.stage, self.library))
        )


def _path_of(subject: SavedFight | Path) -> Path:
    return subject if isinstance(subject, Path) else subject.path


def _outcome(glance: FightSummary) -> str:
    if not glance.ended:
        return _("going on")
    return (
        _("won: {side}", side=words.names(list(glance.standing))) if len(glance.standing) == 1 else _("ended")
    )


def _fault(reason: object, path: Path) -> Span:
    return Span(
        "✗ " + printable(" ".join(str(reason).replace(str(path), "").split())).lstrip(": "), "refusal"
    )


def _encounter_cells(path: Path, library: Library) -> list[Span]:
    try:
        plan = read_plan(path, library)
    except Refusal as refusal:
        return [Span(printable(path.stem)), _fault(refusal, path)]
    named = ((each.get("count", 1), each.get("name") or each.get("like")) for each in plan.combatants)
    who = ", ".join(f"{name} ×{count}" if count != 1 else str(name) for count, name in named)
    return [Span(plan.heading.title or printable(path.stem)), Span(printable(who), "dim")]
