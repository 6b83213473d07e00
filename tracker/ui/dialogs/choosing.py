"""Asking for the value of one of the resolver's options, or for the number that overrules a row."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tracker.base.language import _
from tracker.fight import guard, lookups
from tracker.fight import keys as k
from tracker.fight.commands import Key
from tracker.fight.events import Blow, Critical
from tracker.rules.terms import SEVERITIES
from tracker.tables.cells import format_cell
from tracker.tables.prose import describe
from tracker.text.words import wound_in_words
from tracker.ui.dialogs.offers import Offers
from tracker.ui.dialogs.options import LESSER, Option
from tracker.ui.dialogs.resolution import Resolution
from tracker.ui.dialogs.targets import pick_target
from tracker.ui.dialogs.working import Row
from tracker.ui.kit.form import Field, Form, prompt
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.kit.stage import Stage

_SWITCHES = {
    k.SURPRISE: "yes",
    k.SUBDUE: "yes",
    k.FAILS: "yes",
    k.CORNERED: "yes",
    k.OUTPACED: "yes",
    k.QUARTER: "no",
}
_PICKED = (k.WEAPON, k.POSITION, k.OUTCOME)


class Chooser:
    """`go_on` gets the resolution with the new value."""

    def __init__(self, stage: Stage, resolution: Resolution, go_on: Callable[[Resolution], None]) -> None:
        self.stage, self.resolution, self.go_on = stage, resolution, go_on
        self.command, self.fight, self.blows = resolution.command, resolution.before, resolution.draft.blows
        self.offers = Offers(self.fight, resolution.session.library, self.command.texts.get("name", ""))

    def give(self, **texts: str) -> None:
        """An empty text takes the key away."""
        self.go_on(
            self.resolution.but(self.command.but(**{key: text or None for key, text in texts.items()}))
        )

    def option(self, option: Option, *, by_letter: bool = False) -> None:
        key = option.keys[0]
        if by_letter and key in _SWITCHES:
            self.give(**{key.name: "" if key in self.command else _SWITCHES[key]})
        elif key is k.TARGET and self.offers.one:
            pick_target(self.stage, self.fight, self.offers.one, lambda name: self.give(target=name))
        elif key in _PICKED:
            offered = self.offers.of(key).items()
            choices = [Choice(words, partial(self.give, **{key.name: value})) for value, words in offered]
            self.stage.open(Picker(self.stage, _(option.label), choices))
        elif option.label == LESSER.label and (lesser := list(self._lesser_results())):
            rest = Choice(_("Another line or location…"), partial(self._form, option))
            self.stage.open(Picker(self.stage, _(option.label), [*lesser, rest]))
        else:
            self._form(option)

    def _form(self, option: Option) -> None:
        fields = [self.offers.field(key, _(key.label), self._suggested(key)) for key in option.keys]
        self.stage.open(Form(self.stage, _(option.label), fields, self._submit))

    def _submit(self, form: Form) -> None:
        self.give(**{each.name: each.value for each in form.fields})

    def _suggested(self, key: Key[Any]) -> str:
        if key in self.command or not self.blows:
            return self.command.texts.get(key.name, "")
        blow = self.blows[-1]
        if key is k.PARTNERS:
            fighting = guard.melee_foes(self.fight, self.fight[blow.target])
            return ",".join(each.name for each in fighting if each.id != blow.attacker)
        return {k.PUSH.name: "free", k.AMBUSH.name: "0", k.WOUND.name: str(blow.wound)}.get(key.name, "")

    def _lesser_results(self) -> Iterator[Choice]:
        """Each result below the first critical that was rolled. A printed table has none to list."""
        blow = self.blows[-1]
        rolled = blow.criticals[0]
        table = self.resolution.session.library.tables(self.fight.setup).critical(rolled.table)
        if table is None or lookups.in_print(self.fight, blow.table):
            return
        highest, top = (rolled.rolled or f"{rolled.severity} {rolled.line}").split()
        for severity in (each for each in SEVERITIES[::-1] if each <= highest):
            last = None
            for line in range(int(top), 0, -1):
                entry = table.entry(line, severity)
                if entry and entry != last and line != self.fight.rules.criticals.grave_line:
                    last, choose = entry, partial(self.give, severity=severity, line=str(line))
                    yield Choice(
                        f"{severity} {line}", choose, f"{wound_in_words(entry.wound)} · {describe(entry)}"
                    )

    def overrule(self, row: Row) -> None:
        key, given = row.keys[0], self.resolution.answers.given
        own = [spot for spot in given if (spot.key, spot.place) == (key.name, row.place)]
        if own and key not in self.command and not self.resolution.answers.rolling:
            self.go_on(self.resolution.but(given={spot: given[spot] for spot in given if spot not in own}))
        elif values := self._values(key):

            def submit(text: str) -> None:
                self.give(**{key.name: text and "/".join([*values[: row.place], text])})

            prompt(self.stage, _("Overrule"), Field(key.name, _(key.label), values[row.place]), submit)
        else:
            self._form(Option("", _("Overrule"), row.keys))

    def _values(self, key: Key[Any]) -> list[str]:
        """Of a key that has several, as they stand."""
        if key is k.RESULT:
            return [format_cell(each.cell) for blow in self.blows for each in blow.readings]
        if key is k.EFFECT:
            return [str(each.entry.wound) or "-" for each in _criticals(self.blows) if each.entry]
        if key is k.CRIT:
            return [",".join(map(str, each.roll.dice)) for each in _criticals(self.blows) if not each.shared]
        return (
            [",".join(map(str, each.roll.dice)) for each in self.blows if each.roll] if key is k.ROLL else []
        )


def _criticals(blows: list[Blow]) -> list[Critical]:
    return [each for blow in blows for each in (*blow.criticals, blow.fumble) if each]
