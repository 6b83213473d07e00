"""Finding who is to join: “6 orcs” from the library, or someone new."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands import options
from tracker.commands.naming import singular, singulars
from tracker.fight.sheet import Sheet
from tracker.text.descriptions import sheet_in_brief
from tracker.ui.modals.choices import Choice, narrowed
from tracker.ui.modals.picker import Picker

Recruit = Callable[[str, int], object]  # a name, and how many


class Recruiter(Picker):
    """`take` gets the name of one of the sheets, and `create` the name that was typed."""

    def __init__(self, sheets: Sequence[Sheet], take: Recruit, create: Recruit) -> None:
        choices = [
            Choice(sheet.name, partial(self._recruit, take, sheet.name), sheet_in_brief(sheet))
            for sheet in sheets
        ]
        super().__init__(_("Add combatants"), choices, _("a name, or a number and a name: 6 orcs"))
        self._create = create

    def narrowed(self, text: str) -> list[Choice]:
        name, count = _name_and_count(text)
        stems = singulars(name) if count > 1 and name else [name]
        found = dict.fromkeys(choice for stem in stems for choice in narrowed(self.choices, stem))
        exact_first = sorted(found, key=lambda choice: folded(choice.label) not in stems)
        create = partial(self._recruit, self._create, singular(name, count))
        return [*exact_first, Choice(_("Someone new…"), create, name)]

    def _recruit(self, recruit: Recruit, name: str) -> None:
        _name, count = _name_and_count(self.text)
        recruit(name, options.COUNT.read(str(count)))


def _name_and_count(text: str) -> tuple[str, int]:
    number, _space, rest = text.strip().partition(" ")
    return (rest.strip(), int(number)) if number.isascii() and number.isdigit() else (text.strip(), 1)
