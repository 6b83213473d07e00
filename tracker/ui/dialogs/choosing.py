"""Asking for the value of one of the resolver's options, or for the number that overrules a row."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import readers
from tracker.commands.parser import Option as Key
from tracker.engine import lookups
from tracker.engine.attack import situation
from tracker.engine.dice import Die
from tracker.fight import parries
from tracker.rules.terms import SEVERITIES
from tracker.tables.critical_text import describe
from tracker.tables.model import Entry
from tracker.text.explanations import explanations
from tracker.text.words import signed, wound_in_words
from tracker.ui.dialogs.offers import Offers
from tracker.ui.dialogs.options import LESSER, Option
from tracker.ui.dialogs.resolution import Resolution, Spot
from tracker.ui.dialogs.targets import pick_target
from tracker.ui.dialogs.working import Handle
from tracker.ui.kit.form import Form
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
_PICKED = (k.WEAPON, k.POSITION, k.COVER, k.OUTCOME)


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
        elif choices := list(self._choices(option)):
            if key in self.command and key not in (k.WITH, k.DESPITE):
                choices.append(
                    Choice(_("Take it back"), partial(self.give, **{each.name: "" for each in option.keys}))
                )
            if key in (k.COVER, k.AMBUSH, k.SEVERITY):
                choices.append(Choice(_("Something else…"), partial(self._form, option)))
            self.stage.open(Picker(self.stage, _(option.label), choices))
        else:
            self._form(option)

    def _choices(self, option: Option) -> Iterator[Choice]:
        """None where the value has to be typed."""
        key, cover = option.keys[0], self.fight.rules.cover
        if key in _PICKED:
            for value, words in self.offers.of(key).items():
                detail = signed(cover.get(value, 0)) if key is k.COVER else ""
                yield Choice(words, partial(self.give, **{key.name: value}), detail)
        elif key is k.PUSH:
            yield Choice(_("The foe gives way"), partial(self.give, push="free", insight=""))
            resists = Option("", option.label, (k.INSIGHT,), option.topic)
            yield Choice(_("The foe resists…"), partial(self._form, resists, push="resisted"))
        elif key in (k.WITH, k.DESPITE) and self.blows:
            yield from self._listed(key)
        elif key is k.AMBUSH:
            yield from self._shifts()
        elif option.label == LESSER.label:
            yield from self._lesser_results()

    def _form(self, option: Option, **also: str) -> None:
        def submit(form: Form) -> None:
            self.give(**also, **{each.name: each.value for each in form.fields})

        fields = [self.offers.field(key, self._suggested(key)) for key in option.keys]
        intro = explanations(self.fight.rules).get(option.topic, "")
        self.stage.open(Form(self.stage, _(option.label), fields, submit, intro=intro))

    def _suggested(self, key: Key[Any]) -> str:
        if key in self.command or not self.blows:
            return self.command.texts.get(key.name, "")
        blow = self.blows[-1]
        if key is k.PARTNERS:
            fighting = parries.melee_foes(self.fight, self.fight[blow.target])
            return ",".join(each.name for each in fighting if each.id != blow.attacker)
        return {k.AMBUSH.name: "0", k.WOUND.name: str(blow.wound)}.get(key.name, "")

    def _listed(self, key: Key[str]) -> Iterator[Choice]:
        """The ruleset's own modifiers. Choosing one puts it on or off, and the rest of its group off."""
        listed = self.fight.rules.ob_modifiers if key is k.WITH else self.fight.rules.db_modifiers
        on = [name for name in self.command.value(key, "").split(",") if name in listed]
        for name in situation.choosable(listed, self.blows[-1].kind):
            group = listed[name].group
            kept = [each for each in on if each != name and not (group and listed[each].group == group)]
            names = ",".join(kept if name in on else [*kept, name])
            detail = f"{signed(listed[name].value)} {group}"
            yield Choice(name, partial(self.give, **{key.name: names}), detail, "✓" * (name in on))

    def _shifts(self) -> Iterator[Choice]:
        """Each result that an ambush can make of the critical, by the smallest shift that reaches it."""
        if not (self.resolution.record and self.blows[-1].criticals and self.offers.one) or self._in_print:
            return
        ranks, found = self.offers.one.sheet.ambush, dict[Entry, tuple[int, int]]()
        for shift in sorted(range(-ranks, ranks + 1), key=abs):
            blows = self.resolution.but(self.command.but(ambush=str(shift))).draft.blows
            if blows and blows[-1].criticals and (critical := blows[-1].criticals[0]).entry:
                found.setdefault(critical.entry, (shift, critical.line))
        for entry, (shift, line) in sorted(found.items(), key=lambda each: each[1], reverse=True):
            yield Choice(f"{shift:+} → {line}", partial(self.give, ambush=str(shift)), _in_words(entry))

    @property
    def _in_print(self) -> bool:
        return lookups.uses_book(self.fight, self.blows[-1].table)

    def _lesser_results(self) -> Iterator[Choice]:
        """Each result below the first critical that was rolled. A printed table has none to list."""
        rolled = self.blows[-1].criticals[0]
        table = self.resolution.session.library.tables(self.fight.setup).critical(rolled.table)
        if table is None or self._in_print:
            return
        highest, top = (rolled.rolled or f"{rolled.severity} {rolled.line}").split()
        for severity in (each for each in SEVERITIES[::-1] if each <= highest):
            last = None
            for line in range(int(top), 0, -1):
                entry = table.entry(line, severity)
                if entry and entry != last and line != self.fight.rules.criticals.grave_line:
                    last, choose = entry, partial(self.give, severity=severity, line=str(line))
                    yield Choice(f"{severity} {line}", choose, _in_words(entry))

    # Overruling a row

    def overrule(self, handles: tuple[Handle, ...]) -> None:
        """What the GM typed is simply asked for again. All else gets a form."""

        def submit(form: Form) -> None:
            texts, given = self.command.texts, self.resolution.answers.given
            for handle, field in zip(handles, form.fields, strict=True):
                if field.value == field.initial:
                    continue
                if (own := self._answered(handle)) and isinstance(given[own[0]], Die):
                    faces = [readers.die(each) for each in field.value.split(",")]
                    given = {spot: answer for spot, answer in given.items() if spot not in own}
                    given |= {
                        own[0]._replace(detail=n): Die(face, auto=False) for n, face in enumerate(faces)
                    }
                else:
                    texts = texts | {
                        handle.key.name: _put_in(texts.get(handle.key.name, ""), handle, field.value)
                    }
            command = self.command.but(**{key: text or None for key, text in texts.items()})
            self.go_on(self.resolution.but(command, given))

        answers = self.resolution.answers
        if len(handles) == 1 and (own := self._answered(handles[0])) and not answers.rolling:
            self.go_on(
                self.resolution.but(
                    given={spot: each for spot, each in answers.given.items() if spot not in own}
                )
            )
        else:
            fields = [
                self.offers.field(key, values[-1] if values else self._suggested(key))
                for key, values in handles
            ]
            self.stage.open(Form(self.stage, _("Overrule"), fields, submit))

    def _answered(self, handle: Handle) -> list[Spot]:
        """Where the resolver's own answers hold this value."""
        place, typed = len(handle.values) - 1, self.command.texts.get(handle.key.name)
        if typed and place <= typed.count("/"):
            return []
        return [spot for spot in self.resolution.answers.given if spot[:2] == (handle.key.name, place)]


def _put_in(text: str, handle: Handle, value: str) -> str:
    """One of a key's several values changes, and the others stand."""
    if not (handle.values and value):
        return value
    place, typed = len(handle.values) - 1, text.split("/") if text else []
    return "/".join([*typed[:place], *handle.values[len(typed) : place], value, *typed[place + 1 :]])


def _in_words(entry: Entry) -> str:
    return f"{wound_in_words(entry.wound)} · {describe(entry)}"
