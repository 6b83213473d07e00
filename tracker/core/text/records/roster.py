"""Sentences for adding and changing combatants, and for changed settings."""

from collections.abc import Iterator, Mapping

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _, ngettext
from tracker.core.base.values import yes_or_no
from tracker.core.commands import options
from tracker.core.commands.verbs import FIGHT, SET, SPELL, WEAPON
from tracker.core.fight.changes import Join
from tracker.core.fight.events import Edited, Joined
from tracker.core.fight.spell_templates import SPELL_TEMPLATES
from tracker.core.text import words
from tracker.core.text.records.context import RecordContext

_LABELS = {
    option.name: option.label
    for option in (*SPELL.options, *WEAPON.options, *SET.options, options.WEAPON, options.SPELL)
}
_SETTING_LABELS = {option.name: option.label for option in FIGHT.options}


def joined(context: RecordContext, event: Joined) -> str:
    names = context.names(event.who)
    sentence = ngettext("{who} joins the fight.", "{who} join the fight.", len(event.who), who=names)
    joins = context.changes(Join)
    if joins and (side := joins[0].combatant.sheet.side):
        sentence += " " + _("The side is “{side}”.", side=side)
    return sentence


def edited(context: RecordContext, event: Edited) -> Iterator[str]:
    names, count, values = context.names(event.who), len(event.who), dict(event.values)
    spell, weapon = values.get(SPELL.name), values.get(WEAPON.name)
    if _is_yes(values.get(options.REMOVE.name, "no")):
        if spell:
            yield ngettext(
                "{who} loses the spell {spell}.",
                "{who} lose the spell {spell}.",
                count,
                who=names,
                spell=spell,
            )
        else:
            yield ngettext(
                "{who} loses the {weapon}.", "{who} lose the {weapon}.", count, who=names, weapon=weapon
            )
        return
    if options.RENAME.name in values and not (spell or weapon):
        before = context.fight_before().roster
        old_names = words.names([before[who].name for who in event.who if who in before])
        yield _("{old} is now called {new}.", old=old_names, new=values.pop(options.RENAME.name))
    if values:
        yield _("{who}: changed {values}.", who=names, values=labelled_values(values))


def labelled_settings(values: dict[str, str]) -> str:
    return labelled_values(values, _SETTING_LABELS)


def labelled_values(values: dict[str, str], labels: Mapping[str, str] = _LABELS) -> str:
    """List options' values under their labels, as in `Hits = 45, Shield = none`."""
    return ", ".join(
        f"{_(labels.get(name, name))} = {_in_words(name, value)}" for name, value in values.items()
    )


def _in_words(name: str, value: str) -> str:
    if name == options.SPELL_LIKE.name and value in SPELL_TEMPLATES:
        return _(SPELL_TEMPLATES[value].label)
    return words.term(value) or "–"


def _is_yes(text: str) -> bool:
    try:
        return yes_or_no(text)
    except Invalid:  # in a save that was edited by hand
        return False
