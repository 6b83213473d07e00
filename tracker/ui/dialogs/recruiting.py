"""Finding who is to join: “6 orcs” from the library, or someone new."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.naming import singular, singulars, unnumbered
from tracker.fight.sheet import Sheet
from tracker.text.descriptions import sheet_in_brief
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.commanding import CommandForm
from tracker.ui.kit.picker import Choice, Picker, narrowed
from tracker.ui.kit.stage import Stage

Recruit = Callable[[str, int], None]  # a name, and how many

_FIRST = ("hits", "at", "db", "weapons", "side", "power_points")
NEW_KEYS = (k.NEW_NAME, *sorted(k.SHEET, key=lambda key: (*_FIRST, key.name).index(key.name)))


class Recruiter(Picker):
    """`take` gets the name of one of the sheets, and `create` the name that was typed."""

    def __init__(self, stage: Stage, sheets: Sequence[Sheet], take: Recruit, create: Recruit) -> None:
        self.take, self.create = take, create
        choices = [
            Choice(each.name, partial(self._recruit, each.name), sheet_in_brief(each)) for each in sheets
        ]
        super().__init__(stage, _("Add combatants"), choices, _("a name, or a number and a name: 6 orcs"))

    def _wanted(self, text: str) -> tuple[str, int]:
        number, _gap, rest = text.strip().partition(" ")
        return (rest.strip(), int(number)) if number.isascii() and number.isdigit() else (text.strip(), 1)

    def _recruit(self, name: str) -> None:
        self.take(name, k.COUNT.read(str(self._wanted(self.entry.text)[1])))

    def narrowed(self, text: str) -> list[Choice]:
        name, count = self._wanted(text)
        stems = singulars(name) if count > 1 and name else [name]
        by_name = [each._replace(detail="") for each in self.choices]
        found = dict.fromkeys(each.label for stem in stems for each in narrowed(by_name, stem))
        known = {each.label: each for each in self.choices}
        new = Choice(_("Someone new…"), lambda: self.create(singular(name, count), count), name)
        exact_first = sorted(found, key=lambda label: folded(label) not in stems)
        return [*(known[label] for label in exact_first), new]


def add_to_fight(clerk: CommandRunner) -> None:
    """More of a kind that is here already goes before the library's."""

    def take(name: str, count: int) -> None:
        here = next((one for one in clerk.fight.combatants if unnumbered(one.name) == name), None)
        clerk.do(verbs.ADD(name=name, count=count) if here else verbs.ADD(name=name, count=count, like=name))

    def create(name: str, count: int) -> None:
        clerk.stage.open(
            CommandForm(clerk, verbs.ADD, {"name": name, "count": str(count)}, (*NEW_KEYS, k.COUNT))
        )

    players = {folded(one.name) for one in clerk.fight.combatants if one.sheet.player}
    here = [evolve(one.sheet, name=unnumbered(one.name)) for one in clerk.fight.combatants]
    sheets = {folded(each.name): each for each in (*here, *clerk.session.library.creatures(), *here)}
    offered = [each for key, each in sheets.items() if key not in players]
    clerk.stage.open(Recruiter(clerk.stage, offered, take, create))
