"""Finding who is to join: “6 orcs” from the library, someone new, or a line with all the values."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.commands import options
from tracker.core.fight.names import singular, singulars
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Setup
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.text.descriptions import sheet_in_brief
from tracker.ui.modals.choices import Choice, narrowed
from tracker.ui.modals.picker import Picker
from tracker.ui.parts import RecruiterPart, attach_parts

Recruit = Callable[[str, int], object]  # a name, and how many


class Recruiter(Picker):
    """Asks who is to join a fight or an encounter.

    `take` gets the name of one of the sheets, and `create` a name that is new. `describe` gets a line with
    a combatant's values, and what a feature has read it as.
    """

    def __init__(
        self,
        sheets: Sequence[Sheet],
        setup: Setup,
        take: Recruit,
        create: Recruit,
        describe: Callable[[str, CombatantEntry], object],
    ) -> None:
        choices = [
            Choice(sheet.name, partial(self._recruit, take, sheet.name), sheet_in_brief(sheet))
            for sheet in sheets
        ]
        placeholder = _("6 orcs, or: Orc, 60 hits, AT 9(15), scimitar 55")
        super().__init__(_("Add combatants"), choices, placeholder)
        self.setup, self.describe, self._create = setup, describe, create
        parts = attach_parts(self, self.overroll.feature_parts(Recruiter))
        self._parts = [part for part in parts if isinstance(part, RecruiterPart)]
        self._parts_choices: list[Choice] = []

    def narrowed(self, text: str) -> list[Choice]:
        name, count = _name_and_count(text)
        is_known = narrowed(self.choices, name)
        self._parts_choices = (
            [] if is_known else [choice for part in self._parts for choice in part.choices(text)]
        )
        if self._parts_choices:
            return self._parts_choices
        stems = singulars(name) if count > 1 and name else [name]
        found = dict.fromkeys(choice for stem in stems for choice in narrowed(self.choices, stem))
        exact_first = sorted(found, key=lambda choice: folded(choice.label) not in stems)
        create = partial(self._recruit, self._create, singular(name, count))
        return [*exact_first, Choice(_("Someone new…"), create, name)]

    def on_mount(self) -> None:
        for part in self._parts:
            part.on_mount()

    def _recruit(self, recruit: Recruit, name: str) -> None:
        _name, count = _name_and_count(self.text)
        recruit(name, options.COUNT.read(str(count)))

    def action_choose(self) -> None:
        """Keep the dialog open for a part's choice, which may have to ask something first."""
        if self._parts_choices and self.highlighted:
            self.highlighted.choose()
        else:
            super().action_choose()


def _name_and_count(text: str) -> tuple[str, int]:
    number, _space, rest = text.strip().partition(" ")
    return (rest.strip(), int(number)) if number.isascii() and number.isdigit() else (text.strip(), 1)
