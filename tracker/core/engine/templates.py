"""Finding the sheet that `add` copies, in the fight or in the library."""

from attrs import evolve

from tracker.core.base.errors import Ambiguous, Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.commands import options
from tracker.core.commands.command import quoted
from tracker.core.commands.names import find
from tracker.core.commands.naming import singulars, unnumbered
from tracker.core.engine.draft import Draft
from tracker.core.engine.sources import Template


def template_for(draft: Draft, name: str, *, counted: bool) -> Template | None:
    """Return the template for a new combatant, or None if the command makes one up by giving its hits.

    It is the one in `stats`, or that `like` names, or else the one with the new combatant's name. `counted`
    says that the name followed a number, as in "3 orcs", and so may be a plural.
    """
    like = draft.command.get(options.LIKE)
    if line := draft.command.get(options.STATS):
        if like:
            raise Invalid(_("Give either like or stats."))
        return draft.sources.described(line, draft.fight.setup)
    if not like and "hits" in draft.command.texts:
        return None
    in_fight = {}
    for combatant in draft.fight.combatants:
        stem = unnumbered(combatant.name)
        in_fight[folded(stem)] = Template(
            evolve(
                combatant.sheet, name=stem, alias=unnumbered(combatant.sheet.alias), leader=False, arrives=1
            )
        )
    if like:
        return draft.sources.model(like) or _named_template(draft, like, in_fight)
    for stem in singulars(name) if counted else [folded(name)]:
        if template := in_fight.get(stem) or draft.sources.model(stem):
            return template
    missing = _("The library has no “{name}”.", name=excerpt(name))
    advice = _("To make one up, give its hits, as in: add {name} hits=30", name=quoted(excerpt(name)))
    raise _not_found(draft, f"{missing} {advice}")


def _not_found(draft: Draft, reason: str) -> Invalid:
    """Return a refusal that also lists the library's unreadable files, since the name may be in one."""
    return Invalid("\n".join([reason, *draft.sources.faults()]))


def _named_template(draft: Draft, like: str, in_fight: dict[str, Template]) -> Template:
    """Return the combatant with this name, or else the combatant or creature whose name starts so."""
    for combatant in draft.fight.combatants:
        if folded(combatant.name) == folded(like):
            return Template(evolve(combatant.sheet, arrives=1))
    known = in_fight | {folded(sheet.name): Template(sheet) for sheet in draft.sources.creatures()}
    try:
        found = find(
            like,
            list(known.values()),
            lambda template: template.sheet.name,
            _("The library has no “{name}”."),
        )
    except Ambiguous:
        raise
    except Invalid as missing:
        raise _not_found(draft, str(missing)) from None
    return draft.sources.model(found.sheet.name) or found
