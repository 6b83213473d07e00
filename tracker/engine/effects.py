"""Named, timed effects."""

from attrs import evolve

from tracker.base.conversion import unstructure
from tracker.base.errors import Invalid, hint, listing
from tracker.base.language import _
from tracker.base.strings import folded, slug
from tracker.commands import options
from tracker.commands.names import matches
from tracker.commands.parser import Command
from tracker.engine.draft import Draft
from tracker.fight.changes import Drop, Put
from tracker.fight.effect_names import preset_label
from tracker.fight.events import Affected
from tracker.fight.state import Effect
from tracker.rules.ruleset import Influence, Ruleset


def influence_of(rules: Ruleset, command: Command, label: str, stored: Influence | None = None) -> Influence:
    """The ruleset's effect of that name, with the stored numbers laid over it, and then the command's."""
    given = {key.name: command[key] for key in options.INFLUENCE if key in command}
    presets = (
        each
        for name, each in rules.effects.items()
        if folded(label) in (folded(name), folded(preset_label(name)))
    )
    return evolve(next(presets, Influence()), **((unstructure(stored) if stored else {}) | given))


def new_effect(
    draft: Draft, label: str, influence: Influence, rounds: int | None, *, later: bool = False
) -> Effect:
    """One of the same name takes the old one's place. This round is its first, unless it begins `later`."""
    until = None if rounds is None else draft.fight.round + rounds - (not later)
    return Effect(slug(label) or folded(label), label, influence, until, draft.n)


def affect(draft: Draft) -> Affected:
    command, label = draft.command, draft.command[options.LABEL]
    named = draft.find_all(command[options.NAME])
    if not command.get(options.END):
        effect = new_effect(
            draft, label, influence_of(draft.fight.rules, command, label), command.get(options.ROUNDS)
        )
        draft.apply(*(Put(one.id, effect=effect) for one in named))
        return Affected(tuple(one.id for one in named), label)
    if idle := [key.name for key in (options.ROUNDS, *options.INFLUENCE) if key in command]:
        raise Invalid(_("An effect that ends takes no values. Leave out {keys}.", keys=listing(idle)))
    labels = list(dict.fromkeys(each.label for one in named for each in one.effects))
    if len(found := {folded(each): each for each in matches(label, labels, str)}) != 1:
        raise Invalid(_("No one effect there is called “{name}”.", name=label) + " " + hint(label, labels))
    ending = [
        Drop(one.id, effect=each.id) for one in named for each in one.effects if folded(each.label) in found
    ]
    draft.apply(*ending)
    return Affected(tuple(each.who for each in ending), next(iter(found.values())), ended=True)
