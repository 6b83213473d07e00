"""The values that the GM can pick for one of the resolver's offers."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.commands.command import Offer, Option
from tracker.core.commands.verbs import LESSER_RESULT
from tracker.core.engine import lookups
from tracker.core.engine.attack import situation
from tracker.core.fight.events import Critical
from tracker.core.fight.melee import melee_foes
from tracker.core.library.suggestions import Suggestions
from tracker.core.rules.terms import DIFFICULTY_NAMES, SEVERITIES
from tracker.core.session.resolver.resolution import Resolution
from tracker.core.tables.critical_text import describe_entry
from tracker.core.tables.model import Entry
from tracker.core.text.words import signed, wound_in_words

# The letter of one of these options switches it to this value, or off again.
_SWITCHES: dict[Option[Any], str] = {
    options.SURPRISE: "yes",
    options.FROM_HIDING: "yes",
    options.REVEAL: "yes",
    options.SUBDUE: "yes",
    options.FAILS: "yes",
    options.CORNERED: "yes",
    options.OUTPACED: "yes",
    options.QUARTER: "no",
}
_PICKED_FROM_A_LIST = (options.WEAPON, options.POSITION, options.COVER, options.OUTCOME, options.PACE)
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
    return {option.name: "" if resolution.is_on(option) else _SWITCHES[option]}


def choices_for(resolution: Resolution, offer: Offer) -> list[ValueChoice]:
    """Return the list to pick from, which is empty where the values have to be typed."""
    option, choices = offer.options[0], list(_choices(resolution, offer))
    if choices and resolution.is_on(option) and option not in _MODIFIER_LISTS:
        choices.append(ValueChoice(_("Take it back"), {given.name: "" for given in offer.options}))
    if choices and option in (options.COVER, options.AMBUSH, options.SEVERITY, options.SKILL, options.SKILLS):
        choices.append(ValueChoice(_("Something else…"), {}, ask=offer))
    return choices


def suggested_text(resolution: Resolution, option: Option[Any]) -> str:
    """Return what the option's field holds before the GM types anything."""
    texts, fight, results = resolution.texts, resolution.before, resolution.draft.results
    if option.name in texts or not results:
        return texts.get(option.name, "")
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
    elif option is options.DIFFICULTY:
        for difficulty, bonus in resolution.before.rules.manoeuvres.modifiers.items():
            yield ValueChoice(_(DIFFICULTY_NAMES[difficulty]), {option.name: difficulty}, signed(bonus))
    elif option in (options.SKILL, options.SKILLS):
        yield from _skills(resolution)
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


def _skills(resolution: Resolution) -> Iterator[ValueChoice]:
    """List the skills on the roller's sheet, or in a conflict those of both."""
    command, key = resolution.command, options.SKILL.name
    names = [command[option] for option in (options.NAME, options.OTHER) if option in command]
    for place, roller in enumerate(map(resolution.draft.find_combatant, names)):
        for skill in roller.sheet.skills:
            label = f"{roller.name}: {skill.name}" if len(names) > 1 else skill.name
            text = _with_place(command.texts.get(key, ""), place, skill.name)
            yield ValueChoice(label, {key: text}, signed(skill.bonus))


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
    """List each result that an ambush can make of each critical, with the smallest shift that reaches it."""
    if not resolution.record or not resolution.draft.results[-1].criticals or _uses_book(resolution):
        return
    result = resolution.draft.results[-1]
    ranks, count = resolution.before[result.attacker].sheet.ambush, len(result.criticals)
    reached: list[dict[Entry, tuple[int, int]]] = [{} for _critical in result.criticals]
    for shift in sorted(range(-ranks, ranks + 1), key=abs):
        for shifted in resolution.again(resolution.command.but(ambush=str(shift))).draft.results[-1:]:
            for entries, critical in zip(reached, shifted.criticals, strict=False):
                if critical.entry:
                    entries.setdefault(critical.entry, (shift, critical.line))
    given = resolution.command.texts.get(options.AMBUSH.name, "0")
    shifts = given if "/" in given else "/".join([given] * count)
    for place, entries in enumerate(reached):
        for entry, (shift, line) in sorted(entries.items(), key=lambda item: item[1], reverse=True):
            label = _numbered(f"{shift:+} → {line}", place, count)
            yield ValueChoice(
                label, {"ambush": _with_place(shifts, place, str(shift))}, _entry_in_words(entry)
            )


def _lesser_results(resolution: Resolution) -> Iterator[ValueChoice]:
    """List each result below each critical that can be softened. A printed table has none to list."""
    if _uses_book(resolution):
        return
    criticals, texts = resolution.draft.results[-1].criticals, resolution.command.texts
    for place, critical in enumerate(criticals):
        for severity, line, entry in _results_below(resolution, critical) if critical.softened else ():
            values = {
                name: _with_place(texts.get(name, ""), place, value)
                for name, value in (("severity", severity), ("line", str(line)))
            }
            label = _numbered(f"{severity} {line}", place, len(criticals))
            yield ValueChoice(label, values, _entry_in_words(entry))


def _results_below(resolution: Resolution, critical: Critical) -> Iterator[tuple[str, int, Entry]]:
    """Yield the severity, highest line and entry of each result up to the one that was rolled."""
    fight = resolution.before
    if (table := resolution.session.library.tables(fight.setup).critical(critical.table)) is None:
        return
    rolled_severity, rolled_line = (critical.rolled or f"{critical.severity} {critical.line}").split()
    columns: dict[str, str] = {
        severity: severity for severity in reversed(SEVERITIES) if severity <= rolled_severity
    }
    if resolution.draft.results[-1].larger_by:  # there the column is the weapon's quality
        columns = {rolled_severity: critical.column}
    for severity, column in columns.items():
        previous = None
        for line in range(int(rolled_line), 0, -1):
            entry = table.entry(line, column)
            if entry and entry != previous and line != fight.rules.criticals.grave_line:
                previous = entry
                yield severity, line, entry


def _numbered(label: str, place: int, count: int) -> str:
    """Say which critical a choice is for, if there are several."""
    return f"{_('Critical')} {place + 1}: {label}" if count > 1 else label


def _with_place(text: str, place: int, value: str) -> str:
    """Set one of an option's values, which have slashes between them. Places before it may stay empty."""
    values = text.split("/")
    values += [""] * (place + 1 - len(values))
    values[place] = value
    return "/".join(values)


def _uses_book(resolution: Resolution) -> bool:
    return lookups.uses_book(resolution.before, resolution.draft.results[-1].table)


def _entry_in_words(entry: Entry) -> str:
    return f"{wound_in_words(entry.wound)} · {describe_entry(entry)}"
