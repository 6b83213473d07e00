"""Finding whom `add` is to copy, in the fight or in the library."""

from attrs import evolve

from tracker.base.errors import Ambiguous, Invalid, excerpt
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.commands import options
from tracker.commands.names import find
from tracker.commands.naming import singulars, unnumbered
from tracker.commands.parser import quoted
from tracker.engine.draft import Draft
from tracker.engine.sources import Template


def template_for(draft: Draft, name: str, *, counted: bool) -> Template | None:
    """What to copy: the one named by `like`, or for want of hits the one that the name means."""
    like = draft.command.get(options.LIKE)
    if not like and "hits" in draft.command.texts:
        return None
    present = {}
    for one in draft.fight.combatants:
        stem = unnumbered(one.name)
        present[folded(stem)] = Template(evolve(one.sheet, name=stem, leader=False, arrives=1))
    if like:
        return draft.sources.model(like) or _likeness(draft, like, present)
    for stem in singulars(name) if counted else [folded(name)]:
        if model := present.get(stem) or draft.sources.model(stem):
            return model
    missing = _("The library has no “{name}”.", name=excerpt(name))
    advice = _("To make one up, give its hits, as in: add {name} hits=30", name=quoted(excerpt(name)))
    raise _not_found(draft, f"{missing} {advice}")


def _not_found(draft: Draft, reason: str) -> Invalid:
    """The one that was meant may be in a file with a mistake."""
    return Invalid("\n".join([reason, *draft.sources.faults()]))


def _likeness(draft: Draft, like: str, present: dict[str, Template]) -> Template:
    """A combatant of that name, or else the one in the fight or the library whose name begins so."""
    for one in draft.fight.combatants:
        if folded(one.name) == folded(like):
            return Template(evolve(one.sheet, arrives=1))
    known = present | {folded(each.name): Template(each) for each in draft.sources.creatures()}
    try:
        found = find(
            like, list(known.values()), lambda each: each.sheet.name, _("The library has no “{name}”.")
        )
    except Ambiguous:
        raise
    except Invalid as missing:
        raise _not_found(draft, str(missing)) from None
    return draft.sources.model(found.sheet.name) or found
