"""The values that the GM can pick for one of the resolver's offers."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.base.language import _
from tracker.commands import options
from tracker.commands.command import Option
from tracker.engine import lookups
from tracker.engine.attack import situation
from tracker.fight.melee import melee_foes
from tracker.rules.terms import SEVERITIES
from tracker.session.resolver.offered import LESSER_RESULT, Offer
from tracker.session.resolver.resolution import Resolution
from tracker.session.suggestions import Suggestions
from tracker.tables.critical_text import describe_entry
from tracker.tables.model import Entry
from tracker.text.words import signed, wound_in_words

# The letter of one of these options switches it to this value, or off again.
_SWITCHES: dict[Option[Any], str] = {
    options.SURPRISE: "yes",
    options.SUBDUE: "yes",
    options.FAILS: "yes",
    options.CORNERED: "yes",
    options.OUTPACED: "yes",
    options.QUARTER: "no",
}
_PICKED_FROM_A_LIST = (options.WEAPON, options.POSITION, options.COVER, options.OUTCOME)
_MODIFIER_LISTS = (options.WITH, options.DESPITE)


class ValueChoice(NamedTuple):
    """One entry of a list. Picking it sets `values`, after asking for the options of `ask` if it has one."""

    label: str
    values: dict[str, str]
    detail: str = ""
    selected: bool = False
    ask: Offer | None = None


def switched_values(resolution: Resolution, offer: Offer) -> dict[str, str] | None:
    """Return what the offer's letter sets if the offer is a switch, and otherwise None."""
    if (option := offer.options[0]) not in _SWITCHES:
        return None
    return {option.name: "" if option in resolution.command else _SWITCHES[option]}


def choices_for(resolution: Resolution, offer: Offer) -> list[ValueChoice]:
    """Return the list to pick from, which is empty where the values have to be typed."""
    option, choices = offer.options[0], list(_choices(resolution, offer))
    if choices and option in resolution.command and option not in _MODIFIER_LISTS:
        choices.append(ValueChoice(_("Take it back"), {given.name: "" for given in offer.options}))
    if choices and option in (options.COVER, options.AMBUSH, options.SEVERITY):
        choices.append(ValueChoice(_("Something else…"), {}, ask=offer))
    return choices


def suggested_text(resolution: Resolution, option: Option[Any]) -> str:
    """Return what the option's field holds before the GM types anything."""
    command, fight, results = resolution.command, resolution.before, resolution.draft.results
    if option in command or not results:
        return command.texts.get(option.name, "")
    result = results[-1]
    if option is options.PARTNERS:
        in_melee = melee_foes(fight, fight[result.target])
        return ",".join(partner.name for partner in in_melee if partner.id != result.attacker)
    if option is options.WOUND:
        return str(result.wound)
    return "0" if option is options.AMBUSH else ""


def suggestions_for(resolution: Resolution) -> Suggestions:
    name, spell = (resolution.command.texts.get(option.name, "") for option in (options.NAME, options.SPELL))
    return Suggestions(resolution.before, resolution.session.library, name, spell)


def _choices(resolution: Resolution, offer: Offer) -> Iterator[ValueChoice]:
    option, cover = offer.options[0], resolution.before.rules.cover
    if option in _PICKED_FROM_A_LIST:
        for value, words in suggestions_for(resolution).values(option).items():
            detail = signed(cover.get(value, 0)) if option is options.COVER else ""
            yield ValueChoice(words, {option.name: value}, detail)
    elif option is options.PUSH:
        yield ValueChoice(_("The foe gives way"), {"push": "free", "insight": ""})
        insight = Offer("", offer.label, (options.INSIGHT,), offer.topic)
        yield ValueChoice(_("The foe resists…"), {"push": "resisted"}, ask=insight)
    elif option in _MODIFIER_LISTS and resolution.draft.results:
        yield from _listed_modifiers(resolution, option)
    elif option is options.AMBUSH:
        yield from _ambush_shifts(resolution)
    elif offer.label == LESSER_RESULT.label:
        yield from _lesser_results(resolution)


def _listed_modifiers(resolution: Resolution, option: Option[str]) -> Iterator[ValueChoice]:
    """List the ruleset's own modifiers. Picking one switches it on or off, and the rest of its group off."""
    rules = resolution.before.rules
    modifiers = rules.ob_modifiers if option is options.WITH else rules.db_modifiers
    chosen = [name for name in resolution.command.value(option, "").split(",") if name in modifiers]
    for name in situation.choosable_modifiers(modifiers, resolution.draft.results[-1].kind):
        group = modifiers[name].group
        kept = [
            other for other in chosen if other != name and not (group and modifiers[other].group == group)
        ]
        names = ",".join(kept if name in chosen else [*kept, name])
        yield ValueChoice(
            name, {option.name: names}, f"{signed(modifiers[name].value)} {group}", name in chosen
        )


def _ambush_shifts(resolution: Resolution) -> Iterator[ValueChoice]:
    """List each result that an ambush can make of the critical, with the smallest shift that reaches it."""
    if not resolution.record or not resolution.draft.results[-1].criticals or _uses_book(resolution):
        return
    ranks = resolution.before[resolution.draft.results[-1].attacker].sheet.ambush
    reached: dict[Entry, tuple[int, int]] = {}
    for shift in sorted(range(-ranks, ranks + 1), key=abs):
        results = resolution.again(resolution.command.but(ambush=str(shift))).draft.results
        if results and results[-1].criticals and (critical := results[-1].criticals[0]).entry:
            reached.setdefault(critical.entry, (shift, critical.line))
    for entry, (shift, line) in sorted(reached.items(), key=lambda item: item[1], reverse=True):
        yield ValueChoice(f"{shift:+} → {line}", {"ambush": str(shift)}, _entry_in_words(entry))


def _lesser_results(resolution: Resolution) -> Iterator[ValueChoice]:
    """List each result below the first critical that was rolled. A printed table has none to list."""
    fight, critical = resolution.before, resolution.draft.results[-1].criticals[0]
    table = resolution.session.library.tables(fight.setup).critical(critical.table)
    if table is None or _uses_book(resolution):
        return
    rolled_severity, rolled_line = (critical.rolled or f"{critical.severity} {critical.line}").split()
    for severity in (severity for severity in reversed(SEVERITIES) if severity <= rolled_severity):
        previous = None
        for line in range(int(rolled_line), 0, -1):
            entry = table.entry(line, severity)
            if entry and entry != previous and line != fight.rules.criticals.grave_line:
                previous, values = entry, {"severity": severity, "line": str(line)}
                yield ValueChoice(f"{severity} {line}", values, _entry_in_words(entry))


def _uses_book(resolution: Resolution) -> bool:
    return lookups.uses_book(resolution.before, resolution.draft.results[-1].table)


def _entry_in_words(entry: Entry) -> str:
    return f"{wound_in_words(entry.wound)} · {describe_entry(entry)}"
