"""The start screen: go on with a fight, begin one, or prepare."""

from pathlib import Path
from typing import NamedTuple

from tracker.base.errors import Refusal
from tracker.base.language import N_, _
from tracker.base.letters import harmless
from tracker.fight.state import Setup
from tracker.store.library import Library
from tracker.store.plans import read_plan
from tracker.ui.dialogs.settings import edit_settings
from tracker.ui.kit.actions import action
from tracker.ui.kit.ink import Span
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.bestiary import BestiaryScene
from tracker.ui.scenes.builder import Builder
from tracker.ui.scenes.opening import begin, play


class Subject(NamedTuple):
    path: Path
    is_fight: bool


class Start(Listing[Subject]):
    title = "Overroll"
    away = False

    def __init__(self, stage: Stage, library: Library) -> None:
        super().__init__(stage)
        self.library = library
        self.items = [
            Item(_("Fights"), [Span(path.stem), Span("")], Subject(path, True))
            for path in library.saved_fights()
        ]
        self.items += [
            Item(_("Begin an encounter"), _encounter_cells(path), Subject(path, False))
            for path in library.encounter_files()
        ]

    @property
    def on_an_encounter(self) -> bool:
        return self.chosen is not None and not self.chosen.is_fight

    @action("enter", N_("Go on with the fight, or begin the encounter"), hint=N_("Play"))
    def open(self) -> None:
        if chosen := self.chosen:
            (play if chosen.is_fight else begin)(self.stage, self.library, chosen.path)

    @action("n", N_("Build a new encounter"), hint=N_("New"))
    def new_encounter(self) -> None:
        self.stage.show(Builder(self.stage, self.library))

    @action("e", N_("Change the chosen encounter"), hint=N_("Change"), when="on_an_encounter")
    def edit_encounter(self) -> None:
        if chosen := self.chosen:
            self.stage.show(Builder(self.stage, self.library, chosen.path))

    @action("l", N_("Party and creatures"), hint=N_("Library"))
    def bestiary(self) -> None:
        self.stage.show(BestiaryScene(self.stage, self.library))

    @action("t", N_("Tables"), hint=N_("Tables"))
    def tables(self) -> None:
        from tracker.ui.dialogs.tables import browse_tables

        browse_tables(self.stage, self.library, Setup())

    @action("s", N_("Settings"), hint=N_("Settings"))
    def settings(self) -> None:
        edit_settings(self.stage, self.library)


def _encounter_cells(path: Path) -> list[Span]:
    try:
        plan = read_plan(path)
    except Refusal as refusal:
        return [Span(harmless(path.stem)), Span("✗ " + " ".join(str(refusal).split()), "refusal")]
    named = ((each.get("count", 1), each.get("name") or each.get("like")) for each in plan.combatants)
    who = ", ".join(f"{name} ×{count}" if count != 1 else str(name) for count, name in named)
    return [Span(plan.heading.title or harmless(path.stem)), Span(harmless(who), "dim")]
