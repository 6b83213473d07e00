"""How a combatant stands, in a few words each."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.base.language import _
from tracker.fight import order
from tracker.fight.state import Combatant, Fight, health_with
from tracker.rules.wounds import UNHURT
from tracker.text import descriptions, words
from tracker.text.words import term


class Tag(NamedTuple):
    text: str
    tone: Literal["harm", "pending", "boon", "plain"]


def tags(fight: Fight, one: Combatant) -> list[Tag]:
    """Its status, each condition with its rounds left, what has yet to take hold, and its timed effects."""
    status = [] if one.status == "active" else [term(one.status)]
    held = [] if one.health == "dead" else [each for each in words.conditions(one.held) if each not in status]
    found = [Tag(each, "harm") for each in (*status, *held)]
    if coming := pending(one):
        found.insert(len(status), Tag(_("soon {wound}", wound=", ".join(coming)), "pending"))
    if one.health == "dead":
        return found
    found += [Tag(descriptions.effect_in_brief(each, fight.round), "boon") for each in one.effects]
    reloads = [each for each in one.sheet.weapons if order.reloading(fight, one, each)]
    spell = one.sheet.spell(one.declaration.spell)
    plain = [
        (not fight.arrived(one), _("arrives in round {n}", n=one.sheet.arrives)),
        (one.turn.surprised, term("surprised")),
        (one.turn.lost_actions, term("lost")),
        (one.turn.running and one.fighting, term("running")),
        (one.turn.changed_from, _("changed action")),
        (one.deliveries, _("a spell at the round's end")),
        (one.bonus and one.fighting, _("{bonus} on the next attack", bonus=words.signed(one.bonus))),
        *((True, _("reloads until round {n}", n=one.loaded_in[each.id])) for each in reloads),
        (
            order.preparing(one),
            _("prepares {done}/{needed}", done=one.prepared, needed=spell and spell.prepare),
        ),
        (one.nerve.fanatic, term("fanatic")),
        (one.sheet.haste > 1, _("haste ×{n}", n=one.sheet.haste)),
        (one.sheet.hidden, _("hidden")),
    ]
    return found + [Tag(text, "plain") for present, text in plain if present]


def pending(one: Combatant) -> list[str]:
    """What will take hold when the step ends."""
    coming = sum((each.wound for each in one.injuries if each.pending), UNHURT)
    if not coming:
        return []
    health = health_with(one, one.wounds)
    if health == "dead":
        return [term(health)] if health != one.health else []
    falls = [term(health)] if health != one.health and not coming.out else []
    return [*falls, *words.conditions(coming)] or [words.hits(coming.hits)]


def change_in(before: Combatant, after: Combatant) -> str:
    """`96 → 67 hits, stunned 2`, with what has yet to take hold. Empty if its wounds are the same."""
    if (before.wounds, before.health) == (after.wounds, after.health):
        return ""
    was, now = (words.number(one.sheet.hits - one.wounds.hits) for one in (before, after))
    hits = _("{before} → {after} hits", before=was, after=now) if was != now else _("still {n} hits", n=now)
    health = health_with(after, after.wounds)
    state = [term(health)] * (health != "conscious") + words.conditions(after.wounds) * (health != "dead")
    return ", ".join([hits, *dict.fromkeys(state)])


def looks_in_words(looks: Iterable[str]) -> str:
    return ", ".join(map(term, looks))
