"""Finding who is to join: “6 orcs” from the library, someone new, or a line with all the values."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from tracker.core.base.errors import Refusal, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.commands import options
from tracker.core.fight.names import singular, singulars
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Setup
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.text.descriptions import arms_in_brief, sheet_in_brief
from tracker.features.importing.combatants.answers import forget_bare_obs
from tracker.features.importing.combatants.combatant_line import is_combatant_line
from tracker.features.importing.combatants.importer import CombatantImport
from tracker.features.importing.ui.meaning import meaning_picker
from tracker.ui.modals.choices import Choice, narrowed
from tracker.ui.modals.picker import Picker

Recruit = Callable[[str, int], object]  # a name, and how many


class Recruiter(Picker):
    """`take` gets the name of one of the sheets, and `create` the name that was typed.

    `describe` gets a line with a combatant's values, and what it has been read as.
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
        self._setup, self._create, self._describe = setup, create, describe

    @property
    def _has_line(self) -> bool:
        return is_combatant_line(self.text) and not narrowed(self.choices, _name_and_count(self.text)[0])

    def narrowed(self, text: str) -> list[Choice]:
        if self._has_line:
            return [Choice(preview, self._take_line) for preview in self._line_in_words()]
        name, count = _name_and_count(text)
        stems = singulars(name) if count > 1 and name else [name]
        found = dict.fromkeys(choice for stem in stems for choice in narrowed(self.choices, stem))
        exact_first = sorted(found, key=lambda choice: folded(choice.label) not in stems)
        create = partial(self._recruit, self._create, singular(name, count))
        return [*exact_first, Choice(_("Someone new…"), create, name)]

    def on_mount(self) -> None:
        with suppress(Refusal):  # a line's preview tells of it, and the library's creatures need no answers
            forget_bare_obs(self.overroll.library.import_answers)

    def _recruit(self, recruit: Recruit, name: str) -> None:
        _name, count = _name_and_count(self.text)
        recruit(name, options.COUNT.read(str(count)))

    def action_choose(self) -> None:
        """A line stays in the open dialog until it has been understood."""
        if self._has_line:
            with self.overroll.reporting():
                self._take_line()
        else:
            super().action_choose()

    def _read_line(self) -> CombatantImport:
        return CombatantImport(self.text, self.overroll.library, self._setup)

    def _line_in_words(self) -> list[str]:
        """Return what the line comes to so far, and what is amiss."""
        try:
            reading = self._read_line()
        except Refusal as refusal:
            return [f"✗ {refusal}"]
        unknown = [_("“{value}” is unknown here.", value=excerpt(one.word)) for one in reading.required]
        return [
            *(f"{entry.sheet.name}: {sheet_in_brief(entry.sheet)}" for entry in reading.entries),
            *(f"  {arms_in_brief(entry.sheet)}" for entry in reading.entries),
            *(f"✗ {mistake}" for mistake in reading.mistakes),
            *(f"! {warning}" for warning in (*unknown, *reading.warnings())),
        ]

    def _take_line(self) -> None:
        reading = self._read_line()
        if reading.required:
            library = self.overroll.library
            self.app.push_screen(meaning_picker(reading.required[0], library, self._setup, self.show_choices))
        else:
            entry = reading.only_entry()
            self.close()
            self._describe(self.text, entry)


def _name_and_count(text: str) -> tuple[str, int]:
    number, _space, rest = text.strip().partition(" ")
    return (rest.strip(), int(number)) if number.isascii() and number.isdigit() else (text.strip(), 1)
