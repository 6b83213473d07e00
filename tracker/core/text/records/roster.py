"""Sentences for adding and changing combatants, and for changed settings."""

from collections.abc import Iterator, Mapping

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _, ngettext
from tracker.core.base.values import yes_or_no
from tracker.core.commands import options
from tracker.core.commands.command import Verb
from tracker.core.commands.verbs import ITEM, SET, SPELL, VERBS
from tracker.core.fight.changes import Join
from tracker.core.fight.events import Edited, Joined
from tracker.core.fight.spell_templates import SPELL_TEMPLATES
from tracker.core.text import words
from tracker.core.text.records.context import RecordContext


def joined(context: RecordContext, event: Joined) -> str:
    names = context.names(event.who)
    sentence = ngettext("{who} joins the fight.", "{who} join the fight.", len(event.who), who=names)
    joins = context.changes(Join)
    if joins and (side := joins[0].combatant.sheet.side):
        sentence += " " + _("The side is “{side}”.", side=side)
    return sentence


def edited(context: RecordContext, event: Edited) -> Iterator[str]:
    names, values = context.names(event.who), dict(event.values)
    # The name of a weapon or a spell stands under its verb. A spell's values may have a `weapon` too.
    verb = next((verb for verb in reversed(VERBS.values()) if verb.edits and verb.name in values), SET)
    item = values.pop(verb.name, "")
    if _is_yes(values.pop(options.REMOVE.name, "no")):
        yield _removed(verb, item, names, len(event.who))
    elif item and values:
        yield _(
            "New values for {who}'s {item}: {values}.", who=names, item=item, values=labelled(values, verb)
        )
    elif item:
        yield ngettext(
            "{who} now has {item}.", "{who} now have {item}.", len(event.who), who=names, item=item
        )
    else:
        if new_name := values.pop(options.RENAME.name, ""):
            before = context.fight_before.roster
            old_names = words.names([before[who].name for who in event.who if who in before])
            yield _("{old} is now called {new}.", old=old_names, new=new_name)
        if values:
            yield _("New values for {who}: {values}.", who=names, values=labelled(values, verb))


def _removed(verb: Verb, item: str, names: str, count: int) -> str:
    if verb is ITEM:
        return ngettext(
            "{who} no longer has {item}.", "{who} no longer have {item}.", count, who=names, item=item
        )
    if verb is SPELL:
        return ngettext(
            "{who} loses the spell {spell}.", "{who} lose the spell {spell}.", count, who=names, spell=item
        )
    return ngettext("{who} loses the {weapon}.", "{who} lose the {weapon}.", count, who=names, weapon=item)


def labelled(values: Mapping[str, str], verb: Verb) -> str:
    """List the values of a verb's options under their labels, as in `Hits = 45, Shield = none`."""
    labels = {option.name: _(option.label) for option in verb.options}
    return ", ".join(f"{labels.get(name, name)} = {_in_words(name, value)}" for name, value in values.items())


def _in_words(name: str, value: str) -> str:
    if name == options.SPELL_LIKE.name and value in SPELL_TEMPLATES:
        return _(SPELL_TEMPLATES[value].label)
    return words.term(value) or "–"


def _is_yes(text: str) -> bool:
    try:
        return yes_or_no(text)
    except Invalid:  # in a save that was edited by hand
        return False
